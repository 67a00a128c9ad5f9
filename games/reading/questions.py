"""Refusals that a [reading] setting answers."""

from collections.abc import Iterable, Sequence

from ..errors import InputError, quoted
from .options import PLACEHOLDER, how_to_name, how_to_set
from .sheet import Sheet

# A question shows this much of the list, which is enough to know its columns by.
_ROWS_SHOWN = 5
_COLUMNS_SHOWN = 24
_LETTERS_SHOWN = 18

BY_HEADER = "A header will do in place of a number, and still holds if columns move."


class ReadingQuestion(InputError):
    """This asks what only the designer can say, in words for the terminal and as data for a form.

    Attributes:
        problem: The message without how to answer it.
        setting: The key under [reading] that answers it.
        asked: The entries of `columns` that are wanted, such as count.
        own_columns: The entries of `columns` that the rules read, and that no column is yet.
        choices: The answers, where there are only a few.
        rows: The number and the cells of each of the list's first rows.
    """

    problem = ""
    setting = ""
    asked: tuple[str, ...] = ()
    own_columns: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    rows: tuple[tuple[int, tuple[str, ...]], ...] = ()


def columns_form(names: Iterable[str]) -> str:
    """Return the setting `columns` for these parts, with a placeholder for each one's column."""
    return how_to_name(dict.fromkeys(names, PLACEHOLDER))


def ask_setting(problem: str, setting: str, choices: Sequence[str] = ()) -> ReadingQuestion:
    """Return the question that a value for `setting` answers. `choices` are its values, if they are few."""
    question = ReadingQuestion(f"{problem} Say which, in this form: {how_to_set(setting, PLACEHOLDER)}.")
    question.problem = problem
    question.setting = setting
    question.choices = tuple(choices)
    return question


def ask_columns(
    problem: str, sheet: Sheet, top: int, asked: Sequence[str], more: str = ""
) -> ReadingQuestion:
    """Return the question of which columns have the `asked` parts.

    Its message has `problem`, the rows of `sheet` from number `top` with their columns numbered, how to
    answer, and then `more`.
    """
    first_rows = [row for row in sheet.rows if row.number >= top][:_ROWS_SHOWN]
    width = 1 + max(row.filled[-1] for row in first_rows)
    rows = tuple((row.number, tuple(str(row[column]) for column in range(width))) for row in first_rows)
    table = [["column", *map(str, range(1, width + 1))]]
    table += [[f"row {number}", *map(_shortened, cells)] for number, cells in rows]
    mend = f"Put a column's number in place of each {PLACEHOLDER} in {columns_form(asked)}. {more}"
    question = ReadingQuestion(f"{problem}\n{_lined_up(table)}\n{mend}".rstrip())
    question.problem = problem
    question.setting = "columns"
    question.asked = tuple(asked)
    question.rows = rows
    return question


def _lined_up(table: list[list[str]]) -> str:
    """Return the table as indented lines, with its labels and as many columns as are shown."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)][: _COLUMNS_SHOWN + 1]
    return "\n".join("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def _shortened(cell: str) -> str:
    """Return a cell on one line, cut short to fit a column of the question's table."""
    text = quoted(cell)[1:-1]  # This is made safe to print, without the quotes.
    return text if len(text) <= _LETTERS_SHOWN else f"{text[: _LETTERS_SHOWN - 3]}..."
