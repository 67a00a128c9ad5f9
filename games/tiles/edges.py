"""Edges: how they are written, and which of them match.

An *edge* is what one side of a tile shows: a row of *lanes*, each with some *kinds*, such as road. A *match
list*, from the rule `match`, names all that a kind may touch, where _ is a blank side and * any other edge.
"""

import string
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from ..errors import InputError

Lane: TypeAlias = tuple[str, ...]  # A lane is its kinds, sorted. An empty lane has none.
Edge: TypeAlias = tuple[Lane, ...]  # An edge is its lanes, read clockwise round the tile.
MatchLists: TypeAlias = Mapping[str, Sequence[str]]

BLANK: Edge = ()
EMPTY_LANE = "_"
EVERY_EDGE = "*"

# East Asian keyboards type wide letters and digits, which lie this far above ASCII's in Unicode.
_FULL_WIDTH_OFFSET = 0xFEE0
_FULL_WIDTH = {ord(letter) + _FULL_WIDTH_OFFSET: letter for letter in string.ascii_letters + string.digits}
_EMOJI_STYLES = dict.fromkeys((0xFE0E, 0xFE0F))  # These are unseen, and only some keyboards add them.
_ONE_FORM = _FULL_WIDTH | _EMOJI_STYLES


def spelling(text: str) -> str:
    """Return one form for a word, whatever its spacing and Unicode form. Its letter case is kept."""
    return unicodedata.normalize("NFC", " ".join(text.translate(_ONE_FORM).split()))


@lru_cache(maxsize=4096)
def kind_name(text: str) -> str:
    """Return one spelling for a kind, whatever its spacing, Unicode form and letter case."""
    return spelling(text.lower())


def parse_edge(text: str) -> Edge:
    """Read `river|_|rail` or `a+b`. The caller adds the file and cell to an error."""
    return _cancelled([_parse_lane(lane, text) for lane in text.split("|")])


def padding_of(text: str) -> int:
    """Return how many empty lanes `parse_edge` drops from each end of this text: 1 for `_|road|_`.

    A lane's number in a strands cell counts them, so the road is lane 2.
    """
    edge = parse_edge(text)
    return (text.count("|") + 1 - len(edge)) // 2 if edge else 0


def struck(edge: Edge, kinds: Collection[str]) -> Edge:
    """Return the edge without these kinds."""
    return _cancelled([tuple(kind for kind in lane if kind not in kinds) for lane in edge])


def _cancelled(lanes: list[Lane]) -> Edge:
    """Return the edge of these lanes, without the pairs of empty ones at its two ends.

    Lanes are centred on their side, so such a pair moves none of the others.
    """
    if not any(lanes):
        return BLANK
    while not lanes[0] and not lanes[-1]:
        lanes = lanes[1:-1]
    return tuple(lanes)


def _parse_lane(lane: str, edge: str) -> Lane:
    """Return the kinds in one lane's text. An error quotes the whole `edge`."""
    nothing = {"", EMPTY_LANE, "-"}
    kinds = [kind_name(kind) for kind in lane.split("+")]
    if len(kinds) > 1 and nothing.intersection(kinds):
        raise InputError(f"'{edge}' has a '+' without a kind on each side. Write it like 'road+rail'.")
    return tuple(sorted(set(kinds) - nothing))


def write_edge(edge: Edge, padding: int = 0) -> str:
    """Return an edge as a deck list writes it, with `padding` empty lanes at each end."""
    margin: Edge = ((),) * padding
    return "|".join("+".join(lane) or EMPTY_LANE for lane in margin + edge + margin)


@lru_cache(maxsize=4096)
def kinds_on(edge: Edge) -> frozenset[str]:
    """Return the kinds in all of an edge's lanes."""
    return frozenset(kind for lane in edge for kind in lane)


def plain_kind(edge: Edge) -> str | None:
    """Return the kind of an edge that is one lane with one kind, or None. Match lists speak only of these."""
    return edge[0][0] if len(edge) == 1 and len(edge[0]) == 1 else None


def edges_match(edge: Edge, other: Edge, lists: MatchLists) -> bool:
    """Return whether two edges may touch, in either order.

    A match list decides if either edge has one. Otherwise they must be mirror images, since each is read
    clockwise round its own tile.
    """
    if plain_kind(edge) in lists or plain_kind(other) in lists:
        return _list_admits(edge, other, lists) or _list_admits(other, edge, lists)
    return edge == other[::-1]


def edges_agree(edge: Edge, other: Edge, lists: MatchLists) -> bool:
    """Return whether two touching edges count for the word `matches`, in either order.

    Unlike `edges_match` this never counts a blank, and without a match list one shared kind is enough.
    """
    if BLANK in (edge, other):
        return False
    if plain_kind(edge) in lists or plain_kind(other) in lists:
        return edges_match(edge, other, lists)
    return not kinds_on(edge).isdisjoint(kinds_on(other))


def _list_admits(edge: Edge, other: Edge, lists: MatchLists) -> bool:
    """Return whether `edge` has a match list that lets `other` touch it."""
    words = lists.get(plain_kind(edge) or "", ())
    if other == BLANK:
        return EMPTY_LANE in words
    return EVERY_EDGE in words or plain_kind(other) in words
