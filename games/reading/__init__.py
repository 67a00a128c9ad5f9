"""Reading a deck list."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path

from ..deck import Deck, Row
from ..edges import parse_edge
from ..errors import InputError, at
from ..files import read_bytes
from ..formulas import Number, evaluate_count
from ..square import SIDE_NAMES
from ..tiles import make_face
from .options import COLUMNS, Reading


def read_deck(path: Path, source: str, reading: Reading, parameters: Mapping[str, Number]) -> Deck:
    text = read_bytes(path, source).decode(reading.encoding or "utf-8-sig", "replace")
    rows = []
    for number, cells in enumerate(csv.DictReader(io.StringIO(text, newline=""), restval=""), 2):
        with at(f"{source}, row {number}"):
            if not {"name", "count", *SIDE_NAMES} <= cells.keys():
                raise InputError("the header needs name, count, north, east, south and west.")
            strands, count = cells.get("strands", ""), cells["count"]
            row = Row(
                cells["name"],
                evaluate_count(count, parameters),
                make_face([parse_edge(cells[side]) for side in SIDE_NAMES], strands),
                strands,
                start=cells.get("start") == "yes",
                points=int(cells.get("points") or 0),
                tags=tuple(cells.get("tags", "").split()),
                formula="" if count.isdecimal() else count,
                extra=tuple((key, cell) for key, cell in cells.items() if key and key not in COLUMNS),
                place=f"row {number}",
            )
        rows.append(row)
    return Deck(tuple(rows), source)
