"""This folder words and draws what `suggest` finds."""
