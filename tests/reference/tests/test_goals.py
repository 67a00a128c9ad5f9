"""Formulas, networks, followers and payments, worked out by hand."""

import pytest

from tests.reference.referee import Foul
from tests.reference.scoring.formulas import Formula
from tests.reference.scoring.ledger import prize, taken
from tests.reference.tests.scripted import claim, drawn, lay, result_of

SQUARES = "name,count,north,east,south,west,strands,site,Gems,start\n"


def goal(points, of=None, when=None, to=None, **more):
    """Return a goal as a game file gives it. None stands for a default."""
    return {"of": of, "when": when, "to": to, "points": points, **more}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * tiles - rate", 8),
        ("-7 // 2", -4),
        ("-7 % 3", 2),
        ("7 // 0 + 7 % 0", 0),
        ("(1 < tiles <= 5) + (tiles != 5) + (9 > 8 > 8)", 1),
        ("min(tiles, rate) + max(1, 20, 3)", 23),
        ("4 if tiles - 5 else 6", 6),
        ("steps(tiles, 1, 3, 6) * 100 + steps(2, 1, 3, 6) * 10 + steps(0, 1, 3, 6)", 630),
        ("2000 * 2000 - 1", 999_999),
        ("-2000 * 2000 // 1000", -1000),
    ],
)
def test_formulas(text, value):
    assert Formula(text, {"rate": 3}).value({"tiles": 5}.get) == value


def test_names_that_are_neither_words_nor_parameters_are_symbols():
    assert Formula("max(Gems, rate) + beside(city) + tiles", {"rate": 3}).symbols == {"gems"}


def test_what_is_taken():
    payments = [("a", 3), ("a", 5), ("b", -2), ("b", -1)]
    assert [taken(payments, take) for take in ("each", "best", "best-of-each-kind")] == [5, 5, 4]


@pytest.mark.parametrize(
    ("sums", "won"),
    [([4, 9, 1], [2, 5, 0]), ([4, 4, 1], [3, 3, 0]), ([9, 4, 4], [5, 1, 1]), ([1, 0, -3], [5, 0, 0])],
)
def test_prizes(sums, won):
    assert [prize(own, sums, [5, 2]) for own in sums] == won


# Four bends make a ring road, with one field inside it and one outside.
BENDS = SQUARES + "bend,4,field,_|field|road|field|_,field|road|field,field,E4S1,,,yes\n"
FARMING = {
    "followers": 2,
    "goals": {
        "roads": goal(
            "tiles + 10*loop + 100*beside(field) + 1000*beside(road)", "road", "closed", "followers"
        ),
        "farms": goal(
            "tiles + 10*open_ends + 100*closed + 1000*beside_closed(road)", "field", to="followers"
        ),
        "unfinished": goal("1", "road", to="followers"),
    },
}
FIELDS = [claim("field", "W1"), claim("field", "E4")]
RING = [
    drawn(1, lay("bend", 1, 0, 1), claim("road", "E3"), claims=[[claim("road", "S2"), *FIELDS]]),
    drawn(2, lay("bend", 1, 1, 2), claim("field", "S1"), claims=[FIELDS], earned=[0, 0]),
    drawn(1, lay("bend", 0, 1, 3), claim("field", "N1"), claims=[FIELDS[:1]], earned=[214, 0]),
]


def test_a_ring_road_between_two_fields():
    result = result_of(BENDS, FARMING, RING)
    assert result["goals"] == {"roads": [214, 0], "farms": [1084, 1104], "unfinished": [0, 0]}
    assert (result["scores"], result["winners"]) == ([1298, 1104], [1])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (drawn(2, lay("bend", 1, 1, 2), claim("road", "S2")), "an illegal claim"),
        (drawn(2, lay("bend", 1, 1, 2), claim("field", "S2")), "no such end"),
        ({"claims": [FIELDS[:1]]}, "legal claims are not listed"),
        ({"claims": [[*FIELDS, claim("field", "S1")]]}, "a claim is listed twice"),
        ({"claims": [[*FIELDS, claim("road", "S2")]]}, "illegal claims are listed"),
        ({"claims": []}, "no claims are listed"),
        ({"earned": [0, 1]}, "earned should be"),
    ],
)
def test_fouls_with_followers(change, complaint):
    with pytest.raises(Foul, match=complaint):
        result_of(BENDS, FARMING, [RING[0], RING[1] | change, RING[2]])


def test_a_follower_comes_back_too_late_for_the_move_that_frees_it():
    with pytest.raises(Foul, match="turn 3, seat 1: not allowed"):
        result_of(BENDS, FARMING | {"followers": 1}, RING)


# The hub joins a cap of each seat's, and their followers, into the only network on three tiles.
CAPS = SQUARES + "caps,3,a,a,a,a,N E S W,,S S1 N,yes\nhub,1,a,a,a,a,,,5,\n"
MERGER = [
    drawn(1, lay("caps", 1, 0), claim("a", "S1")),
    drawn(2, lay("caps", 0, 1), claim("a", "E1")),
    drawn(1, lay("hub", 1, 1)),
]
MERGED = {
    "shared": (goal("gems", "a", to="followers"), [7, 7]),
    "built": (goal("tiles == 3", "*", to="builders"), [1, 0]),
    "best": (goal("tiles", "a", to="builders", take="best"), [3, 2]),
    "pairs": (goal("gems + 10 * tiles", "a", "closed"), [20, 23]),
    "laid": (goal("1", "a", "laid"), [5, 4]),
    "placed": (goal("touching + 10 * matches + 100 * gems", when="laid"), [833, 311]),
    "owned": (goal("tiles + 10 * gems"), [82, 31]),
    "most": (goal("tiles", prizes=[5, 2]), [5, 2]),
}


