"""Verdicts in words, plots, drawings and pages."""
