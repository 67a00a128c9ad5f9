"""A run's figures as a table that fits 80 columns."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ...analysis.figures.conclusions import Conclusion
from ...analysis.figures.model import Figures
from ..text.numbers import brief, minutes, number, percent
from ..text.statements import Cell, TextTable, tone_of


def figures_table(results: Sequence[Figures], conclusions: Iterable[Conclusion]) -> TextTable:
    """A row for each player count. The verdicts are those of all the bots that played."""
    words: dict[tuple[int, str], str] = {(one.players, one.question): one.word for one in conclusions}
    words |= {(one.players, "seats"): "mixed" for one in results if one.judgement.seats == "mixed-bots"}
    columns: dict[str, Callable[[Figures], str | Cell]] = {"Players": lambda one: str(one.players)}
    has_colours = any(one.verdicts.colours for one in results)
    if any(one.verdicts.seats for one in results):
        columns["Seats"] = lambda one: _verdict(words.get((one.players, "seats")))
        if not has_colours:  # there is no room for both
            columns["Best\nseat"] = _best_seat
        columns["Gap, %\npoints"] = partial(_gap, "seat_gap", False)
        columns["Going\nfirst"] = partial(_gap, "first_player_advantage", True)
    if has_colours:
        columns["Colours"] = lambda one: _verdict(words.get((one.players, "colours")))
    columns["Turns"] = lambda one: number(one.turns.value)
    columns["Minutes"] = lambda one: minutes(one.minutes.value)
    columns["Early\njams"] = lambda one: _early_jams(one, words[one.players, "early_deadlocks"])
    columns["Late\nends"] = lambda one: brief(one.late_deadlock_rate, "<", ">")
    return TextTable(list(columns), [[cell(one) for cell in columns.values()] for one in results])


def _verdict(word: str | None) -> Cell:
    return Cell("depends" if word == "depends-on-play" else word or "", tone_of(word))


def _early_jams(figures: Figures, verdict: str) -> Cell:
    rate = brief(figures.early_deadlock_rate, "<", ">")
    return Cell(verdict if verdict == "stuck" else rate, tone_of(verdict))


def _best_seat(figures: Figures) -> str:
    share = percent(figures.win_share[figures.best_seat - 1].value, _decimals(figures))
    return f"{figures.best_seat}: {share}" if figures.verdicts.seats else ""


def _gap(name: str, signed: bool, figures: Figures) -> str:
    return number(100 * getattr(figures, name).value, _decimals(figures), signed) * figures.tells(name)


def _decimals(figures: Figures) -> int:
    """The same down a column, unlike those of a figure that stands beside its interval."""
    return int(figures.games >= 5000)