def test_who_is_paid_for_what():
    rules = {"followers": 1, "goals": {name: paying for name, (paying, _) in MERGED.items()}}
    assert result_of(CAPS, rules, MERGER)["goals"] == {name: paid for name, (_, paid) in MERGED.items()}


def test_tie_breaks_earn_nothing_and_count_in_order():
    goals = {name: MERGED[name][0] for name in ("shared", "pairs", "owned")}
    for order, winner in (("pairs owned", 2), ("owned pairs", 1)):
        rules = {"followers": 1, "goals": goals, "tie_break": order}
        result = result_of(CAPS, rules, [turn | {"earned": [0, 0]} for turn in MERGER])
        assert (result["scores"], result["winners"]) == ([7, 7], [winner])


def test_a_site_counts_the_tiles_around_it_and_the_rim_closes_it():
    deck = SQUARES + "lawn,3,a,a,a,a,,,,yes\nchapel,1,a,a,a,a,,abbey,,\n"
    goals = {"abbeys": goal("tiles", "abbey", "closed", "followers"), "own": goal("tiles", "*", to="colour")}
    rules = {"table": "2x2", "rim": "any", "followers": 1, "goals": goals, "close_points": {"abbey": 10}}
    turns = [
        drawn(1, lay("lawn", -1, 0)),
        drawn(2, lay("chapel", -1, -1), claim("abbey", "site"), earned=[0, 0]),
        drawn(1, lay("lawn", 0, -1), earned=[40, 4]),
    ]
    assert result_of(deck, rules, turns, colours=["a", "abbey"])["scores"] == [44, 8]
    with pytest.raises(Foul, match="colours go with"):
        result_of(deck, rules, turns)


@pytest.mark.parametrize(("edge", "networks"), [("a|b|a", 2), ("a|c|a", 1)])
def test_only_mirror_images_join_lane_by_lane(edge, networks):
    deck = SQUARES + f"one,1,,a|b|a,,,E1 E3,,,yes\nother,1,,,,{edge},W1 W3,,,\n"
    rules = {"loose": "b c", "goals": {"each": goal("1", "a", "closed")}}
    assert result_of(deck, rules, [drawn(1, lay("other", 1, 0))])["scores"] == [networks, 0]


@pytest.mark.parametrize(
    ("north", "east", "borders"), [("a", "b", 1), ("_|a|_", "b", 1), ("a|_", "b", 0), ("a+b", "", 1)]
)
def test_lanes_border_round_a_corner(north, east, borders):
    deck = SQUARES + f"one,1,{north},{east},,,,,,yes\n"
    rules = {"goals": {"near": goal("beside(b)", "a", to="colour"), "far": goal("0", "b", to="colour")}}
    assert result_of(deck, rules, [], colours=["a", "b"])["scores"] == [borders, 0]


@pytest.mark.parametrize(
    ("shown", "laid", "rules", "matches"),
    [
        ("head", "tail", {"match": {"head": "tail"}}, 1),
        ("tail", "head", {"match": {"head": "tail"}}, 1),
        ("tail", "tail", {"match": {"head": "tail"}}, 1),
        ("head", "head", {"match": {"head": "tail"}, "loose": "head"}, 0),
        ("a|b", "star", {"match": {"star": "*"}}, 1),
        ("head", "", {"match": {"head": "_"}}, 0),
        ("a", "b", {"loose": "a b"}, 0),
    ],
)
def test_matches_heeds_match_lists(shown, laid, rules, matches):
    deck = SQUARES + f"first,1,,{shown},,,,,,yes\nsecond,1,,a,,{laid},,,,\n"
    rules = rules | {"goals": {"fit": goal("matches", when="laid")}}
    assert result_of(deck, rules, [drawn(1, lay("second", 1, 0))])["scores"] == [matches, 0]


def test_a_site_borders_the_networks_on_its_own_tile_only():
    deck = SQUARES + "gate,1,,wall,,,,,,yes\ncourt,1,wall,wall,,wall,N E W,lawn,,\n"
    goals = {
        "lawns": goal("beside(wall) + 10 * beside_closed(wall)", "lawn", "laid"),
        "walls": goal("beside(lawn) + 10 * beside_closed(lawn)", "wall", "laid"),
    }
    result = result_of(deck, {"goals": goals}, [drawn(1, lay("court", 1, 0))])
    assert result["goals"] == {"lawns": [13, 0], "walls": [3, 0]}


def test_halves_count_as_tiles_but_do_not_touch():
    deck = "name,count,half1,gems1,half2,gems2,start\nhome,1,a,,,,yes\nmixed,1,b,1,a,2,\nplain,1,b,,b,4,\n"
    goals = {
        "placed": goal("tiles + 10 * touching + 100 * matches + 1000 * gems", when="laid"),
        "lands": goal("tiles + 10 * gems + 100 * beside(a)", "b", "laid"),
    }
    turns = [drawn(1, lay("mixed", 2, 0, 2)), drawn(2, lay("plain", 1, 1))]
    result = result_of(deck, {"must_match": "one", "goals": goals}, turns)
    assert result["goals"] == {"placed": [3112, 4122], "lands": [111, 153]}
