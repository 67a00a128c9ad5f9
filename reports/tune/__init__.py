"""This folder words and draws what `tune` finds."""
