"""This folder shows one game move by move, in words and as a page. Start with `steps.py`."""
