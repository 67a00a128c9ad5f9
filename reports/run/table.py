"""A run's figures as a table that fits 80 columns."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ...analysis.figures.conclusions import Conclusion
from ...analysis.figures.model import Figures
from ..text.numbers import brief, minutes, number, percent
from ..text.statements import TextTable, TonedCell, tone_of

_SHORT_WORDS = {"depends-on-play": "depends", "unconfirmed": "pending"}


def figures_table(
    results: Sequence[Figures], conclusions: Iterable[Conclusion], careless: Sequence[Figures] = ()
) -> TextTable:
    """Return a row for each player count. The verdicts are those of all the bots that played.

    Where there are figures of `careless` play, its seat gap stands beside that of the `results`.
    """
    words: dict[tuple[int, str], str] = {
        (conclusion.players, conclusion.question): conclusion.word for conclusion in conclusions
    }
    # The row shows the wins of the mixed seats, so it must not carry the other bots' verdict on them.
    words |= {
        (figures.players, "seats"): "mixed" for figures in results if figures.judgement.seats == "mixed-bots"
    }
    columns: dict[str, Callable[[Figures], str | TonedCell]] = {
        "Players": lambda figures: str(figures.players)
    }
    has_colours = any(figures.verdicts.colours for figures in results)
    if any(figures.has_contest for figures in results):
        columns["Seats"] = lambda figures: _verdict(words.get((figures.players, "seats")))
        if not has_colours:  # there is no room for both
            columns["Best\nseat"] = _best_seat
        columns["Gap, %\npoints"] = partial(_gap, "seat_gap", False)
        if careless:  # there is room for only one of these two
            gaps = {figures.players: _gap("seat_gap", False, figures) for figures in careless}
            columns["Gap if\nrandom"] = lambda figures: gaps.get(figures.players, "")
        else:
            columns["Going\nfirst"] = partial(_gap, "first_player_advantage", True)
    if has_colours:
        columns["Colours"] = lambda figures: _verdict(words.get((figures.players, "colours")))
    columns["Turns"] = lambda figures: number(figures.turns.value)
    columns["Minutes"] = lambda figures: minutes(figures.minutes.value)
    if any(word != "impossible" for (_, question), word in words.items() if question == "early_deadlocks"):
        columns["Early\njams"] = lambda figures: _early_jams(
            figures, words[figures.players, "early_deadlocks"]
        )
    if any(figures.late_deadlock_rate.value for figures in results):
        columns["Late\nends"] = lambda figures: brief(figures.late_deadlock_rate, "<", ">")
    return TextTable(list(columns), [[cell(figures) for cell in columns.values()] for figures in results])


def _verdict(word: str | None) -> TonedCell:
    """Return a verdict as a short, coloured word."""
    return TonedCell(_SHORT_WORDS.get(word or "", word or ""), tone_of(word))


def _early_jams(figures: Figures, verdict: str) -> TonedCell:
    """Return the rate of early jams in the colour of its verdict, or "stuck" if that is the verdict."""
    rate = brief(figures.early_deadlock_rate, "<", ">")
    return TonedCell(verdict if verdict == "stuck" else rate, tone_of(verdict))


def _best_seat(figures: Figures) -> str:
    """Return the seat that won most with its share, such as '1: 57.7%'."""
    share = percent(figures.win_share[figures.best_seat - 1].value, _decimals(figures))
    return f"{figures.best_seat}: {share}" if figures.has_contest else ""


def _gap(name: str, signed: bool, figures: Figures) -> str:
    """Return the figure `name` in percentage points, with its + if `signed`, or nothing without a contest."""
    if not figures.tells(name):
        return ""
    return number(100 * getattr(figures, name).value, _decimals(figures), signed)


def _decimals(figures: Figures) -> int:
    """Return the decimals of a percentage: one from 1,000 games on, and otherwise none.

    The skilled bot may stop early, at different sizes for different counts, but not below 1,000. So a column
    lines up.
    """
    return int(figures.games >= 1000)
