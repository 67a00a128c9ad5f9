"""What a sweep says. Its extremes were picked for being extreme, so they get simultaneous intervals."""

from collections.abc import Iterator, Mapping
from statistics import median

from ...analysis.figures.differences import is_share, widened
from ...analysis.figures.model import Figures
from ...analysis.figures.tables import bots_label
from ...analysis.simulation.variations import write_settings
from ...analysis.stats.estimates import Estimate
from ...analysis.sweep.result import Point, Sweep
from ...games.arguments import arguments_with
from ...games.errors import listed
from ...games.rules import write_players
from ...games.settings import write_value
from ..run.advice import TRIAL_FOLDER
from ..text.lines import HEADLINES, STATUS_TONES, Line, Table, cell, column_heading
from ..text.numbers import counted, figure, label_of, number, percent
from ..text.verdicts import MOSTLY_TIES, is_mostly_tied, play_label, with_players

Played = list[tuple[Point, Figures]]


def sweep_facts(found: Sweep) -> str:
    results = [figures for point in found.points for figures in point.results]
    games = sorted({figures.games for figures in results})
    each = f"{number(games[0])} to " * (len(games) > 1) + counted(games[-1], "game")
    points = counted(len(found.points), "point")
    return f"{points}, {each} each, {play_label(results[0].bots)}, seed {found.seed}"


def by_players(found: Sweep) -> dict[int, Played]:
    """The figures at each player count. Where the count is itself varied they are all under 0."""
    series: dict[int, Played] = {}
    for point in found.points:
        for figures in point.results:
            series.setdefault(0 if "players" in found.vary else figures.players, []).append((point, figures))
    return dict(sorted(series.items()))


def shown_figures(found: Sweep) -> list[str]:
    """The headline figures that are not 0 everywhere, and that more than a lone point among many has."""
    estimates = [figures.estimates() for point in found.points for figures in point.results]
    values = {name: [own[name].value for own in estimates if name in own] for name in HEADLINES}
    return [
        name
        for name, own in values.items()
        if any(own) and len(own) >= min(len(found.points), len(estimates), 2)
    ]


def clear_favourite(figures: Figures) -> int | None:
    """The seat that surely wins most, in a game that is surely unfair."""
    best = figures.win_share[figures.best_seat - 1]
    is_alone = sum(other.high >= best.low for other in figures.win_share) == 1
    return figures.best_seat if is_alone and figures.verdicts.seats == "unfair" else None


def sweep_lines(found: Sweep) -> Iterator[Line]:
    series, flat = by_players(found), []
    for name in shown_figures(found):
        if line := clear_range(name, series):
            yield line
        else:
            flat.append(label_of(name).lower())
    if flat:
        yield Line("Flat", f"These games show no clear effect on {listed(flat)}.")
    yield from _favourite_lines(series)
    yield from _tie_lines(found)
    if refused := [point for point in found.points if point.unplayable or point.skipped]:
        why = refused[0].unplayable or refused[0].skipped[0].text.removeprefix("Skipped: ")
        text = f"{counted(len(refused), 'point')} could not be played at some or all player counts."
        yield Line("Skipped", f"{text} With {write_settings(refused[0].settings)}: {why}", "unsure")
    played = [point for point in found.points if point.results]
    if texts := listed(dict.fromkeys(one.text for point in played for one in point.requirements)):
        yield from _requirement_lines(played, texts)
    if found.arguments and not found.partial and len(played) > 1:
        yield _next_step(found, played)


def clear_range(name: str, series: Mapping[int, Played]) -> Line | None:
    """The ends of the figure's range, at the player count where it surely varies most, if it does at any."""
    ranges = []
    for players, played in series.items():
        own = [(point, one) for point, figures in played if (one := _comparable(name, figures))]
        wide = [(point, _within_reason(name, widened(one, len(own) * len(series)))) for point, one in own]
        if wide and min(figures.games for _, figures in played) > 1:
            low, *_, high = sorted(wide * 2, key=lambda pair: pair[1].value)
            ranges.append((high[1].low - low[1].high, players, low, high))
    if not any(apart > 0 for apart, *_ in ranges):
        return None
    _, players, low, high = max(ranges, key=lambda one: one[0])
    ends = [
        f"{figure(name, estimate)} at {write_settings(point.settings)}" for point, estimate in (low, high)
    ]
    where = f", {with_players([players])}" if players and len(series) > 1 else ""
    return Line("Moves", f"{label_of(name)}{where}: from {ends[0]} to {ends[1]}.")


def _comparable(name: str, figures: Figures) -> Estimate | None:
    """A gap is 0 without a contest, which is no sign of fairness."""
    return None if name.endswith("_gap") and not figures.verdicts.seats else figures.estimates().get(name)


def _within_reason(name: str, wide: Estimate) -> Estimate:
    low = wide.low if name == "solo_score" else max(wide.low, 0)
    return Estimate(value=wide.value, low=low, high=min(wide.high, 1) if is_share(name) else wide.high)


def _favourite_lines(series: Mapping[int, Played]) -> Iterator[Line]:
    moving = {}
    for players, played in series.items():
        seats = [(point, seat) for point, figures in played if (seat := clear_favourite(figures))]
        if players and len({seat for _, seat in seats}) > 1:
            moving[players] = seats
    if moving:
        players = max(moving, key=lambda players: len(moving[players]))
        first = moving[players][0]
        other = next(pair for pair in moving[players] if pair[1] != first[1])
        cases = listed(f"seat {seat} at {write_settings(point.settings)}" for point, seat in (first, other))
        where = f" {with_players([players])}" if len(moving) > 1 else ""
        yield Line("Seats", f"The favoured seat changes {with_players(moving)}: for example {cases}{where}.")


