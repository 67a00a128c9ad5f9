"""Tiles: their shapes, edges, strands and symbols, the deck that they make, and how they look."""
