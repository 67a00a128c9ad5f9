"""A slow, obvious engine for docs/rules.md, which referees the kernel's games.

It imports nothing from the product and keeps no packed tables, so that the two cannot share a mistake.
"""
