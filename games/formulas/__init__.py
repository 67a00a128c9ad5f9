"""Formulas: one parser, and what it is used for in counts and in goals."""
