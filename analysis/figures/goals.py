"""The figures of goals, cards, followers and a draft's places: what each game counts, and the estimates.

A *column* has a whole number for each game of a batch, and becomes a histogram of the same name in the tally
(`tally.py`). Saved progress holds those names. In a draft, a *line* is the tiles that are turned up together,
and a *place* a position in it. WHOLE_WIN stands for one win, and any number of winners divides it evenly.

A *card* is a goal that is *in play* only in the games in which it is turned up or dealt.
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
        lead = _winners_lead(points[number], won)
        if setup.goals[number].card:
            columns |= _card_columns(setup, rows, number, lead)
        else:
            columns[f"lead in {name}"] = lead
    if has_followers(setup):
        lays_without = rows.lays_without_follower[:games]
        columns["followers placed"] = rows.followers_placed[:games]
        columns["lays without a follower"] = lays_without
        columns["lays with a follower"] = rows.tiles_laid[:games] - lays_without
    return columns


def _card_columns(setup: Setup, rows: Rows, number: int, lead: Column) -> dict[str, Column]:
    """Return the columns of goal `number`, which is a card, given the winners' `lead` on it in each game.

    Every game needs an entry, so a game has twice its value plus 1 if the card is in play, and otherwise 0.
    """
    games = rows.played
    name = setup.goals[number].name
    # The kernel's sets of cards have a bit for each goal.
    is_shared = rows.cards_up[:games] >> number & 1
    is_secret = (rows.cards_held[: setup.players, :games] >> number & 1).sum(0)
    is_in_play = is_shared | is_secret
    # This is the mean of those who play for it, times the number of players so that it is whole. A secret
    # card pays its holder alone.
    points = rows.goal_points[number, : setup.players, :games].sum(0) * np.where(is_secret, setup.players, 1)
    return {
        f"card {name}": is_in_play * (2 * points + 1),
        f"lead on card {name}": is_in_play * (2 * lead + 1),
    }


def _in_play(games_by_entry: Counter[int]) -> Counter[int]:
    """Return the histogram of a card's column over just the games in which the card was in play."""
    return Counter({entry // 2: games for entry, games in games_by_entry.items() if entry % 2})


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
    cards = [goal.name for goal in setup.goals if goal.card]
    if cards:
        # Nothing is known of a card that was in no game, so it has no points in play, and no lead below.
        played = {name: _in_play(counts[f"card {name}"]) for name in cards}
        fields["card_games"] = {name: games.total() for name, games in played.items()}
        fields["card_points"] = {
            name: mean(games).divided(setup.players) for name, games in played.items() if games
        }
    if is_contest(setup):
        leads = {
            name: _in_play(counts[f"lead on card {name}"]) if name in cards else counts[f"lead in {name}"]
            for name in earning
        }
        fields["goal_separation"] = {name: _winner_ahead(games) for name, games in leads.items() if games}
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
