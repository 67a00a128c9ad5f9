"""Which column holds the counts, as opposed to the tiles' own numbers."""

import re
from collections.abc import Mapping
from contextlib import suppress

from ...errors import InputError
from ...formulas.counts import Number
from ...tiles.shapes import DOMINO
from ..cells import could_be_count, is_numbering, read_count, read_number, steps
from ..header_words import (
    COLUMN_WORDS,
    FRENCH_WEST,
    NAMES_OR_COUNTS,
    NOT_A_COUNT,
    NOTES_OR_COUNTS,
    NUMBER_WORDS,
    SPANISH_WEST,
    VAGUE_COUNTS,
    has_unit,
    header_word,
)
from ..options import how_to_name
from ..sheet import BadCell
from .layout import ListLayout

_LONG_RUN = 8  # counts seldom rise by one for so many rows, and fewer single tiles hardly make a deck


def likely_counts(layout: ListLayout) -> list[int]:
    """The unused columns that may hold the counts, plain headers first. Several need a question."""
    words, plain, vague, wordy = layout.unused, [], [], []
    for column, word in words.items():
        if word not in COLUMN_WORDS["count"] or has_unit(layout.heading(column)):
            continue
        if word == "nombre" and _west(layout) in SPANISH_WEST:
            continue
        cells = layout.tile_cells(column)
        counts = sum(_is_meant_as_count(cell, layout.hints.parameters) for cell in cells)
        if word in VAGUE_COUNTS:
            vague += [column] * (2 * counts > len(cells))
        elif counts:
            plain.append(column)
        elif word not in NOTES_OR_COUNTS:
            wordy.append(column)
    if plain:
        vague = [column for column in vague if words[column] not in NAMES_OR_COUNTS]
    found = (plain or wordy) + vague  # 'two' under Qty is refused later, by its place
    return [c for c in found if c not in vague or not _is_plain_numbering(layout.tile_cells(c))] or found


def _is_meant_as_count(cell: str, parameters: Mapping[str, Number]) -> bool:
    """A number, a formula or a spreadsheet's error, but not a tile's number such as 2-1."""
    if could_be_count(cell) or isinstance(cell, BadCell):
        return True
    with suppress(InputError):
        read_count(cell, parameters)
        return not re.fullmatch(r"\d+[-/]\d+", cell)
    return False


def _west(layout: ListLayout) -> str:
    """The west side's header, which tells the language of a list."""
    return header_word(layout.heading(layout.columns["west"])) if "west" in layout.columns else ""


def check_count_for_numbering(layout: ListLayout) -> None:
    """Warns of counts that run on as tile numbers do, and asks where a vague header leaves it open."""
    column = layout.columns["count"]
    word, numbers = header_word(layout.heading(column)), _numbers(layout, column)
    # Could the column be what the tiles are called? In French, nombre cannot.
    names = "name" not in layout.columns and not (word == "nombre" and _west(layout) in FRENCH_WEST)
    vague = word in VAGUE_COUNTS
    if _is_long_run(numbers) or (vague and names and _is_plain_numbering(numbers)):
        as_counts = how_to_name({"count": layout.handle(column)})
        as_numbers = how_to_name({"count": "none"})
        reading = f"it is read as counts. To confirm that, give {as_counts}; if not, {as_numbers}"
        if vague:
            layout.columns.setdefault("name", layout.columns.pop("count"))
            reading = f"each row is read as one tile. To confirm that, give {as_numbers}; if not, {as_counts}"
        text = f"column {layout.label(column)} goes up by one, as if it numbered the tiles, and {reading}."
        layout.sheet.note("count-or-number", text)
    elif vague:
        like_names = names and (word == "nombre" or len(set(numbers)) == len(numbers) > 1)
        rises = len(numbers) >= 3 and all(step > 0 for step in steps(numbers[:_LONG_RUN]))
        if like_names or word == "plattchen" or rises:
            raise layout.count_question(f"column {layout.label(column)} holds counts or tile numbers")


def find_unnamed_count(layout: ListLayout) -> None:
    """With no header for a count, each row is one tile, unless a column of numbers may be the count."""
    for name, column in layout.own.items():
        if (
            name not in layout.reading.columns
            and header_word(layout.heading(column)) in COLUMN_WORDS["count"]
        ):
            raise layout.count_question(
                f"column {layout.label(column)} is a symbol, and may be the count too"
            )
    for column, word in layout.unused.items():
        numbers = [] if word in NOT_A_COUNT or has_unit(layout.heading(column)) else _numbers(layout, column)
        grams = word == "weight" and len(set(numbers)) == 1  # weights that differ may be copies
        if not numbers or grams or _is_plain_numbering(numbers):
            continue
        if layout.shape == DOMINO and _describes_dominoes(layout, word, numbers):
            continue
        label = layout.label(column)
        runs_on = 2 * steps(numbers).count(1) > len(numbers) - 1  # as tiles' numbers do, set by set
        if word in NUMBER_WORDS and len(set(numbers)) < len(numbers) and not runs_on:
            layout.columns["count"] = column
            layout.sheet.note("assumed-columns", f"column {label} is read as the counts.", warning=False)
            return
        raise layout.count_question(f"no column is headed count, and column {label} holds numbers")


def _numbers(layout: ListLayout, column: int) -> list[str]:
    """The column's cells that could be counts, if most could."""
    cells = layout.tile_cells(column)
    numbers = [cell for cell in cells if could_be_count(cell)]
    return numbers if 2 * len(numbers) > len(cells) else []


def _describes_dominoes(layout: ListLayout, word: str, numbers: list[str]) -> bool:
    """As the numbers on their backs do, which all differ, or 'Total crowns' beside those of each half."""
    rises = word in NUMBER_WORDS and all(step > 0 for step in steps(numbers))
    is_sum = any(name.endswith("1") and header_word(name[:-1]) in word for name in layout.own)
    return rises or is_sum or len(set(numbers)) == len(numbers) >= _LONG_RUN


def _is_plain_numbering(cells: list[str]) -> bool:
    """As `is_numbering`, but not a few counts that happen to be 2, 3, 4 and 5."""
    return _is_long_run(cells) or (is_numbering(cells) and not 1 < (read_number(cells[0]) or 0) < 100)


def _is_long_run(cells: list[str]) -> bool:
    """Whether many numbers go up by one, with at most one break in ten."""
    return len(cells) >= _LONG_RUN and 10 * sum(step != 1 for step in steps(cells)) <= len(cells)
