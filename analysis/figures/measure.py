"""From a tally to figures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...games.limits import MAX_KINDS
from ...games.setup import Setup
from ...kernels.codes import CAUSES
from ..stats.changes import FEWEST_GAMES
from ..stats.estimates import Estimate, exactly, gap, mean, moments, rate, rival_errors, share, spread
from .applicability import (
    has_aim,
    has_discards,
    has_draft,
    has_followers,
    has_goals,
    has_guesses,
    has_points,
    is_contest,
    is_scored,
    is_solo,
)
from .goals import measure_draft, measure_followers, measure_goals
from .model import Colour, Discard, Figures
from .tally import POINT_SOURCES, Tally
from .trained_players import allow_for_trainings
from .verdicts import verdicts_of


def measure(setup: Setup, bots: Sequence[object], tally: Tally) -> Figures:
    """Return the figures of the games that these bots played. The tally must hold at least one game."""
    pooled = _measure_pooled(setup, bots, tally)
    if min((part.games for part in tally.by_trained_player), default=0) < FEWEST_GAMES:
        return pooled
    players = [_measure_pooled(setup, bots, part) for part in tally.by_trained_player]
    figures = pooled.model_copy(update=allow_for_trainings(pooled, players))
    return figures.model_copy(update={"verdicts": verdicts_of(setup, dict(figures))})


def _measure_pooled(setup: Setup, bots: Sequence[object], tally: Tally) -> Figures:
    """Return the figures with intervals that cover the luck of the games, and nothing else."""
    counts = tally.histograms
    turns = spread(counts["turns"])
    scores = [counts[f"score {seat}"] for seat in range(setup.players)]
    minutes = {end: getattr(turns, end) * setup.rules.seconds_per_turn / 60 for end in Estimate.model_fields}
    found = _seats(setup, tally) | _endings(setup, tally) | _colours(setup, tally) | _by_rules(setup, tally)
    margin = spread(counts["margin"])
    return Figures(
        players=setup.players,
        bots=[str(bot) for bot in bots],
        games=tally.games,
        score=[mean(one) if is_scored(setup.rules) else exactly(mean(one).value) for one in scores],
        score_histogram=dict(sorted(sum(scores, Counter()).items())),
        winning_margin=margin if is_contest(setup) else margin.model_copy(update=dict(exactly(margin.value))),
        turns=turns,
        minutes=Estimate(**minutes),
        stuck_turns=spread(counts["stuck_turns"]),
        verdicts=verdicts_of(setup, found),
        **found,
    )


def _seats(setup: Setup, tally: Tally) -> dict[str, Any]:
    winners = dict(sorted(tally.histograms["winners"].items()))
    games, seats = tally.games, range(setup.players)
    parts = {mask: [(mask >> seat & 1) / mask.bit_count() for seat in seats] for mask in winners}
    wins = [share(parts_won(tally, seat)) for seat in seats]
    errors = np.zeros((setup.players, setup.players))
    for one in seats:
        for other in range(one):
            leads = _regrouped(winners, {mask: part[one] - part[other] for mask, part in parts.items()})
            errors[one, other] = errors[other, one] = (moments(leads)[2] / games) ** 0.5
    seat_gap = gap([win.value for win in wins], errors, games)
    tie_rate = rate(sum(count for mask, count in winners.items() if mask.bit_count() > 1), games)
    if not is_contest(setup):  # nothing is left to chance
        wins = [exactly(part) for part in next(iter(parts.values()))]
        seat_gap, tie_rate = exactly(seat_gap.value), exactly(tie_rate.value)
    return {
        "win_share": wins,
        "first_player_advantage": wins[0].shifted(-1 / setup.players),
        "seat_gap": seat_gap,
        "tie_rate": tie_rate,
    }


def parts_won(tally: Tally, seat: int) -> Counter[float]:
    """The histogram of a seat's part of the win: 1/k among k winners. Seats count from 0."""
    winners = dict(sorted(tally.histograms["winners"].items()))
    return _regrouped(winners, {mask: (mask >> seat & 1) / mask.bit_count() for mask in winners})


