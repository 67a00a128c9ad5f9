"""This folder makes a prototype to print and cut. Start with `prototype.py`."""
