"""All four sides in one cell, such as `CRFR`, and their order as a header states it: 'Edges (NSEW)'."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...errors import InputError, quoted
from ...limits import MAX_CELL_LETTERS
from ...shapes import SQUARE
from .header_words import (
    COLUMN_WORDS,
    FILLERS,
    MIXABLE_SIDES,
    SIDE_SETS,
    WORDED_SIDES,
    header_word,
    unaccented,
)

SQUARES_ONLY = "Only square tiles can be played, and these seem to have six sides."
Order = tuple[int, ...]
CLOCKWISE: Order = tuple(range(SQUARE.sides))  # from north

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


def split_sides(cell: str) -> list[str]:
    """The parts of a cell that holds all four sides; of `CRFR`, its letters."""
    text = re.sub(r"\s*([|+])\s*", r"\1", cell)
    if in_brackets := re.fullmatch(r"[(\[](.*,.*)[)\]]", text):  # a list, as a script prints it
        text = re.sub("['\"]", "", in_brackets[1]).strip()
    splits = [re.split(separator, text) for separator in (r"\s*[,;/]\s*", r"\s+", r"\s*-\s*", r"\|")]
    if fitting := [parts for parts in splits[:2] if len(parts) == SQUARE.sides]:
        return fitting[0]
    if len(text) == SQUARE.sides and not re.search(r"[\s,;/|+]", text):
        return list(text)
    several = [parts for parts in splits if len(parts) > 1]
    return next(
        (parts for parts in several if len(parts) == SQUARE.sides), several[0] if several else list(text)
    )


def is_packed(cells: Sequence[str]) -> bool:
    """Whether a column plainly holds four sides a cell: capitals such as CRFR, or a few words many times."""
    sides = [split_sides(cell) for cell in cells if cell]
    if not sides or any(len(parts) != SQUARE.sides for parts in sides):
        return False
    words = [word for parts in sides for word in parts]
    capitals = all(len(word) == 1 and not word.islower() for word in words) and not "".join(words).isdigit()
    return len(set(words)) <= len(words) / 2 or (capitals and len(set(words)) < len(words))


def unpack(cell: str, order: Order = CLOCKWISE, spelt_out: set[str] | None = None) -> dict[str, str]:
    """The four sides in one cell. `spelt_out` are the sides that the column's other cells write apart."""
    sides = split_sides(cell) if cell else [""] * SQUARE.sides
    if (
        spelt_out
        and len(cell) == SQUARE.sides
        and cell[1:].islower()
        and not spelt_out.issuperset(cell.lower())
    ):
        sides = [cell]  # one short word among rows of words, not four letters
    if len(sides) == 6 and not cell.islower():
        raise InputError(f"{quoted(cell)}: {SQUARES_ONLY}")
    if len(sides) != SQUARE.sides:
        mend = "Write four letters such as CRFR, or four words, with _ for a blank side."
        if cell.isdecimal() and len(cell) < SQUARE.sides:
            mend = "A spreadsheet drops a number's leading zeros: format the column as text."
        if len(sides) == 6 and " " in cell:
            mend = SQUARES_ONLY
        raise InputError(f"{quoted(cell)} is not four sides. {mend}")
    if labelled := _labelled(sides):
        return labelled
    return {SQUARE.side_names[side]: text for side, text in zip(order, sides, strict=True)}


def _labelled(sides: Sequence[str]) -> dict[str, str]:
    """The sides of `N:road E:road S:_ W:_` or `top=road ...`; empty where they have no labels."""
    parts = [found for side in sides if (found := re.fullmatch(r"([^:=]+)([:=])(.*)", side))]
    labels = [header_word(part[1]) for part in parts]
    if order := sides_named(labels):
        return {SQUARE.side_names[side]: part[3].strip() for side, part in zip(order, parts, strict=True)}
    if any(part[2] == "=" and label in SIDE_OF_WORD for part, label in zip(parts, labels, strict=True)):
        mend = "Write it like N=road E=road S=_ W=_."
        raise InputError(f"{quoted(' '.join(sides))} does not label each side once. {mend}")
    return {}


def kinds_in(cells: Iterable[str]) -> set[str]:
    """The words and letters that packed cells use as edges, in lower case."""
    sides = (re.split("[:=]", side)[-1] for cell in set(cells) for side in split_sides(cell.lower()))
    return {kind for side in sides for kind in re.findall(r"[^\W_]+", side)}


def could_be_a_word(cell: str) -> bool:
    """As `road` could, while CRFR and crfr could not."""
    return len(set(cell.lower())) == len(cell) == SQUARE.sides and cell.isalpha() and cell[1:].islower()


def sides_named(words: Sequence[str]) -> Order | None:
    """The side that each word names, if they name all four once each."""
    sides = _SETS.get(frozenset(words))
    order = tuple(sides.index(word) if sides else _MIXABLE.get(word, -1) for word in words)
    return order if sorted(order) == list(CLOCKWISE) else None


def heads_by_order(header: str) -> bool:
    """Whether a header is known by its order: 'N/E/S/W' or 'Edge codes (NSEW)', but not a passing mention."""
    words = _header_words(header)
    if not set(words).isdisjoint(COLUMN_WORDS["edges"]):
        stated = any(_order_of(names, words) for names in _fours(header))
        return stated or _going_round(header) != CLOCKWISE
    words = [word for word in words if word not in _ASIDES]
    names = list(words[0]) if len(words) == 1 else words
    return len(names) == SQUARE.sides and any(set(names) == set(sides) for sides in SIDE_SETS[:6])


def order_under(header: str, kinds: set[str]) -> Order:
    """The order in a column of packed sides. Its `kinds`, in lower case, tell a legend from an order."""
    words = _header_words(header)
    for names in _fours(header):
        order, shared = _order_of(names, words), len(kinds.intersection(names))
        if shared == SQUARE.sides and set(names) != set("nesw"):
            continue
        if order and order != CLOCKWISE and (shared > 2 or shared == len(kinds) == 2):
            mend = "Head the column just Edges, or spell the order out: Edges (north, south, east, west)."
            raise InputError(f"the header {quoted(header)} may list kinds, or the order of the sides. {mend}")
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
    mend = "Head the column with all four in order, like Edges (NSEW)."
    return InputError(f"the header {quoted(header)} names sides, but their order is not plain. {mend}")


def _plain_header(header: str) -> str:
    return _ABOUT_LANES.sub(";", unaccented(header[:MAX_CELL_LETTERS])).lower()


def _header_words(header: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _plain_header(header))


def _fours(header: str) -> Iterator[list[str]]:
    """The groups of four words or letters that may be an order."""
    words = [word for word in _header_words(header) if word not in _ASIDES]
    groups = [
        *map(list, words),
        *(words[first : first + SQUARE.sides] for first in range(len(words))),
        [word for word in words if word in SIDE_OF_WORD],  # letters must be in a run: R=road is a legend
    ]
    return (group for group in groups if len(set(group)) == len(group) == SQUARE.sides)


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
    step = -1 if _ANTICLOCKWISE.search(" ".join(_header_words(header))) else 1
    start = _FROM.search(_plain_header(header))
    return tuple(
        SQUARE.turned(_MIXABLE[start[1]] if start else 0, step * turn) for turn in range(SQUARE.sides)
    )
