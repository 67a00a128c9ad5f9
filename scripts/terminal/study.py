"""This prints a study's result in the terminal.

A study's wording is the module `text` in its folder of reports/. It words the result as statements, each with
a label, a text, and a tone that gives its colour. Some wordings also have a table.
"""

from rich import box
from rich.table import Table
from rich.text import Text

from ...analysis.study import StudyResult
from ...reports.studies import wording_of
from ...reports.text.commands import changes_made, command_line
from ...reports.text.statements import Statement, TextTable, TonedCell
from .console import out, plain, show

_STYLES = {"good": "green", "bad": "red", "unsure": "yellow", "plain": ""}
# These are in columns of the terminal.
_LABEL = 12
_WIDEST = 100  # longer lines are hard to read
_NARROWEST = 20  # of the text beside a label

_MOST_ROWS = 40  # about a screenful


def show_result(result: StudyResult) -> None:
    """Print a result: what was played, any table, and then its statements."""
    wording = wording_of(result)
    show(result.title, "bold")
    if changes := changes_made(result):
        show(changes)
    show(wording.facts(result))
    if result.partial:
        show("These figures are partial: it was stopped.", "yellow")
    show()
    if hasattr(wording, "table") and (table := wording.table(result)).rows:
        show_table(table)
        show()
    if result.left_out:
        _show_statement(Statement("Left out", f"Not played: {'; '.join(result.left_out)}", "unsure"))
    for place, statement in enumerate(wording.statements(result)):
        if place and statement.opens:  # it begins a new paragraph
            show()
        _show_statement(statement)
    if result.origin:
        show()
        _show_statement(Statement("Deck", result.origin))


def show_table(text_table: TextTable) -> None:
    """Print a table's first rows, with each cell in the colour of its tone."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in text_table.headings:
        table.add_column(heading, justify="right", overflow="fold")
    for row in text_table.rows[:_MOST_ROWS]:
        cells = (cell if isinstance(cell, TonedCell) else TonedCell(cell, "plain") for cell in row)
        table.add_row(*(Text(_typed(cell.text), _STYLES[cell.tone]) for cell in cells))
    # On a narrow screen, rather let the lines run over than break a word or a number.
    least = out.measure(table, options=out.options.update_width(_WIDEST)).minimum
    table.width = least if least > out.width else None
    show(table)
    if rest := text_table.rows[_MOST_ROWS:]:
        show(f"... and {len(rest):,} more rows in summary.csv")


def _show_statement(statement: Statement) -> None:
    """Print a statement wrapped beside its label, and any command on a line of its own."""
    text = Text(_typed(statement.text))
    if statement.code:
        text.append(_typed(f" [{statement.code}]"), "dim")
    lines = text.wrap(out, max(min(out.width, _WIDEST) - _LABEL, _NARROWEST))
    for place, line in enumerate(lines):
        line.rstrip()
        label = "" if place else statement.label
        show(Text.assemble((label.ljust(_LABEL), f"bold {_STYLES[statement.tone]}"), line))
    if statement.command:
        show(f"  {command_line(statement.command)}", "cyan")


def _typed(text: str) -> str:
    """Return text that is safe for a terminal, with the keyboard's minus, which every code page has."""
    return plain(text).replace("−", "-")
