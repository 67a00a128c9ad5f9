"""Which column holds the counts, as opposed to the tiles' own numbers.

A *plain* heading, such as Qty, can only mean counts. A *vague* one, such as Num or Tiles, heads tile numbers
as often, so its cells must tell. Some vague ones have a likelier *first meaning*, as Nombre is the name in
Spanish. The words are all in `header_words`, and the signs of a numbering in `numbering`.

A column is *unused* until it is given a part, such as count or north. `layout.own` has the designer's further
columns that the rules read, such as a *symbol*: something on a tile that a goal counts.
"""

import re
from collections.abc import Mapping

from ...errors import InputError
from ...formulas.counts import Number
from ...tiles.shapes import DOMINO
from ..cells import could_be_count, read_count
from ..header_words import (
    COLUMN_WORDS,
    FIRST_MEANINGS,
    MEANINGS_BY_LANGUAGE,
    MEASURES_IF_EQUAL,
    NOT_A_COUNT,
    NOTES_OR_COUNTS,
    NUMBER_WORDS,
    VAGUE_COUNTS,
    has_unit,
    header_word,
)
from ..majority import mostly
from ..options import how_to_name
from ..sheet import BadCell
from .layout import ListLayout
from .numbering import (
    LONG_RUN,
    SHORT_RUN,
    all_differ,
    always_rises,
    is_long_run,
    is_plain_numbering,
    mostly_runs_on,
)


def likely_counts(layout: ListLayout) -> list[int]:
    """Return the unused columns that are headed like counts and may hold them.

    The caller asks the designer if there are several. Beside a plain heading, a vague one stays a candidate
    unless it numbers the tiles or has a first meaning. A numbering is returned only if there is nothing else,
    for `check_count_for_numbering` to judge.
    """
    plain: list[int] = []
    in_words: list[int] = []  # A cell such as "two" under Qty is refused later, with its place.
    vague: list[int] = []
    for column, word in layout.unused.items():
        if not _is_headed_like_counts(layout, column):
            continue
        are_counts = [_is_meant_as_count(cell, layout.hints.parameters) for cell in layout.tile_cells(column)]
        if word in VAGUE_COUNTS:
            if mostly(are_counts):
                vague.append(column)
        elif any(are_counts):
            plain.append(column)
        elif word not in NOTES_OR_COUNTS:
            in_words.append(column)
    if plain:
        vague = [column for column in vague if layout.word_over(column) not in FIRST_MEANINGS]
    not_numberings = [column for column in vague if not is_plain_numbering(layout.tile_cells(column))]
    return (plain or in_words) + not_numberings or vague


def check_count_for_numbering(layout: ListLayout) -> None:
    """Look again at the column that was taken for the counts, in case it numbers the tiles.

    Under a plain heading it stays the counts, with a warning if it runs on as tile numbers do. Under a vague
    one, a clear numbering is no longer the counts and becomes the names, if there are none, and a doubtful
    one raises a question.
    """
    column = layout.columns["count"]
    numbers = _numbers_in(layout, column)
    if layout.word_over(column) not in VAGUE_COUNTS:
        if is_long_run(numbers):
            _note_numbering(layout, column, is_count=True)
        return
    is_settled = _meaning_by_language(layout, column) == "count"
    could_be_names = "name" not in layout.columns and not is_settled
    if is_long_run(numbers) or (could_be_names and is_plain_numbering(numbers)):
        del layout.columns["count"]
        layout.columns.setdefault("name", column)
        _note_numbering(layout, column, is_count=False)
        return
    first_meaning = FIRST_MEANINGS.get(layout.word_over(column))
    could_have_first_meaning = first_meaning and first_meaning not in layout.columns and not is_settled
    is_like_names = could_be_names and len(numbers) > 1 and all_differ(numbers)
    is_in_order = len(numbers) >= SHORT_RUN and always_rises(numbers[:LONG_RUN])
    if could_have_first_meaning or is_like_names or is_in_order:
        raise layout.count_question(f"column {layout.label(column)} holds counts or tile numbers")


