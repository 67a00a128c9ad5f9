"""The public interface to one game in progress."""

import json
import random

import pytest

from tests.process import ROOT
from tests.reference.referee import referee
from tilebalance import IllegalActionError, load_game, new_game, replay, simulate
from tilebalance.analysis.playthrough.recorder import Recorder

KNOTS = load_game("knots", settings={"guessing": True})


@pytest.mark.parametrize("bot", ["random", "greedy", "lookahead:8"])
def test_asking_the_bot_at_every_choice_gives_the_runs_own_game(bot):
    state = new_game(KNOTS, 5, players=3, seed=2, bots=bot)
    while not state.is_over:
        action = state.ask()
        assert action in state.legal_actions() and state.replay()["result"] is None
        state.apply(action)
    assert state.replay() == replay(KNOTS, 5, players=3, seed=2, bots=bot)
    assert (state.seat, state.choice, state.legal_actions()) == (None, None, [])


def test_any_legal_actions_make_a_legal_game():
    deck = (ROOT / "games/builtin/knots.csv").read_text()
    chance = random.Random(1)
    choices = set()
    for number in range(10):
        state = new_game(KNOTS, number)
        while not state.is_over:
            choices.add(state.choice)
            state.apply(chance.choice(state.legal_actions()))
        referee(deck, KNOTS.rules.to_json(), state.replay())
    assert choices == {"lay", "swap", "guess"}


def test_an_illegal_action_raises_and_changes_nothing():
    state = new_game("rivers-roads-rails")
    before = state.replay()
    legal = state.legal_actions()
    for action in (legal[0] | {"x": 9}, legal[0] | {"rotation": 7}, {"lay": "nothing"}, {"pass": True}, {}):
        with pytest.raises(IllegalActionError):
            state.apply(action)
    assert (state.replay(), state.legal_actions()) == (before, legal)


@pytest.mark.parametrize(
    "action", [None, "pass", 3, [("pass", True)], {"lay": [], "x": 0, "y": 1}, {"lay": None}]
)
def test_what_is_no_action_at_all_is_an_illegal_one(action):
    state = new_game(KNOTS)
    for _ in ("in play", "over"):
        with pytest.raises(IllegalActionError):
            state.apply(action)
        state.play_out()


def emptied(value):
    """Empty every list and dict within a value."""
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            emptied(item)
        value.clear()


@pytest.mark.parametrize("name", ["knots", "carcassonne-full"])
def test_nothing_that_is_handed_out_is_the_states_own(name):
    state = new_game(name)
    for _ in ("in play", "over"):
        for look in (state.replay, state.legal_actions, lambda: state.observation(1)):
            before = json.dumps(look())
            emptied(look())
            assert json.dumps(look()) == before
        state.play_out()


def test_a_runs_examples_do_not_list_a_long_road_again_at_every_payment(game_of, monkeypatch):
    goal = {"goals.roads": {"of": "road", "when": "laid", "points": "tiles"}}
    game = game_of(
        "straight,200,road,,road,\n", players=2, hand=1, ending="all-laid", scoring="points", **goal
    )
    noted = []
    note = Recorder.note
    monkeypatch.setattr(Recorder, "note", lambda *event: noted.append(event) or note(*event))
    examples = simulate(game, games=2, bots="random")[2].examples
    assert [len(example.table) for example in examples] == [200, 200]
    assert len(noted) < 10 * 200 * len(examples)


def test_either_row_of_one_design_may_be_laid(game_of):
    game = game_of("hub,1,r,r,r,r,,yes\nup,1,r,,,\nright,1,,r,,\n", hand=2, players=1)
    state = new_game(game)
    assert len(state.legal_actions()) == 4
    for name, rotation in (("up", 2), ("right", 1)):
        other = state.copy()
        action = {"lay": name, "x": 0, "y": -1, "rotation": rotation}
        other.apply(action)
        assert other.replay()["turns"][0]["events"] == [action]


def test_a_copy_goes_its_own_way_to_the_same_end():
    state = new_game(KNOTS, bots="greedy")
    for _ in range(9):
        state.apply(state.ask())
    other = state.copy()
    so_far = state.replay()
    other.play_out()
    assert state.replay() == so_far and state.play_out().replay() == other.replay()


def test_a_seat_sees_only_what_it_may():
    state = new_game(KNOTS, players=3)
    observation = state.observation(2)
    whole = state.replay()
    assert observation["colours"] == [None, whole["colours"][1], None] and observation["hand_sizes"] == [
        4,
        4,
        4,
    ]
    assert [hand and sorted(hand) for hand in observation["hands"]] == [None, sorted(whole["hands"][1]), None]
    assert all(new_game("rivers-roads-rails").observation(1)["hands"])
