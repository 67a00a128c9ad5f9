"""This module words what `sensitivity` finds.

A *design* is all the rows of the deck list that play alike. Its *effect* is the deck as it is, the
*baseline*, minus the deck with other tiles in place of all its copies. An effect is *real* if it is
statistically significant. A *swap* replaces one tile, and is *confirmed* if it helped in fresh games.
"""

from collections.abc import Iterator

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.sensitivity.result import DesignEffect, Sensitivity, Swap
from ...games.errors import listed, quoted
from ..run.advice import suggest_step
from ..text.changes import harm_statement, labels_of
from ..text.numbers import counted, figure, with_players
from ..text.proposals import possible_harm
from ..text.screening import faults_of_other_bots
from ..text.statements import Statement, TextTable, cell, column_heading
from ..text.verdicts import SUBJECTS, play_label

# The terminal has room for this much of the table. The page has it all.
_MOST_COLUMNS = 4
_MOST_ROWS = 10

_DOES = {"add": "adds", "take off": "takes off"}


def facts(result: Sensitivity) -> str:
    """Return one line on what was played."""
    played = play_label(result.baseline.results[0].bots)
    return f"{counted(result.games, 'game')} without each design, {played}, seed {result.seed}"


def table(result: Sensitivity) -> TextTable:
    """Return the designs with the largest real effects, each at the player count where it does most."""
    names = result.moved[:_MOST_COLUMNS]
    largest: dict[str, DesignEffect] = {}
    # The effects come with the largest first, so each design's first is the one to keep.
    for effect in result.designs:
        if any(result.is_notable(effect, name) for name in names):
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
    change = figure(swap.helps, swap.figures[swap.helps], change=True)
    text = f"Replace one {quoted(swap.remove)} with one {quoted(swap.add)}: {label} {change}"
    text += f" {with_players([swap.players])}"
    # The assessments are by bot, with the study's own first. A result of the first release has none.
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
    if doubts := possible_harm(assessments):
        yield harm_statement(doubts).text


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
    """Return a sentence each on the designs that seem to raise and lower this figure most, if any really do.

    One is said to do most only if it is shown to do more than each of the others.
    """
    movers = {"add": result.extreme(name, "up"), "take off": result.extreme(name, "down")}
    sentences = []
    for verb, effect in movers.items():
        if not effect:
            continue
        subject = f"{quoted(effect.name)} ({counted(effect.copies, 'copy', 'copies')})"
        change = str(figure(name, effect.figures[name], change=True))
        if len(result.baseline.counts) > 1:
            change += f" {with_players([effect.players])}"
        if rivals := result.rivals_of(effect, name):
            others = quoted(rivals[0].name) if len(rivals) == 1 else f"{len(rivals):,} other designs"
            sentences.append(f"{subject} gives {change}, and {others} may {verb} as much.")
        else:
            sentences.append(f"{subject} gives {change}, the most that any design {_DOES[verb]}.")
    return " ".join(sentences)


def _cell(effect: DesignEffect, name: str) -> str:
    """Return an effect for the table, with a star if it is real or a space to keep the digits in line."""
    change = effect.figures.get(name)
    mark = "*" if change and change.real else "\N{NO-BREAK SPACE}"
    return cell(name, change, change=True) + mark
