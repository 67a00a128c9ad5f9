"""Intervals, and the test of whether a figure changed. Nothing here knows a game."""
