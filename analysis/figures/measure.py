"""Working out the figures of a set of games from their tally.

A tally holds a histogram of each thing that is counted of a game, and `tally.py` says what they are. A figure
that the rules fix is given no interval, and `Judged` relies on that to tell which questions arise.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from ...games.limits import MAX_KINDS
from ...games.setup import Setup
from ...kernels.codes import CAUSES
from ..stats.changes import FEWEST_GAMES
from ..stats.estimates import (
    Estimate,
    exactly,
    gap,
    mean,
    moments,
    part_of_whole,
    rate,
    rival_errors,
    share,
    spread,
)
from .applicability import (
    has_aim,
    has_discards,
    has_draft,
    has_extra_turns,
    has_followers,
    has_goals,
    has_guesses,
    has_points,
    is_contest,
    is_scored,
    is_solo,
)
from .catalogue import Fields
from .goals import measure_draft, measure_followers, measure_goals
from .model import Colour, Discard, Figures
from .tally import ENDINGS, POINT_SOURCES, Tally
from .trained_players import allow_for_trainings


def measure(setup: Setup, bots: Sequence[object], tally: Tally) -> Figures:
    """Return the figures of the games that these bots played. The tally must hold at least one game.

    Where the trained bot played, the intervals also allow for how its separate trainings differ, once each
    has enough games to be tested (`trained_players.py`).
    """
    pooled = _measure_pooled(setup, bots, tally)
    if min((part.games for part in tally.by_trained_player), default=0) < FEWEST_GAMES:
        return pooled
    players = [_measure_pooled(setup, bots, part) for part in tally.by_trained_player]
    return pooled.model_copy(update=allow_for_trainings(pooled, players))


def parts_won(tally: Tally, seat: int) -> Counter[float]:
    """Return the histogram of a seat's part of the win, which is 1/k among k winners. Seats count from 0."""
    winners = _winners(tally)
    return _regrouped(winners, {mask: _part_won(mask, seat) for mask in winners})


def _measure_pooled(setup: Setup, bots: Sequence[object], tally: Tally) -> Figures:
    """Return the figures with intervals that cover the luck of the games, and nothing else."""
    fields: Fields = {"players": setup.players, "bots": [str(bot) for bot in bots], "games": tally.games}
    for group in (_lengths, _extra_turns, _scores, _seats, _endings, _colours, _guesses, _points, _discards):
        fields |= group(setup, tally)
    if has_followers(setup):
        fields |= measure_followers(setup, tally.histograms, _tiles_laid(tally))
    if has_draft(setup):
        fields |= measure_draft(setup, tally.histograms)
    return Figures.model_validate(fields)


def _lengths(setup: Setup, tally: Tally) -> Fields:
    """Return the figures of how long a game lasts."""
    turns = spread(tally.histograms["turns"])
    pace = setup.rules.seconds_per_turn
    return {
        "turns": turns,
        "minutes": Estimate(
            value=turns.value * pace / 60, low=turns.low * pace / 60, high=turns.high * pace / 60
        ),
        "tiles_laid": spread(_tiles_laid(tally)),
        "stuck_turns": spread(tally.histograms["stuck_turns"]),
    }


def _extra_turns(setup: Setup, tally: Tally) -> Fields:
    """Return how often a player has an extra turn, if the rules give any."""
    if not has_extra_turns(setup):
        return {}
    histograms = tally.histograms
    extra = histograms["extra turns"]
    # A spread's interval, unlike a mean's, does not reach below 0 where no game had any.
    per_game = spread(extra)
    return {
        "extra_turns": Estimate(value=per_game.value, low=per_game.low, high=per_game.high),
        "extra_turn_rate": part_of_whole(extra, histograms["ordinary turns"], histograms["turns"]),
    }


def _tiles_laid(tally: Tally) -> Counter[int]:
    """Return the histogram of the tiles laid, however the games ended."""
    return sum(tally.split("endings", ENDINGS).values(), Counter())


def _scores(setup: Setup, tally: Tally) -> Fields:
    """Return the figures of the scores. Those that the rules leave nothing to are exact."""
    by_seat = [tally.histograms[f"score {seat}"] for seat in range(setup.players)]
    means = [mean(scores) for scores in by_seat]
    margin = spread(tally.histograms["margin"])
    if not is_contest(setup):
        margin = margin.model_copy(update=dict(exactly(margin.value)))
    return {
        "score": means if is_scored(setup.rules) else [exactly(score.value) for score in means],
        "score_histogram": dict(sorted(sum(by_seat, Counter()).items())),
        "winning_margin": margin,
        "solo_score": means[0] if is_solo(setup) else None,
        "aim_rate": rate(tally.histograms["aim"][1], tally.games) if has_aim(setup) else None,
    }


def _seats(setup: Setup, tally: Tally) -> Fields:
    """Return the figures of which seats win."""
    winners = _winners(tally)
    seats = range(setup.players)
    wins = [share(parts_won(tally, seat)) for seat in seats]
    # Seats share the same games, so the error of a difference comes from that difference in each game.
    errors = np.zeros((setup.players, setup.players))
    for earlier, later in combinations(seats, 2):
        leads = {mask: _part_won(mask, later) - _part_won(mask, earlier) for mask in winners}
        error = (moments(_regrouped(winners, leads)).variance / tally.games) ** 0.5
        errors[earlier, later] = error
        errors[later, earlier] = error
    seat_gap = gap([win.value for win in wins], errors, tally.games)
    tie_rate = rate(sum(games for mask, games in winners.items() if mask.bit_count() > 1), tally.games)
    if not is_contest(setup):  # one player, or nothing to score: every game has the same winners
        wins = [exactly(_part_won(next(iter(winners)), seat)) for seat in seats]
        seat_gap = exactly(seat_gap.value)
        tie_rate = exactly(tie_rate.value)
    return {
        "win_share": wins,
        "first_player_advantage": wins[0].shifted(-1 / setup.players),
        "seat_gap": seat_gap,
        "tie_rate": tie_rate,
    }


