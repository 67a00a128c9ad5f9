"""Saving and printing what compare, sweep, sensitivity, tune or ladder found."""

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any

from ...analysis.figures import tables
from ...analysis.storage.folder import SUMMARY
from ...analysis.study import Finding
from ...reports.text.commands import command_line
from ..session import Session
from .console import show
from .run import STYLES, paragraph, show_table

_MOST_ROWS = 40


def finish(
    here: Session,
    found: Finding,
    headings: Sequence[str] = (),
    rows: Iterable[Sequence[str]] = (),
    files: Mapping[str, str] | None = None,
) -> None:
    """The finding's words are in reports/KIND_words.py, and its page in reports/KIND_page.py.

    One that was stopped before it had any answer does not replace an earlier one.
    """
    if found.partial and not found.has_answer and (here.folder.path / SUMMARY).exists():
        return

    def report(module: str, function: str) -> Any:
        return getattr(
            import_module(f"...reports.{found.kind}.{module}", __package__), f"{found.kind}_{function}"
        )(found)

    def words() -> None:
        show(found.title, "bold")
        show(report("text", "facts") + " (partial: it was stopped)" * found.partial)
        show()
        if table := list(rows):
            show_table(headings, table[:_MOST_ROWS])
            show(
                f"... and {len(table) - _MOST_ROWS:,} more rows in summary.csv\n"
                if table[_MOST_ROWS:]
                else ""
            )
        for line in report("text", "lines"):
            paragraph(line.label, line.text, STYLES[line.tone])
            if line.command:
                show(f"  {command_line(line.command)}", "cyan")
        if found.origin:
            paragraph("Deck", found.origin)

    here.finish(found.to_json(), tables.csv_text(found.rows()), lambda: report("page", "page"), words, files)
