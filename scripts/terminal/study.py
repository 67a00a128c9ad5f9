"""What a study found, in the terminal."""

from rich import box
from rich.table import Table
from rich.text import Text

from ...analysis.study import StudyResult
from ...reports.studies import wording_of
from ...reports.text.commands import changes_made, command_line
from ...reports.text.statements import Statement, TextTable, TonedCell
from .console import out, plain, show

_STYLES = {"good": "green", "bad": "red", "unsure": "yellow", "plain": ""}
_LABEL, _WIDEST = 12, 100  # columns
_MOST_ROWS = 40


def show_result(found: StudyResult) -> None:
    wording = wording_of(found)
    show(found.title, "bold")
    if changes := changes_made(found):
        show(changes)
    show(wording.facts(found))
    if found.partial:
        show("These figures are partial: it was stopped.", "yellow")
    show()
    if hasattr(wording, "table") and (table := wording.table(found)).rows:
        show_table(table)
        show()
    if found.left_out:
        _show_statement(Statement("Left out", f"Not played: {'; '.join(found.left_out)}", "unsure"))
    for place, statement in enumerate(wording.statements(found)):
        if place and statement.opens:
            show()
        _show_statement(statement)
    if found.origin:
        show()
        _show_statement(Statement("Deck", found.origin))


def show_table(given: TextTable) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in given.headings:
        table.add_column(heading, justify="right", overflow="fold")
    for row in given.rows[:_MOST_ROWS]:
        cells = (cell if isinstance(cell, TonedCell) else TonedCell(cell, "plain") for cell in row)
        table.add_row(*(Text(_typed(cell.text), _STYLES[cell.tone]) for cell in cells))
    # On a narrow screen, rather let the lines run over than break a word or a number.
    least = out.measure(table, options=out.options.update_width(_WIDEST)).minimum
    table.width = least if least > out.width else None
    show(table)
    if rest := given.rows[_MOST_ROWS:]:
        show(f"... and {len(rest):,} more rows in summary.csv")


def _show_statement(statement: Statement) -> None:
    """Wrapped beside its label."""
    text = Text.assemble(
        _typed(statement.text), (_typed(f" [{statement.code}]") * bool(statement.code), "dim")
    )
    lines = text.wrap(out, max(min(out.width, _WIDEST) - _LABEL, 20))
    for place, line in enumerate(lines):
        line.rstrip()
        label = "" if place else statement.label
        show(Text.assemble((label.ljust(_LABEL), f"bold {_STYLES[statement.tone]}"), line))
    if statement.command:
        show(f"  {command_line(statement.command)}", "cyan")


def _typed(text: str) -> str:
    """With the keyboard's minus, which every code page has."""
    return plain(text).replace("−", "-")
