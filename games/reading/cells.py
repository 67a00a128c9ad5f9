"""What single cells mean. The callers add the place to an error."""

import re
import unicodedata
from collections.abc import Mapping, Set
from decimal import Decimal

from ..errors import InputError, quoted
from ..formulas.counts import Number, evaluate_count
from ..limits import MAX_POINTS, MAX_TILES
from ..tiles.amounts import NO_WORDS, NOTHING_WORDS, YES_WORDS, plain_word
from .options import how_to_name
from .sheet import BadCell, SheetRow, is_error
from .total_words import UNIT, is_total

_TIMES = re.compile(rf"[x×] ?(\d+)|(\d+) ?(?:[x×]|{UNIT})", re.IGNORECASE)


FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")  # a spreadsheet may run a cell that begins so
_DASHES = r"[.…_–—−-]+"
_WITHOUT = r"(no|without|keine?|ohne|geen|sans|pas de|sin|senza|sem|brak|bez)[ _-]\w+"  # as in 'no road'
_YES_AND_NO_INITIALS = (("t", "f"), ("j", "n"), ("o", "n"), ("s", "n"), ("t", "n"))


def needs_apostrophe(text: str) -> bool:
    """Whether a spreadsheet would take this for a formula, or we for a comment, an error or a total."""
    return text.startswith((*FORMULA_STARTS, "'", "#", "//")) or is_error(text) or is_total(text)


def without_apostrophe(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and needs_apostrophe(cell[1:]) else cell


def read_number(cell: str) -> Decimal | None:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'")
    if not re.fullmatch(r"[+-]?(\d{1,30}([.,]\d{0,30})?|[.,]\d{1,30})([eE][+-]?\d{1,2})?", text):
        return None
    return Decimal(text.replace(",", "."))


def is_whole_number(cell: str) -> bool:
    return (number := read_number(cell)) is not None and number == int(number)


def could_be_count(cell: str) -> bool:
    return is_whole_number(cell) or bool(_TIMES.fullmatch(cell))


def _whole_number(cell: str, what: str, most: int) -> int | None:
    number = read_number(cell)
    if number is None:
        return None
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", cell) and abs(number) * 1000 <= most:
        either = f"{float(number):g} or {int(number * 1000)}"
        raise InputError(f"the {what} {quoted(cell)} could be {either}. Write it without a separator.")
    if number != int(number):
        raise InputError(f"the {what} {quoted(cell)} is not a whole number. Round it.")
    if abs(number) > most:
        raise InputError(f"the {what} {quoted(cell)} is past the limit of {most:,}. Use a smaller one.")
    return int(number)


def read_count(cell: str, parameters: Mapping[str, Number]) -> tuple[int, str]:
    """The copies, and the formula that gave them, if any."""
    times = None if cell.lower() in parameters else _TIMES.fullmatch(cell)
    count = _whole_number(times[1] or times[2] if times else cell, "count", MAX_TILES)
    if count is None:
        return evaluate_count(cell, parameters), cell
    if count < 0:
        raise InputError(f"the count {quoted(cell)} is negative. Write 0 or more; 0 leaves the row out.")
    return count, ""


def read_points(cell: str) -> int:
    points = _whole_number(cell, "points value", MAX_POINTS) if cell not in ("", "-") else 0
    if points is None:
        mend = f"if this column is not the tiles' points, give {how_to_name({'points': 'none'})}"
        raise InputError(f"{quoted(cell)} is not a number of points. Write a whole number, or, {mend}.")
    return points


def read_start(cell: str) -> bool:
    word = plain_word(cell)
    if word not in {*YES_WORDS, *NO_WORDS, "start", "", "n", "-", "_"}:
        raise InputError(
            f"{quoted(cell)} does not say whether this is the opening tile. Write yes or leave it empty, or, "
            f"if this column means something else, give {how_to_name({'start': 'none'})}."
        )
    return word in {*YES_WORDS, "start"}


def read_strands(cell: str) -> str:
    """Groups apart by single spaces, where the cell may have `ne, SW : knot`."""
    return cell and re.sub(r" ?: ?", ":", re.sub(r" ?[,;] ?", " ", cell)).strip("-_ ")


def read_tags(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"[^\s,;]+", cell)))


def is_comment(row: SheetRow) -> bool:
    """A row begun by // or #, but not by an error, a tile's number (#12) or a colour (#ff0000)."""
    first = row[row.filled[0]]
    if isinstance(first, BadCell) and first.strip("#"):
        return False
    return first.startswith(("#", "//")) and not re.match(r"#(\d|[0-9a-fA-F]{6}\b)", first)


def words_for_nothing(kinds: Set[str]) -> set[str]:
    """Those of a deck's kinds that probably mean a blank side."""
    found = {kind for kind in kinds if kind.strip("()[]<>") in NOTHING_WORDS or kind in ("()", "[]")}
    found |= {kind for kind in kinds if re.fullmatch(f"{_DASHES}|{_WITHOUT}", kind)}
    negative = {kind for kind in kinds if re.fullmatch(r"[-−–] ?\d+", kind)}
    found |= negative if len(negative) == 1 else set()  # -1 and -2 together are the mates of 1 and 2
    # A letter is usually an initial, as F is of field, so it is a no only beside its yes.
    letters = {kind for kind in kinds if len(kind) == 1 and kind.isascii() and kind.isalpha()}
    found |= {no for yes, no in _YES_AND_NO_INITIALS if letters == {yes, no}}
    return found | ({"n"} if letters >= {"y", "n"} else set())
