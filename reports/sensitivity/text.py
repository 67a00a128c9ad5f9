"""This module words what `sensitivity` finds."""

from collections.abc import Iterator

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.sensitivity.result import DesignEffect, Sensitivity, Swap
from ...games.errors import listed, quoted
from ..run.advice import suggest_step
from ..text.changes import labels_of
from ..text.numbers import counted, figure, with_players
from ..text.screening import faults_of_other_bots
from ..text.statements import Statement, TextTable, cell, column_heading
from ..text.verdicts import SUBJECTS, play_label

# The terminal has room for this much of the table. The page has it all.
_MOST_COLUMNS = 4
_MOST_ROWS = 10


def facts(result: Sensitivity) -> str:
    """Return one line on what was played."""
    played = play_label(result.baseline.results[0].bots)
    return f"{counted(result.games, 'game')} without each design, {played}, seed {result.seed}"


def table(result: Sensitivity) -> TextTable:
    """Return the designs with the largest effects, each at the player count where its effect is largest."""
    names = result.moved[:_MOST_COLUMNS]
    largest: dict[str, DesignEffect] = {}
    for effect in result.designs:
        largest.setdefault(effect.name, effect)
    rows = [
        [effect.name, str(effect.players), *(_cell(effect, name) for name in names)]
        for effect in largest.values()
    ]
    headings = ["Design (* is real)", "Players", *(column_heading(name, change=True) for name in names)]
    return TextTable(headings, rows[:_MOST_ROWS])


def statements(result: Sensitivity) -> Iterator[Statement]:
    """Yield the deck's own figures, the swaps that help, the largest effects, and what to do next."""
    for figures in result.baseline.results:
        values = [
            f"{labels_of([name])} {figure(name, getattr(figures, name)).value}"
            for name in result.moved
            if figures.tells(name)
        ]
        if values:
            yield Statement(
                "Your deck", f"{with_players([figures.players]).capitalize()}: {listed(values, most=20)}."
            )
    yield from _skill(result)

    for swap in result.best_swaps:
        yield Statement("Swap", swap_words(swap), "good" if swap.is_free else "unsure")
    if not (result.best_swaps or result.partial):
        text = "No single swap was shown to help. More --games may find one."
        yield Statement("Swap", text if result.swaps else "No swap looks likely to help.")

    extremes = {name: _extremes(result, name) for name in result.moved}
    for name, text in extremes.items():
        if text:
            yield Statement("Effect", f"{CATALOGUE[name].label}: {text}")
    if unmoved := labels_of(name for name, text in extremes.items() if not text):
        yield Statement("No sign", f"No one design stands out on {unmoved}. More --games may show one.")
    if result.next_step == "suggest":
        yield suggest_step(result.baseline)


def swap_words(swap: Swap) -> str:
    """Return what a confirmed swap gains under each bot that tried it, and what it costs or may cost."""
    label = labels_of([swap.helps])
    text = (
        f"Replace one {quoted(swap.remove)} with one {quoted(swap.add)}: {label} {_change(swap, swap.helps)}"
    )
    own_bot, *other_bots = swap.assessments or [""]
    text += f" and {own_bot} play." if own_bot else "."
    for bot in other_bots:
        shifts = [shift for shift in swap.assessments[bot].shifts if shift.figure == swap.helps]
        if shifts:
            text += f" With {bot} play: {figure(swap.helps, shifts[0].change, change=True)}."
        else:
            text += f" No gain was shown with {bot} play."
    return " ".join([text, *_cost_sentences(swap)])


def _cost_sentences(swap: Swap) -> Iterator[str]:
    """Yield the figures that a swap makes worse, its new faults, and the harm that cannot be ruled out."""
    assessments = swap.assessments.values()
    changes = swap.figures | {
        shift.figure: shift.change for assessment in assessments for shift in assessment.worse
    }
    if swap.costs:
        costs = (
            f"{labels_of([name])} {figure(name, changes[name], change=True).value}" for name in swap.costs
        )
        yield f"It costs: {listed(costs)}."
    faults = [fault for assessment in assessments for fault in assessment.faults if fault.is_new]
    for question, verdict in dict.fromkeys((fault.question, fault.verdict) for fault in faults):
        yield f"{SUBJECTS[question]} are now {verdict}."
    doubts = dict.fromkeys(name for assessment in assessments for name in assessment.possible_harm)
    if unsure := labels_of(name for name in doubts if name not in swap.costs):
        yield f"It takes more games to rule out harm to {unsure}."


def _skill(result: Sensitivity) -> Iterator[Statement]:
    """Yield what skilled play makes of the deck as it is, and that the effects are a quick bot's."""
    baseline = result.baseline
    yield from faults_of_other_bots(baseline.conclusions, [*baseline.results, *baseline.bot_checks])
    if (baseline.skilled_bots or baseline.awaits_skill) and not result.partial:
        text = (
            f"The designs were only screened, with {play_label(baseline.results[0].bots)}. "
            "To see what they do in skilled play, add --bot trained."
        )
        yield Statement("Screened", text)


def _extremes(result: Sensitivity, name: str) -> str:
    """Return a sentence each on the designs that really raise and lower this figure most."""
    movers = {"adds": result.extreme(name, "up"), "takes off": result.extreme(name, "down")}
    sentences = []
    for verb, effect in movers.items():
        if effect:
            copies = counted(effect.copies, "copy", "copies")
            sentences.append(f"{quoted(effect.name)} ({copies}) {verb} most, {_change(effect, name)}.")
    return " ".join(sentences)


def _change(changes: DesignEffect | Swap, name: str) -> str:
    return f"{figure(name, changes.figures[name], change=True)} {with_players([changes.players])}"


def _cell(effect: DesignEffect, name: str) -> str:
    """Return an effect for the table, with a star if it is real or a space to keep the digits in line."""
    change = effect.figures.get(name)
    mark = "*" if change and change.real else "\N{NO-BREAK SPACE}"
    return cell(name, change, change=True) + mark
