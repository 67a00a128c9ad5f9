"""This is `tilebalance report`."""

import os
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from ...games.errors import InputError, quoted
from ..options import Force, Json, option
from ..terminal.console import show, show_json

# For each "kind" of summary.json, the public name of its result. A run's summary names no kind.
_RESULTS = {
    "run": "Result",
    "compare": "Comparison",
    "sweep": "Sweep",
    "sensitivity": "Sensitivity",
    "tune": "Tuning",
    "suggest": "Suggestions",
    "ladder": "Ladder",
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
    from ...analysis.storage.folder import REPORT, SUMMARY, Folder, as_partial
    from ...analysis.storage.ownership import OverwriteGuard
    from ...analysis.storage.saved import read_summary, validated
    from ...reports.studies import page_of

    file, summary = read_summary(saved)
    kind = str(summary.get("kind", "run"))
    if kind not in _RESULTS:
        raise InputError(f"{file} holds figures of the kind {quoted(kind)}. Upgrade tilebalance to open it.")
    folder = Folder(out or file.parent, OverwriteGuard(force=force))
    page = folder.path / REPORT
    folders_summary = folder.path / SUMMARY
    # An interrupted run's figures get a page beside the finished run's. Any other page must agree with the
    # figures in its folder.
    if file.resolve() == as_partial(folders_summary).resolve():
        page = as_partial(page)
    elif os.path.isfile(folders_summary) and folders_summary.read_bytes() != file.read_bytes() and not force:
        raise InputError(
            f"{folders_summary} holds other figures, which this page would belie. "
            "Give another --out, or add --force."
        )
    public_names = import_module("...", __package__)  # `tilebalance`, which loads each name on first use
    result = validated(getattr(public_names, _RESULTS[kind]), file, summary)
    try:
        text = page_of(result)
    except (LookupError, ValueError):  # its parts are each well formed, and do not agree
        raise InputError(f"{file} is not a whole saved run. Run the game again to replace it.") from None
    with folder.claimed([page.name]):
        folder.write({page.name: text})
    if as_json:
        show_json(summary)
    else:
        show(f"Report: {page}")
