"""This module words what `sweep` finds. A point is called a variant here, since points are also scored.

A *point* is one combination of the varied settings. The sweep's own bots *screen* every point, and the
skilled bot, which stands for good players, *confirms* only the promising ones. A *standard* is our own limit
on a figure, with a good verdict below it and a bad one above, such as fair and unfair.
"""

from collections.abc import Iterator, Sequence

from ...analysis.figures.catalogue import CATALOGUE, FIGURE_OF, STANDARDS, Question
from ...analysis.simulation.variations import write_settings
from ...analysis.stats.estimates import Estimate
from ...analysis.sweep.best import BestPoint
from ...analysis.sweep.findings import SweepFindings
from ...analysis.sweep.points import SweepPoint
from ...analysis.sweep.result import Sweep
from ...games.arguments import arguments_with
from ...games.errors import listed
from ...games.rules.rule_types import write_players
from ...games.rules.settings import write_value
from ..text.changes import (
    fault_statement,
    harm_statement,
    labels_of,
    moved_line,
    shift_move,
    shift_subject,
    stalls_subject,
)
from ..text.commands import TRIAL_FOLDER
from ..text.numbers import counted, ends, figure, number, percent, with_players
from ..text.screening import verdicts_of_other_bots
from ..text.statements import Statement, TextTable, cell, column_heading, condition_words, tone_of
from ..text.verdicts import SUBJECTS, play_label

_MOST_COLUMNS = 6  # of settings and figures together, in the terminal
_FEWEST_FIGURES = 3
_MOST_NAMED = 5  # variants in one sentence


def facts(result: Sweep) -> str:
    """Return one line on what was played."""
    results = [figures for point in result.points for figures in point.results]
    games = sorted(figures.games for figures in results)
    noun = "game" if games[-1] == 1 else "games"
    variants = counted(len(result.points), "variant")
    play = play_label(results[0].bots)
    counts = with_players({figures.players for figures in results})
    return f"{variants} {counts}, {ends(map(number, games))} {noun} each, {play}, seed {result.seed}"


def table(result: Sweep) -> TextTable:
    """Return a row for each player count and point."""
    names = _columns(result)
    has_counts = len(result.series) > 1
    has_seats = any(figures.judgement.favoured_seat for point in result.points for figures in point.results)
    has_notes = any(note_on(point) for point in result.points)
    rows = []
    for players, played in result.series.items():
        by_settings = {write_settings(point.settings): figures for point, figures in played}
        for point in result.points:
            row = [note_on(point)] if has_notes else []
            row += map(write_value, point.settings.values())
            if has_counts:
                row.append(str(players))
            if figures := by_settings.get(write_settings(point.settings)):
                if has_seats:
                    row.append(str(figures.judgement.favoured_seat or ""))
                row += [cell(name, getattr(figures, name)) if figures.tells(name) else "" for name in names]
            elif point.unplayable or point.skipped:
                row.append("unplayable")
            rows.append(row)

    headings = [""] if has_notes else []
    headings += result.vary
    if has_counts:
        headings.append("Players")
    if has_seats:
        headings.append("Best\nseat")
    return TextTable([*headings, *map(column_heading, names)], rows)


def _columns(result: Sweep) -> list[str]:
    """Return the figures that the terminal has room for: those with a standard, then those that move."""
    ranges = result.findings.ranges
    by_weight = sorted(result.tabled, key=lambda name: (not CATALOGUE[name].standard, not ranges.get(name)))
    shown = by_weight[: max(_MOST_COLUMNS - len(result.vary), _FEWEST_FIGURES)]
    return [name for name in result.tabled if name in shown]


def note_on(point: SweepPoint) -> str:
    """Return the word that marks a point in a table, if any does."""
    if point.is_own:
        return "yours"
    return "short" if point.is_cut_short else ""


def statements(result: Sweep) -> Iterator[Statement]:
    """Yield what moves, what is amiss, how the requirements stand, the best point, and what to do next."""
    findings = result.findings
    yield from _moves(result, findings)
    yield from _caveats(result)
    yield from _requirements([point for point in result.points if point.requirements])
    if result.partial:
        return
    if findings.best:
        yield from _best(result, findings, findings.best)
    yield from _skill(result)
    if findings.best:
        yield from _next_step(result, findings.best)


