"""The figures of goals, followers and a draft's places: what is counted of each game, and the estimates.

A *column* has a whole number for each game of a batch, and becomes a histogram of the same name in the tally
(`tally.py`). Saved progress holds those names. In a draft, a *line* is the tiles that are turned up together,
and a *place* a position in it. WHOLE_WIN stands for one win, and any number of winners divides it evenly.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...games.setup import Setup
from ...kernels.codes import WHOLE_WIN
from ...kernels.records import Rows
from ..stats.estimates import Estimate, mean, part_of_whole, share
from .applicability import has_followers, is_contest
from .catalogue import Fields

Column: TypeAlias = NDArray[np.int64]  # a number for each game
Histograms: TypeAlias = Mapping[str, Counter[int]]

_HUNDREDTHS = 100  # a place's lead is counted in these parts of a point, since tallies hold whole numbers


def goal_columns(setup: Setup, rows: Rows, other_points: Column) -> dict[str, Column]:
    """Return what is counted of goals and followers in a batch of games, by the name of its histogram.

    A share of all points goes by sizes, that is absolute values, so that a penalty does not cancel a gain.
    `other_points` is the size, in each game, of the points that no goal pays.
    """
    games = rows.played
    points = rows.goal_points[: len(setup.goals), : setup.players, :games]  # by goal, seat and game
    totals = points.sum(1)
    # A goal that only breaks ties adds nothing to the score.
    earning = {goal.name: number for number, goal in enumerate(setup.goals) if not goal.breaks_ties}
    sizes = {name: np.abs(points[number]).sum(0) for name, number in earning.items()}
    all_points = sum(sizes.values(), other_points)
    won = seats_won(rows.winners[:games], setup.players)

    columns = {f"goal {goal.name}": total for goal, total in zip(setup.goals, totals, strict=True)}
    columns["earned by goals"] = totals[list(earning.values())].sum(0)
    columns["all points"] = all_points
    for name, number in earning.items():
        # `part_of_whole` needs the histograms of a part, of the whole and of the rest.
        columns[f"size of {name}"] = sizes[name]
        columns[f"all but {name}"] = all_points - sizes[name]
        columns[f"lead in {name}"] = _winners_lead(points[number], won)
    if has_followers(setup):
        lays_without = rows.lays_without_follower[:games]
        columns["followers placed"] = rows.followers_placed[:games]
        columns["lays without a follower"] = lays_without
        columns["lays with a follower"] = rows.tiles_laid[:games] - lays_without
    return columns


def seats_won(winners: Column, seats: int) -> NDArray[np.int8]:
    """Unpack each game's mask of winners into an array by seat and game, with 1 for a winner.

    The arrays are narrow so that they stay in the processor's cache.
    """
    seat_numbers = np.arange(seats, dtype=np.int16)[:, None]
    return ((winners.astype(np.int16) >> seat_numbers) & 1).astype(np.int8)


def _winners_lead(points: NDArray[np.int64], won: NDArray[np.int8]) -> Column:
    """Return the mean sign of the winner's lead over pairs of a winner and a loser, in parts of WHOLE_WIN.

    So WHOLE_WIN means that every winner has more of these `points` than every loser, and -WHOLE_WIN fewer.
    Both arguments are by seat and game. A game that has no loser gives 0. Twelve seats make at most 36 such
    pairs, so 8 bits hold the sums.
    """
    signs = np.zeros(won.shape[1], np.int8)
    pairs = np.zeros(won.shape[1], np.int8)
    for seat, other in combinations(range(len(won)), 2):
        sign_of_lead = (points[seat] > points[other]).view(np.int8) - (points[seat] < points[other])
        signs += sign_of_lead * (won[seat] - won[other])  # the factor is 0 unless just one of them won
        pairs += won[seat] ^ won[other]
    return np.asarray(np.rint(float(WHOLE_WIN) * signs / np.maximum(pairs, 1)), np.int64)


def draft_columns(setup: Setup, rows: Rows) -> dict[str, Column]:
    """Return how the takers of each place in the line ended, over each game's lines.

    The kernel sums the takers' wins and final scores over the lines. A place's *lead* is its takers' mean
    score minus that of all the players.
    """
    games = rows.played
    mean_score = rows.scores[: setup.players, :games].mean(0)
    columns = {}
    for place in range(setup.line):
        lead = rows.place_scores[place, :games] / _lines_in_game(setup) - mean_score
        columns[f"wins at place {place}"] = rows.place_wins[place, :games]
        columns[f"lead at place {place}"] = np.rint(_HUNDREDTHS * lead).astype(np.int64)
    return columns


def _lines_in_game(setup: Setup) -> int:
    """Return how many lines a draft turns up in one game."""
    return setup.tiles_to_play // setup.line


def measure_goals(setup: Setup, counts: Histograms) -> Fields:
    """Return the figures of goals, from the histograms of `goal_columns`."""
    earning = [goal.name for goal in setup.goals if not goal.breaks_ties]
    points = {goal.name: mean(counts[f"goal {goal.name}"]).divided(setup.players) for goal in setup.goals}
    shares = {
        name: part_of_whole(counts[f"size of {name}"], counts[f"all but {name}"], counts["all points"])
        for name in earning
    }
    fields: Fields = {"goals": points, "goal_shares": shares}
    if is_contest(setup):
        fields["goal_separation"] = {name: _winner_ahead(counts[f"lead in {name}"]) for name in earning}
    return fields


def _winner_ahead(leads: Counter[int]) -> Estimate:
    """Return how often a winner is ahead, with a draw as half, from the histogram of `_winners_lead`."""
    # A mean sign, from -1 to 1, becomes a share from 0 to 1.
    return share({(1 + lead / WHOLE_WIN) / 2: games for lead, games in leads.items()})


def measure_followers(setup: Setup, counts: Histograms, tiles_laid: Counter[int]) -> Fields:
    """Return the figures of followers, from the histograms of `goal_columns` and of the tiles laid."""
    lays_without = counts["lays without a follower"]
    return {
        "followers_placed": mean(counts["followers placed"]).divided(setup.players),
        "no_follower_rate": part_of_whole(lays_without, counts["lays with a follower"], tiles_laid),
    }


def measure_draft(setup: Setup, counts: Histograms) -> Fields:
    """Return what each place in the line is worth, from the histograms of `draft_columns`."""
    most_wins = WHOLE_WIN * _lines_in_game(setup)
    win_shares = []
    leads = []
    for place in range(setup.line):
        games_by_wins = counts[f"wins at place {place}"]
        win_shares.append(share({wins / most_wins: games for wins, games in games_by_wins.items()}))
        leads.append(mean(counts[f"lead at place {place}"]).divided(_HUNDREDTHS))
    return {"place_win_share": win_shares, "place_score": leads}
