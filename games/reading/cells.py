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

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")  # A spreadsheet may run a cell that begins so.

_TIMES = re.compile(rf"[x×] ?(\d+)|(\d+) ?(?:[x×]|{UNIT})", re.IGNORECASE)  # as in x4, 4x and 4 copies
_MAY_BE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1.000 is one in some countries only.
_DASHES = r"[.…_–—−-]+"
_WITHOUT = r"(no|without|keine?|ohne|geen|sans|pas de|sin|senza|sem|brak|bez)[ _-]\w+"  # as in 'no road'
# These are true and false, ja and nein, oui and non, sí and no, and tak and nie.
_YES_AND_NO_INITIALS = (("t", "f"), ("j", "n"), ("o", "n"), ("s", "n"), ("t", "n"))


def needs_apostrophe(text: str) -> bool:
    """Return whether a spreadsheet would take this for a formula, or we for a comment, error or total."""
    return text.startswith((*FORMULA_STARTS, "'", "#", "//")) or is_error(text) or is_total(text)


def without_apostrophe(cell: str) -> str:
    """Return a cell without the apostrophe that keeps it text. Any other apostrophe stays."""
    return cell[1:] if cell[:1] == "'" and needs_apostrophe(cell[1:]) else cell


def read_number(cell: str) -> Decimal | None:
    """Return the number in a cell, which may have a decimal comma, or None if it holds anything else."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'")
    if not re.fullmatch(r"[+-]?(\d{1,30}([.,]\d{0,30})?|[.,]\d{1,30})([eE][+-]?\d{1,2})?", text):
        return None
    return Decimal(text.replace(",", "."))


def is_whole_number(cell: str) -> bool:
    """Return whether a cell holds a whole number, such as 4 or 4.0."""
    return (number := read_number(cell)) is not None and number == int(number)


def could_be_count(cell: str) -> bool:
    """Return whether a cell holds a whole number, or copies such as 4x. Formulas do not count."""
    return is_whole_number(cell) or bool(_TIMES.fullmatch(cell))


def _whole_number(cell: str, what: str, most: int) -> int | None:
    """Return the number in a cell, or None if it has none. Raise InputError unless whole and in range.

    `what` names the cell in errors, and `most` is the limit on either side of 0.
    """
    number = read_number(cell)
    if number is None:
        return None
    # There is no doubt if the reading as thousands would be past the limit.
    if _MAY_BE_THOUSANDS.fullmatch(cell) and abs(number) * 1000 <= most:
        either = f"{float(number):g} or {int(number * 1000)}"
        raise InputError(f"the {what} {quoted(cell)} could be {either}. Write it without a separator.")
    if number != int(number):
        raise InputError(f"the {what} {quoted(cell)} is not a whole number. Round it.")
    if abs(number) > most:
        raise InputError(f"the {what} {quoted(cell)} is past the limit of {most:,}. Use a smaller one.")
    return int(number)


def read_count(cell: str, parameters: Mapping[str, Number]) -> tuple[int, str]:
    """Return the copies that a count cell asks for, and any formula on `parameters` that gave them."""
    # A parameter may have a name such as x2.
    times = None if cell.lower() in parameters else _TIMES.fullmatch(cell)
    count = _whole_number((times[1] or times[2]) if times else cell, "count", MAX_TILES)
    if count is None:
        return evaluate_count(cell, parameters), cell
    if count < 0:
        raise InputError(f"the count {quoted(cell)} is negative. Write 0 or more; 0 leaves the row out.")
    return count, ""


def read_points(cell: str) -> int:
    """Return the points in a cell, which are 0 if it is empty."""
    points = _whole_number(cell, "points value", MAX_POINTS) if cell not in ("", "-") else 0
    if points is None:
        mend = f"if this column is not the tiles' points, give {how_to_name({'points': 'none'})}"
        raise InputError(f"{quoted(cell)} is not a number of points. Write a whole number, or, {mend}.")
    return points


def read_start(cell: str) -> bool:
    """Return whether a cell marks its row as the opening tile."""
    word = plain_word(cell)
    if word not in {*YES_WORDS, *NO_WORDS, "start", "", "n", "-", "_"}:
        raise InputError(
            f"{quoted(cell)} does not say whether this is the opening tile. Write yes or leave it empty, or, "
            f"if this column means something else, give {how_to_name({'start': 'none'})}."
        )
    return word in {*YES_WORDS, "start"}


def read_strands(cell: str) -> str:
    """Return a strands cell with its groups apart by single spaces, where it may have `ne, SW : knot`."""
    spaced_groups = re.sub(r" ?[,;] ?", " ", cell)
    return re.sub(r" ?: ?", ":", spaced_groups).strip("-_ ")


def read_tags(cell: str) -> tuple[str, ...]:
    """Return the words of a tags cell, each once."""
    return tuple(dict.fromkeys(re.findall(r"[^\s,;]+", cell)))


def is_comment(row: SheetRow) -> bool:
    """Return whether a row begins with // or #, but not as #REF!, #12 or the colour #ff0000 does.

    A bare ### is a comment here, though elsewhere in a row it is a number too wide for its column.
    """
    first = row[row.filled[0]]
    if isinstance(first, BadCell) and first.strip("#"):
        return False
    return first.startswith(("#", "//")) and not re.match(r"#(\d|[0-9a-fA-F]{6}\b)", first)


def words_for_nothing(kinds: Set[str]) -> set[str]:
    """Return those of a deck's kinds that probably mean a blank side."""
    doubtful = {kind for kind in kinds if kind.strip("()[]<>") in NOTHING_WORDS or kind in ("()", "[]")}
    doubtful |= {kind for kind in kinds if re.fullmatch(f"{_DASHES}|{_WITHOUT}", kind)}
    negative = {kind for kind in kinds if re.fullmatch(r"[-−–] ?\d+", kind)}
    if len(negative) == 1:  # Together, -1 and -2 are the mates of 1 and 2.
        doubtful |= negative
    # A letter is usually an initial, as F is of field, so it is a no only beside its yes.
    letters = {kind for kind in kinds if len(kind) == 1 and kind.isascii() and kind.isalpha()}
    doubtful |= {no for yes, no in _YES_AND_NO_INITIALS if letters == {yes, no}}
    if letters >= {"y", "n"}:
        doubtful.add("n")
    return doubtful
