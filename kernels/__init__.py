"""The Numba engine: packed tables in, one row of integers a game out."""
