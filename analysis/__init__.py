"""Runs, statistics and pandas summaries."""
