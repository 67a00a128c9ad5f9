"""All that knows a tile's shape: cells, legal placements and networks."""
