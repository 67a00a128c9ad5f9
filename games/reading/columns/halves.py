"""Pairs of columns, one for each half of a domino: 'Terrain 1' and 'Terrain 2', 'Left crowns' and 'Right'."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..header_words import MIXABLE_SIDES, header_word, spaced

# A third mark shows that the columns are no pair.
_MARKS = {
    word: number
    for number, words in enumerate(("1 a l left first", "2 b r right second", "3 c third"), 1)
    for word in words.split()
}
# What the pair that holds the kinds is called, the surest first.
_KINDS = ("half", "terrain", "landscape", "land", "biome", "kind", "type", "colour", "color", "suit", "pips")
_VAGUE = ("square", "end", "side", "")
_SIDES = {word for sides in MIXABLE_SIDES for word in sides}


@lru_cache(maxsize=4096)
def _marked(heading: str) -> tuple[str, int]:
    """What a column holds, and for which half; 0 if it does not say."""
    words = re.findall(r"[^\W\d_]+|\d+", spaced(heading))
    marks = [word for word in words if word in _MARKS]
    if len(marks) != 1:
        return "_".join(words), 0
    rest = [word for word in words if word not in marks]
    rest = [word for word in rest if word not in ("half", *_VAGUE, "type")] or rest[:1]
    return "_".join(rest), _MARKS[marks[0]] * bool(rest or heading.isalpha())


def paired(headings: Mapping[int, str]) -> dict[str, list[int]]:
    """The two columns of each pair, by what they hold. One heading twice is a pair too."""
    alike: dict[str, list[tuple[int, int]]] = {}
    for column, heading in headings.items():
        stem, half = _marked(heading)
        if stem or half:
            alike.setdefault(stem, []).append((half, column))
    pairs = {stem: sorted([one for one in found if one[0]] or found) for stem, found in alike.items()}
    return {
        stem: [column for _, column in pair]
        for stem, pair in pairs.items()
        if [half for half, _ in pair] in ([1, 2], [0, 0])
    }


def half_columns(headings: Mapping[int, str]) -> list[int]:
    """The pair that plainly holds a domino's kinds, if any. Left and Right beside Top are a square's."""
    pairs = paired(headings)
    for stem in (stem for stem in (*_KINDS, *_VAGUE) if stem in pairs):
        others = (header_word(heading) for column, heading in headings.items() if column not in pairs[stem])
        if stem in _KINDS or _SIDES.isdisjoint(others):
            return pairs[stem]
    return []
