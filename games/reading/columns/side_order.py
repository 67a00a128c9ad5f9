"""The order of the sides in a cell that holds them all, as the column's header states it: 'Edges (NSEW)'.

Sides are numbered from 0, clockwise from the top. A header may instead have a *legend*, which lists the kinds
in the column, and may look just like an order: B/L/R/T.

A *kind* is what a side shows, such as road. *Lanes* are the strips into which one side may be divided.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from ...errors import InputError, quoted
from ...limits import MAX_CELL_LETTERS
from ...tiles.shapes import SQUARE, Shape
from ..header_words import (
    COLUMN_WORDS,
    ENGLISH_SIDES,
    FILLERS,
    HEX_COMPASS,
    MIXABLE_SIDES,
    SETS_OF,
    WORDED_SIDES,
    header_word,
    unaccented,
)

Order = tuple[int, ...]  # This has the side that each part of a cell is: NSEW is (0, 2, 1, 3).
CLOCKWISE: Order = tuple(range(SQUARE.sides))

SIDE_OF_WORD = {word: side for sides in WORDED_SIDES for side, word in enumerate(sides)}
_SIDE_OF_MIXABLE_WORD = {word: side for sides in MIXABLE_SIDES for side, word in enumerate(sides)}
# Words are looked up by whole sets, since O is east in German and west in French.
_CLOCKWISE_SETS = {frozenset(sides): sides for sets in SETS_OF.values() for sides in sets}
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
_ASIDES = {*COLUMN_WORDS["edges"], *FILLERS, "clockwise", "then", "and"}  # These may stand among the sides.
_ANTICLOCKWISE = re.compile(
    r"(?<!not )\b((anti|counter) ?(clockwise|h?ora[ir])|ccw\b|gegen (den )?uhrzeiger)"
)
# This matches "left lane" and "left to right", which name no side.
_ABOUT_LANES = re.compile(
    r"\b(left|right|links|rechts|gauche|droite|izquierda|esquerda|sinistra)[ -](lanes?|(to|nach|naar|a|para)"
    r"[ -](left|right|links|rechts|gauche|droite|derecha|direita|destra))\b",
    re.IGNORECASE,
)
# This matches "from the top" and "starting at W", but not a corner such as "from top left".
_FIRST_SIDE = re.compile(
    r"\b(?:from|starting)(?: at| with| on)?(?: the)? (north|east|south|west|top|right|bottom|left"
    r"|[nesw](?= ?(?:$|[)\],;:]|going|anti|counter|clockwise)))\b"
    r"(?![ -]?(?:east|west|left|right|set)\b)"
)


def heads_by_order(header: str) -> bool:
    """Return whether a header is known by its order, as 'N/E/S/W' and 'Edge codes (NSEW)' are."""
    words = _words_in(header)
    if "count" in words:  # This is a whole header row that has not been split yet.
        return False
    if not set(words).isdisjoint(COLUMN_WORDS["edges"]):
        is_stated = any(_order_of(group, words) for group in _groups_of_four(header))
        return is_stated or _going_round(header) != CLOCKWISE
    # With no word for edges, the header must be the sides and nothing else.
    words = [word for word in words if word not in _ASIDES]
    names = list(words[0]) if len(words) == 1 else words
    return any(sorted(names) == sorted(sides) for sides in (*ENGLISH_SIDES, *HEX_COMPASS))


def stated_order(header: str, kinds: Collection[str], shape: Shape) -> Order:
    """Return the order of the sides under `header`. Raise InputError if it states one, but not plainly.

    `kinds` are those in the column. They tell a legend, as in 'Edges (B/L/R/T)', from an order.
    """
    if shape != SQUARE:
        return _compass_order(header, shape) or _going_round(header, len(shape.columns))
    for group in _groups_of_four(header):
        if order := _order_unless_legend(group, header, kinds):
            return order
    words = _words_in(header)
    # Three sides out of clockwise order are an attempt at an order, which must not be passed over.
    named = list(dict.fromkeys(SIDE_OF_WORD[word] for word in words if word in SIDE_OF_WORD))
    if len(named) > 2 and named != list(range(len(named))) and "clockwise" not in words:
        raise _not_plain(header)
    return _going_round(header)


def sides_named(words: Sequence[str]) -> Order | None:
    """Return the side that each word names, if they name all of a square's or a hexagon's once each."""
    if sides := _CLOCKWISE_SETS.get(frozenset(words)):
        order = tuple(map(sides.index, words))
    else:
        order = tuple(_SIDE_OF_MIXABLE_WORD.get(word, -1) for word in words)
    return order if sorted(order) == list(range(len(sides or CLOCKWISE))) else None


def _order_unless_legend(group: list[str], header: str, kinds: Collection[str]) -> Order | None:
    """Return the order that four words or letters of `header` state, or None if they state none.

    If all four are `kinds` in the column they are a legend, unless they are N, E, S and W. Raise InputError
    where a wrong guess would move sides: most of them are kinds, or they are compass points in a language
    that the header does not show.
    """
    order = _order_of(group, _words_in(header))
    also_kinds = sum(name in kinds for name in group)
    if also_kinds == SQUARE.sides and set(group) != set(SQUARE.letters.lower()):
        return None
    could_be_legend = also_kinds > 2 or also_kinds == len(kinds) == 2
    if order and order != CLOCKWISE and could_be_legend:
        mend = "Head the column just Edges, or spell the order out: Edges (north, south, east, west)."
        raise InputError(f"the header {quoted(header)} may list kinds, or the order of the sides. {mend}")
    if order:
        return order
    is_in_capitals = "".join(group).upper() in re.sub(r"\W", "", header)
    is_foreign_compass = is_in_capitals and group[0] == "n" and sides_named(group) not in (None, CLOCKWISE)
    if is_foreign_compass and also_kinds < 2:  # as in 'Code (NSOW)'
        raise _not_plain(header)
    return None


def _compass_order(header: str, shape: Shape) -> Order | None:
    """Return the order in which a header lists a hexagon's six compass points, if it does."""
    phrases = [header_word(part) for part in re.split(r"[,;/:()\[\]]", header)]  # such as "upper right"
    for names in (_words_in(header), phrases):
        for first in range(len(names)):
            run = names[first : first + shape.sides]
            if any(sorted(run) == sorted(compass) for compass in HEX_COMPASS):
                return sides_named(run)
    return None


