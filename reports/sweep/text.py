"""What a sweep says."""

from collections.abc import Iterator

from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.figures.conditions import overall_status
from ...analysis.simulation.variations import write_settings
from ...analysis.sweep.findings import BestPoint, Point
from ...analysis.sweep.result import Sweep
from ...games.arguments import arguments_with
from ...games.errors import listed
from ...games.rules.rule_types import write_players
from ...games.rules.settings import write_value
from ..text.changes import fault_statement, labels_of
from ..text.commands import TRIAL_FOLDER
from ..text.numbers import counted, figure, number, percent, with_players
from ..text.statements import Statement, TextTable, cell, column_heading, condition_words, tone_of
from ..text.verdicts import play_label

_BEST_BY = {
    "score": "has the highest score",
    "jams": "looks best for early jams",
    "fairness-and-jams": "looks best for fairness and early jams together",
}


def facts(found: Sweep) -> str:
    results = [figures for point in found.points for figures in point.results]
    games = sorted({figures.games for figures in results})
    each = f"{number(games[0])} to " * (len(games) > 1) + counted(games[-1], "game")
    points = counted(len(found.points), "point")
    return f"{points}, {each} each, {play_label(results[0].bots)}, seed {found.seed}"


def table(found: Sweep) -> TextTable:
    names, rows = found.tabled[:6], []
    has_seats = any(figures.verdicts.seats for point in found.points for figures in point.results)
    for players, played in found.series.items():
        results = {write_settings(point.settings): figures for point, figures in played}
        for point in found.points:
            row = [*map(write_value, point.settings.values()), *([str(players)] if players else [])]
            if figures := results.get(write_settings(point.settings)):
                row += [str(figures.judgement.favoured_seat or "")] * has_seats
                row += [cell(name, getattr(figures, name)) * figures.tells(name) for name in names]
            elif point.unplayable or point.skipped:
                row += ["unplayable"]
            rows.append(row)
    counts = [] if "players" in found.vary else ["Players"]
    headings = [*found.vary, *counts, *["Best\nseat"] * has_seats, *map(column_heading, names)]
    return TextTable(headings, rows)


def statements(found: Sweep) -> Iterator[Statement]:
    findings = found.findings
    moving = [(name, CATALOGUE[name].label, clear) for name, clear in findings.ranges.items() if clear]
    moving += [
        ("goal_shares", f"Share of points from {goal}", one) for goal, one in findings.goal_ranges.items()
    ]
    for name, label, clear in moving:
        ends = clear.lowest, clear.highest
        low, high = (f"{figure(name, end)} at {write_settings(end.settings)}" for end in ends)
        where = f", {with_players([clear.players])}" * (len(found.series) > 1)
        yield Statement("Moves", f"{label}{where}: from {low} to {high}.")
    if flat := labels_of(name for name, clear in findings.ranges.items() if not clear):
        yield Statement("Flat", f"These games show no clear effect on {flat}.")
    if counts := findings.favourite_moves:
        seats = {one.judgement.favoured_seat: point for point, one in reversed(found.series[counts[0]])}
        cases = [f"seat {seat} at {write_settings(point.settings)}" for seat, point in seats.items() if seat]
        example = listed(cases[:-3:-1]) + f" {with_players(counts[:1])}" * (len(counts) > 1)
        yield Statement("Seats", f"The favoured seat changes {with_players(counts)}: for example {example}.")
    if tied := [point for point in found.points if point.ties]:
        most = max(tied, key=lambda point: point.ties)
        where = f"{counted(len(tied), 'point')}: {percent(most.ties)} at {_named(most)}"
        yield Statement("Ties", f"Most games are tied at {where}. That makes the seats look level.", "unsure")
    if refused := [point for point in found.points if point.unplayable or point.skipped]:
        why = refused[0].unplayable or refused[0].skipped[0].text
        text = f"{counted(len(refused), 'point')} could not be played at some or all player counts."
        yield Statement("Skipped", f"{text} First {write_settings(refused[0].settings)}. {why}", "unsure")
    yield from _requirements([point for point in found.points if point.requirements])
    if findings.best and not found.partial:
        yield from _best(found, findings.best)


def _named(point: Point) -> str:
    lacking = f" (cannot be played {with_players(point.missing)})" if point.missing else ""
    return write_settings(point.settings) + lacking


def _requirements(judged: list[Point]) -> Iterator[Statement]:
    """A point that lacks a player count can fail, but is otherwise left out like one that lacks all."""
    texts = listed(dict.fromkeys(condition_words(one.text) for point in judged for one in point.requirements))
    played = [point for point in judged if point.met or overall_status(point.requirements) != "met"]
    if judged and not played:
        yield Statement("Failed", f"{texts}: no point can be played at every player count.", "bad")
    for status in ("met", "failed", "undecided"):
        if some := [point for point in played if overall_status(point.requirements) == status]:
            where = "; ".join(map(_named, some[:5])) + "; and more" * (len(some) > 5)
            text = f"{texts} at {len(some)} of {counted(len(played), 'point')}: {where}."
            needed = [one.games_needed for point in some for one in point.requirements if one.games_needed]
            if status == "undecided" and needed:
                text += f" About {counted(max(needed), 'game')} each should settle it."
            yield Statement(status.capitalize(), text, tone_of(status))


def _best(found: Sweep, best: BestPoint) -> Iterator[Statement]:
    point = found.points[best.point]
    meeting = " and meet the requirements" if point.requirements and point.met else ""
    text = f"Of the points that do not cut the game short{meeting}, {_named(point)} {_BEST_BY[best.by]}."
    yield Statement("Best", text)
    yield from (fault_statement(fault, point.results, "Still") for fault in best.faults)
    options = ["--players", write_players(tuple(one.players for one in point.results))]
    options += ["--bot", bot] if (bot := point.results[0].bot) != found.game_bot else []
    if arguments := found.arguments and arguments_with(found.arguments, point.settings):
        words = ["run", *arguments, *options, "--seed", str(found.seed + 1), "--out", TRIAL_FOLDER]
        text = "The best of many is partly luck, so check it on another seed."
        if best.faults and len(set(point.results[0].bots)) == 1:
            words = ["suggest", *arguments, *options]
            text = "That point does not mend the game. Search on from it, over rules and tiles together."
        yield Statement("Next", text, "plain", words)
