"""Recorded games are checked and scored afresh, and the first illegal move is named."""

import copy
import json

import pytest
from hypothesis import given

from tests.kernels.drawn import drawn, load
from tests.reference import strategies
from tests.reference.player import random_replay
from tilebalance import InputError, load_game, new_game, replay
from tilebalance.analysis.playthrough.recorded_game import recorded_games
from tilebalance.games.files.loading import builtin_names
from tilebalance.reports.replay.page import replay_page
from tilebalance.reports.replay.text import replay_lines

NEEDED = ("players", "starts", "hands", "colours", "cards", "guesses", "market", "first_picks")


def played(game, path, *records):
    """Write these records to a file, and return them as they are replayed from it."""
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return [replayed for _, replayed in recorded_games(game, path)]


def bare(replayed):
    """Return only those keys of a replay that a record needs."""
    return {key: replayed[key] for key in NEEDED} | {
        "turns": [{"seat": turn["seat"], "events": turn["events"]} for turn in replayed["turns"]]
    }


@pytest.mark.parametrize("name", builtin_names())
def test_a_game_without_its_scores_or_unseen_tiles_is_scored_the_same(name, tmp_path):
    game = load_game(name)
    replayed = replay(game, 3, bots="casual")
    (again,) = played(game, tmp_path / "games.jsonl", bare(replayed))
    assert (again["turns"], again["result"]) == (replayed["turns"], replayed["result"])


def test_the_reference_engines_games_get_its_scores(tmp_path):
    @drawn(40)
    @given(strategies.mixed_cases() | strategies.cases())
    def agree(case):
        theirs = random_replay(case.deck, case.rules, case.players, 1, case.parameters)
        (ours,) = played(load(case), tmp_path / "games.jsonl", theirs)
        assert ours["result"].items() >= theirs["result"].items()

    agree()


def turn(seat, *events):
    return {"seat": seat, "events": list(events)}


def lay(name, x, y, rotation, *more):
    """Return the events of drawing and laying a tile, and any that follow."""
    return [{"draw": name}, {"lay": name, "x": x, "y": y, "rotation": rotation}, *more]


FIRST = turn(1, *lay("straight road", 1, 0, 1, {"claim": "road", "at": "N2"}))


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (
            turn(2, *lay("straight road", 2, 0, 0)),
            "west edge is 'field', which does not match 'field|road|field'",
        ),
        (turn(2, *lay("straight road", 1, 0, 1)), "the cell (1, 0) has a tile"),
        (turn(2, *lay("straight road", 5, 5, 1)), "no open end faces it"),
        (turn(2, *lay("straight road", 2, 0, 7)), "rotation must be 0, 1, 2 or 3"),
        (turn(2, *lay("straight road", 2, 0, 1, {"claim": "road", "at": "S2"})), "already has a follower"),
        (turn(2, *lay("straight road", 2, 0, 1, {"claim": "city", "at": "S2"})), "no one strand"),
        (turn(2, *lay("straight road", 2, 0, 1, {"claim": "field", "at": "S9"})), "no one strand"),
        (turn(2, *lay("straight rode", 2, 0, 1)), "Did you mean 'straight road'?"),
        (turn(1, *lay("straight road", 2, 0, 1)), "seat 2's turn"),
        (turn(2, {"draw": "cloister"}, {"discard": "cloister"}), "must lay a tile here, and may not discard"),
        (turn(2, {"draw": "cloister"}, lay("junction", 2, 0, 0)[1]), "holds no 'junction'"),
        (turn(2, lay("junction", 2, 0, 0)[1]), "must draw a tile"),
        (turn(2, {"draw": "cloister"}, {"lay": "cloister", "x": "1"}), 'needs "x": a whole number'),
        (turn(2, {"jump": 1}), "is no event"),
    ],
)
def test_the_first_illegal_move_is_named_with_its_line_and_turn(second, message, tmp_path):
    game = load_game("carcassonne-full")
    with pytest.raises(InputError, match=r"games.jsonl, line 2: turn 2: ") as error:
        played(
            game,
            tmp_path / "games.jsonl",
            replay(game, bots="random"),
            {"players": 2, "turns": [FIRST, second]},
        )
    assert message in str(error.value)


def test_a_record_must_be_one_game_with_no_gaps(tmp_path):
    game = load_game("kingdomino")
    path = tmp_path / "games.jsonl"
    whole = replay(game, bots="random")
    twice = copy.deepcopy(whole)
    twice["turns"][0]["events"][0] = {"show": whole["market"][0]}
    for record, message in [
        (
            whole | {"turns": [turn(whole["turns"][0]["seat"]), *whole["turns"][1:]]},
            "turn 1: the player must",
        ),
        (whole | {"turns": whole["turns"] * 2}, "turn 25: by the rules the game is over"),
        (whole | {"market": whole["market"][::-1]}, "order of rank"),
        (whole | {"market": []}, '"market" has 0 tiles, and by the rules 4'),
        (whole | {"first_picks": whole["first_picks"][:1] * 4}, "seat 2 is to pick"),
        (whole | {"players": "two"}, '"players"'),
        (twice, "turn 1: the pile has no"),
        ([whole], "not a replay object"),
    ]:
        with pytest.raises(InputError, match=message):
            played(game, path, record)


@pytest.mark.parametrize("name", builtin_names())
def test_the_first_turns_of_a_game_are_told_as_in_the_whole_game(name, tmp_path):
    game = load_game(name)
    whole = replay(game, 3, bots="casual")
    lengths = [0, 1, len(whole["turns"]) // 2, len(whole["turns"]) - 1]
    records = [whole | {"turns": whole["turns"][:length]} for length in lengths]
    for length, replayed in zip(lengths, played(game, tmp_path / "games.jsonl", *records), strict=True):
        assert (replayed["turns"], replayed["result"]) == (whole["turns"][:length], None)


@pytest.mark.parametrize("name", ["knots", "kingdomino", "carcassonne-full", "orchards"])
def test_a_record_may_stop_at_any_event_and_no_more_is_told(name, tmp_path):
    game = load_game(name)
    whole = bare(replay(game, 3, bots="casual"))
    setup = game.setup(whole["players"])
    for number, last in enumerate(whole["turns"][:5]):
        for count, event in enumerate(last["events"]):
            if "show" in event and count and setup.line:  # a line is turned up all at once
                continue
            turns = [*whole["turns"][:number], last | {"events": last["events"][:count]}]
            (replayed,) = played(game, tmp_path / "games.jsonl", whole | {"turns": turns})
            assert bare(replayed)["turns"] == turns and replayed["result"] is None
            text = "\n".join(replay_lines(game, setup, replayed))
            assert "The game is unfinished" in text and "wins" not in text
    assert "The game is unfinished" in replay_page(game, setup, replayed)


def test_a_game_in_progress_reads_back_from_its_first_picks_to_its_guesses(tmp_path):
    for game in (load_game("kingdomino"), load_game("knots", settings={"guessing": True})):
        state = new_game(game)
        snapshots = [state.replay()]
        while not state.is_over:
            if state.choice == "guess":
                snapshots.append(state.replay())
            state.apply(state.ask())
        for snapshot, replayed in zip(
            snapshots, played(game, tmp_path / "games.jsonl", *snapshots), strict=True
        ):
            assert replayed["result"] is None and replayed["guesses"] == snapshot["guesses"]
            assert bare(replayed) == bare(snapshot)