def _winners(tally: Tally) -> dict[int, int]:
    """Return the games that each set of seats won, in a fixed order. A set is a mask with a bit for each."""
    return dict(sorted(tally.histograms["winners"].items()))


def _part_won(winners: int, seat: int) -> float:
    """Return a seat's part of a win that this mask of seats shares."""
    return (winners >> seat & 1) / winners.bit_count()


def _regrouped(histogram: Mapping[int, int], values: Mapping[int, float]) -> Counter[float]:
    """Return the histogram of `values[key]`, given that of the keys."""
    regrouped: Counter[float] = Counter()
    for key, count in histogram.items():
        regrouped[values[key]] += count
    return regrouped


def _endings(setup: Setup, tally: Tally) -> Fields:
    """Return the figures of how often, when and why play stalls."""
    laid_by_cause = tally.split("endings", ENDINGS)
    timing = {name: dict(sorted(laid_by_cause[cause].items())) for cause, name in CAUSES.items()}
    deadlocks = {name: sum(games_by_tiles.values()) for name, games_by_tiles in timing.items()}
    early = {
        name: sum(games for tiles, games in games_by_tiles.items() if tiles < setup.early_limit)
        for name, games_by_tiles in timing.items()
    }

    def chance(games: int) -> Estimate:
        return rate(games, tally.games) if setup.rules.can_deadlock else exactly(games / tally.games)

    return {
        "tiles_in_play": setup.tiles_in_play,
        "early_limit": setup.early_limit,
        "deadlock_rate": chance(sum(deadlocks.values())),
        "early_deadlock_rate": chance(sum(early.values())),
        "late_deadlock_rate": chance(sum(deadlocks.values()) - sum(early.values())),
        "deadlock_causes": {name: chance(games) for name, games in deadlocks.items()},
        "early_deadlock_causes": {name: chance(games) for name, games in early.items()},
        "deadlock_timing": timing,
    }


def _colours(setup: Setup, tally: Tally) -> Fields:
    """Return the figures of which colours win, if players have colours."""
    if not setup.colours:
        return {}
    sharers_by_colour = tally.split("colour_wins", MAX_KINDS)  # how many shared its win; 0 if it lost
    ropes_by_colour = tally.split("ropes", MAX_KINDS)
    colours = []
    errors = []
    for number, name in enumerate(setup.colours):
        sharers = sharers_by_colour[number]
        parts = _regrouped(sharers, {count: 1 / count if count else 0 for count in sharers})
        games, _, variance = moments(parts)
        rope = None if has_points(setup) else mean(ropes_by_colour[number])
        colours.append(Colour(name=name, games=games, win_share=share(parts), rope=rope))
        # Nothing is known of a colour that nobody had, so it gets an error that covers every share.
        errors.append((variance / games) ** 0.5 if games else 1)
    # A lone player always wins, with any colour.
    if setup.players == 1:
        return {"colours": colours, "colour_gap": exactly(0)}
    shares = [colour.win_share.value for colour in colours]
    fewest_games = min(colour.games for colour in colours)
    return {"colours": colours, "colour_gap": gap(shares, rival_errors(errors), fewest_games)}


def _guesses(setup: Setup, tally: Tally) -> Fields:
    """Return the figures of guessing the others' colours, if players do."""
    if not has_guesses(setup):
        return {}
    right = tally.histograms["right_guesses"]
    guesses = setup.players * (setup.players - 1)  # in one game: each player guesses every other's colour
    return {
        # One game's guesses go together, so each game counts once, with its share of right ones.
        "right_guess_rate": share(_regrouped(right, {count: count / guesses for count in right})),
        "guesses_decide_rate": rate(tally.histograms["guesses_decided"][1], tally.games),
    }


def _points(setup: Setup, tally: Tally) -> Fields:
    """Return the figures of where points come from, if points are scored."""
    if not has_points(setup):
        return {}
    points = {name: mean(tally.histograms[source]) for name, source in POINT_SOURCES.items()}
    if not has_goals(setup):
        return {"points": points}
    points["goals"] = mean(tally.histograms["earned by goals"])
    return {"points": points} | measure_goals(setup, tally.histograms)


def _discards(setup: Setup, tally: Tally) -> Fields:
    """Return the figures of tiles that fit nowhere, if such tiles are thrown away."""
    if not has_discards(setup):
        return {}
    histograms = tally.histograms
    # Discards are counted apart only under `redraw`. Otherwise each is a stuck turn.
    games_by_discards = histograms.get("discards") or histograms["stuck_turns"]
    games_without = games_by_discards[0]
    games_by_design = histograms["discarded"]  # the games in which any copy was discarded
    commonest_first = sorted(games_by_design, key=lambda design: (-games_by_design[design], design))
    return {
        "discard_rate": rate(tally.games - games_without, tally.games),
        "discards": [
            Discard(name=setup.designs[design].name, rate=rate(games_by_design[design], tally.games))
            for design in commonest_first
        ],
    }