def _moves(result: Sweep, findings: SweepFindings) -> Iterator[Statement]:
    """Yield each figure that really differs between points, those that do not, and any new favourite."""
    moving = [(name, CATALOGUE[name].label, span) for name, span in findings.ranges.items() if span]
    moving += [
        ("goal_shares", f"Share of points from {goal}", span) for goal, span in findings.goal_ranges.items()
    ]
    for name, label, span in moving:
        low: Estimate = span.lowest
        high: Estimate = span.highest
        doubt = ""
        # The two points count a jam as early up to different numbers of tiles, so both are quoted up to the
        # lower number.
        if change := span.moved_line:
            label = stalls_subject(change)
            low = change.before_on_one_line
            high = change.after_on_one_line
            doubt = "" if change.on_one_line.is_noticeable else ", which is no clear change"
        lowest = f"{figure(name, low)} at {write_settings(span.lowest.settings)}"
        highest = f"{figure(name, high)} at {write_settings(span.highest.settings)}"
        where = f", {with_players([span.players])}" if len(result.series) > 1 else ""
        yield Statement(
            "Unclear" if doubt else "Moves", f"{label}{where}: from {lowest} to {highest}{doubt}."
        )
        yield from moved_line([change] if change else [])
    flat = labels_of(name for name, span in findings.ranges.items() if not span)
    if flat and findings.best:  # with no best, there was only one point to play
        yield Statement("No sign", f"These games show no clear effect on {flat}.")
    if counts := findings.favourite_moves:
        first_points: dict[int, SweepPoint] = {}
        for point, figures in result.series[counts[0]]:
            if seat := figures.judgement.favoured_seat:
                first_points.setdefault(seat, point)
        cases = [f"seat {seat} at {write_settings(point.settings)}" for seat, point in first_points.items()]
        where = f" {with_players(counts[:1])}" if len(counts) > 1 else ""
        text = f"The favoured seat changes {with_players(counts)}: for example {listed(cases[:2])}{where}."
        yield Statement("Seats", text)


def _caveats(result: Sweep) -> Iterator[Statement]:
    """Yield the points that are mostly tied, those that are cut short, and those that cannot be played."""
    if tied := [point for point in result.points if point.ties]:
        most = max(tied, key=lambda point: point.ties)
        where = f"{counted(len(tied), 'variant')}: {percent(most.ties)} at {_named(most)}"
        yield Statement("Ties", f"Most games are tied in {where}. That makes the seats look level.", "unsure")
    if short := [point for point in result.points if point.is_cut_short]:
        text = f"The game lays under three quarters as many tiles as yours at {_all_named(short)}."
        yield Statement("Cut short", text, "unsure")
    if refused := [point for point in result.points if point.unplayable or point.skipped]:
        reason = refused[0].unplayable or refused[0].skipped[0].text
        text = f"{counted(len(refused), 'variant')} could not be played at some or all player counts."
        yield Statement("Skipped", f"{text} First {write_settings(refused[0].settings)}. {reason}", "unsure")


def _requirements(judged: Sequence[SweepPoint]) -> Iterator[Statement]:
    """Yield where the requirements are met, only screened, failed and undecided.

    A point that lacks a player count can fail, but is otherwise left out like one that lacks all.
    """
    texts = dict.fromkeys(requirement.text for point in judged for requirement in point.requirements)
    words = listed(map(condition_words, texts))
    played = [point for point in judged if not (point.missing and point.status in ("met", "screened"))]
    if judged and not played:
        yield Statement("Failed", f"{words}: no variant can be played at every player count.", "bad")
    for status in ("met", "screened", "failed", "undecided"):
        points = [point for point in played if point.status == status]
        if not points:
            continue
        text = f"{words} in {len(points)} of {counted(len(played), 'variant')}: {_all_named(points)}."
        needed = [requirement.games_needed or 0 for point in points for requirement in point.requirements]
        if status == "screened":
            text = f"Passed with {play_label(points[0].results[0].bots)} only, and so not met yet. {text}"
        elif status == "undecided" and any(needed):
            text += f" About {counted(max(needed), 'game')} each should settle it."
        yield Statement(status.capitalize(), text, "unsure" if status == "screened" else tone_of(status))


def _best(result: Sweep, findings: SweepFindings, best: BestPoint) -> Iterator[Statement]:
    """Yield which point is best, with its faults and costs, or else that none is shown to be."""
    point = result.points[best.point]
    yardstick = _yardstick(result, findings, best)
    if not best.is_shown:
        beyond_own = ", or better than your own game," if result.original else ""
        yield Statement("No best", f"No variant is shown to be best{beyond_own} for {yardstick}.")
        for fault in findings.common_faults:
            text = f"{fault.verdict.capitalize()} in every variant {with_players(fault.players)}."
            yield Statement(SUBJECTS[fault.question], text, tone_of(fault.verdict))
        return

    if best.clear:
        text = f"{_named(point)} does best of these for {yardstick}."
        if best.assessment and not any(other.is_own for other in result.points):
            text += " It beats" if best.beats_own else " It is not shown to beat"
            text += " your own game."
        yield Statement("Best", text)
    else:
        text = f"{_named(point)} does better than your own game for {yardstick}. Others may do as well."
        yield Statement("Better", text)
    yield from (fault_statement(fault, point.results, "It is") for fault in best.faults)
    if best.assessment:
        for shift in best.assessment.worse:
            text = f"{shift_subject(shift)}, against your own game: {shift_move(shift)}"
            text += f" {with_players(shift.players[:1])}."
            yield Statement("Costs", text, "bad")
        if best.assessment.possible_harm:
            yield harm_statement(best.assessment.possible_harm)


