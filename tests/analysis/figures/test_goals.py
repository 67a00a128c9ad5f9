"""The figures of goals, followers, markets and drafts, worked out again from replays in the plainest way."""

from collections import Counter
from itertools import product
from statistics import fmean

import numpy as np
import pytest

from tilebalance import load_game, replays, simulate, sweep
from tilebalance.analysis.figures.tally import histogram
from tilebalance.analysis.stats.estimates import part_of_whole, ratio
from tilebalance.reports.run.text import topics

GAMES = 30


def played(name, players=3, bots="greedy", **settings):
    game = load_game(name, settings=settings)
    found = simulate(game, players=players, games=GAMES, bots=bots)[players]
    return found, list(replays(game, range(GAMES), players=players, bots=bots))


def events(game, key):
    return [(turn["seat"], event) for turn in game["turns"] for event in turn["events"] if key in event]


def winners_lead(points, winners):
    losers = [seat for seat in range(1, len(points) + 1) if seat not in winners]
    signs = [np.sign(points[won - 1] - points[lost - 1]) for won, lost in product(winners, losers)]
    return (1 + fmean(signs or [0])) / 2


def test_each_goals_points_share_and_separation():
    found, games = played("guilds", **{"goals.litter.points": "-2 * lanterns"})
    results = [game["result"] for game in games]
    sizes = {goal: sum(sum(map(abs, one["goals"][goal])) for one in results) for goal in found.goals}
    for goal, points in found.goals.items():
        assert points.value == pytest.approx(fmean(fmean(one["goals"][goal]) for one in results))
        assert found.goal_shares[goal].value == pytest.approx(sizes[goal] / sum(sizes.values()))
        lead = fmean(winners_lead(one["goals"][goal], one["winners"]) for one in results)
        assert found.goal_separation[goal].value == pytest.approx(lead)
    assert sum(one.value for one in found.points.values()) == pytest.approx(sum(s.value for s in found.score))


def test_a_part_of_a_whole_has_the_interval_that_the_pairs_would_give():
    part, rest = np.random.default_rng(1).poisson([[3], [9]], (2, 500))
    rest += 2 * part
    found = part_of_whole(histogram(part), histogram(rest), histogram(part + rest))
    assert dict(found) == pytest.approx(dict(ratio(part, part + rest)))


def test_a_goal_that_never_pays_and_one_that_decides_alone_are_named():
    settings = {"goals.streets.points": "0 * tiles", "goals.guild.points": "100 * tiles + 50 * lanterns"}
    result = simulate(load_game("guilds", settings=settings), players=2, games=2000, bots="random")
    assert (result[2].judgement.idle_goals, result[2].judgement.deciding_goals) == (["streets"], ["guild"])
    assert "streets never paid" in topics(result)["Goals"].text


@pytest.mark.parametrize("name", ["guilds", "kingdomino"])
def test_neither_is_said_of_goals_that_share_the_points_or_of_the_only_one(name):
    judged = simulate(name, players=2, games=2000, bots="random")[2].judgement
    assert not judged.idle_goals and not judged.deciding_goals


def test_followers():
    found, games = played("carcassonne-full", bots="random", followers=2)
    assert found.followers_placed.value == pytest.approx(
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
    assert found.no_follower_rate.value == pytest.approx(fmean(without))


def test_how_often_a_design_is_taken_and_thrown_away():
    found, games = played("orchards")
    offered, taken = Counter(), Counter()
    for game in games:
        market = list(game["market"])
        for event in (event for turn in game["turns"] for event in turn["events"]):
            if "take" in event:
                if len(set(market)) > 1:
                    offered.update(set(market))
                    taken[event["take"]] += 1
                market.remove(event["take"])
            market += [event["show"]] if "show" in event else []
    lost = Counter(event["discard"] for game in games for _, event in events(game, "discard"))
    for design in (design for design in found.feel.designs if design.name != games[0]["start"]):
        assert design.taken.value == pytest.approx(taken[design.name] / offered[design.name])
        assert design.discarded.value == pytest.approx(lost[design.name] / design.copies / GAMES)


def test_wanted_tiles_are_named_only_where_players_choose():
    choosing, blind = (
        simulate("orchards", players=2, games=500, bots=bot)[2] for bot in ("greedy", "random")
    )
    assert "heavy crop" in choosing.demand.coveted and not choosing.demand.is_blind
    assert blind.demand.is_blind and not blind.demand.coveted and not blind.demand.shunned
    for design in blind.feel.designs:
        assert abs(design.taken.value - design.taken_blindly) < design.taken.high - design.taken.low


def test_what_each_place_in_a_line_is_worth():
    found, games = played("kingdomino")
    for place in (1, 2, 3):
        wins, leads = [], []
        for game in games:
            picks = [(one["seat"], one) for one in game["first_picks"]] + events(game, "take")
            winners, scores = game["result"]["winners"], game["result"]["scores"]
            for seat in (seat for seat, pick in picks if pick["place"] == place):
                wins.append((seat in winners) / len(winners))
                leads.append(scores[seat - 1] - fmean(scores))
        assert found.place_win_share[place - 1].value == pytest.approx(fmean(wins))
        assert found.place_score[place - 1].value == pytest.approx(fmean(leads), abs=0.005)


def test_each_table_is_measured_by_itself_and_has_its_own_opening_tile():
    feel = played("kingdomino")[0].feel
    assert max(feel.table_length.histogram) == 5 == feel.table_length.p50
    assert feel.designs[0].laid.value == 1


def test_a_sweep_says_what_a_goals_parameter_does():
    found = sweep("guilds", vary={"street_worth": [1, 4]}, players=2, games=500)
    moved = found.findings.goal_ranges["guild"]
    assert (moved.lowest.settings, moved.highest.settings) == ({"street_worth": 1}, {"street_worth": 4})
