"""Edges: how they are written, and which of them match."""

import string
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from ..errors import InputError

Lane: TypeAlias = tuple[str, ...]  # its kinds, sorted; empty for an empty lane
Edge: TypeAlias = tuple[Lane, ...]  # read clockwise round the tile
MatchLists: TypeAlias = Mapping[str, Sequence[str]]

BLANK: Edge = ()
EMPTY_LANE = "_"
EVERY_EDGE = "*"

# The wide letters and digits that East Asian keyboards type.
_FULL_WIDTH = {ord(letter) + 0xFEE0: letter for letter in string.ascii_letters + string.digits}
_EMOJI_STYLES = dict.fromkeys((0xFE0E, 0xFE0F))  # unseen, and added by some keyboards only
_ONE_FORM = _FULL_WIDTH | _EMOJI_STYLES


def spelling(text: str) -> str:
    """One form for a word, whatever its spacing and Unicode form. Its letter case is kept."""
    return unicodedata.normalize("NFC", " ".join(text.translate(_ONE_FORM).split()))


@lru_cache(maxsize=4096)
def kind_name(text: str) -> str:
    """One spelling for a kind, whatever its letter case too."""
    return spelling(text.lower())


def parse_edge(text: str) -> Edge:
    """Read `river|_|rail` or `a+b`. The caller adds the file and cell to an error."""
    return _cancelled([_parse_lane(lane, text) for lane in text.split("|")])


def padding_of(text: str) -> int:
    """How many empty lanes cancel at each end of an edge so written. Lanes' numbers count them."""
    edge = parse_edge(text)
    return (text.count("|") + 1 - len(edge)) // 2 if edge else 0


def struck(edge: Edge, kinds: Collection[str]) -> Edge:
    """The edge without these kinds."""
    return _cancelled([tuple(kind for kind in lane if kind not in kinds) for lane in edge])


def _cancelled(lanes: list[Lane]) -> Edge:
    if not any(lanes):
        return BLANK
    while not lanes[0] and not lanes[-1]:
        lanes = lanes[1:-1]
    return tuple(lanes)


def _parse_lane(lane: str, edge: str) -> Lane:
    nothing = {"", EMPTY_LANE, "-"}
    kinds = [kind_name(kind) for kind in lane.split("+")]
    if len(kinds) > 1 and nothing.intersection(kinds):
        raise InputError(f"'{edge}' has a '+' without a kind on each side. Write it like 'road+rail'.")
    return tuple(sorted(set(kinds) - nothing))


def write_edge(edge: Edge, padding: int = 0) -> str:
    margin: Edge = ((),) * padding
    return "|".join("+".join(lane) or EMPTY_LANE for lane in margin + edge + margin)


@lru_cache(maxsize=4096)
def kinds_on(edge: Edge) -> frozenset[str]:
    return frozenset(kind for lane in edge for kind in lane)


def plain_kind(edge: Edge) -> str | None:
    """The kind of an edge that is one lane with one kind, which is all that match lists speak of."""
    return edge[0][0] if len(edge) == 1 and len(edge[0]) == 1 else None


def edges_match(one: Edge, other: Edge, lists: MatchLists) -> bool:
    """Whether two edges may touch. The order of the two makes no difference."""
    if plain_kind(one) in lists or plain_kind(other) in lists:
        return _names(one, other, lists) or _names(other, one, lists)
    return one == other[::-1]


def edges_agree(edge: Edge, other: Edge, lists: MatchLists) -> bool:
    """Return whether two touching edges count for the word `matches`, in either order.

    Unlike `edges_match` this never counts a blank, and without a match list one shared kind is enough.
    """
    if BLANK in (edge, other):
        return False
    if plain_kind(edge) in lists or plain_kind(other) in lists:
        return edges_match(edge, other, lists)
    return not kinds_on(edge).isdisjoint(kinds_on(other))


def _names(edge: Edge, other: Edge, lists: MatchLists) -> bool:
    words = lists.get(plain_kind(edge) or "", ())
    if other == BLANK:
        return EMPTY_LANE in words
    return EVERY_EDGE in words or plain_kind(other) in words
