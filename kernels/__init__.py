"""The Numba engine: packed tables in, one row of integers a game out."""

# Raise this whenever a seed comes to give other games, so that old progress is not resumed with new.
ENGINE = 2
