"""What a sensitivity says."""

from collections.abc import Iterator

from ...analysis.figures.differences import is_worse
from ...analysis.sensitivity.result import Effect, Sensitivity, Swap
from ...games.errors import listed, quoted
from ..run.advice import again
from ..text.lines import HEADLINES, Line, Table, cell, column_heading
from ..text.numbers import counted, figure, label_of
from ..text.verdicts import play_label, with_players

_LABELS = {
    "early_deadlock_rate": "Early jams",
    "deadlock_rate": "Deadlocks",
    "turns": "Length",
    "seat_gap": "Seat gap",
    "colour_gap": "Colour gap",
}
_MOST_SWAPS = 4  # in words; the page lists them all


def sensitivity_facts(found: Sensitivity) -> str:
    played = play_label(found.baseline.results[0].bots)
    return f"{counted(found.games, 'game')} without each design, {played}, seed {found.seed}"


def shown_figures(found: Sensitivity) -> list[str]:
    """The figures that some design seems to move at all."""
    names = dict.fromkeys(
        [
            *filter(None, [found.by]),
            "early_deadlock_rate",
            "deadlock_rate",
            "turns",
            *HEADLINES,
            "discard_rate",
        ]
    )
    return [
        name
        for name in names
        if any(name in one.figures and one.figures[name].value for one in found.designs)
    ]


def sensitivity_lines(found: Sensitivity) -> Iterator[Line]:
    best: dict[tuple[str, int], Swap] = {}
    for swap in (swap for swap in found.swaps if swap.confirmed):
        best.setdefault((swap.helps, swap.players), swap)
    different: dict[tuple[str, str], Swap] = {}
    for swap in sorted(best.values(), key=lambda swap: swap.figures[swap.helps].value):
        different.setdefault((swap.remove, swap.add), swap)
    swaps = list(different.values())[:_MOST_SWAPS]
    yield from (Line("Swap", swap_words(swap), "good") for swap in swaps)
    if not (swaps or found.partial):
        yield Line(
            "Swap",
            "No single swap was shown to help. More --games may find one."
            if found.swaps
            else "No swap looks likely to help.",
        )
    yield from _effect_lines(found)
    if swaps:
        name, results = swaps[0].helps, found.baseline.results
        now = max(getattr(figures, name).value for figures in results)
        target = f"{name}<{0.05 if now > 0.06 else float(f'{now / 2:.1g}')}"
        words = again(found.baseline, "tune", (figures.players for figures in results), "--target", target)
        yield Line("Next", "Search for several swaps that work together.", "plain", words)


def _effect_lines(found: Sensitivity) -> Iterator[Line]:
    unmoved = []
    for name in shown_figures(found):
        real = [one for one in found.designs if name in one.figures and one.figures[name].real]
        real.sort(key=lambda one: one.figures[name].value)
        ends = [
            f"{quoted(one.name)} ({counted(one.copies, 'copy', 'copies')}) {verb} most: {_change(one, name)}."
            for some, verb, verdict in ((real[-1:], "adds", "up"), (real[:1], "takes off", "down"))
            for one in some
            if one.figures[name].verdict == verdict
        ]
        if ends:
            yield Line(
                _LABELS.get(name, "Effect"),
                " ".join(ends if name in _LABELS else [f"{label_of(name)}.", *ends]),
            )
        else:
            unmoved.append(label_of(name).lower())
    if unmoved:
        yield Line(
            "No sign",
            f"No one design stands out on {listed(unmoved)}. More --games would show smaller effects.",
        )


def swap_words(swap: Swap) -> str:
    text = f"Replace one {quoted(swap.remove)} with one {quoted(swap.add)}: "
    text += f"{label_of(swap.helps).lower()} {_change(swap, swap.helps)}."
    worse = [
        f"{label_of(name).lower()} {figure(name, change, change=True).value}"
        for name, change in swap.figures.items()
        if is_worse(name, change)
    ]
    return f"{text} It costs: {listed(worse)}." if worse else text


def _change(changes: Effect | Swap, name: str) -> str:
    written = figure(name, changes.figures[name], change=True)
    unit = " turns" if name == "turns" else ""
    interval = f" ({written.interval})" if written.interval else ""
    return f"{written.value}{unit}{interval} {with_players([changes.players])}"


def sensitivity_table(found: Sensitivity) -> Table:
    """The ten designs with the largest effects, each at the player count where its effect is largest."""
    names, largest = shown_figures(found)[:4], dict[str, Effect]()
    for effect in found.designs:
        largest.setdefault(effect.name, effect)
    rows = [
        [one.name, str(one.players), *(_cell(one, name) for name in names)]
        for one in list(largest.values())[:10]
    ]
    return ["Design (* is real)", "Players", *(column_heading(name, change=True) for name in names)], rows


def _cell(effect: Effect, name: str) -> str:
    change = effect.figures.get(name)
    return cell(name, change, change=True) + ("*" if change and change.real else "\N{NO-BREAK SPACE}")
