"""The Numba engine: packed tables in, one row of integers a game out."""

# Raise one of these whenever a seed comes to give other games, so that old progress is not resumed with new:
# a bot's version if only its choices move, and otherwise ENGINE.
ENGINE = 2
BOT_VERSIONS = {"random": 1, "casual": 3, "greedy": 3, "lookahead": 3}
