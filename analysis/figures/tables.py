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


def frame(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> Frame:
    from pandas import DataFrame

    return DataFrame(list(rows), columns=list(columns) if columns else None)


def csv_text(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> str:
    """Text that a spreadsheet opens as UTF-8, and in which it takes no name for a formula."""
    rows, text = list(rows), io.StringIO()
    writer = csv.DictWriter(text, columns or list({name: None for row in rows for name in row}))
    writer.writerow({name: safe_cell(name) for name in writer.fieldnames})
    for row in rows:
        writer.writerow({name: safe_cell(one) if isinstance(one, str) else one for name, one in row.items()})
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def wide(values: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Named values as columns, with three for an estimate: NAME, NAME_low and NAME_high."""
    columns: dict[str, Any] = {}
    for name, value in values:
        if isinstance(value, Estimate):
            columns |= {name: value.value, f"{name}_low": value.low, f"{name}_high": value.high}
        else:
            columns[name] = value
    return columns


def _estimates(figures: Figures) -> Iterator[tuple[str, str, int, Estimate]]:
    """Each with its figure, the seat, cause, colour or design that it is of, and the games behind it."""
    yield from ((name, of, figures.games, one) for (name, of), one in figures.parts().items())
    for colour in figures.colours or []:
        yield "colour_win_share", colour.name, colour.games, colour.win_share
        if colour.rope:
            yield "rope", colour.name, colour.games, colour.rope
    for discard in figures.discards or []:
        yield "discards", discard.name, figures.games, discard.rate
    if feel := figures.feel:
        yield from ((name, "", feel.games, value) for name, value in feel if isinstance(value, Estimate))
        for tenth, stage in enumerate(feel.stages, 1):
            yield from ((f"stage_{name}", f"tenth {tenth}", feel.games, value) for name, value in stage)


def summary(results: Iterable[Figures]) -> Records:
    for figures in results:
        for name, of, games, found in _estimates(figures):
            row = figures.players, figures.bot, games, name, of, found.value, found.low, found.high
            yield dict(zip(SUMMARY, row, strict=True))


def seats(results: Iterable[Figures]) -> Records:
    for figures in results:
        for seat, bot in enumerate(figures.bots):
            found = {"win_share": figures.win_share[seat], "score": figures.score[seat]}
            yield {"players": figures.players, "seat": seat + 1, "bot": bot, **wide(found.items())}


def _listed(figures: Figures, parts: Iterable[Frozen], named: str) -> Records:
    for part in parts:
        columns = wide((named if key == "name" else key, value) for key, value in part)
        yield {"players": figures.players} | {key: one for key, one in columns.items() if one is not None}


def colours(results: Iterable[Figures]) -> Records:
    for figures in results:
        yield from _listed(figures, figures.colours or [], "colour")


def designs(results: Iterable[Figures]) -> Records:
    for figures in results:
        yield from _listed(figures, figures.feel.designs if figures.feel else [], "design")


def histograms(results: Iterable[Figures]) -> Records:
    for figures in results:
        found = {name: one.histogram for name, _, _, one in _estimates(figures) if isinstance(one, Spread)}
        found |= {"score": figures.score_histogram}
        found |= {f"tiles_laid_when_{cause}": when for cause, when in figures.deadlock_timing.items()}
        for name, histogram in found.items():
            for value, count in histogram.items():
                yield {"players": figures.players, "figure": name, "value": value, "count": count}
