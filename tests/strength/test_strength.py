"""How well the bots play after their usual training. It takes minutes, and so is a stage of its own in CI.

`designs/drawn.jsonl` holds games that `reference.strategies.wider_cases` drew with goals. They are kept in a
file, since what Hypothesis draws changes with its version. None was picked by how the bots do in it.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from tests.kernels.drawn import load
from tests.reference.strategies import Case
from tilebalance import load_game, simulate
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.games.files.loading import builtin_names

pytestmark = pytest.mark.slow

DESIGNS = Path(__file__).parents[1] / "designs"
DRAWN = [Case(**json.loads(line)) for line in (DESIGNS / "drawn.jsonl").read_text().splitlines()]
GAMES = 600
CLEARLY = 3  # standard errors, which one of some 150 comparisons of equals passes by luck


def outcomes(setup, bots, seat, games):
    """Return a seat's share of the win in each game or, with no rival to beat, what it achieved."""
    machine = Plan(bots=bots, seed=1).job(setup).machine()
    batches = []
    for rows in machine.batches(0, games):
        winners = rows.winners[: rows.played].astype(np.int64)
        if setup.rules.scoring == "none":
            batches.append(rows.tiles_laid[: rows.played].astype(float))
        elif setup.players == 1:
            batches.append(rows.scores[0, : rows.played].astype(float))
        else:
            batches.append((winners >> seat & 1) / np.bitwise_count(winners))
    return np.concatenate(batches)


def among(setup, bot, others, games):
    """Return a bot's outcome on each deal among others of one kind, on average over the seats."""
    seats = range(setup.players)
    seatings = [[bot if seat == own_seat else others for seat in seats] for own_seat in seats]
    deals = games // setup.players
    return np.mean([outcomes(setup, seatings[seat], seat, deals) for seat in seats], axis=0)


def lead(setup, bot, against):
    """Return by how many standard errors a bot does better than another would in its place."""
    gains = among(setup, bot, against, GAMES) - among(setup, against, against, GAMES)
    standard_error = gains.std() / len(gains) ** 0.5
    return gains.mean() / max(standard_error, 1e-9)


def count_clear_wins(setups):
    """Check that no bot is clearly worse than a lesser one, and count where `trained` beats `greedy`."""
    leads = {
        (name, bot, against): lead(setup, bot, against)
        for name, setup in setups.items()
        for bot, against in (("trained", "greedy"), ("trained", "random"), ("greedy", "random"))
    }
    assert {match: errors for match, errors in leads.items() if errors < -CLEARLY} == {}
    return sum(leads[name, "trained", "greedy"] > 2 for name in setups)


def test_in_the_built_in_games():
    games = map(load_game, builtin_names())
    setups = {game.name: game.setup(game.rules.players[0]) for game in games}
    assert count_clear_wins(setups) >= 2 / 3 * len(setups)


def test_in_drawn_games():
    setups = {place: load(case).setup(case.players) for place, case in enumerate(DRAWN)}
    assert count_clear_wins(setups) >= 2 / 3 * len(setups)


@pytest.mark.parametrize(
    ("name", "players", "least"), [("carcassonne-full", 2, 0.85), ("kingdomino", 4, 0.4)]
)
def test_trained_wins_its_share_among_greedy(name, players, least):
    assert among(load_game(name).setup(players), "trained", "greedy", 4000).mean() >= least


@pytest.mark.parametrize(
    ("name", "bot"),
    [("rivers-roads-rails", "lookahead"), ("knots", "lookahead:48"), ("carcassonne-full", "lookahead:32")],
)
def test_lookahead_beats_greedy(name, bot):
    assert among(load_game(name).setup(2), bot, "greedy", 100).mean() > 0.6


@pytest.mark.parametrize("bot", ["greedy", "trained", "lookahead:16"])
def test_followers_that_are_paid_only_on_closing_are_still_placed(bot):
    setup = load_game(DESIGNS / "idle-followers" / "game.toml").setup(4)
    assert among(setup, bot, "random", 200).mean() > 0.7


def lone_score(settings, bot):
    """Return a bot's mean score alone, in a game whose goals pay late."""
    game = load_game(DESIGNS / "late-goal" / "game.toml", settings=settings)
    return simulate(game, players=1, bots=bot, games=1000)[1].score[0]


def test_trained_builds_for_goals_that_pay_late():
    assert lone_score({}, "trained").low >= 65


def test_one_rule_written_in_two_ways_is_played_alike():
    at_the_end = lone_score({"goals.huts.points": "100 * closed"}, "greedy")
    on_closing = lone_score({"goals.huts.when": "closed", "goals.huts.points": 100}, "greedy")
    assert min(at_the_end.low, on_closing.low) >= 314
    assert at_the_end.low < on_closing.high
    assert on_closing.low < at_the_end.high
