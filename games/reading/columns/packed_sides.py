"""All sides in one cell, such as `CRFR`, and their order as a header states it: 'Edges (NSEW)'."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ...errors import InputError, quoted
from ...limits import MAX_CELL_LETTERS
from ...tiles.shapes import DOMINO, HEX, SQUARE, Shape
from ..header_words import (
    COLUMN_WORDS,
    FILLERS,
    HEX_COMPASS,
    MIXABLE_SIDES,
    SETS_OF,
    SIDE_SETS,
    WORDED_SIDES,
    header_word,
    unaccented,
)

Order = tuple[int, ...]
CLOCKWISE: Order = tuple(range(SQUARE.sides))  # from north
ALL_SIDES = {SQUARE: "four sides", HEX: "six sides", DOMINO: "two halves"}
_EXAMPLES = {SQUARE: "CRFR", HEX: "RRBYYB", DOMINO: "WF"}

SIDE_OF_WORD = {word: side for sides in WORDED_SIDES for side, word in enumerate(sides)}
_MIXABLE = {word: side for sides in MIXABLE_SIDES for side, word in enumerate(sides)}
# By whole sets, since O is east in German and west in French.
_SETS = {frozenset(sides): sides for sets in SETS_OF.values() for sides in sets}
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


def split_sides(cell: str, shape: Shape) -> list[str]:
    """The parts of a cell that holds all sides; of `CRFR`, its letters."""
    text, sides = re.sub(r"\s*([|+])\s*", r"\1", cell), len(shape.columns)
    if in_brackets := re.fullmatch(r"[(\[](.*,.*)[)\]]", text):  # a list, as a script prints it
        text = re.sub("['\"]", "", in_brackets[1]).strip()
    splits = [re.split(separator, text) for separator in (r"\s*[,;/]\s*", r"\s+", r"\s*-\s*", r"\|")]
    if fitting := [parts for parts in splits[:2] if len(parts) == sides]:
        return fitting[0]
    if len(text) == sides and not re.search(r"[\s,;/|+]", text):
        return list(text)
    several = [parts for parts in splits if len(parts) > 1]
    return next((parts for parts in several if len(parts) == sides), several[0] if several else list(text))


def packed_shape(cells: Sequence[str], shapes: Sequence[Shape]) -> Shape:
    """The first of the shapes that fit the most cells."""
    return max(shapes, key=lambda one: sum(len(split_sides(cell, one)) == len(one.columns) for cell in cells))


def is_packed(cells: Sequence[str], *shapes: Shape) -> bool:
    """Whether a column plainly holds all sides of one of these shapes: capitals such as CRFR, or a few words
    many times. Names and codes such as TILE01 often have six letters, so hexagons take more proof."""
    cells = [cell for cell in cells if cell]
    for shape in shapes or (SQUARE, HEX):
        sides = [split_sides(cell, shape) for cell in cells]
        if not sides or any(len(parts) != len(shape.columns) for parts in sides):
            continue
        if shape != SQUARE and (all(map(could_be_a_word, cells)) or not are_sides(cells, shape)):
            continue
        words = [word for parts in sides for word in parts]
        capitals = all(len(word) == 1 and not word.islower() for word in words)
        is_code = capitals and not "".join(words).isdigit() and len(set(words)) < len(words)
        if is_code or len(set(words)) <= len(words) / 2:
            return True
    return False


def are_sides(cells: Iterable[str], shape: Shape) -> bool:
    """Whether the parts of these cells are alike, as those of 'bend 4 road road _ _' are not."""
    sides = (parts for cell in cells if len(parts := split_sides(cell, shape)) == len(shape.columns))
    return share_kinds(zip(*sides, strict=True))


def share_kinds(columns: Iterable[Sequence[str]]) -> bool:
    """Whether at least half of each column's words are in another column too, as with the sides of tiles.

    One or two words show nothing, unless they are numbers.
    """
    words = [re.findall(r"[^\s|+]+", " ".join(cells).lower()) for cells in columns]
    homes = Counter(word for own in words for word in set(own))
    telling = (own for own in words if len(own) > 2 or all(map(str.isdecimal, own)))
    return all(2 * sum(homes[word] > 1 for word in own) >= len(own) for own in telling)


def unpack(cell: str, shape: Shape, order: Order = (), spelt_out: set[str] | None = None) -> dict[str, str]:
    """All sides in one cell. `spelt_out` are the sides that the column's other cells write apart."""
    size = len(shape.columns)
    sides = split_sides(cell, shape) if cell else [""] * size
    if spelt_out and len(cell) == size and cell[1:].islower() and not spelt_out.issuperset(cell.lower()):
        sides = [cell]  # one short word among rows of words, not a letter for each side
    if len(sides) != size:
        mend = f"Write {size} letters such as {_EXAMPLES[shape]}, or {size} words, with _ for a blank side."
        if cell.isdecimal() and len(cell) < size:
            mend = "A spreadsheet drops a number's leading zeros: format the column as text."
        raise InputError(f"{quoted(cell)} is not {ALL_SIDES[shape]}. {mend}")
    order, sides = _labelled(sides) or (order or tuple(range(size)), sides)
    return {shape.columns[side]: text for side, text in zip(order, sides, strict=True)}


