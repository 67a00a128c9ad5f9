"""Each bot plays as the manual says, and beats the weaker ones."""

import random
import threading
from collections import Counter

import pytest

from tests.training import short_training  # noqa: F401
from tilebalance import load_game, new_game, replays, simulate
from tilebalance.analysis.simulation.plan import Plan

POINTS = {"scoring": "points", "close_points.city": 2, "close_points.road": 1, "players": 2}


def win_share(name, bot, against, games, **settings):
    """Return the lower end of the bot's share of wins against another, on average over the two seats."""
    game = load_game(name, settings=settings)
    first = simulate(game, bots=[bot, against], games=games, seed=1)[2].win_share[0]
    second = simulate(game, bots=[against, bot], games=games, seed=2)[2].win_share[1]
    return (first.low + second.low) / 2


@pytest.mark.parametrize(
    ("name", "settings", "least"),
    [("rivers-roads-rails", {}, 0.82), ("knots", {}, 0.67), ("carcassonne", POINTS, 0.9)],
)
def test_greedy_beats_random(name, settings, least):
    assert win_share(name, "greedy", "random", 5000, **settings) > least


@pytest.mark.parametrize("name", ["guilds", "ribbons", "valleys", "orchards"])
def test_greedy_plays_to_any_goals(name):
    assert win_share(name, "greedy", "random", 1000) > 0.85


def test_greedy_scores_as_people_do_in_carcassonne():
    scores = simulate("carcassonne-full", players=2, bots="greedy", games=300)[2].score
    assert min(score.low for score in scores) > 90


def test_greedy_beats_three_random_players_at_kingdomino():
    bots = ["random", "random", "random", "greedy"]
    assert simulate("kingdomino", bots=bots, games=3000)[4].win_share[3].low > 0.96


@pytest.mark.parametrize(("gem", "laid"), [(3, "bend"), (5, "gem")])
def test_a_network_that_a_tile_meets_twice_counts_once(game_of, gem, laid):
    """The last bend closes a ring of four for 4 points. Counted twice, the ring would outbid either gem."""
    rules = {"players": 1, "hand": 4, "scoring": "points", "close_points.a": 1, "ending": "all-laid"}
    game = new_game(game_of(f"start,1,a,a,b,,,yes,0\nbend,3,a,a,,,,,0\ngem,1,b,,,,,,{gem}\n", **rules))
    game.apply({"lay": "bend", "x": 1, "y": 0, "rotation": 3})
    game.apply({"lay": "bend", "x": 1, "y": -1, "rotation": 2})
    assert game.ask("greedy")["lay"] == laid


@pytest.mark.parametrize(
    ("name", "bot", "games"), [("knots", "trained:800", 2000), ("carcassonne-full", "trained:200", 100)]
)
def test_a_little_training_beats_greedy(name, bot, games):
    assert win_share(name, bot, "greedy", games) > 0.5


def test_casual_stands_between_random_and_greedy():
    assert win_share("knots", "casual", "random", 5000) > 0.5
    assert win_share("knots", "greedy", "casual", 5000) > 0.5


def test_greedy_infers_colours_and_random_cannot():
    game = load_game("knots", settings={"guessing": True})
    blind, sharp = (simulate(game, players=3, bots=bot, games=5000)[3] for bot in ("random", "greedy"))
    assert blind.right_guess_rate.value == pytest.approx(1 / 3, abs=4 * (2 / 9 / 30_000) ** 0.5)
    assert sharp.right_guess_rate.low > 0.5


def test_alone_greedy_works_towards_the_score_and_the_aim(game_of):
    near_aim = game_of(
        "start,1,red,blue,,,,yes\nred,8,red,red,,\nblue,8,blue,blue,,\nknots,4,blue,red,,,N:knot E:knot\n",
        "knots-solo",
    )
    aimless, aiming = (simulate(near_aim, bots=bot, games=3000)[1] for bot in ("random", "greedy"))
    assert aiming.aim_rate.low > aimless.aim_rate.high
    careless, careful = (simulate("knots-solo", bots=bot, games=3000)[1] for bot in ("random", "greedy"))
    assert careful.score[0].low > careless.score[0].high


def test_greedy_sometimes_stops_laying():
    turns = [
        turn for game in replays("knots", range(20), bots="greedy", legal=True) for turn in game["turns"]
    ]
    laid = [sum("lay" in event for event in turn["events"]) for turn in turns]
    assert any(0 < count < len(turn["choices"]) for count, turn in zip(laid, turns, strict=True))


def test_random_is_uniform_where_one_tile_meets_a_wide_table():
    """There it tries placements at random in place of counting them."""
    machine = Plan().job(load_game("carcassonne").setup(1)).machine()
    chosen = Counter()
    tries = 3000
    for dice in range(tries):
        pauses = machine.journal(0, 1, pause_at=0)
        while next(pauses) is not None and machine.tables[0].tiles < 12:
            pass
        legal = {machine.placement(move) for move in machine.legal_moves()}
        assert machine.tables[0].open_count >= 8
        machine.state.bot_stream = random.Random(dice).getrandbits(63)
        next(pauses)
        chosen[int(machine.tables[0].tile_orientation[12]), int(machine.tables[0].tile_cell[12])] += 1
    assert set(chosen) == legal
    expected = tries / len(legal)
    freedom = len(legal) - 1
    chi_square = sum((count - expected) ** 2 / expected for count in chosen.values())
    assert chi_square < freedom + 5 * (2 * freedom) ** 0.5


def test_a_slow_bot_can_be_halted_in_the_middle_of_a_choice():
    machine = Plan(bots="lookahead:1000000").job(load_game("rivers-roads-rails").setup(2)).machine()
    threading.Timer(0.2, machine.halt).start()
    assert [rows.played for rows in machine.batches(0, 1)] == [0]
