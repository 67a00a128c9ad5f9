"""Pairs of columns, one for each half of a domino: 'Terrain 1' and 'Terrain 2', 'Left crowns' and 'Right'.

A heading has a *mark*, such as 1 or Left, that says which half it is for. The rest is its *stem*, which says
what it holds.

A domino's *kinds* are what its halves show and match by, such as forest.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..header_words import MIXABLE_SIDES, header_word, spaced

_UNMARKED = 0
_HALF_BY_MARK = {
    **dict.fromkeys(("1", "a", "l", "left", "first"), 1),
    **dict.fromkeys(("2", "b", "r", "right", "second"), 2),
    **dict.fromkeys(("3", "c", "third"), 3),  # A third mark shows that the columns are no pair.
}
# The pair that holds the kinds is called by one of these stems. The surest come first.
_KINDS = ("half", "terrain", "landscape", "land", "biome", "kind", "type", "colour", "color", "suit", "pips")
_VAGUE = ("square", "end", "side", "")
_FILLERS = ("half", "type", *_VAGUE)  # These add nothing to a stem that has other words.
_SIDES = {word for sides in MIXABLE_SIDES for word in sides}


def half_columns(headings: Mapping[int, str]) -> list[int]:
    """Return the two columns that plainly hold a domino's kinds, or none. `headings` is by column."""
    pairs = paired(headings)
    for stem in (*_KINDS, *_VAGUE):
        if stem not in pairs:
            continue
        others = (header_word(heading) for column, heading in headings.items() if column not in pairs[stem])
        if stem in _KINDS or _SIDES.isdisjoint(others):  # Left and Right beside Top are a square's sides.
            return pairs[stem]
    return []


def paired(headings: Mapping[int, str]) -> dict[str, list[int]]:
    """Return the two columns of each pair, by the stem of their headings. One heading twice is a pair too."""
    by_stem: dict[str, list[tuple[int, int]]] = {}
    for column, heading in headings.items():
        stem, half = _stem_and_half(heading)
        if stem or half:
            by_stem.setdefault(stem, []).append((half, column))
    pairs = {}
    for stem, members in by_stem.items():
        marked = [(half, column) for half, column in members if half != _UNMARKED]
        pair = sorted(marked or members)
        if [half for half, _ in pair] in ([1, 2], [_UNMARKED, _UNMARKED]):
            pairs[stem] = [column for _, column in pair]
    return pairs


@lru_cache(maxsize=4096)
def _stem_and_half(heading: str) -> tuple[str, int]:
    """Return what a column holds, and for which half: 'Left crowns' gives crowns and 1."""
    words = re.findall(r"[^\W\d_]+|\d+", spaced(heading))
    marks = [word for word in words if word in _HALF_BY_MARK]
    if len(marks) != 1:
        return "_".join(words), _UNMARKED
    others = [word for word in words if word not in marks]
    if not others and not heading.isalpha():  # A bare 1 is more likely a cell of a tile.
        return "", _UNMARKED
    stem = [word for word in others if word not in _FILLERS] or others[:1]
    return "_".join(stem), _HALF_BY_MARK[marks[0]]
