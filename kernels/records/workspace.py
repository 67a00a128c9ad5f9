"""The space in which formulas that see the table are worked out. None of it is part of the game."""

from typing import Annotated

from ...games.limits import MAX_GOALS, MAX_PLAYERS
from ..native.records import FULL, SHORT, Array, Record

_DEPTHS = 3  # a formula, a sum in it, and a sum in that


class Workspace(Record, scratch=True):
    """The tiles that a formula is about, and those that its sums go over.

    A *subject* is the set of tiles that a formula is about. `stack` has it first, and then the *terms* of
    each sum that is under way, which are the tiles that the sum goes over:

        stack      | the subject | the outer sum's terms | the inner sum's terms |
                   0           end[0]     ^            end[1]    ^             end[2]
                                       cursor[1]              cursor[2]

    An entry is a tile's number on its table. For a tile in a hand it is negative: `~orientation`.
    """

    depth: int  # how many sums are under way
    cursor: Annotated[Array, FULL, _DEPTHS]  # by depth; cursor[0] is always 0
    end: Annotated[Array, FULL, _DEPTHS]
    stack: Annotated[Array, FULL, "listed_tiles"]

    # A stamp is a number that has not been used before, so that old stamps need no clearing.
    stamp: int  # the latest
    stacked_at: Annotated[Array, FULL, "formula_tiles"]  # by tile, as are the next three
    tested_at: Annotated[Array, FULL, "formula_tiles"]  # when a goal's condition was last tried on it
    passes: Annotated[Array, FULL, "formula_tiles"]  # whether that condition held
    joined_at: Annotated[Array, FULL, "formula_tiles"]  # when it last became part of a pattern

    # The subjects of one goal with `each`, `groups` or `lines`: see `formulas/patterns`.
    test_stamp: int  # that of this listing, for `tested_at`
    patterns: int  # how many
    pattern_start: Annotated[Array, SHORT, "listed_tiles"]  # in the next; each ends where the next starts
    pattern_tiles: Annotated[Array, SHORT, "listed_tiles"]

    # What the words `score` and `paid` read, as `freeze_scores` left it.
    score: Annotated[Array, FULL, MAX_PLAYERS]
    paid: Annotated[Array, FULL, MAX_GOALS, MAX_PLAYERS]

    skipped_tables: int  # the set of the seats whose own tables `preview_goal` is leaving out
    would_pay: Annotated[Array, FULL, MAX_PLAYERS]  # the result of `preview_goal`
