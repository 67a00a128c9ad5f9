"""This folder words and draws what `sweep` finds."""