def _yardstick(result: Sweep, findings: SweepFindings, best: BestPoint) -> str:
    """Return in words what the points are ranked by, leaving out what this game does not have."""
    point = result.points[best.point]
    results = [figures for other in result.points for figures in other.results]
    measures = ["fairness"] if best.by == "fairness-and-jams" else []
    if FIGURE_OF["early_deadlocks"] in findings.ranges:
        measures.append("early jams")
    if any(figures.stuck_turns.value and not figures.can_deadlock for figures in results):
        measures.append("stuck turns")
    words = "score" if best.by == "score" else listed(measures) or "early jams"
    words += f", with {play_label(point.results[0].bots)}"

    # These put a point behind the others, however good its figures are.
    bars = []
    if any(other.is_cut_short for other in result.points) and not point.is_cut_short:
        bars.append("cutting the game short")
    if any(other.status == "failed" for other in result.points) and point.status in ("met", "screened"):
        bars.append("failing a requirement")
    return f"{words} and without {listed(bars, last='or')}" if bars else words


def _faults_of_other_bots(confirmed: Sequence[SweepPoint]) -> Iterator[Statement]:
    """Yield each fault that another bot found and the sweep's own did not, with the points that have it.

    `confirmed` are the points that the skilled bot played. A *conclusion* has every bot's verdict on one
    question (the seats, the colours or early jams) at one player count.
    """
    places: dict[tuple[Question, str, str], list[str]] = {}
    for point in confirmed:
        for conclusion in point.conclusions:
            for bot, verdict in verdicts_of_other_bots(conclusion).items():
                name = FIGURE_OF[conclusion.question]
                figures = next(figures for figures in point.by_bot(conclusion.players) if figures.bot == bot)
                place = _named(point)
                if len(point.results) > 1:
                    place += f" {with_players([conclusion.players])}"
                # Only "unfair" and "common" say that this figure is past its limit. The other faults, "tied"
                # and "stuck", say that the figure misleads, so its size is not quoted.
                if verdict == STANDARDS[name].bad:
                    size = figure(name, getattr(figures, name))
                    place += f", a gap of {size}" if CATALOGUE[name].unit == "gap" else f", {size}"
                places.setdefault((conclusion.question, verdict, bot), []).append(place)
    for (question, verdict, bot), names in places.items():
        text = f"{verdict.capitalize()} with {bot} play at {_first_few(names)}."
        yield Statement(SUBJECTS[question], text, tone_of(verdict))


def _skill(result: Sweep) -> Iterator[Statement]:
    """Yield which points the skilled bot played, any fault that only it found, and that the rest lack it."""
    confirmed = [point for point in result.points if point.skilled_bots]
    yield from _faults_of_other_bots(confirmed)
    screened = [point for point in result.points if point.awaits_skill and not point.skilled_bots]
    sentences = []
    if confirmed:
        bots = listed(
            dict.fromkeys(bot for point in confirmed for bot in point.skilled_bots.values()), last="or"
        )
        played = "every variant" if len(confirmed) == len(result.points) else _all_named(confirmed)
        sentences.append(f"The skilled bot, {bots}, also played {played}.")
    if screened:
        subject = (
            counted(len(screened), "other variant was", "other variants were")
            if confirmed
            else "Every variant was"
        )
        play = play_label(screened[0].results[0].bots)
        sentences.append(
            f"{subject} only screened, with {play}. To sweep with skilled play, add --bot trained."
        )
    if sentences:
        yield Statement("Skill", " ".join(sentences))


def _next_step(result: Sweep, best: BestPoint) -> Iterator[Statement]:
    """Yield what to do next. It starts from the best point only if that is shown to be better."""
    if result.next_step == "play-more":
        yield Statement("Next", "More --games, or wider values, may tell the variants apart.")
    if result.next_step not in ("suggest", "check-best") or not result.arguments:
        return
    point = result.points[best.point]
    is_changed = best.is_shown and not point.is_own
    arguments = arguments_with(result.arguments, point.settings) if is_changed else result.arguments
    options = ["--players", write_players(tuple(figures.players for figures in point.results))]
    bot = point.results[0].bot
    if result.is_bot_given or bot != result.game_bot:
        options += ["--bot", bot]
    if result.next_step == "suggest":
        start = _named(point) if is_changed else "your own game"
        text = f"Search on from {start}, over rules and tiles together."
        yield Statement("Next", text, "plain", ["suggest", *arguments, *options])
    else:
        # Another seed gives games that played no part in picking this point.
        command = ["run", *arguments, *options, "--seed", str(result.seed + 1), "--out", TRIAL_FOLDER]
        yield Statement("Next", f"Read the report of {_named(point)}.", "plain", command)


def _named(point: SweepPoint) -> str:
    """Return a point's settings, with a word if they are the designer's own or lack a player count."""
    name = write_settings(point.settings)
    if point.is_own:
        name += " (your own game)"
    if point.missing:
        name += f" (cannot be played {with_players(point.missing)})"
    return name


def _all_named(points: Sequence[SweepPoint]) -> str:
    """Return the settings of the first few points."""
    return _first_few([_named(point) for point in points])


def _first_few(names: Sequence[str]) -> str:
    """Return the first few names. Semicolons part them, since commas part the settings."""
    more = ["and more"] if len(names) > _MOST_NAMED else []
    return "; ".join([*names[:_MOST_NAMED], *more])
