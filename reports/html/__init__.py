"""Filling in the pages' templates."""
