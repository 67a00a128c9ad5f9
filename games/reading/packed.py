"""All four sides in one cell: `CRFR`, or `city road field road`."""

import re
from collections.abc import Iterable, Sequence

from ..errors import InputError, quoted
from ..square import SIDE_NAMES, SIDES
from .headers import header_word
from .side_order import CLOCKWISE, SIDE_OF_WORD, Order, sides_named

SQUARES_ONLY = "Only square tiles can be played, and these seem to have six sides."


def split_sides(cell: str) -> list[str]:
    """The parts of a cell that holds all four sides; of `CRFR`, its letters."""
    text = re.sub(r"\s*([|+])\s*", r"\1", cell)
    if in_brackets := re.fullmatch(r"[(\[](.*,.*)[)\]]", text):  # a list, as a script prints it
        text = re.sub("['\"]", "", in_brackets[1]).strip()
    splits = [re.split(separator, text) for separator in (r"\s*[,;/]\s*", r"\s+", r"\s*-\s*", r"\|")]
    if fitting := [parts for parts in splits[:2] if len(parts) == SIDES]:
        return fitting[0]
    if len(text) == SIDES and not re.search(r"[\s,;/|+]", text):
        return list(text)
    several = [parts for parts in splits if len(parts) > 1]
    return next((parts for parts in several if len(parts) == SIDES), several[0] if several else list(text))


def is_packed(cells: Sequence[str]) -> bool:
    """Whether a column plainly holds four sides a cell: capitals such as CRFR, or a few words many times."""
    sides = [split_sides(cell) for cell in cells if cell]
    if not sides or any(len(parts) != SIDES for parts in sides):
        return False
    words = [word for parts in sides for word in parts]
    capitals = all(len(word) == 1 and not word.islower() for word in words) and not "".join(words).isdigit()
    return len(set(words)) <= len(words) / 2 or (capitals and len(set(words)) < len(words))


def unpack(cell: str, order: Order = CLOCKWISE, spelt_out: set[str] | None = None) -> dict[str, str]:
    """The four sides in one cell. `spelt_out` are the sides that the column's other cells write apart."""
    sides = split_sides(cell) if cell else [""] * SIDES
    if spelt_out and len(cell) == SIDES and cell[1:].islower() and not spelt_out.issuperset(cell.lower()):
        sides = [cell]  # one short word among rows of words, not four letters
    if len(sides) == 6 and not cell.islower():
        raise InputError(f"{quoted(cell)}: {SQUARES_ONLY}")
    if len(sides) != SIDES:
        mend = "Write four letters such as CRFR, or four words, with _ for a blank side."
        if cell.isdecimal() and len(cell) < SIDES:
            mend = "A spreadsheet drops a number's leading zeros: format the column as text."
        if len(sides) == 6 and " " in cell:
            mend = SQUARES_ONLY
        raise InputError(f"{quoted(cell)} is not four sides. {mend}")
    if labelled := _labelled(sides):
        return labelled
    return {SIDE_NAMES[side]: text for side, text in zip(order, sides, strict=True)}


def _labelled(sides: Sequence[str]) -> dict[str, str]:
    """The sides of `N:road E:road S:_ W:_` or `top=road ...`; empty where they have no labels."""
    parts = [found for side in sides if (found := re.fullmatch(r"([^:=]+)([:=])(.*)", side))]
    labels = [header_word(part[1]) for part in parts]
    if order := sides_named(labels):
        return {SIDE_NAMES[side]: part[3].strip() for side, part in zip(order, parts, strict=True)}
    if any(part[2] == "=" and label in SIDE_OF_WORD for part, label in zip(parts, labels, strict=True)):
        raise InputError(
            f"{quoted(' '.join(sides))} does not label each side once. Write it like N=road E=road S=_ W=_."
        )
    return {}


def sides_spelt_out(cells: Iterable[str]) -> set[str]:
    return {side for cell in cells if len(cell) > SIDES for side in split_sides(cell.lower())}


def kinds_in(cells: Iterable[str]) -> set[str]:
    """The words and letters that packed cells use as edges, in lower case."""
    sides = (re.split("[:=]", side)[-1] for cell in set(cells) for side in split_sides(cell.lower()))
    return {kind for side in sides for kind in re.findall(r"[^\W_]+", side)}


def could_be_a_word(cell: str) -> bool:
    """As `road` could, while CRFR and crfr could not."""
    return len(set(cell.lower())) == len(cell) == SIDES and cell.isalpha() and cell[1:].islower()