def find_unnamed_count(layout: ListLayout) -> None:
    """Find the count of a list with no heading for it, or ask. If no column could be it, there is none.

    A column is taken without asking only if it is headed like Number, and its numbers recur and do not run
    on.
    """
    for name, own_column in layout.own.items():
        if name not in layout.reading.columns and layout.word_over(own_column) in COLUMN_WORDS["count"]:
            label = layout.label(own_column)
            raise layout.count_question(f"column {label} is a symbol, and may be the count too")
    column = next((column for column in layout.unused if _could_hold_counts(layout, column)), None)
    if column is None:
        return
    label = layout.label(column)
    numbers = _numbers_in(layout, column)
    if layout.word_over(column) not in NUMBER_WORDS or all_differ(numbers) or mostly_runs_on(numbers):
        raise layout.count_question(f"no column is headed count, and column {label} holds numbers")
    layout.columns["count"] = column
    layout.sheet.note("assumed-columns", f"column {label} is read as the counts.", warning=False)


def _is_headed_like_counts(layout: ListLayout, column: int) -> bool:
    """Return whether a column's heading may mean a count in this list's language, and names no unit."""
    if layout.word_over(column) not in COLUMN_WORDS["count"] or has_unit(layout.heading(column)):
        return False
    return _meaning_by_language(layout, column) in ("count", None)


def _meaning_by_language(layout: ListLayout, column: int) -> str | None:
    """Return what a heading means, if that differs by language and the west side's heading tells which."""
    if "west" not in layout.columns:
        return None
    meanings = MEANINGS_BY_LANGUAGE.get(layout.word_over(column), {})
    return meanings.get(layout.word_over(layout.columns["west"]))


def _is_meant_as_count(cell: str, parameters: Mapping[str, Number]) -> bool:
    """Return whether a cell is a number, a formula or a spreadsheet's error. 2-1 is a tile's number."""
    if could_be_count(cell) or isinstance(cell, BadCell):
        return True
    try:
        read_count(cell, parameters)
    except InputError:
        return False
    return not re.fullmatch(r"\d+[-/]\d+", cell)


def _note_numbering(layout: ListLayout, column: int, is_count: bool) -> None:
    """Warn that a column goes up by one, and say whether it is read as counts all the same."""
    as_counts = how_to_name({"count": layout.handle(column)})
    as_numbers = how_to_name({"count": "none"})
    if is_count:
        outcome = f"it is read as counts. To confirm that, give {as_counts}; if not, {as_numbers}"
    else:
        outcome = f"each row is read as one tile. To confirm that, give {as_numbers}; if not, {as_counts}"
    text = f"column {layout.label(column)} goes up by one, as if it numbered the tiles, and {outcome}."
    layout.sheet.note("count-or-number", text)


def _could_hold_counts(layout: ListLayout, column: int) -> bool:
    """Return whether a column has numbers that neither measure the tiles nor number them."""
    word = layout.word_over(column)
    if word in NOT_A_COUNT or has_unit(layout.heading(column)):
        return False
    numbers = _numbers_in(layout, column)
    if not numbers or is_plain_numbering(numbers):
        return False
    if word in MEASURES_IF_EQUAL and len(set(numbers)) == 1:
        return False
    return not (layout.shape == DOMINO and _describes_dominoes(layout, word, numbers))


def _describes_dominoes(layout: ListLayout, word: str, numbers: list[str]) -> bool:
    """Return whether these are the numbers on the backs of dominoes, or sums such as "Total crowns"."""
    # A domino's symbol has a column for each half, named like crowns1 and crowns2.
    symbols = [name.removesuffix("1") for name in layout.own if name.endswith("1")]
    if any(header_word(symbol) in word for symbol in symbols):
        return True
    if word in NUMBER_WORDS and always_rises(numbers):
        return True
    return len(numbers) >= LONG_RUN and all_differ(numbers)


def _numbers_in(layout: ListLayout, column: int) -> list[str]:
    """Return the column's cells that could be counts, or none unless most could."""
    cells = layout.tile_cells(column)
    if not mostly(map(could_be_count, cells)):
        return []
    return [cell for cell in cells if could_be_count(cell)]
