"""The figures of goals, followers, markets and drafts, worked out again from replays in the plainest way."""

from collections import Counter
from itertools import product
from statistics import fmean

import numpy as np
import pytest

from tilebalance import load_game, replays, simulate, sweep
from tilebalance.analysis.figures.tally import histogram
from tilebalance.analysis.run.kinds import measure_kinds
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.analysis.stats.estimates import part_of_whole, ratio
from tilebalance.reports.run.text import topics
from tilebalance.reports.studies import page_of

GAMES = 30


def played(name, players=3, bots="greedy", **settings):
    """Return the figures of a few games, and the replays of the same games."""
    game = load_game(name, settings=settings)
    figures = simulate(game, players=players, games=GAMES, bots=bots)[players]
    return figures, list(replays(game, range(GAMES), players=players, bots=bots))


def events(game, key):
    """Return each event of one kind in a replay, after its seat."""
    return [(turn["seat"], event) for turn in game["turns"] for event in turn["events"] if key in event]


def winners_lead(points, winners):
    """Return how often a winner has more points than a loser, over all such pairs, with a draw as half."""
    losers = [seat for seat in range(1, len(points) + 1) if seat not in winners]
    signs = [np.sign(points[won - 1] - points[lost - 1]) for won, lost in product(winners, losers)]
    return (1 + fmean(signs or [0])) / 2


def test_each_goals_points_share_and_separation():
    figures, games = played("guilds", **{"goals.litter.points": "-2 * lanterns"})
    results = [game["result"] for game in games]
    sizes = {goal: sum(sum(map(abs, result["goals"][goal])) for result in results) for goal in figures.goals}
    for goal, points in figures.goals.items():
        assert points.value == pytest.approx(fmean(fmean(result["goals"][goal]) for result in results))
        assert figures.goal_shares[goal].value == pytest.approx(sizes[goal] / sum(sizes.values()))
        lead = fmean(winners_lead(result["goals"][goal], result["winners"]) for result in results)
        assert figures.goal_separation[goal].value == pytest.approx(lead)
    assert sum(points.value for points in figures.points.values()) == pytest.approx(
        sum(score.value for score in figures.score)
    )


def test_a_part_of_a_whole_has_the_interval_that_the_pairs_would_give():
    part, rest = np.random.default_rng(1).poisson([[3], [9]], (2, 500))
    rest += 2 * part
    estimate = part_of_whole(histogram(part), histogram(rest), histogram(part + rest))
    assert dict(estimate) == pytest.approx(dict(ratio(part, part + rest)))


def test_a_goal_that_never_pays_and_one_that_decides_alone_are_named():
    # So long a street is possible, so there is no warning, but random play never builds one.
    settings = {"goals.streets.points": "tiles >= 12", "goals.guild.points": "100 * tiles + 50 * lanterns"}
    result = simulate(load_game("guilds", settings=settings), players=2, games=2000, bots="random")
    assert (result[2].judgement.idle_goals, result[2].judgement.deciding_goals) == (["streets"], ["guild"])
    assert "streets never paid" in topics(result)["Goals"].text


@pytest.mark.parametrize(
    "settings", [{"goals.streets.points": "0 * tiles"}, {"goals.streets.to": "followers"}]
)
def test_a_goal_that_can_never_pay_is_told_once_by_its_warning(settings):
    result = simulate(load_game("guilds", settings=settings), players=2, games=200, bots="random")
    assert "streets" in result[2].judgement.idle_goals
    page = page_of(result)
    assert page.count("goals.streets can never pay") + page.count("goals.streets pays followers") == 1
    assert "never paid" not in page + topics(result)["Goals"].text


@pytest.mark.parametrize("name", ["guilds", "kingdomino"])
def test_neither_is_said_of_goals_that_share_the_points_or_of_the_only_one(name):
    judged = simulate(name, players=2, games=2000, bots="random")[2].judgement
    assert not judged.idle_goals and not judged.deciding_goals


