"""This module words what `sweep` finds. A point is called a variant here, since points are also scored."""

from collections.abc import Iterator, Sequence

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.simulation.variations import write_settings
from ...analysis.sweep.best import BestPoint
from ...analysis.sweep.findings import SweepFindings
from ...analysis.sweep.points import SweepPoint
from ...analysis.sweep.result import Sweep
from ...games.arguments import arguments_with
from ...games.errors import listed
from ...games.rules.rule_types import write_players
from ...games.rules.settings import write_value
from ..text.changes import fault_statement, labels_of
from ..text.commands import TRIAL_FOLDER
from ..text.numbers import counted, ends, figure, number, percent, with_players
from ..text.screening import faults_of_other_bots
from ..text.statements import Statement, TextTable, cell, column_heading, condition_words, tone_of
from ..text.verdicts import play_label

_MOST_COLUMNS = 6  # of figures, in the terminal
_MOST_NAMED = 5  # variants in one sentence
_YARDSTICKS = {
    "score": "score",
    "jams": "early jams",
    "fairness-and-jams": "fairness and early jams together",
}


def facts(result: Sweep) -> str:
    """Return one line on what was played."""
    results = [figures for point in result.points for figures in point.results]
    games = sorted(figures.games for figures in results)
    noun = "game" if games[-1] == 1 else "games"
    variants = counted(len(result.points), "variant")
    play = play_label(results[0].bots)
    return f"{variants}, {ends(map(number, games))} {noun} each, {play}, seed {result.seed}"


def table(result: Sweep) -> TextTable:
    """Return a row for each player count and point."""
    names = result.tabled[:_MOST_COLUMNS]
    has_seats = any(figures.verdicts.seats for point in result.points for figures in point.results)
    has_notes = any(note_on(point) for point in result.points)
    rows = []
    for players, played in result.series.items():
        by_settings = {write_settings(point.settings): figures for point, figures in played}
        for point in result.points:
            row = [note_on(point)] if has_notes else []
            row += map(write_value, point.settings.values())
            if players:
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
    if "players" not in result.vary:
        headings.append("Players")
    if has_seats:
        headings.append("Best\nseat")
    return TextTable([*headings, *map(column_heading, names)], rows)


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
        yield from _best(result, findings.best)
    yield from _skill(result)
    if findings.best:
        yield from _next_step(result, result.points[findings.best.point])


def _moves(result: Sweep, findings: SweepFindings) -> Iterator[Statement]:
    """Yield each figure that really differs between points, those that do not, and any new favourite."""
    moving = [(name, CATALOGUE[name].label, span) for name, span in findings.ranges.items() if span]
    moving += [
        ("goal_shares", f"Share of points from {goal}", span) for goal, span in findings.goal_ranges.items()
    ]
    for name, label, span in moving:
        lowest = f"{figure(name, span.lowest)} at {write_settings(span.lowest.settings)}"
        highest = f"{figure(name, span.highest)} at {write_settings(span.highest.settings)}"
        where = f", {with_players([span.players])}" if len(result.series) > 1 else ""
        yield Statement("Moves", f"{label}{where}: from {lowest} to {highest}.")
    if flat := labels_of(name for name, span in findings.ranges.items() if not span):
        yield Statement("Flat", f"These games show no clear effect on {flat}.")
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


def _best(result: Sweep, best: BestPoint) -> Iterator[Statement]:
    """Yield which point is best, with its faults and costs, or else that none is shown to be."""
    point = result.points[best.point]
    play = play_label(point.results[0].bots)
    yardstick = f"{_YARDSTICKS[best.by]}, with {play}"
    if any(other.is_cut_short for other in result.points) and not point.is_cut_short:
        yardstick += " and without cutting the game short"
    if any(other.status == "failed" for other in result.points) and point.status in ("met", "screened"):
        yardstick += (
            " or failing a requirement"
            if yardstick.endswith("short")
            else " and without failing a requirement"
        )
    if best.clear:
        yield Statement("Best", f"{_named(point)} does best for {yardstick}.")
    elif best.beats_own:
        text = f"{_named(point)} does better than your own game for {yardstick}. Others may do as well."
        yield Statement("Better", text)
    else:
        beyond_own = ", or better than your own game," if result.original else ""
        yield Statement("No best", f"No variant is shown to be best{beyond_own} for {yardstick}.")
        if best.faults:
            yield Statement("Closest", f"Even {_named(point)}, which came first in these games, has a fault.")
    yield from (fault_statement(fault, point.results, "It is") for fault in best.faults)
    if (best.clear or best.beats_own) and best.assessment:
        for shift in best.assessment.worse:
            before = figure(shift.figure, shift.before).number
            after = figure(shift.figure, shift.after).value
            text = f"from {before} in your own game to {after} {with_players(shift.players[:1])}."
            yield Statement("Costs", f"{CATALOGUE[shift.figure].label}: {text}", "bad")


def _skill(result: Sweep) -> Iterator[Statement]:
    """Yield which points the skilled bot played, any fault that only it found, and that the rest lack it."""
    confirmed = [point for point in result.points if point.skilled_bots]
    for point in confirmed[:_MOST_NAMED]:
        played = [*point.results, *point.bot_checks]
        yield from faults_of_other_bots(point.conclusions, played, f"At {_named(point)} ")
    screened = [point for point in result.points if point.awaits_skill and not point.skilled_bots]
    sentences = []
    if confirmed:
        bots = listed(
            dict.fromkeys(bot for point in confirmed for bot in point.skilled_bots.values()), last="or"
        )
        sentences.append(f"The skilled bot, {bots}, also played {_all_named(confirmed)}.")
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


def _next_step(result: Sweep, point: SweepPoint) -> Iterator[Statement]:
    """Yield what to do next, given the best point."""
    if result.next_step == "play-more":
        yield Statement("Next", "More --games, or wider values, may tell the variants apart.")
    if result.next_step not in ("suggest", "check-best") or not result.arguments:
        return
    arguments = arguments_with(result.arguments, point.settings)
    options = ["--players", write_players(tuple(figures.players for figures in point.results))]
    bot = point.results[0].bot
    if result.is_bot_given or bot != result.game_bot:
        options += ["--bot", bot]
    if result.next_step == "suggest":
        text = f"{_named(point)} does not mend the game. Search on from it, over rules and tiles together."
        yield Statement("Next", text, "plain", ["suggest", *arguments, *options])
    else:
        command = ["run", *arguments, *options, "--seed", str(result.seed + 1), "--out", TRIAL_FOLDER]
        text = "The figures of the best of many are partly luck, so read its report on another seed."
        yield Statement("Next", text, "plain", command)


def _named(point: SweepPoint) -> str:
    """Return a point's settings, with a word if they are the designer's own or lack a player count."""
    name = write_settings(point.settings)
    if point.is_own:
        name += " (your own game)"
    if point.missing:
        name += f" (cannot be played {with_players(point.missing)})"
    return name


def _all_named(points: Sequence[SweepPoint]) -> str:
    """Return the settings of the first few points. Semicolons part them, since commas part the settings."""
    names = [_named(point) for point in points[:_MOST_NAMED]]
    if len(points) > _MOST_NAMED:
        names.append("and more")
    return "; ".join(names)
