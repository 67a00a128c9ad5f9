"""Deck lists in the clean CSV form, which reads back as the same deck."""

import csv
import io
import os
from pathlib import Path

from ..reading.access import path_from
from ..reading.cells import FORMULA_STARTS, needs_apostrophe
from ..reading.header_words import is_reserved
from ..tiles.deck import Deck, Row
from ..tiles.edges import EMPTY_LANE
from ..tiles.pictures import image_heading


def safe_cell(text: str) -> str:
    """Return a text for a CSV cell that no spreadsheet will run as a formula.

    It gets an apostrophe in front, which a spreadsheet takes to mean text. So does a text that begins with
    one, which would else be lost.
    """
    return f"'{text}" if text.lstrip(" ").startswith((*FORMULA_STARTS, "'")) else text


def deck_csv(deck: Deck, *, formulas: bool = False, folder: Path | None = None) -> str:
    """Return the deck as a clean list, with the designer's names, tags and own columns.

    Counts are numbers unless `formulas`. Pictures are named from the `folder` that the list is for.
    """
    picture_heading = image_heading(deck)
    rows = [row_cells(row, formulas) for row in deck.rows]
    optional = [name for name in ("strands", "start", "points", "tags") if any(row[name] for row in rows)]
    ours = ["name", "count", *deck.shape.columns, *optional]
    theirs = list(dict.fromkeys(heading for row in deck.rows for heading, _ in row.extra))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    # An own column whose heading we would read as a part of the tile is written as "own VP".
    writer.writerow([*ours, *(f"own {name}" if is_reserved(name) else as_text(name) for name in theirs)])
    for row, cells in zip(deck.rows, rows, strict=True):
        extra = dict(row.extra)
        if folder and row.image and os.path.isfile(row.image):
            extra[picture_heading] = path_from(folder, row.image)
        writer.writerow([*(cells[name] for name in ours), *(as_text(extra.get(name, "")) for name in theirs)])
    return text.getvalue()


def deck_bytes(deck: Deck, *, formulas: bool = False, folder: Path | None = None) -> bytes:
    """Return `deck_csv` as a file. Without a byte-order mark, Excel would take UTF-8 for a code page."""
    text = deck_csv(deck, formulas=formulas, folder=folder)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def row_cells(row: Row, formulas: bool) -> dict[str, str]:
    """Return a row's cells by our names for the columns. Its count is a number unless `formulas`."""
    edges = row.edge_cells()
    if not any(edges.values()):  # With no edge, it could be taken for a title or a total.
        edges = dict.fromkeys(edges, EMPTY_LANE)
    return {
        "name": as_text(row.name),
        "count": as_text(row.formula) if formulas and row.formula else str(row.count),
        **{column: as_text(edge) for column, edge in edges.items()},
        "strands": row.strands,
        "start": "yes" if row.start else "",
        "points": str(row.points or ""),
        "tags": as_text(" ".join(row.tags)),
    }


def as_text(text: str) -> str:
    """Return a cell that no spreadsheet runs, and that we read back as text: no comment, error or total."""
    return f"'{text}" if needs_apostrophe(text) else safe_cell(text)
