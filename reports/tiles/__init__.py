"""This folder draws tiles and tables, as SVG."""
