"""Boards, cards and conditions on moves, in a game in progress and in a recorded one."""

import json

import pytest
from hypothesis import given

from tests.kernels.drawn import drawn, load
from tests.reference import strategies
from tests.reference.player import random_replay
from tests.reference.strategies import Case
from tilebalance import IllegalActionError, InputError, new_game, replay
from tilebalance.analysis.playthrough.recorded_game import recorded_games

DECK = "name,count,north,east,south,west,lock\nfield,12,a,a,a,a,\nlock,2,a,a,a,a,1\ntower,1,a,a,a,a,\n"
CARDS = {name: {"card": True, "points": "tiles"} for name in ("ash", "beech", "cedar", "elm")}
RULES = {
    "board": "#  swamp  .\n.  [tower]  gold\n.  .  .",
    "rim": "any",
    "hand": 2,
    "may_lay": "not on(swamp)",
    "must_lay": "on(gold)",
    "again": "lock",
    "scoring": "points",
    "goals": CARDS,
    "shared_cards": 1,
    "secret_cards": 1,
}
GAME = load(Case(DECK, RULES, 2))
DEALT = {"shared": ["elm"], "secret": [["ash"], ["cedar"]]}


def played(game, path, record):
    """Write a record to a file, and return it as it is replayed from that."""
    path.write_text(json.dumps(record))
    ((_, replayed),) = recorded_games(game, path)
    return replayed


def record_of(name, x, y, cards=DEALT):
    """Return the record of a game's first move."""
    lay = {"lay": name, "x": x, "y": y, "rotation": 0}
    hands = [["field", "lock"], ["field", "field"]]
    return {"players": 2, "hands": hands, "cards": cards, "turns": [{"seat": 1, "events": [lay]}]}


def test_the_reference_engines_games_get_its_scores(tmp_path):
    @drawn(25)
    @given(strategies.formula_mix_cases())
    def agree(case):
        theirs = random_replay(case.deck, case.rules, case.players, 1, case.parameters)
        ours = played(load(case), tmp_path / "games.jsonl", theirs)
        assert ours["result"].items() >= theirs["result"].items()

    agree()


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (0, -1, 'may_lay = "not on(swamp)" would not hold'),
        (0, 1, 'must_lay = "on(gold)" would not hold, and there is a move for which it does'),
        (-1, -1, "the cell (-1, -1) is off the board"),
        (0, 0, "the cell (0, 0) has a tile"),
    ],
)
def test_an_illegal_move_is_told_what_forbids_it(x, y, message, tmp_path):
    with pytest.raises(InputError) as error:
        played(GAME, tmp_path / "games.jsonl", record_of("field", x, y))
    assert message in str(error.value) and "turn 1" in str(error.value)

    state = new_game(GAME, players=2)
    (legal, *_) = state.legal_actions()
    assert message in state.why_illegal(legal | {"x": x, "y": y}) and not state.why_illegal(legal)
    with pytest.raises(IllegalActionError):
        state.apply(legal | {"x": x, "y": y})


def test_a_player_whom_may_lay_leaves_stuck_is_told_so(tmp_path):
    game = load(Case(DECK, RULES | {"may_lay": "lock and on(gold)"}, 2))
    record = record_of("field", 1, 0) | {"hands": [["field", "field"], ["field", "lock"]]}
    with pytest.raises(InputError, match=r"turn 1: .*may_lay = "):
        played(game, tmp_path / "games.jsonl", record)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (None, 'it needs "cards"'),
        (DEALT | {"shared": []}, '"cards" needs 1 that are "shared"'),
        (DEALT | {"secret": [["ash"]]}, "a list of 1 for each seat"),
        (DEALT | {"shared": ["elms"]}, "'elms', which is no goal with card = true.*elm"),
        (DEALT | {"shared": ["ash"]}, "'ash' more than once"),
        (DEALT | {"shared": "elm"}, '"cards", "shared"'),
    ],
)
def test_a_record_needs_the_cards_that_the_rules_deal(cards, message, tmp_path):
    with pytest.raises(InputError, match=message):
        played(GAME, tmp_path / "games.jsonl", record_of("field", 1, 0, cards))


def test_a_replay_has_the_board_the_cards_and_the_extra_turns(tmp_path):
    record = record_of("lock", 1, 0)
    record["turns"][0]["events"].append({"draw": "field"})
    record["turns"].append({"seat": 1, "events": []})
    replayed = played(GAME, tmp_path / "games.jsonl", record)
    assert (replayed["start"], replayed["starts"], replayed["cards"]) == (None, [], DEALT)
    assert replayed["printed"] == [{"lay": "tower", "x": 0, "y": 0, "rotation": 0}]
    assert [turn.get("extra") for turn in replayed["turns"]] == [None, True]
    assert replay("knots")["cards"] is None


def test_a_seat_sees_only_its_own_secret_cards_until_the_end():
    state = new_game(GAME, players=2)
    cards = state.replay()["cards"]
    observation = state.observation(2)
    assert observation["cards"] == {"shared": cards["shared"], "secret": [None, cards["secret"][1]]}
    assert cards["secret"][0][0] not in json.dumps(observation)
    assert observation["table"] == state.replay()["printed"]
    assert state.play_out().observation(2)["cards"] == cards


def test_a_copy_has_the_same_legal_moves_cards_and_records():
    shortest = {"of": "a", "when": "laid", "take": "best", "points": "20 - tiles"}
    state = new_game(load(Case(DECK, RULES | {"goals": CARDS | {"shortest": shortest}}, 2)), players=2)
    state.apply(state.ask())
    other = state.copy()
    assert other.legal_actions() == state.legal_actions() != []
    assert other.play_out().replay() == state.play_out().replay()
