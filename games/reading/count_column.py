"""Which column holds the counts, and not the tiles' own names or numbers."""

from ..errors import Notice
from .cells import could_be_count, has_long_run, is_plain_numbering, mostly_runs_on
from .headers import (
    COLUMN_WORDS,
    NOT_A_COUNT,
    NUMBER_WORDS,
    VAGUE_COUNTS,
    header_word,
)
from .layout import Layout
from .options import how_to_name


def likely_counts(layout: Layout, words: dict[int, str]) -> list[int]:
    """Of the columns with a count's header, those that do not rather hold the tiles' names or numbers."""
    plain = any(word not in VAGUE_COUNTS for word in words.values())

    def holds_names(column: int) -> bool:
        cells = layout.tile_cells(column)
        if plain and len(set(cells)) == len(cells):
            return True
        return words[column] in COLUMN_WORDS["name"] and not any(map(could_be_count, cells))

    return [column for column, word in words.items() if word not in VAGUE_COUNTS or not holds_names(column)]


def check_count_for_numbering(layout: Layout) -> None:
    """A long run such as 1 to 24 numbers the tiles, unless its header can only mean a count."""
    column = layout.columns["count"]
    if has_long_run(layout.tile_cells(column)):
        as_counts, as_numbers = (how_to_name({"count": given}) for given in (layout.handle(column), "none"))
        reading = f"it is read as counts. To confirm that, give {as_counts}; if not, {as_numbers}"
        if header_word(layout.heading(column)) in VAGUE_COUNTS:
            layout.columns.setdefault("name", layout.columns.pop("count"))
            reading = f"each row is read as one tile. To confirm that, give {as_numbers}; if not, {as_counts}"
        text = f"column {layout.label(column)} goes up by one, as if it numbered the tiles, and {reading}."
        layout.notices.append(Notice("count-or-number", f"{layout.grid.source}: {text}"))


def find_unnamed_count(layout: Layout, words: dict[int, str]) -> None:
    """With no header for a count, each row is one tile, unless a column of numbers may be the count."""
    for column, word in words.items():
        numbers = [] if word in NOT_A_COUNT else _numbers(layout, column)
        grams = word == "weight" and len(set(numbers)) == 1  # weights that differ may be copies
        if not numbers or grams or is_plain_numbering(numbers):
            continue
        if word in NUMBER_WORDS and len(set(numbers)) < len(numbers) and not mostly_runs_on(numbers):
            layout.columns["count"] = column
            text = f"{layout.grid.source}: column {layout.label(column)} is read as the counts."
            layout.notices.append(Notice("assumed-columns", text, warning=False))
            return
        raise layout.refusal(
            f"no column is headed count, and column {layout.label(column)} holds numbers. If they are "
            f"counts, give {how_to_name({'count': layout.handle(column)})}. If each row is one tile, "
            "give count=none in the same way."
        )


def _numbers(layout: Layout, column: int) -> list[str]:
    """The column's cells that could be counts, if most could."""
    cells = layout.tile_cells(column)
    numbers = [cell for cell in cells if could_be_count(cell)]
    return numbers if 2 * len(numbers) > len(cells) else []
