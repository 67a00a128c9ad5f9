"""The referee accepts games worked out by hand, and calls a foul on each doctored copy of them."""

import copy

import pytest

from tests.reference.deck import Deck, read_edge
from tests.reference.referee import Foul, referee
from tests.reference.tiles import edges_match

DECK = """name,count,north,east,south,west,strands,start,points
source,1,red,,,,,yes,
straight,2,red,,red,,,,
knot,1,red,,,,N:knot,,3
stray,3,blue,,,,,,
"""
RULES = {
    "hand": 1,
    "stuck": "swap",
    "scoring": "points",
    "match_points": {"red": 1},
    "close_points": {"red": 2},
    "hand_penalty": 5,
    "bonus": {"last": 1},
}


def lay(name, y, rotation=0):
    """Return the event of laying a tile in the column of the opening tile."""
    return {"lay": name, "x": 0, "y": y, "rotation": rotation}


# Seat 1 lays a straight (1 point) and later the knot, which closes three tiles (3 + 1 + 2 x 3 points).
GAME = {
    "players": 2,
    "start": "source",
    "hands": [["straight"], ["stray"]],
    "set_aside": [],
    "colours": None,
    "guesses": None,
    "turns": [
        {"seat": 1, "events": [lay("straight", -1), {"draw": "knot"}], "choices": [[lay("straight", -1, 2)]]},
        {"seat": 2, "events": [{"swap": "stray", "for": "straight"}], "choices": []},
        {"seat": 1, "events": [lay("knot", -2, 2), {"draw": "stray"}], "choices": [[lay("knot", -2, 2)]]},
    ],
    "result": {
        "turns": 3,
        "tiles_laid": 2,
        "stuck_turns": 1,
        "deadlock": "closed",
        "early": True,
        "scores": [6, -4],
        "winners": [1],
        "ropes": None,
        "aim": None,
        "points": {"tiles": 3, "matches": 2, "closes": 6},
    },
}


def doctored(path, value):
    """Return a copy of GAME with this value at a path such as "turns.0.events"."""
    game = copy.deepcopy(GAME)
    part = game
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    part[last] = value
    return game


def test_a_game_worked_by_hand_is_accepted():
    seen = referee(DECK, RULES, GAME, random_seats=[1, 2])
    assert +seen == {"lay": 2, "draw": 2, "swap": 1, "closed": 1, "choices checked": 2}


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("start", "stray", "should open with"),
        ("hands.1", [], "misdeal"),
        ("hands.1", ["knot"], "the pile has no 'knot'"),
        ("set_aside", ["stray"], "0 tiles should be set aside"),
        ("colours", ["red", "blue"], "colours go with"),
        ("turns.1.seat", 1, "out of turn"),
        ("turns.0.events", [], "must lay"),
        ("turns.0.events", [lay("straight", -1)], "must draw"),
        ("turns.0.events.0", lay("straight", -1, 1), "illegal move"),
        ("turns.0.events.0", lay("straight", 1), "illegal move"),
        ("turns.0.events.0", lay("knot", -1, 2), "the hand has no"),
        ("turns.0.events.1", {"draw": "source"}, "the pile has no"),
        ("turns.1.events", [], "must swap"),
        ("turns.1.events", [{"discard": "stray"}], "must swap"),
        ("turns.1.events", [{"swap": "stray", "for": "stray"}, {"draw": "stray"}], "not allowed"),
        ("turns.0.choices", [], "no choices are listed"),
        ("turns.0.choices.0", [], "legal moves are not listed"),
        ("turns.0.choices.0", [lay("straight", -1), lay("straight", -1, 2)], "listed twice"),
        ("turns.0.choices.0", [lay("straight", -1), lay("straight", 1)], "illegal moves are listed"),
        ("turns.1.choices", [[lay("stray", -2)]], "where there were none"),
        ("turns", GAME["turns"][:2], "not over"),
        ("turns", [*GAME["turns"], {"seat": 2, "events": []}], "over after 3 turns"),
        ("result.turns", 4, "turns should be 3"),
        ("result.tiles_laid", 3, "tiles_laid should be 2"),
        ("result.stuck_turns", 0, "stuck_turns should be 1"),
        ("result.deadlock", "trapped", "deadlock should be closed"),
        ("result.early", False, "early should be True"),
        ("result.scores", [6, -5], "scores should be"),
        ("result.winners", [1, 2], "winners should be"),
        ("result.points.closes", 4, "points should be"),
    ],
)
def test_a_doctored_game_is_a_foul(path, value, complaint):
    with pytest.raises(Foul, match=complaint):
        referee(DECK, RULES, doctored(path, value), random_seats=[1, 2])


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ({"keep_open": "one-end"}, "turn 3"),
        ({"table": "3x3"}, "turn 1, seat 1: the player must swap"),
        ({"rotations": 1}, "rotation that is not allowed"),
        ({"stuck": "discard"}, "must discard"),
        ({"draw": "before"}, "must draw"),
        ({"match": {"blue": "*"}}, "no choices are listed"),
    ],
)
def test_the_game_is_a_foul_under_other_rules(rules, complaint):
    with pytest.raises(Foul, match=complaint):
        referee(DECK, RULES | rules, GAME)


def test_other_bots_may_decline_a_swap_while_someone_can_move():
    game = doctored("turns.1.events", [])
    assert referee(DECK, RULES, game, random_seats=[1])["swap declined"] == 1


def test_ropes_and_guesses():
    rules = {"hand": 1, "stuck": "swap", "scoring": "longest-rope", "guessing": True}
    game = GAME | {"colours": ["red", "blue"], "guesses": [[None, "blue"], ["blue", None]]}
    game["result"] = GAME["result"] | {"scores": [3, -1], "ropes": [3, 0], "points": None}
    referee(DECK, rules, game, random_seats=[1])
    with pytest.raises(Foul, match="seat 2 cannot guess"):
        referee(DECK, rules, game, random_seats=[1, 2])
    with pytest.raises(Foul, match="a different colour"):
        referee(DECK, rules, game | {"colours": ["red", "red"]})


@pytest.mark.parametrize(
    ("edge", "other", "lists", "match"),
    [
        ("river|road|_", "_|road|river", {}, True),
        ("river|road|_", "river|road|_", {}, False),
        ("_|road|_", "road", {}, True),
        ("a+b", "b+a", {}, True),
        ("_|_", "", {}, True),
        ("wild", "a|b", {"wild": ["*"]}, True),
        ("wild", "", {"wild": ["*"]}, False),
        ("head", "head", {"head": ["tail"]}, False),
        ("tail", "head", {"head": ["tail"]}, True),
        ("tail", "tail", {"head": ["tail"]}, True),
        ("red|_", "", {"red": ["red", "_"]}, False),
    ],
)
def test_which_edges_match(edge, other, lists, match):
    assert edges_match(read_edge(edge), read_edge(other), lists) == match


def test_strands_and_points_tell_designs_apart():
    text = "name,count,north,east,south,west,strands,points\n"
    text += "cross,1,a,a,a,a,,\nsame cross,1,a,a,a,a,NESW,0\ndear cross,1,a,a,a,a,,1\n"
    text += "arcs,1,a,a,a,a,NE SW,\nturned arcs,1,a,a,a,a,NW,\n"
    assert [len(set(Deck(text, rotations).designs.values())) for rotations in (4, 2, 1)] == [3, 4, 4]
