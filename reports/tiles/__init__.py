"""Drawings of tiles and tables, as SVG."""
