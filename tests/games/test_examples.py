"""The example games show what the manual says they show, and are fair enough to copy."""

import math

import pytest

from tilebalance import load_game, replay, replays, simulate

GAMES = 4000
SLACK = 4 / math.sqrt(GAMES)  # This is at least four standard errors of a rate, or of a gap between two.


def lays_in(game):
    """Return the events of a replayed game in which a tile is laid."""
    return [event for turn in game["turns"] for event in turn["events"] if "lay" in event]


@pytest.mark.parametrize("name", ["pipeworks", "caravans", "courtyard"])
def test_an_example_is_roughly_fair_and_seldom_jams(name):
    game = load_game(name)
    assert game.title and game.origin and not game.deck.notices
    results = simulate(game, games=GAMES, seed=1, threads=1, bots="random").to_json()["results"]
    assert [result["players"] for result in results] == list(game.rules.players)
    for result in results:
        assert result["seat_gap"]["value"] < 0.04 + SLACK
        assert result["tie_rate"]["value"] < 0.3 + SLACK
        assert result["early_deadlock_rate"]["value"] < 0.02


def test_pipeworks_scores_from_every_source():
    assert all(points > 0 for points in replay("pipeworks")["result"]["points"].values())


def test_caravans_deals_by_player_count():
    assert [len(replay("caravans", players=n)["hands"][0]) for n in (2, 3, 4, 5)] == [10, 7, 5, 5]


def test_caravans_has_jokers_and_never_turns_a_card_sideways():
    lays = [lay for game in replays("caravans", range(10)) for lay in lays_in(game)]
    assert {lay["rotation"] for lay in lays} == {0, 2}
    assert any("oasis" in lay["lay"] for lay in lays)


def test_courtyard_fills_its_board_and_no_more():
    cells = {(lay["x"], lay["y"]) for game in replays("courtyard", range(10)) for lay in lays_in(game)}
    assert cells == {(x, y) for x in range(-3, 4) for y in range(-3, 4)} - {(0, 0)}
