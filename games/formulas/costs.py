"""How much work a game's formulas may take, so that one that would never finish is refused at once.

A formula's *cost* is the most look-ups that working it out once can take: one for each step and each term,
where what stands inside a sum counts again for every tile that the sum visits. words.py explains sums.
"""

from typing import NamedTuple

from .goal_formulas import Formula, Sum
from .words import NEIGHBOUR_SUMS

MAX_LOOK_UPS = 2_000_000_000  # In one game. The engine does this many in some seconds.
# A bot works out the goals for about this many moves, for each one that it makes.
MOVES_WEIGHED = 50

_MOST_NEIGHBOURS = 8  # Those around a square.


class Sizes(NamedTuple):
    """The most tiles that a sum can visit: on one table, in one of its rows or columns, and in a hand."""

    table: int
    row: int
    hand: int


def cost_of(formula: Formula, subject_tiles: int, sizes: Sizes) -> int:
    """Return the cost of a formula whose subject has at most `subject_tiles`."""
    terms = formula.words
    cost = len(formula.steps) + max(len(terms), 1)
    for term in terms:
        if isinstance(term, Sum):
            cost += _visits(term, subject_tiles, sizes) * cost_of(term.body, 1, sizes)
    return cost


def _visits(term: Sum, subject_tiles: int, sizes: Sizes) -> int:
    """Return the most tiles that a sum visits."""
    if term.name in NEIGHBOUR_SUMS:
        return min(_MOST_NEIGHBOURS * subject_tiles, sizes.table)
    visits = {"on_table": sizes.table, "in_row": sizes.row, "in_column": sizes.row, "in_hand": sizes.hand}
    return visits.get(term.name, subject_tiles)
