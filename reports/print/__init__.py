"""A prototype to print and cut."""
