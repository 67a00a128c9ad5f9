"""No verdict rests on a bot that has not shown that it can play. Start with `panels.py`."""