def _labelled(sides: Sequence[str]) -> tuple[Order, list[str]] | None:
    """The order and the edges of `N:road E:road S:_ W:_` or `top=road ...`, if the sides have labels."""
    parts = [found for side in sides if (found := re.fullmatch(r"([^:=]+)([:=])(.*)", side))]
    labels = [header_word(part[1]) for part in parts]
    if len(parts) == len(sides) and (order := sides_named(labels)):
        return order, [part[3].strip() for part in parts]
    if any(part[2] == "=" and label in SIDE_OF_WORD for part, label in zip(parts, labels, strict=True)):
        mend = "Write it like N=road E=road S=_ W=_."
        raise InputError(f"{quoted(' '.join(sides))} does not label each side once. {mend}")
    return None


def could_be_a_word(cell: str) -> bool:
    """As `road` and `meadow` could, while CRFR, crfr and rrbyyb could not."""
    is_code = len(cell) in (SQUARE.sides, HEX.sides) and cell.isalpha()
    return is_code and cell[1:].islower() and len(set(cell.lower())) >= SQUARE.sides


def sides_named(words: Sequence[str]) -> Order | None:
    """The side that each word names, if they name all of a square's or a hexagon's once each."""
    sides = _SETS.get(frozenset(words))
    order = tuple(sides.index(word) if sides else _MIXABLE.get(word, -1) for word in words)
    return order if sorted(order) == list(range(len(sides or CLOCKWISE))) else None


def heads_by_order(header: str) -> bool:
    """Whether a header is known by its order: 'N/E/S/W' or 'Edge codes (NSEW)', but not a passing mention."""
    words = _header_words(header)
    if "count" in words:  # a whole header row, not yet split
        return False
    if not set(words).isdisjoint(COLUMN_WORDS["edges"]):
        stated = any(_order_of(names, words) for names in _fours(header))
        return stated or _going_round(header) != CLOCKWISE
    words = [word for word in words if word not in _ASIDES]
    names = list(words[0]) if len(words) == 1 else words
    return any(sorted(names) == sorted(sides) for sides in (*SIDE_SETS[:6], *HEX_COMPASS))


def order_under(header: str, cells: Iterable[str], shape: Shape) -> Order:
    """The order in a column of packed sides. The kinds in its cells tell a legend from an order."""
    words = _header_words(header)
    if shape != SQUARE:
        points = [header_word(part) for part in re.split(r"[,;/:()\[\]]", header)]
        runs = (names[at : at + shape.sides] for names in (words, points) for at in range(len(names)))
        stated = (sides_named(run) for run in runs if any(sorted(run) == sorted(one) for one in HEX_COMPASS))
        return next(stated, None) or _going_round(header, len(shape.columns))
    sides = (re.split("[:=]", side)[-1] for cell in set(cells) for side in split_sides(cell.lower(), shape))
    kinds = {kind for side in sides for kind in re.findall(r"[^\W_]+", side)}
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


def _going_round(header: str, sides: int = SQUARE.sides) -> Order:
    """The order in 'anticlockwise' or 'clockwise from the left'. Only squares have a fixed first side."""
    step = -1 if _ANTICLOCKWISE.search(" ".join(_header_words(header))) else 1
    start = sides == SQUARE.sides and _FROM.search(_plain_header(header))
    return tuple(((_MIXABLE[start[1]] if start else 0) + step * turn) % sides for turn in range(sides))
