"""Which column holds the counts, and not the tiles' own names or numbers."""

import re
from collections.abc import Mapping
from contextlib import suppress

from ..errors import InputError
from ..formulas import Number
from . import headers
from .cells import (
    LONG_RUN,
    could_be_count,
    is_long_run,
    is_plain_numbering,
    mostly_runs_on,
    only_rises,
    read_count,
)
from .grid import Fault
from .headers import COLUMN_WORDS, VAGUE_COUNTS, has_unit, header_word
from .layout import Layout
from .options import how_to_name


def likely_counts(layout: Layout, words: dict[int, str], parameters: Mapping[str, Number]) -> list[int]:
    """The columns among `words` that may hold the counts, plain headers first. Several need a question."""
    plain, vague, wordy = [], [], []
    for column, word in words.items():
        if word not in COLUMN_WORDS["count"] or has_unit(layout.heading(column)):
            continue
        if word == "nombre" and _west(layout) in headers.SPANISH_WEST:
            continue
        cells = layout.tile_cells(column)
        counts = sum(_is_meant_as_count(cell, parameters) for cell in cells)
        if word in VAGUE_COUNTS:
            vague += [column] * (2 * counts > len(cells))
        elif counts:
            plain.append(column)
        elif word not in headers.NOTES_OR_COUNTS:
            wordy.append(column)
    if plain:
        vague = [column for column in vague if words[column] not in headers.NAMES_OR_COUNTS]
    found = (plain or wordy) + vague  # 'two' under Qty is refused later, by its place
    return [c for c in found if c not in vague or not is_plain_numbering(layout.tile_cells(c))] or found


def _is_meant_as_count(cell: str, parameters: Mapping[str, Number]) -> bool:
    """A number, a formula or a spreadsheet's error, but not a tile's number such as 2-1."""
    if could_be_count(cell) or isinstance(cell, Fault):
        return True
    with suppress(InputError):
        read_count(cell, parameters)
        return not re.fullmatch(r"\d+[-/]\d+", cell)
    return False


def _west(layout: Layout) -> str:
    """The west side's header, which tells the language of a list."""
    return header_word(layout.heading(layout.columns["west"])) if "west" in layout.columns else ""


def check_count_for_numbering(layout: Layout) -> None:
    """Warns of counts that run on as tile numbers do, and asks where a vague header leaves it open."""
    column = layout.columns["count"]
    word, numbers = header_word(layout.heading(column)), _numbers(layout, column)
    # Could the column be what the tiles are called? In French, nombre cannot.
    names = "name" not in layout.columns and not (word == "nombre" and _west(layout) in headers.FRENCH_WEST)
    vague = word in VAGUE_COUNTS
    if is_long_run(numbers) or (vague and names and is_plain_numbering(numbers)):
        as_counts, as_numbers = (how_to_name({"count": given}) for given in (layout.handle(column), "none"))
        reading = f"it is read as counts. To confirm that, give {as_counts}; if not, {as_numbers}"
        if vague:
            layout.columns.setdefault("name", layout.columns.pop("count"))
            reading = f"each row is read as one tile. To confirm that, give {as_numbers}; if not, {as_counts}"
        text = f"column {layout.label(column)} goes up by one, as if it numbered the tiles, and {reading}."
        layout.grid.note("count-or-number", text)
    elif vague:
        like_names = names and (word == "nombre" or len(set(numbers)) == len(numbers) > 1)
        if like_names or word == "plattchen" or only_rises(numbers[:LONG_RUN]):
            raise layout.count_question(f"column {layout.label(column)} holds counts or tile numbers")


def find_unnamed_count(layout: Layout, words: dict[int, str]) -> None:
    """With no header for a count, each row is one tile, unless a column of numbers may be the count."""
    for column, word in words.items():
        other = word in headers.NOT_A_COUNT or has_unit(layout.heading(column))
        numbers = [] if other else _numbers(layout, column)
        grams = word == "weight" and len(set(numbers)) == 1  # weights that differ may be copies
        if not numbers or grams or is_plain_numbering(numbers):
            continue
        label = layout.label(column)
        if word in headers.NUMBER_WORDS and len(set(numbers)) < len(numbers) and not mostly_runs_on(numbers):
            layout.columns["count"] = column
            layout.grid.note("assumed-columns", f"column {label} is read as the counts.", warning=False)
            return
        raise layout.count_question(f"no column is headed count, and column {label} holds numbers")


def _numbers(layout: Layout, column: int) -> list[str]:
    """The column's cells that could be counts, if most could."""
    cells = layout.tile_cells(column)
    numbers = [cell for cell in cells if could_be_count(cell)]
    return numbers if 2 * len(numbers) > len(cells) else []
