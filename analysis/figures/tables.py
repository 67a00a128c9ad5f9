"""Figures as tidy rows, for DataFrames and CSV files. Only `frame` needs pandas, which is slow to import."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ...games.files.writing import safe_cell
from ..stats.estimates import Estimate, Frozen, Spread
from .model import Figures

if TYPE_CHECKING:
    from pandas import DataFrame

Frame: TypeAlias = "DataFrame"
Records: TypeAlias = Iterator[dict[str, Any]]

SUMMARY = ("players", "bots", "games", "figure", "of", "value", "low", "high")

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads a CSV file in the computer's own code page


def frame(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> Frame:
    """Return the rows as a DataFrame, with these columns or else all that they have."""
    from pandas import DataFrame

    return DataFrame(list(rows), columns=list(columns) if columns else None)


def csv_text(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> str:
    """Return the rows as CSV that a spreadsheet opens as UTF-8, with no name that passes for a formula."""
    rows = list(rows)
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, columns or list(dict.fromkeys(name for row in rows for name in row)))
    writer.writerow({name: safe_cell(name) for name in writer.fieldnames})
    for row in rows:
        writer.writerow(
            {name: safe_cell(cell) if isinstance(cell, str) else cell for name, cell in row.items()}
        )
    text = buffer.getvalue()
    return text if text.isascii() else _BYTE_ORDER_MARK + text


def wide(values: Iterable[tuple[str, object]]) -> dict[str, Any]:
    """Return named values as columns, with three for an estimate: NAME, NAME_low and NAME_high."""
    columns: dict[str, Any] = {}
    for name, value in values:
        if isinstance(value, Estimate):
            columns |= {name: value.value, f"{name}_low": value.low, f"{name}_high": value.high}
        else:
            columns[name] = value
    return columns


def _estimates(figures: Figures) -> Iterator[tuple[str, str, int, Estimate]]:
    """Yield every estimate as: its figure's name, what it is of, the games behind it, and the estimate.

    It may be of a seat, cause, colour, design or tenth of a game, or "" for the whole game.
    """
    for (name, of), estimate in figures.parts().items():
        yield name, of, figures.games, estimate
    for colour in figures.colours or []:
        yield "colour_win_share", colour.name, colour.games, colour.win_share
        if colour.rope:
            yield "rope", colour.name, colour.games, colour.rope
    for discard in figures.discards or []:
        yield "discards", discard.name, figures.games, discard.rate
    if feel := figures.feel:
        # Iterating over a pydantic model gives the name and value of each field.
        for name, value in feel:
            if isinstance(value, Estimate):
                yield name, "", feel.games, value
        for tenth, stage in enumerate(feel.stages, 1):
            for name, estimate in stage:
                yield f"stage_{name}", f"tenth {tenth}", feel.games, estimate


def summary(results: Iterable[Figures]) -> Records:
    """Yield a row for every estimate, with the columns of SUMMARY."""
    for figures in results:
        for name, of, games, estimate in _estimates(figures):
            cells = figures.players, figures.bot, games, name, of, estimate.value, estimate.low, estimate.high
            yield dict(zip(SUMMARY, cells, strict=True))


def seats(results: Iterable[Figures]) -> Records:
    """Yield a row for each player count and seat, with its win share and score."""
    for figures in results:
        for seat, bot in enumerate(figures.bots):
            estimates = wide([("win_share", figures.win_share[seat]), ("score", figures.score[seat])])
            yield {"players": figures.players, "seat": seat + 1, "bot": bot, **estimates}


def colours(results: Iterable[Figures]) -> Records:
    """Yield a row for each player count and colour."""
    for figures in results:
        for colour in figures.colours or []:
            yield _row_of(colour, figures.players, name_column="colour")


def designs(results: Iterable[Figures]) -> Records:
    """Yield a row for each player count and design."""
    for figures in results:
        for design in figures.feel.designs if figures.feel else []:
            yield _row_of(design, figures.players, name_column="design")


def _row_of(part: Frozen, players: int, name_column: str) -> dict[str, Any]:
    """Return a colour's or a design's fields that are not None as a row, with its name in `name_column`."""
    fields = ((name_column if key == "name" else key, value) for key, value in part if value is not None)
    return {"players": players} | wide(fields)


def histograms(results: Iterable[Figures]) -> Records:
    """Yield a row for each player count, histogram and value, with how many times that value came up."""
    for figures in results:
        by_name = {
            name: estimate.histogram
            for name, _, _, estimate in _estimates(figures)
            if isinstance(estimate, Spread)
        }
        by_name["score"] = figures.score_histogram
        by_name |= {f"tiles_laid_when_{cause}": timing for cause, timing in figures.deadlock_timing.items()}
        for name, histogram in by_name.items():
            for value, count in histogram.items():
                yield {"players": figures.players, "figure": name, "value": value, "count": count}
