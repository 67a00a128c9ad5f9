"""One game in progress, choice by choice, and its record. Start with `game_state.py`."""
