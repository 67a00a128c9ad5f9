"""This folder words and draws what `sensitivity` finds."""
