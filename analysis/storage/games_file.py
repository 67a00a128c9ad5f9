"""One row for each game, streamed to a CSV or Parquet file."""

import csv
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...games.errors import InputError
from ...games.files.writing import safe_cell
from ...games.setup import Setup
from ...kernels.codes import CAUSES, FINISHED
from ...kernels.records import Rows
from ..figures.applicability import has_aim
from .files import Content, locked, scratch_file, writing_to
from .folder import as_partial
from .ownership import OverwriteGuard

Columns: TypeAlias = Mapping[str, NDArray[np.generic]]

_ENDINGS = np.array(["finished", *CAUSES.values()], dtype=object)  # by the kernel's code; FINISHED is 0


def raw_columns(setup: Setup, rows: Rows) -> dict[str, NDArray[np.generic]]:
    """Return a batch of games as the file's columns. They are copies, since the kernel reuses its rows."""
    games = rows.played
    laid = rows.tiles_laid[:games]
    cause = rows.cause[:games]
    winners = rows.winners[:games]  # a bit for each seat
    columns = {
        "players": np.full(games, setup.players),
        "number": rows.first + np.arange(games),
        "turns": rows.turns[:games],
        "tiles_laid": laid,
        "stuck_turns": rows.stuck_turns[:games],
        "ending": _ENDINGS[cause],
        "early": (cause != FINISHED) & (laid < setup.early_limit),
    }
    if has_aim(setup):
        columns["aim"] = rows.aim[:games] != 0
    for seat in range(setup.players):
        columns[f"score_{seat + 1}"] = rows.scores[seat, :games]
        # A tie is shared out among its winners.
        columns[f"win_{seat + 1}"] = (winners >> seat & 1) / np.bitwise_count(winners)
        if setup.colours:
            columns[f"colour_{seat + 1}"] = np.array(setup.colours, dtype=object)[rows.colours[seat, :games]]
        if setup.rules.scoring == "longest-rope":
            columns[f"rope_{seat + 1}"] = rows.ropes[seat, :games]
    return {name: column.copy() for name, column in columns.items()}


class GamesFile:
    """This is the file of `--save-games`.

    It has the columns of all `setups`, empty for seats that a game lacks.
    """

    def __init__(self, path: Path, setups: Sequence[Setup], guard: OverwriteGuard) -> None:
        if path.suffix.lower() not in _WRITERS:
            raise InputError(f"--save-games {path}: give a name that ends in .csv or .parquet.")
        guard.check([path, as_partial(path)])
        self.path = path
        self._has_games = False
        self._writing = ExitStack()
        self._empty: dict[str, NDArray[np.generic]] = {}  # every column, with its type and no rows
        for setup in setups:
            self._empty |= raw_columns(setup, Rows())

    @contextmanager
    def opened(self) -> Iterator[Self]:
        """Keep other runs from the file, and hold a draft of it open for `append`."""
        path = self.path
        with writing_to(path):
            path.parent.stat()  # or the lock would make a folder that is only a slip of the pen
        lock = locked(path, path.with_name(f".{path.name}.lock"), "--save-games")
        with lock, scratch_file(path) as self._draft, writing_to(path), self._writing:
            self._write = self._writing.enter_context(_WRITERS[path.suffix.lower()](self._draft, self._empty))
            yield self

    def append(self, columns: Columns) -> None:
        """Add a batch of games to the draft."""
        self._has_games = True
        self._write(columns)

    def closed(self, whole: bool) -> dict[Path, Content]:
        """End the draft, and return what to `replace_files`.

        Write that inside the block of `opened`, whose end removes the draft. Only a `whole` run's games take
        the file's own name, and any partial file is then deleted. A stopped run's get the partial name.
        """
        self._writing.close()
        if whole:
            return {as_partial(self.path): None, self.path: self._draft}
        return {as_partial(self.path): self._draft} if self._has_games else {}


@contextmanager
def _csv(path: Path, empty: Columns) -> Iterator[Callable[[Columns], None]]:
    """Begin a CSV file with the columns of `empty`, and give a function that adds rows to it."""

    def cells(column: NDArray[np.generic]) -> list[object]:
        """Return a column's values, with no text that a spreadsheet would take for a formula."""
        values: list[object] = column.tolist()
        if column.dtype != object:
            return values
        safe = {text: safe_cell(str(text)) for text in set(values)}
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
    """Begin a Parquet file with the columns of `empty`, and give a function that adds rows to it."""
    try:
        import pyarrow as arrow
        from pyarrow.parquet import ParquetWriter
    except ImportError:
        raise InputError(
            "--save-games needs pyarrow to write Parquet. Save to a .csv file, or run: pip install pyarrow"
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


_WRITERS = {".csv": _csv, ".parquet": _parquet}
