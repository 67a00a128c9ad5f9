"""The figures of goals, followers and a draft's places: what is counted of each game, and the estimates."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...games.setup import Setup
from ...kernels.codes import WHOLE_WIN
from ...kernels.records import Rows
from ..stats.estimates import mean, part_of_whole, share
from .applicability import has_followers, is_contest

Column: TypeAlias = NDArray[np.int64]  # a number for each game
Histograms: TypeAlias = Mapping[str, Counter[int]]

_HUNDREDTHS = 100  # in which a place's points are counted


def goal_columns(setup: Setup, rows: Rows, other_points: Column) -> dict[str, Column]:
    """`other_points` are the sizes of those that no goal pays. A penalty's share goes by its size too."""
    games, seats = rows.played, setup.players
    points = rows.goal_points[: len(setup.goals), :seats, :games]
    totals = points.sum(1)
    earning = {goal.name: number for number, goal in enumerate(setup.goals) if not goal.breaks_ties}
    sizes = {name: np.abs(points[number]).sum(0) for name, number in earning.items()}
    columns = {f"goal {goal.name}": total for goal, total in zip(setup.goals, totals, strict=True)}
    columns["earned by goals"] = totals[list(earning.values())].sum(0)
    columns["all points"] = whole = sum(sizes.values(), other_points)
    won = seats_won(rows.winners[:games], seats)
    for name, number in earning.items():
        columns[f"size of {name}"], columns[f"all but {name}"] = sizes[name], whole - sizes[name]
        columns[f"lead in {name}"] = _winners_lead(points[number], won)
    if has_followers(setup):
        columns["followers placed"] = rows.followers_placed[:games]
        columns["lays without a follower"] = without = rows.lays_without_follower[:games]
        columns["lays with a follower"] = rows.tiles_laid[:games] - without
    return columns


def seats_won(winners: Column, seats: int) -> NDArray[np.int8]:
    """By seat and game, 1 for a winner. Narrow arrays stay in the processor's cache."""
    return (winners.astype(np.int16) >> np.arange(seats, dtype=np.int16)[:, None] & 1).astype(np.int8)


def _winners_lead(points: NDArray[np.int64], won: NDArray[np.int8]) -> Column:
    """Over all pairs of a winner and a loser, the mean sign of the winner's lead, in parts of WHOLE_WIN."""
    signs, pairs = np.zeros((2, won.shape[1]), np.int8)
    for one, other in combinations(range(len(won)), 2):
        ahead = (points[one] > points[other]).view(np.int8) - (points[one] < points[other])
        signs += ahead * (won[one] - won[other])
        pairs += won[one] ^ won[other]
    return np.asarray(np.rint(float(WHOLE_WIN) * signs / np.maximum(pairs, 1)), np.int64)


def draft_columns(setup: Setup, rows: Rows) -> dict[str, Column]:
    """For each place in the line, the means over a game's lines of how its taker ended."""
    games, columns = rows.played, {}
    lines, usual = setup.tiles_to_play // setup.line, rows.scores[: setup.players, :games].mean(0)
    for place in range(setup.line):
        lead = rows.place_scores[place, :games] / lines - usual
        columns[f"wins at place {place}"] = rows.place_wins[place, :games]
        columns[f"lead at place {place}"] = np.rint(_HUNDREDTHS * lead).astype(np.int64)
    return columns


def measure_goals(setup: Setup, counts: Histograms) -> dict[str, Any]:
    earning = [goal.name for goal in setup.goals if not goal.breaks_ties]
    found: dict[str, Any] = {
        "goals": {
            goal.name: mean(counts[f"goal {goal.name}"]).divided(setup.players) for goal in setup.goals
        },
        "goal_shares": {
            name: part_of_whole(counts[f"size of {name}"], counts[f"all but {name}"], counts["all points"])
            for name in earning
        },
    }
    if is_contest(setup):
        found["goal_separation"] = {
            name: share(
                {(1 + lead / WHOLE_WIN) / 2: games for lead, games in counts[f"lead in {name}"].items()}
            )
            for name in earning
        }
    return found


def measure_followers(setup: Setup, counts: Histograms, tiles_laid: Counter[int]) -> dict[str, Any]:
    without, others = counts["lays without a follower"], counts["lays with a follower"]
    return {
        "followers_placed": mean(counts["followers placed"]).divided(setup.players),
        "no_follower_rate": part_of_whole(without, others, tiles_laid),
    }


def measure_draft(setup: Setup, counts: Histograms) -> dict[str, Any]:
    places, whole = range(setup.line), WHOLE_WIN * (setup.tiles_to_play // setup.line)
    return {
        "place_win_share": [
            share({wins / whole: games for wins, games in counts[f"wins at place {place}"].items()})
            for place in places
        ],
        "place_score": [mean(counts[f"lead at place {place}"]).divided(_HUNDREDTHS) for place in places],
    }
