"""The Numba engine: packed tables in, one row of integers a game out."""

# Raise one of these whenever a seed comes to give other games, so that old progress is not resumed with new:
# a bot's version if only its choices move, and otherwise ENGINE. Then either say in `games/corrections.py`
# which games have changed, or raise OLDEST_ENGINE too, which puts all saved progress out of date.
ENGINE = 3
OLDEST_ENGINE = 2  # the first that plays as this one does, but for those corrections
BOT_VERSIONS = {"random": 1, "casual": 4, "greedy": 4, "trained": 1, "lookahead": 4}
