"""Phrases that sum a figure or a verdict up over a run's player counts."""

from collections.abc import Callable, Iterable, Sequence

from ...analysis.figures.conclusions import Conclusion
from ...analysis.figures.model import Figures
from ...analysis.run.result import Result
from ...analysis.stats.estimates import Estimate
from ..text.numbers import brief, ends, number, percent, with_players

# Every word that a `Conclusion` can have.
_WORST_FIRST = (
    "unfair",
    "common",
    "depends-on-play",
    "stuck",
    "tied",
    "mixed-bots",
    "undecided",
    "unconfirmed",
    "fair",
    "rare",
    "impossible",
)


def where_in(result: Result, some: Sequence[Figures]) -> str:
    """Return the like of ' with 2 players', or nothing if these figures are of all the run's counts."""
    counts = {figures.players for figures in some}
    return f" {with_players(counts)}" if len(counts) < len(result.counts) else ""


def range_of(
    results: Sequence[Figures], value: Callable[[Figures], float], write: Callable[[float], str] = number
) -> str:
    """Return the lowest to the highest `value` of these figures, each end as `write` gives it."""
    return ends(map(write, sorted(map(value, results))))


def range_of_rates(rates: Iterable[Estimate | None]) -> str:
    """Return the lowest to the highest of those rates that exist, or nothing if none does.

    A rate seen in no game or in all is written as a bound, such as "under 1%", which cannot be one end of a
    range. Such a range becomes "up to" or "at least" its other end. If no rate was ever seen, the loosest
    bound is given.
    """
    ordered = sorted(filter(None, rates), key=lambda rate: rate.value)
    if ordered and ordered[-1].value == 1 and 0 < ordered[0].value < 1:
        return f"at least {percent(ordered[0].value)}"
    if not ordered or ordered[0].value:
        return ends(map(brief, ordered))
    if ordered[-1].value:
        return f"up to {percent(ordered[-1].value)}"
    return brief(max(ordered, key=lambda rate: rate.high))


def conclusions_by_word(result: Result, question: str) -> dict[str, list[Conclusion]]:
    """Return the conclusions on one question, grouped by their word, with the worst word first."""
    groups: dict[str, list[Conclusion]] = {word: [] for word in _WORST_FIRST}
    for conclusion in result.conclusions:
        if conclusion.question == question:
            groups[conclusion.word].append(conclusion)
    return {word: conclusions for word, conclusions in groups.items() if conclusions}
