"""`tilebalance report`."""

import os
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from ...games.errors import InputError, quoted
from ..options import Force, Json, option
from ..terminal.console import show, show_json


def _run_page(file: Path) -> str:
    from ...analysis.run.result import load_result
    from ...reports.run.page import run_page

    result = load_result(file)
    try:
        return run_page(result)
    except (LookupError, ValueError):  # its parts are each well formed, and do not agree
        raise InputError(f"{file} is not a whole saved run. Run the game again to replace it.") from None


def _finding_page(kind: str, model: str, file: Path) -> str:
    from ...analysis.run.result import load_saved

    found = load_saved(getattr(import_module(f"...analysis.{kind}.result", __package__), model), file)
    return str(getattr(import_module(f"...reports.{kind}.page", __package__), f"{kind}_page")(found))


# For each "kind" of summary.json, what makes its page from that file. A run's summary names no kind.
PAGES: dict[str, Callable[[Path], str]] = {
    "run": _run_page,
    "compare": partial(_finding_page, "compare", "Comparison"),
    "sweep": partial(_finding_page, "sweep", "Sweep"),
    "sensitivity": partial(_finding_page, "sensitivity", "Sensitivity"),
    "tune": partial(_finding_page, "tune", "Tuning"),
    "ladder": partial(_finding_page, "ladder", "Ladder"),
}


def report(
    saved: Annotated[
        Path, typer.Argument(metavar="DIR", help="A command's --out folder, or its summary.json.")
    ],
    out: Annotated[
        Path | None, option("--out", "DIR", "Where report.html goes; by default into DIR.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Build the page again from saved figures, without playing."""
    from ...analysis.run.result import read_summary
    from ...analysis.storage.folder import REPORT, SUMMARY, Folder, as_partial
    from ...analysis.storage.ownership import Guard

    file, summary = read_summary(saved)
    kind = str(summary.get("kind", "run"))
    if kind not in PAGES:
        raise InputError(f"{file} holds figures of the kind {quoted(kind)}. Upgrade tilebalance to open it.")
    folder = Folder(out or file.parent, Guard(force=force))
    page, beside = folder.path / REPORT, folder.path / SUMMARY
    if file.resolve() == as_partial(beside).resolve():
        page = as_partial(page)
    elif os.path.isfile(beside) and beside.read_bytes() != file.read_bytes() and not force:
        raise InputError(
            f"{beside} holds other figures, which this page would belie. Give another --out, or add --force."
        )
    text = PAGES[kind](file)
    with folder.claimed([page.name]):
        folder.write({page.name: text})
    if as_json:
        show_json(summary)
    else:
        show(f"Report: {page}")
