"""This folder words and draws what `compare` finds."""
