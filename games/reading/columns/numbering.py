"""The signs that a column of whole numbers gives each tile a number of its own, and so is no count."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from ..cells import read_number
from ..majority import mostly

SHORT_RUN = 3  # Any two numbers that differ rise or fall, so it takes three to show an order.
LONG_RUN = 8  # Counts seldom rise by one for this many rows, and fewer single tiles hardly make a deck.
_ROWS_PER_BREAK = 10  # A long run may skip the number of a tile that was dropped, but only this seldom.
_MOST_COPIES = 99  # A run from a greater number, such as 101, is no run of counts.


def is_unbroken_run(cells: Sequence[str]) -> bool:
    """Return whether there are at least SHORT_RUN numbers, and each is one more than the last."""
    return len(cells) >= SHORT_RUN and set(_steps(cells)) == {1}


def is_long_run(cells: Sequence[str]) -> bool:
    """Return whether many numbers go up by one, with hardly a break."""
    breaks = sum(step != 1 for step in _steps(cells))
    return len(cells) >= LONG_RUN and breaks * _ROWS_PER_BREAK <= len(cells)


def is_plain_numbering(cells: Sequence[str]) -> bool:
    """Return whether numbers go up by one, and are not a few counts that happen to be 2, 3, 4 and 5."""
    if is_long_run(cells):
        return True
    return is_unbroken_run(cells) and not 1 < _value(cells[0]) <= _MOST_COPIES


def mostly_runs_on(cells: Sequence[str]) -> bool:
    """Return whether most numbers are one more than the last, as when each set of tiles starts from 1."""
    return mostly(step == 1 for step in _steps(cells))


def always_rises(cells: Sequence[str]) -> bool:
    """Return whether each number is greater than the last."""
    return all(step > 0 for step in _steps(cells))


def all_differ(cells: Sequence[str]) -> bool:
    """Return whether no cell is there twice."""
    return len(set(cells)) == len(cells)


def _steps(cells: Sequence[str]) -> list[Decimal]:
    """Return the difference between each number and the next."""
    return [later - earlier for earlier, later in pairwise(map(_value, cells))]


def _value(cell: str) -> Decimal:
    """Return the number in a cell, or 0 if it has none."""
    return read_number(cell) or Decimal(0)
