"""The words that designers head their columns with."""

import re
import unicodedata
from functools import lru_cache

from ..square import SIDES, turned


def _words(text: str) -> list[str]:
    return text.split()


# North, east, south and west, as `header_word` spells them. A header is read by whole sets where it can be,
# since one letter may differ between them: O is east in German and west in French.
NUMBERED_SIDES = [
    *map(_words, ("side1 side2 side3 side4", "side0 side1 side2 side3")),
    _words("sidea b sidec d"),  # 'Side B' and 'Side D' may also be bottom and down
]
SIDE_SETS = [
    *map(_words, ("north east south west", "top right bottom left", "up right down left", "n e s w")),
    *map(_words, ("t r b l", "u r d l", "upper right lower left", "n o s w", "n e s o", "n o z w")),
    *map(_words, ("nord ost sud west", "norden osten suden westen", "oben rechts unten links")),  # German
    *map(_words, ("nord est sud ouest", "haut droite bas gauche")),  # French
    *map(_words, ("norte este sur oeste", "arriba derecha abajo izquierda")),  # Spanish
    *map(_words, ("nord est sud ovest", "norte leste sul oeste", "noord oost zuid west")),
    *map(_words, ("połnoc wschod południe zachod", "gora prawo doł lewo")),  # Polish
    *map(_words, ("edgen edgee edges edgew", "siden sidee sides sidew")),
    *NUMBERED_SIDES,
]
MIXABLE_SIDES = SIDE_SETS[:4]

VAGUE_NAMES = _words("tiles cards label id tiletype cardtype type shape description")

# The other columns. Of several that could be the name, the earliest word here wins.
COLUMN_WORDS = {
    "name": _words("name nom nombre nome naam nazwa tile card title design piece") + VAGUE_NAMES,
    "count": _words(
        "count counts qty qnty quantity copies amount cnt num tiles cards pcs pieces howmany frequency freq "
        "numberoftiles numberofcards nooftiles numtiles numcards indeck inbox "
        "anzahl menge stuck stk quantite qte cantidad quantita qta quantidade qtd aantal ilosc liczba "
        "sztuk szt"
    ),
    "edges": _words("edges sides edge pattern"),
    "strands": _words("strands strand"),
    "start": _words("start starting starter opening"),
    "points": _words("points point pts vp vps score"),
    "tags": _words("tags tag"),
}
NUMBER_WORDS = _words("# number no nr n total")  # a count, or a tile's own number
NOT_A_COUNT = _words("id index row page sheet image art cost price weight size year version level value set")
CORNERS = _words(
    "ne se sw nw northeast southeast southwest northwest topright bottomright bottomleft topleft "
    "upperright lowerright lowerleft upperleft"
)
SIXTH_SIDES = _words("side5 side6 sidef")

_FILLERS = _words("edge side tile card of the is number no num victory terrain type")


@lru_cache(maxsize=4096)
def header_word(header: str) -> str:
    """One spelling for a header: 'North edge (top)' is north, '# of copies' copies, and 'Edge 1' side1."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", header[:80]) if not unicodedata.combining(c))
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).lower()
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=\S)\s*[(\[].*", "", plain))
    if numbered := re.fullmatch(r"(?:edge|side)([0-6acf])|[es]([0-6])", "".join(words)):
        return f"side{numbered[1] or numbered[2]}"
    if "".join(words) in COLUMN_WORDS["count"]:
        return "".join(words)
    word = "".join([word for word in words if word not in _FILLERS] or words) or plain.strip()
    return re.sub(r"^(edge|side)(?=\w\w)|(?<=\w)(edge|side)$", "", word)  # as in 'northedge'


def packed_order(header: str) -> tuple[int, ...] | None:
    """The sides in the order that a header such as 'Edges (NSEW)' or 'Sides, anticlockwise' gives."""
    words = re.findall(r"[a-z]+", header[:80].lower())
    if not set(words).isdisjoint(COLUMN_WORDS["edges"]) and (order := _going_round(words)):
        return order
    words = [word for word in words if word not in (*COLUMN_WORDS["edges"], *_FILLERS, "clockwise")]
    for sides in SIDE_SETS[:6]:
        spelt = list(words[0]) if len(words) == 1 else words
        if sorted(spelt) == sorted(sides):
            return tuple(sides.index(side) for side in spelt)
    return None


def _going_round(words: list[str]) -> tuple[int, ...] | None:
    """The order in 'clockwise from the left', if it is not the usual one."""
    step = -1 if re.search(r"(anti|counter) ?clockwise|\bccw\b", " ".join(words)) else 1
    named = [sides.index(word) for word in words for sides in SIDE_SETS[:2] if word in sides]
    first = named[0] if len(named) == 1 and {"from", "starting"}.intersection(words) else 0
    if len(named) > 1 or (first, step) == (0, 1):
        return None
    return tuple(turned(first, step * index) for index in range(SIDES))


@lru_cache(maxsize=4096)
def is_known(header: str) -> bool:
    """Whether this is a word that heads some part of a tile."""
    return header_word(header) in _KNOWN or packed_order(header) is not None


def is_reserved(header: str) -> bool:
    """Whether a designer's own column with this header would confuse the reading of a clean list."""
    word = header_word(header)
    harmless = word in COLUMN_WORDS["name"][1:] + COLUMN_WORDS["edges"] and word not in COLUMN_WORDS["count"]
    return not harmless and word in _KNOWN


_KNOWN = {word for words in (*SIDE_SETS, *COLUMN_WORDS.values(), CORNERS, SIXTH_SIDES) for word in words}
