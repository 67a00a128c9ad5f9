"""This folder words and draws what `ladder` finds."""
