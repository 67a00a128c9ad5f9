"""`sweep` measures the figures over a grid of settings."""
