"""One row for each game, streamed to a CSV or Parquet file."""

import csv
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..games.errors import InputError
from ..games.setup import Setup
from ..games.writing import safe_cell
from ..kernels.layout import CAUSES, FINISHED, Rows
from .folder import claimed_file, replacing

Columns: TypeAlias = Mapping[str, NDArray[Any]]

_ENDINGS = np.array(["finished", *CAUSES.values()], dtype=object)


def raw_columns(setup: Setup, rows: Rows) -> dict[str, NDArray[Any]]:
    games = rows.played
    laid, cause, winners = rows.tiles_laid[:games], rows.cause[:games], rows.winners[:games]
    columns = {
        "players": np.full(games, setup.players),
        "number": rows.first + np.arange(games),
        "turns": rows.turns[:games],
        "tiles_laid": laid,
        "stuck_turns": rows.stuck_turns[:games],
        "ending": _ENDINGS[cause],
        "early": (cause != FINISHED) & (laid < setup.early_limit),
    }
    if setup.rules.scoring == "knots-tied":
        columns["aim"] = rows.aim[:games] != 0
    for seat in range(setup.players):
        columns[f"score_{seat + 1}"] = rows.scores[seat, :games]
        columns[f"win_{seat + 1}"] = (winners >> seat & 1) / np.bitwise_count(winners)
        if setup.colours:
            columns[f"colour_{seat + 1}"] = np.array(setup.colours, dtype=object)[rows.colours[seat, :games]]
            columns[f"rope_{seat + 1}"] = rows.ropes[seat, :games]
    return {name: column.copy() for name, column in columns.items()}


@contextmanager
def games_file(path: Path, setups: Sequence[Setup]) -> Iterator[Callable[[Columns], None]]:
    """Yields a function that appends games. The file takes its name once it is complete, if it has any.

    It has the columns of all `setups`, left empty for seats that a game does not have.
    """
    writers = {".csv": _csv, ".parquet": _parquet}
    if path.suffix.lower() not in writers:
        raise InputError(f"--save-games {path}: give a name that ends in .csv or .parquet.")
    empty = {name: column for setup in setups for name, column in raw_columns(setup, Rows()).items()}
    has_games = False

    def append(columns: Columns) -> None:
        nonlocal has_games
        has_games = True
        write(columns)

    with claimed_file(path, "--save-games"), replacing(path) as draft:
        with writers[path.suffix.lower()](draft, empty) as write:
            yield append
        if not has_games:
            draft.unlink()


@contextmanager
def _csv(path: Path, empty: Columns) -> Iterator[Callable[[Columns], None]]:
    def cells(column: NDArray[Any]) -> list[Any]:
        values: list[Any] = column.tolist()
        if column.dtype != object:
            return values
        safe = {text: safe_cell(text) for text in set(values)}
        return [safe[text] for text in values]

    def append(columns: Columns) -> None:
        blank = [""] * len(columns["number"])
        writer.writerows(
            zip(*(cells(columns[name]) if name in columns else blank for name in empty), strict=True)
        )

    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(empty)
        yield append


@contextmanager
def _parquet(path: Path, empty: Columns) -> Iterator[Callable[[Columns], None]]:
    try:
        import pyarrow as arrow
        from pyarrow.parquet import ParquetWriter
    except ImportError:
        raise InputError(
            "--save-games needs pyarrow to write Parquet. Run 'pip install pyarrow', or save to a .csv file."
        ) from None

    schema = arrow.schema(
        (name, arrow.string() if column.dtype == object else arrow.from_numpy_dtype(column.dtype))
        for name, column in empty.items()
    )

    def append(columns: Columns) -> None:
        blank = arrow.nulls(len(columns["number"]))
        writer.write_table(arrow.table({name: columns.get(name, blank) for name in empty}, schema=schema))

    with ParquetWriter(path, schema) as writer:
        yield append