def _regrouped(histogram: Mapping[int, int], values: Mapping[int, float]) -> Counter[float]:
    """The histogram of `values[key]`."""
    regrouped: Counter[float] = Counter()
    for key, count in histogram.items():
        regrouped[values[key]] += count
    return regrouped


def _endings(setup: Setup, tally: Tally) -> dict[str, Any]:
    laid, games = tally.split("endings", 4), tally.games
    timing = {name: dict(sorted(laid[cause].items())) for cause, name in CAUSES.items()}
    every = {name: sum(when.values()) for name, when in timing.items()}
    early = {
        name: sum(count for tiles, count in when.items() if tiles < setup.early_limit)
        for name, when in timing.items()
    }

    def chance(deadlocks: int) -> Estimate:
        return rate(deadlocks, games) if setup.rules.can_deadlock else exactly(deadlocks / games)

    return {
        "tiles_laid": spread(sum(laid.values(), Counter())),
        "tiles_in_play": setup.tiles_in_play,
        "early_limit": setup.early_limit,
        "deadlock_rate": chance(sum(every.values())),
        "early_deadlock_rate": chance(sum(early.values())),
        "late_deadlock_rate": chance(sum(every.values()) - sum(early.values())),
        "deadlock_causes": {name: chance(count) for name, count in every.items()},
        "early_deadlock_causes": {name: chance(count) for name, count in early.items()},
        "deadlock_timing": timing,
    }


def _colours(setup: Setup, tally: Tally) -> dict[str, Any]:
    if not setup.colours:
        return {}
    sharers, ropes = tally.split("colour_wins", MAX_KINDS), tally.split("ropes", MAX_KINDS)
    colours, errors = [], []
    for number, name in enumerate(setup.colours):
        parts = _regrouped(sharers[number], {k: 1 / k if k else 0 for k in sharers[number]})
        games, _, variance = moments(parts)
        rope = None if has_points(setup) else mean(ropes[number])
        colours.append(Colour(name=name, games=games, win_share=share(parts), rope=rope))
        errors.append((variance / games) ** 0.5 if games else 1)
    if setup.players == 1:
        return {"colours": colours, "colour_gap": exactly(0)}
    shares, fewest = [one.win_share.value for one in colours], min(one.games for one in colours)
    return {"colours": colours, "colour_gap": gap(shares, rival_errors(errors), fewest)}


def _by_rules(setup: Setup, tally: Tally) -> dict[str, Any]:
    counts, games = tally.histograms, tally.games
    found: dict[str, Any] = {}
    if has_guesses(setup):
        right, guesses = counts["right_guesses"], setup.players * (setup.players - 1)
        found["right_guess_rate"] = share(_regrouped(right, {count: count / guesses for count in right}))
        found["guesses_decide_rate"] = rate(counts["guesses_decided"][1], games)
    if is_solo(setup):
        found["solo_score"] = mean(counts["score 0"])
    if has_aim(setup):
        found["aim_rate"] = rate(counts["aim"][1], games)
    if has_points(setup):
        found["points"] = {name: mean(counts[source]) for name, source in POINT_SOURCES.items()}
    if has_goals(setup):
        found |= measure_goals(setup, counts)
        found["points"]["goals"] = mean(counts["earned by goals"])
    if has_followers(setup):
        found |= measure_followers(setup, counts, sum(tally.split("endings", 4).values(), Counter()))
    if has_draft(setup):
        found |= measure_draft(setup, counts)
    if has_discards(setup):
        found["discard_rate"] = rate(games - (counts.get("discards") or counts["stuck_turns"])[0], games)
        found["discards"] = [
            Discard(name=setup.designs[design].name, rate=rate(count, games))
            for design, count in sorted(counts["discarded"].items(), key=lambda item: (-item[1], item[0]))
        ]
    return found
