"""Plots that all reports share."""
