"""The order of four sides in one cell, as the column's header states it: 'Edges (NSEW)'."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..errors import InputError, quoted
from ..limits import MAX_CELL_LETTERS
from ..square import SIDES, turned
from .headers import COLUMN_WORDS, FILLERS, MIXABLE_SIDES, SIDE_SETS, WORDED_SIDES, unaccented

Order = tuple[int, ...]

_INITIALS = [[word[0] for word in sides] for sides in WORDED_SIDES]
SIDE_OF_WORD = {word: side for sides in WORDED_SIDES for side, word in enumerate(sides)}
_MIXABLE = {word: side for sides in MIXABLE_SIDES for side, word in enumerate(sides)}
# By whole sets, since O is east in German and west in French.
_SETS = {frozenset(sides): sides for sides in (*_INITIALS, *SIDE_SETS) if len(set(sides)) == SIDES}
_ASIDES = {*COLUMN_WORDS["edges"], *FILLERS, "clockwise", "then", "and"}
_ANTICLOCKWISE = re.compile(r"(anti|counter) ?(clockwise|h?ora[ir])|\bccw\b|gegen (den )?uhrzeiger")


def sides_named(words: Sequence[str]) -> Order | None:
    """The side that each word names, if they name all four once each."""
    sides = _SETS.get(frozenset(words))
    order = tuple(sides.index(word) if sides else _MIXABLE.get(word, -1) for word in words)
    return order if sorted(order) == list(range(SIDES)) else None


def heads_by_order(header: str) -> bool:
    """Whether a header is known by its order: 'N/E/S/W' or 'Edge codes (NSEW)', but not a passing mention."""
    words = [word.lower() for word in _words(header)]
    if not set(words).isdisjoint(COLUMN_WORDS["edges"]):
        return _stated_order(header) is not None
    words = [word for word in words if word not in _ASIDES]
    names = list(words[0]) if len(words) == 1 else words
    return len(names) == SIDES and any(set(names) == set(sides) for sides in SIDE_SETS[:6])


@lru_cache(maxsize=64)
def order_under(header: str) -> Order:
    """The order in a column that is known to hold all four sides; clockwise from north unless stated."""
    if order := _stated_order(header):
        return order
    named = list(dict.fromkeys(SIDE_OF_WORD.get(word.lower()) for word in _words(header)))
    sides = [side for side in named if side is not None]
    if len(sides) > 2 and sides != list(range(len(sides))):
        raise InputError(
            f"the header {quoted(header)} names sides, but their order is not plain. "
            "Head the column with all four in order, like Edges (NSEW)."
        )
    return tuple(range(SIDES))


def _words(header: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", unaccented(header[:MAX_CELL_LETTERS]))


def _stated_order(header: str) -> Order | None:
    written = [word for word in _words(header) if word.lower() not in _ASIDES]
    words = [word.lower() for word in written]
    candidates = [
        *(list(word.lower()) for word in written if _could_be_initials(word)),
        *(words[first : first + SIDES] for first in range(len(words))),
        [word for word in words if word in SIDE_OF_WORD],  # letters must be in a run: R=road is a legend
    ]
    return next(filter(None, map(sides_named, candidates)), None) or _going_round(header)


def _could_be_initials(word: str) -> bool:
    """'Snow' and 'ones' spell the compass too, in German and in French."""
    english = any(set(word.lower()) == set(sides) for sides in SIDE_SETS[:6])
    return len(word) == SIDES and (english or word.isupper() or word[0] in "Nn")


def _going_round(header: str) -> Order | None:
    """The order in 'clockwise from the left', if it is not the usual one."""
    words = [word.lower() for word in _words(header)]
    step = -1 if _ANTICLOCKWISE.search(" ".join(words)) else 1
    named = [SIDE_OF_WORD[word] for word in words if word in SIDE_OF_WORD]
    named = named or [_MIXABLE[word] for word in words[-1:] if word in _MIXABLE]
    first = named[0] if len(named) == 1 and {"from", "starting", "first"}.intersection(words) else 0
    return tuple(turned(first, step * turn) for turn in range(SIDES)) if first or step < 0 else None
