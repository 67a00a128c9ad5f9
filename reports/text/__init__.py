"""Wording that all reports share."""