def _groups_of_four(header: str) -> Iterator[list[str]]:
    """Yield the groups of four different words or letters in a header that may be an order."""
    words = [word for word in _words_in(header) if word not in _ASIDES]
    letters_of_words = map(list, words)
    runs = (words[first : first + SQUARE.sides] for first in range(len(words)))
    scattered = [word for word in words if word in SIDE_OF_WORD]  # Scattered letters are a legend: R=road.
    for group in (*letters_of_words, *runs, scattered):
        if len(set(group)) == len(group) == SQUARE.sides:
            yield group


def _order_of(group: list[str], header_words: list[str]) -> Order | None:
    """Return the order that four words or initials state, in English or the language of `header_words`."""
    if any(len(name) > 1 for name in group):
        return sides_named(group)
    known = list(_ENGLISH_INITIALS)
    for words_for_edges, initials in _FOREIGN_INITIALS.items():
        if not set(words_for_edges.split()).isdisjoint(header_words):
            known += initials
    return next((tuple(map(sides.index, group)) for sides in known if set(sides) == set(group)), None)


def _going_round(header: str, sides: int = SQUARE.sides) -> Order:
    """Return the order in 'anticlockwise' or 'clockwise from the left'. It is clockwise if nothing is said.

    Only a square's first side can be named.
    """
    step = -1 if _ANTICLOCKWISE.search(" ".join(_words_in(header))) else 1
    first = 0
    if sides == SQUARE.sides and (start := _FIRST_SIDE.search(_plain_header(header))):
        first = _SIDE_OF_MIXABLE_WORD[start[1]]
    return tuple((first + step * turn) % sides for turn in range(sides))


def _not_plain(header: str) -> InputError:
    """Return the refusal of a header that names sides in no order that we can be sure of."""
    mend = "Head the column with all four in order, like Edges (NSEW)."
    return InputError(f"the header {quoted(header)} names sides, but their order is not plain. {mend}")


def _words_in(header: str) -> list[str]:
    """Return the words of `_plain_header`."""
    return re.findall(r"[^\W\d_]+", _plain_header(header))


def _plain_header(header: str) -> str:
    """Return a header in small letters, without its accents and whatever it says about lanes."""
    return _ABOUT_LANES.sub(";", unaccented(header[:MAX_CELL_LETTERS])).lower()