def test_followers():
    figures, games = played("carcassonne-full", bots="random", followers=2)
    assert figures.followers_placed.value == pytest.approx(
        fmean(len(events(game, "claim")) for game in games) / 3
    )
    without = []
    for game in games:
        standing = {}
        for turn in game["turns"]:
            for event in turn["events"]:
                if "lay" in event:
                    without.append(list(standing.values()).count(turn["seat"]) == 2)
                    cell = event["x"], event["y"]
                elif "claim" in event:
                    standing[*cell, event["claim"], event["at"]] = turn["seat"]
            for back in turn.get("returns", ()):
                for part in back["network"]:
                    standing.pop((part["x"], part["y"], back["kind"], part["at"]), None)
    assert figures.no_follower_rate.value == pytest.approx(fmean(without))


def test_how_often_a_design_is_taken_and_thrown_away():
    figures, games = played("orchards")
    offered = Counter()
    taken = Counter()
    for game in games:
        market = list(game["market"])
        for event in (event for turn in game["turns"] for event in turn["events"]):
            if "take" in event:
                if len(set(market)) > 1:
                    offered.update(set(market))
                    taken[event["take"]] += 1
                market.remove(event["take"])
            elif "show" in event:
                market.append(event["show"])
    lost = Counter(event["discard"] for game in games for _, event in events(game, "discard"))
    for design in (design for design in figures.feel.designs if design.name != games[0]["start"]):
        assert design.taken.value == pytest.approx(taken[design.name] / offered[design.name])
        assert design.discarded.value == pytest.approx(lost[design.name] / design.copies / GAMES)


def test_wanted_tiles_are_named_only_where_players_choose():
    choosing, blind = (
        simulate("orchards", players=2, games=500, bots=bot)[2] for bot in ("greedy", "random")
    )
    assert "heavy crop" in choosing.demand.coveted and not choosing.demand.is_blind
    assert blind.demand.is_blind and not blind.demand.coveted and not blind.demand.shunned
    assert "heavy crop" in choosing.demand.most_wanted and choosing.demand.least_wanted
    for design in blind.feel.designs:
        assert abs(design.taken.value - design.taken_blindly) < design.taken.high - design.taken.low


def test_blind_picking_would_seldom_make_a_tile_look_wanted():
    runs = (simulate("orchards", players=2, games=100, seed=seed, bots="random")[2] for seed in range(20))
    demands = [figures.model_copy(update={"bots": ["greedy"] * 2}).demand for figures in runs]
    assert sum(bool(demand.most_wanted or demand.least_wanted) for demand in demands) <= 4  # 1 in 20 may


@pytest.mark.parametrize(("name", "goals"), [("kingdomino", ["lands"]), ("guilds", ["streets", "guild"])])
def test_the_kinds_that_pay_add_up_to_their_goal(name, goals):
    figures, _ = played(name)
    job = Plan(games=GAMES, bots="greedy").job(load_game(name).setup(3))
    by_goal = measure_kinds(job, GAMES).by_goal
    assert list(by_goal) == goals
    for goal, by_kind in by_goal.items():
        assert sum(points.value for points in by_kind.values()) == pytest.approx(figures.goals[goal].value)


def test_what_each_place_in_a_line_is_worth():
    figures, games = played("kingdomino")
    for place in (1, 2, 3):
        wins = []
        leads = []
        for game in games:
            picks = [(pick["seat"], pick) for pick in game["first_picks"]] + events(game, "take")
            winners = game["result"]["winners"]
            scores = game["result"]["scores"]
            for seat in (seat for seat, pick in picks if pick["place"] == place):
                wins.append((seat in winners) / len(winners))
                leads.append(scores[seat - 1] - fmean(scores))
        assert figures.place_win_share[place - 1].value == pytest.approx(fmean(wins))
        assert figures.place_score[place - 1].value == pytest.approx(fmean(leads), abs=0.005)


def test_each_table_is_measured_by_itself_and_has_its_own_opening_tile():
    feel = played("kingdomino")[0].feel
    assert max(feel.table_length.histogram) == 5 == feel.table_length.p50
    assert feel.designs[0].laid.value == 1


def test_a_sweep_says_what_a_goals_parameter_does():
    result = sweep("guilds", vary={"street_worth": [1, 4]}, players=2, games=500, bots="random")
    moved = result.findings.goal_ranges["guild"]
    assert (moved.lowest.settings, moved.highest.settings) == ({"street_worth": 1}, {"street_worth": 4})
