"""The order of four sides in one cell, as the column's header states it: 'Edges (NSEW)'."""

import re
from collections.abc import Iterator, Sequence

from ..errors import InputError, quoted
from ..limits import MAX_CELL_LETTERS
from ..square import SIDES, turned
from .headers import COLUMN_WORDS, FILLERS, MIXABLE_SIDES, SIDE_SETS, WORDED_SIDES, unaccented

Order = tuple[int, ...]
CLOCKWISE: Order = tuple(range(SIDES))  # from north

SIDE_OF_WORD = {word: side for sides in WORDED_SIDES for side, word in enumerate(sides)}
_MIXABLE = {word: side for sides in MIXABLE_SIDES for side, word in enumerate(sides)}
# By whole sets, since O is east in German and west in French.
_SETS = {frozenset(sides): sides for sides in SIDE_SETS}
_ENGLISH_INITIALS = ("nesw", "trbl", "urdl")
# Almost any four letters are some language's sides, so these count only beside its word for edges.
_FOREIGN_INITIALS = {
    "kante kanten seite seiten rand rander": ("nosw", "orul"),
    "kanten rand randen zijde zijden": ("nozw", "brol"),
    "bord bords cote cotes": ("neso", "hdbg"),
    "lado lados borde bordes borda bordas": ("neso", "nlso", "cdbe", "sdie"),
    "lato lati bordo bordi": ("neso", "adbs"),
    "krawedz krawedzie boki strony": ("gpdl",),
}
_ASIDES = {*COLUMN_WORDS["edges"], *FILLERS, "clockwise", "then", "and"}
_ANTICLOCKWISE = re.compile(
    r"(?<!not )\b((anti|counter) ?(clockwise|h?ora[ir])|ccw\b|gegen (den )?uhrzeiger)"
)
_ABOUT_LANES = re.compile(
    r"\b(left|right|links|rechts|gauche|droite|izquierda|esquerda|sinistra)[ -](lanes?|(to|nach|naar|a|para)"
    r"[ -](left|right|links|rechts|gauche|droite|derecha|direita|destra))\b",
    re.IGNORECASE,
)
_FROM = re.compile(
    r"\b(?:from|starting)(?: at| with| on)?(?: the)? (north|east|south|west|top|right|bottom|left"
    r"|[nesw](?= ?(?:$|[)\],;:]|going|anti|counter|clockwise)))\b"
    r"(?![ -]?(?:east|west|left|right|set)\b)"
)


def sides_named(words: Sequence[str]) -> Order | None:
    """The side that each word names, if they name all four once each."""
    sides = _SETS.get(frozenset(words))
    order = tuple(sides.index(word) if sides else _MIXABLE.get(word, -1) for word in words)
    return order if sorted(order) == list(CLOCKWISE) else None


def heads_by_order(header: str) -> bool:
    """Whether a header is known by its order: 'N/E/S/W' or 'Edge codes (NSEW)', but not a passing mention."""
    words = _words(header)
    if not set(words).isdisjoint(COLUMN_WORDS["edges"]):
        stated = any(_order_of(names, words) for names in _fours(header))
        return stated or _going_round(header) != CLOCKWISE
    words = [word for word in words if word not in _ASIDES]
    names = list(words[0]) if len(words) == 1 else words
    return len(names) == SIDES and any(set(names) == set(sides) for sides in SIDE_SETS[:6])


def order_under(header: str, kinds: set[str]) -> Order:
    """The order in a column of packed sides. Its `kinds`, in lower case, tell a legend from an order."""
    words = _words(header)
    for names in _fours(header):
        order, shared = _order_of(names, words), len(kinds.intersection(names))
        if shared == SIDES and set(names) != set("nesw"):
            continue
        if order and order != CLOCKWISE and (shared > 2 or shared == len(kinds) == 2):
            raise InputError(
                f"the header {quoted(header)} may list kinds, or the order of the sides. Head the column "
                "just Edges, or spell the order out, like Edges (north, south, east, west)."
            )
        if order:
            return order
        capitals = "".join(names).upper() in re.sub(r"\W", "", header)
        if capitals and names[0] == "n" and shared < 2 and sides_named(names) not in (None, CLOCKWISE):
            raise _not_plain(header)  # another language's compass, as in 'Code (NSOW)'
    named = [side for side in dict.fromkeys(map(SIDE_OF_WORD.get, words)) if side is not None]
    if len(named) > 2 and named != list(range(len(named))) and "clockwise" not in words:
        raise _not_plain(header)
    return _going_round(header)


def _not_plain(header: str) -> InputError:
    return InputError(
        f"the header {quoted(header)} names sides, but their order is not plain. "
        "Head the column with all four in order, like Edges (NSEW)."
    )


def _text(header: str) -> str:
    return _ABOUT_LANES.sub(";", unaccented(header[:MAX_CELL_LETTERS])).lower()


def _words(header: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _text(header))


def _fours(header: str) -> Iterator[list[str]]:
    """The groups of four words or letters that may be an order."""
    words = [word for word in _words(header) if word not in _ASIDES]
    groups = [
        *map(list, words),
        *(words[first : first + SIDES] for first in range(len(words))),
        [word for word in words if word in SIDE_OF_WORD],  # letters must be in a run: R=road is a legend
    ]
    return (group for group in groups if len(set(group)) == len(group) == SIDES)


def _order_of(names: list[str], header_words: list[str]) -> Order | None:
    if any(len(name) > 1 for name in names):
        return sides_named(names)
    known = list(_ENGLISH_INITIALS)
    for edges, initials in _FOREIGN_INITIALS.items():
        if not set(edges.split()).isdisjoint(header_words):
            known += initials
    return next((tuple(map(sides.index, names)) for sides in known if set(sides) == set(names)), None)


def _going_round(header: str) -> Order:
    """The order in 'anticlockwise' or 'clockwise from the left'."""
    step = -1 if _ANTICLOCKWISE.search(" ".join(_words(header))) else 1
    start = _FROM.search(_text(header))
    return tuple(turned(_MIXABLE[start[1]] if start else 0, step * turn) for turn in range(SIDES))
