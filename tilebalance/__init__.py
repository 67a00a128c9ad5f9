"""Monte Carlo balance figures for edge-matching tile games."""

__version__ = "0.1.0"
