"""Refusals that a [reading] setting answers."""

from collections.abc import Iterable, Sequence

from ..errors import InputError, quoted
from .options import PLACEHOLDER, how_to_name, how_to_set
from .sheet import Sheet

_ROWS_SHOWN, _COLUMNS_SHOWN, _LETTERS_SHOWN = 5, 24, 18
BY_HEADER = "A header will do in place of a number, and still holds if columns move."


class ReadingQuestion(InputError):
    """What only the designer can say, in words for the terminal and as data for a form."""

    problem = ""  # without how to answer it
    setting = ""  # the key under [reading] that answers it
    asked: tuple[str, ...] = ()  # for `columns`: the entries wanted, such as count
    own_columns: tuple[str, ...] = ()  # for `columns`: those that the rules read, and no column is yet
    choices: tuple[str, ...] = ()  # the answers, where there are only a few
    rows: tuple[tuple[int, tuple[str, ...]], ...] = ()  # the first rows: each one's number, and its cells


def columns_form(names: Iterable[str]) -> str:
    return how_to_name(dict.fromkeys(names, PLACEHOLDER))


def ask_setting(problem: str, setting: str, choices: Sequence[str] = ()) -> ReadingQuestion:
    question = ReadingQuestion(f"{problem} Say which, in this form: {how_to_set(setting, PLACEHOLDER)}.")
    question.problem, question.setting, question.choices = problem, setting, tuple(choices)
    return question


def ask_columns(
    problem: str, sheet: Sheet, top: int, asked: Sequence[str], more: str = ""
) -> ReadingQuestion:
    """Shows the rows from number `top` with their columns numbered, and asks which are the `asked` ones."""
    first = [row for row in sheet.rows if row.number >= top][:_ROWS_SHOWN]
    width = 1 + max(row.filled[-1] for row in first)
    rows = tuple((row.number, tuple(str(row[column]) for column in range(width))) for row in first)
    table = [["column", *map(str, range(1, width + 1))]]
    table += [[f"row {number}", *map(_shortened, cells)] for number, cells in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)][: _COLUMNS_SHOWN + 1]
    shown = "\n".join("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
    mend = f"Put a column's number in place of each {PLACEHOLDER} in {columns_form(asked)}. {more}"
    question = ReadingQuestion(f"{problem}\n{shown}\n{mend}".rstrip())
    question.problem, question.setting = problem, "columns"
    question.asked, question.rows = tuple(asked), rows
    return question


def _shortened(cell: str) -> str:
    text = quoted(cell)[1:-1]
    return text if len(text) <= _LETTERS_SHOWN else f"{text[: _LETTERS_SHOWN - 3]}..."
