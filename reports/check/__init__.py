"""This folder has the page of `check`."""
