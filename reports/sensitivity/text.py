"""What a sensitivity says."""

from collections.abc import Iterator

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.sensitivity.result import Effect, Sensitivity, Swap
from ...games.errors import listed, quoted
from ..run.advice import suggest_step
from ..text.changes import labels_of
from ..text.numbers import counted, figure, with_players
from ..text.statements import Statement, TextTable, cell, column_heading
from ..text.verdicts import play_label

_MOST_SWAPS = 4  # in words; the page lists them all


def facts(found: Sensitivity) -> str:
    played = play_label(found.baseline.results[0].bots)
    return f"{counted(found.games, 'game')} without each design, {played}, seed {found.seed}"


def table(found: Sensitivity) -> TextTable:
    """The ten designs with the largest effects, each at the player count where its effect is largest."""
    names, largest = found.moved[:4], dict[str, Effect]()
    for effect in found.designs:
        largest.setdefault(effect.name, effect)
    rows = [[one.name, str(one.players), *(_cell(one, name) for name in names)] for one in largest.values()]
    headings = ["Design (* is real)", "Players", *(column_heading(name, change=True) for name in names)]
    return TextTable(headings, rows[:10])


def statements(found: Sensitivity) -> Iterator[Statement]:
    for now in found.baseline.results:
        said = (
            f"{labels_of([name])} {figure(name, getattr(now, name)).value}"
            for name in found.moved
            if now.tells(name)
        )
        if text := listed(said, most=20):
            yield Statement("Your deck", f"{with_players([now.players]).capitalize()}: {text}.")
    best: dict[tuple[str, int], Swap] = {}
    for swap in (swap for swap in found.swaps if swap.confirmed):
        best.setdefault((swap.helps, swap.players), swap)
    different: dict[tuple[str, str], Swap] = {}
    for swap in sorted(best.values(), key=lambda swap: swap.figures[swap.helps].value):
        different.setdefault((swap.remove, swap.add), swap)
    for swap in list(different.values())[:_MOST_SWAPS]:
        yield Statement("Swap", swap_words(swap), "unsure" if swap.costs else "good")
    if not (best or found.partial):
        text = "No single swap was shown to help. More --games may find one."
        yield Statement("Swap", text if found.swaps else "No swap looks likely to help.")
    effects = {name: _extremes(found, name) for name in found.moved}
    for name in filter(effects.get, effects):
        yield Statement("Effect", f"{CATALOGUE[name].label}: {effects[name]}")
    if unmoved := labels_of(name for name, text in effects.items() if not text):
        yield Statement("No sign", f"No one design stands out on {unmoved}. More --games may show one.")
    if found.baseline.is_wanting and not found.partial:
        yield suggest_step(found.baseline)


def _extremes(found: Sensitivity, name: str) -> str:
    real = [one for one in found.designs if name in one.figures and one.figures[name].real]
    real.sort(key=lambda one: one.figures[name].value)
    return " ".join(
        f"{quoted(one.name)} ({counted(one.copies, 'copy', 'copies')}) {verb} most, {_change(one, name)}."
        for some, verb, verdict in ((real[-1:], "adds", "up"), (real[:1], "takes off", "down"))
        for one in some
        if one.figures[name].verdict == verdict
    )


def swap_words(swap: Swap) -> str:
    text = f"Replace one {quoted(swap.remove)} with one {quoted(swap.add)}: "
    text += f"{labels_of([swap.helps])} {_change(swap, swap.helps)}."
    worse = listed(
        f"{labels_of([name])} {figure(name, swap.figures[name], True).value}" for name in swap.costs
    )
    return f"{text} It costs: {worse}." if worse else text


def _change(changes: Effect | Swap, name: str) -> str:
    return f"{figure(name, changes.figures[name], change=True)} {with_players([changes.players])}"


def _cell(effect: Effect, name: str) -> str:
    change = effect.figures.get(name)
    return cell(name, change, change=True) + ("*" if change and change.real else "\N{NO-BREAK SPACE}")
