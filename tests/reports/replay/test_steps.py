"""A replay's steps and words, held against the engine's own account of the game."""

import re
from collections import Counter

import pytest
from hypothesis import given

from tests.kernels.drawn import drawn, load
from tests.reference.strategies import cases, formula_mix_cases, mixed_cases
from tilebalance import load_game, new_game, replay, simulate
from tilebalance.games.tiles.shapes import SQUARE
from tilebalance.reports.replay.page import replay_page
from tilebalance.reports.replay.scores import score_terms
from tilebalance.reports.replay.steps import Playback
from tilebalance.reports.replay.text import replay_lines


@pytest.mark.parametrize("family", [cases, mixed_cases, formula_mix_cases])
def test_the_steps_of_drawn_games_add_up_to_their_scores(family):
    @drawn(25)
    @given(family())
    def check(case):
        game = load(case)
        setup = game.setup(case.players)
        played = replay(game, players=case.players, legal=True)
        playback = Playback(setup, played)
        earned = {step.turn: step.scores for step in playback.steps}
        after_each_turn = [earned[turn] for turn in range(1, len(earned) - 1)]
        assert after_each_turn == [turn["earned"] for turn in played["turns"]]
        if setup.rules.scoring != "none":
            sums = [
                sum(term.points for term in score_terms(playback, seat + 1)) for seat in range(case.players)
            ]
            assert sums == played["result"]["scores"]
        text = "\n".join(replay_lines(game, setup, played)) + replay_page(game, setup, played)
        assert not re.findall(r"\b(?:None|nan)\b", text)

    check()


@pytest.mark.parametrize("name", ["carcassonne-full", "kingdomino", "orchards", "knots"])
def test_the_game_stands_at_the_end_as_the_engine_says(name):
    state = new_game(name, 2, players=3, bots="random").play_out()
    playback = Playback(load_game(name).setup(3), state.replay())
    observation = state.observation(1)

    def left(cards):
        """Return the copies of each tile among these that has not gone."""
        return Counter(card.name for card in cards if not card.went)

    assert list(map(left, playback.hands)) == list(map(Counter, observation["hands"]))
    assert (playback.step.pile, playback.step.followers) == (observation["pile"], observation["followers"])
    assert left(playback.market) == Counter(observation["market"] if name == "orchards" else ())


def test_open_ends_are_what_is_left_of_a_solo_score():
    game = load_game("knots-solo")
    played = replay("knots-solo", 1)
    playback = Playback(game.setup(1), played)
    laid = [(played["start"], 0, 0, 0), *(step.lay for step in playback.steps if step.lay)]
    faces = {(x, y): playback.rows[name].face.turned(rotation) for name, x, y, rotation in laid}
    open_ends = sum(
        bool(edge) and (x + across, y + down) not in faces
        for (x, y), face in faces.items()
        for edge, (across, down) in zip(face.edges, SQUARE.steps, strict=True)
    )
    assert dict(score_terms(playback, 1))["open ends"] == -2 * open_ends < 0


def test_the_words_tell_of_followers_payments_and_sums():
    game = load_game("carcassonne-full")
    state = new_game("carcassonne-full", bots="random")
    state.apply({"lay": "city cap with east bend", "x": 0, "y": -1, "rotation": 2})
    state.apply({"claim": "city", "at": "N1"})
    state.apply({"lay": "road bend", "x": 1, "y": 0, "rotation": 1})
    state.apply({"claim": "field", "at": "S3"})  # inside the bend, which now runs from west to north
    played = state.play_out().replay() | {"bots": None, "seed": None, "number": None}
    lines = [line.strip() for line in replay_lines(game, game.setup(2), played)]
    assert lines[0] == "Carcassonne: recorded game, 2 players"
    assert lines[3].endswith("at (0, -1), turned round; puts a follower on the city.")
    assert lines[4:6] == [
        "Seat 1 scores 4 for cities: city on 2 tiles, from (0, -1). That is 2 × (2 tiles + 0 pennant).",
        "Seat 1 takes back a follower. Earned so far: 4, 0.",
    ]
    assert lines[6].endswith("puts a follower on the field to the north-west.")
    result = played["result"]
    assert lines[-2].startswith(f"Seat 2: {result['scores'][1]} = {result['goals']['roads'][1]} (roads) + ")


@pytest.mark.parametrize("name", ["carcassonne-full", "kingdomino"])
def test_an_example_game_keeps_every_table_and_the_followers_left_standing(name):
    example = simulate(name, players=3, games=20, bots="random")[3].examples[0]
    observation = new_game(name, example.number, players=3, bots="random").play_out().observation(1)
    tables = [
        [(lay["lay"], lay["x"], lay["y"], lay["rotation"]) for lay in table]
        for table in observation["tables"]
    ]
    assert [example.table, *example.other_tables] == tables
    standing = Counter(seat for seat, *_ in example.followers)
    followers = [standing[seat] + left for seat, left in enumerate(observation["followers"], 1)]
    assert followers == [7 if name == "carcassonne-full" else 0] * 3
