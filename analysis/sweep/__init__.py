"""`sweep`: the figures over a grid of settings."""