def _ties(point: Point) -> float:
    """The highest tie rate, among the player counts at which most games are tied; otherwise 0."""
    return max((figures.tie_rate.value for figures in point.results if is_mostly_tied(figures)), default=0)


def _tie_lines(found: Sweep) -> Iterator[Line]:
    if tied := list(filter(_ties, found.points)):
        most = max(tied, key=_ties)
        text = (
            f"Most games are tied at {counted(len(tied), 'point')}: {percent(_ties(most))} at "
            f"{write_settings(most.settings)}. Ties make the seats look level, but leave little of a contest."
        )
        yield Line("Ties", text, "unsure")


def status_of(point: Point, players: int | None = None) -> str:
    """Of all the point's requirements together, by default at every player count."""
    statuses = {one.status for one in point.requirements if players in (None, one.players)}
    return "failed" if "failed" in statuses else "undecided" if "undecided" in statuses else "met"


def _named(point: Point) -> str:
    lacking = f" (cannot be played {with_players(point.missing)})" if point.missing else ""
    return write_settings(point.settings) + lacking


def _requirement_lines(played: list[Point], texts: str) -> Iterator[Line]:
    """A point that lacks a player count can fail, but is otherwise left out like one that lacks all."""
    played = [point for point in played if not point.missing or status_of(point) != "met"]
    if not played:
        yield Line("Failed", f"{texts}: no point can be played at every player count.", "bad")
    for status in STATUS_TONES:
        if some := [point for point in played if status_of(point) == status]:
            where = "; ".join(map(_named, some[:5])) + "; and more" * (len(some) > 5)
            text = f"{texts} at {len(some)} of {counted(len(played), 'point')}: {where}."
            needed = [one.games_needed for point in some for one in point.requirements if one.games_needed]
            if status == "undecided" and needed:
                text += f" About {counted(max(needed), 'game')} each should settle it."
            yield Line(status.capitalize(), text, STATUS_TONES[status])


def _best(played: list[Point]) -> tuple[Point, str]:
    """The point to try next, and why. A solo game is fair by default, so it goes by its score."""

    def is_wanting(point: Point) -> tuple[bool, bool]:
        return bool(point.skipped), not point.met

    def faults(point: Point) -> float:
        gaps = [(one.seat_gap, one.early_deadlock_rate, one.colour_gap) for one in point.results]
        unseen = max(
            one.stuck_share * (one.verdicts.early_deadlocks == "impossible") for one in point.results
        )
        ties = max(_ties(point) - MOSTLY_TIES, 0)
        return max(sum(one.value for one in own if one) for own in gaps) + ties + unseen

    contests = [point for point in played if point.results[-1].players > 1]
    # A game that is over before it can jam, or lose points, is no answer.
    rivals = contests or played
    least = 0.75 * median(point.results[-1].tiles_laid.value for point in rivals)
    long_enough = [point for point in rivals if point.results[-1].tiles_laid.value >= least]
    if not contests and any(point.results[0].score[0].value for point in played):
        best = min(long_enough, key=lambda point: (is_wanting(point), -point.results[0].score[0].value))
        meeting = " and meet the requirements" if best.requirements and best.met else ""
        name = write_settings(best.settings)
        return best, f"Of the points that do not cut the game short{meeting}, {name} has the highest score."
    best = min(long_enough, key=lambda point: (is_wanting(point), faults(point)))
    aims = "fairness and early jams together" if contests else "early jams"
    catch = f", but {percent(_ties(best))} of its games are tied" if _ties(best) else ""
    name = write_settings(best.settings)
    return best, f"Of the points that do not cut the game short, {name} looks best for {aims}{catch}."


def _next_step(found: Sweep, played: list[Point]) -> Line:
    best, why = _best(played)
    arguments = arguments_with(found.arguments, best.settings)
    words = ["run", *arguments, "--players", write_players(tuple(one.players for one in best.results))]
    words += ["--bot", bots] if (bots := bots_label(best.results[0].bots)) != "random" else []
    words += ["--seed", str(found.seed + 1), "--out", TRIAL_FOLDER]
    text = f"{why} The best of many is partly luck, so check it on another seed."
    return Line("Next", text, "plain", words if arguments else ())


def sweep_table(found: Sweep) -> Table:
    names, rows = shown_figures(found)[: max(5 - len(found.vary), 2)], []
    has_seats = any(figures.verdicts.seats for point in found.points for figures in point.results)
    for players, played in by_players(found).items():
        results = {write_settings(point.settings): figures for point, figures in played}
        for point in found.points:
            row = [*map(write_value, point.settings.values()), *([str(players)] if players else [])]
            if figures := results.get(write_settings(point.settings)):
                row += [str(clear_favourite(figures) or "")] * has_seats
                row += [cell(name, figures.estimates().get(name)) for name in names]
            elif point.unplayable or point.skipped:
                row += ["unplayable"]
            rows.append(row)
    counts = [] if "players" in found.vary else ["Players"]
    return [*found.vary, *counts, *["Favoured\nseat"] * has_seats, *map(column_heading, names)], rows
