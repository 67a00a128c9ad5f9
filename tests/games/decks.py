"""What the tests of reading ask of a deck."""

from collections import Counter


def warning_codes(deck):
    """Return the code of each warning that reading the deck gave. Mere notes are left out."""
    return [notice.code for notice in deck.notices if notice.warning]


def tile_counts(deck):
    """Return how many tiles have each run of edges, or each pair of halves."""
    copies = Counter()
    for row in deck.rows:
        copies[tuple(row.edge_cells().values())] += row.count
    return copies
