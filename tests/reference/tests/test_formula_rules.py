"""Formulas that see the table, records, cards, boards and conditions on moves, worked out by hand."""

import pytest

from tests.reference.board import Board
from tests.reference.referee import Foul
from tests.reference.scoring.formulas import Formula
from tests.reference.tests.scripted import drawn, lay, result_of, turn

HEADER = "name,count,north,east,south,west,deer,start\n"
# The table ends as below. The opening tile is in brackets, and each other shows its seat and its deer.
#   (0)   1:1   2:2
#         1:1   2:0
MEADOW = HEADER + "home,1,a,a,a,a,,yes\ndoe,2,a,a,a,a,1,\npair,1,a,b,a,a,2,\nlawn,1,a,a,a,a,,\n"
HERD = [
    drawn(1, lay("doe", 1, 0)),
    drawn(2, lay("pair", 2, 0)),
    drawn(1, lay("doe", 1, 1)),
    drawn(2, lay("lawn", 2, 1)),
]


def laid(points, **keys):
    """Return a goal that pays after each move."""
    return {"when": "laid", "points": points, **keys}


def paid(goal, deck=MEADOW, turns=HERD, **rules):
    """Return what a game's only goal pays each seat."""
    return result_of(deck, {"goals": {"aim": goal}, **rules}, turns)["goals"]["aim"]


@pytest.mark.parametrize(
    ("text", "value"), [("2 and 3", 1), ("0 or 7", 1), ("not 1 == 2", 1), ("1 or 1 and 0", 1), ("not 5", 0)]
)
def test_logic_gives_1_or_0(text, value):
    assert Formula(text, {}).value(None) == value


def test_a_designers_names_win_over_new_plain_words_only():
    formula = Formula("x + y + round + total(total) + tiles", {"x": 1, "tiles": 2}, columns={"y", "total"})
    assert (formula.words, formula.symbols) == ({"round", "total", "tiles"}, {"y", "total"})


@pytest.mark.parametrize(
    ("goal", "points"),
    [
        (laid("10 * x + y"), [21, 41]),
        (laid("sides(a) + 10 * has(b) + 100 * sides(a, b)"), [808, 817]),
        (laid("matches(a) + 10 * matches(b)"), [2, 3]),
        (laid("next_to(deer) + 10 * around(deer)"), [31, 54]),
        (laid("in_row(tiles) + 10 * in_column(yours)"), [33, 35]),
        (laid("next_to(next_to(deer))"), [4, 4]),
        (laid("on_table(yours)"), [3, 3]),
        (laid("100 * players + 10 * pile + round"), [443, 423]),
        ({"points": "total(deer) + 10 * most(deer) + 100 * least(deer) + 1000 * next_to(1)"}, [3112, 2022]),
        ({"each": "deer", "points": "touching"}, [5, 2]),
        ({"each": "not deer", "points": "1"}, [0, 1]),
        ({"groups": "deer", "to": "builders", "points": "10 * tiles + deer"}, [34, 0]),
        ({"lines": "deer", "to": "builders", "points": "10 * tiles + total(yours * deer)"}, [43, 22]),
        (laid("tiles", groups="deer"), [4, 2]),
        (laid("tiles", lines="1"), [4, 7]),
        (laid("tiles", lines="1", take="best"), [2, 3]),
        (laid("deer + x", prizes=[5, 2]), [2, 5]),
        ({"points": "on_table(900000 if deer else -900000)"}, [900_000, 900_000]),
    ],
)
def test_what_a_goal_pays(goal, points):
    assert paid(goal) == points


def test_payments_are_worked_out_before_any_is_made():
    goals = {
        "first one": laid("1"),
        "echo": laid("score + 100 * paid(first_one)"),
        "record": laid("7", take="best"),
        "last": {"points": "score + paid(record)"},
    }
    result = result_of(MEADOW, {"goals": goals, "bonus": {"2": 10}}, HERD)
    assert result["goals"] == {"first one": [2, 2], "echo": [101, 131], "record": [7, 7], "last": [103, 143]}


def test_a_domino_just_laid_is_both_halves_and_each_half_a_tile():
    deck = "name,count,half1,deer1,half2,deer2,start\nhome,1,a,,,,yes\nlong,1,a,1,a,2,\n"
    turns = [drawn(1, lay("long", 2, 0, 2))]  # its second half lies beside the opening tile
    expected = {
        "x": 1,
        "sides(a)": 8,
        "touching": 1,
        "total(matches)": 3,
        "next_to(1)": 1,
        "in_column(deer)": 2,
    }
    assert {word: paid(laid(word), deck, turns)[0] for word in expected} == expected


def test_hexagons_make_lines_along_three_axes():
    deck = "name,count,side1,side2,side3,side4,side5,side6,start\nlawn,3,a,a,a,a,a,a,yes\n"
    turns = [drawn(1, lay("lawn", 1, 0)), drawn(2, lay("lawn", 0, 1))]
    assert paid({"lines": "1", "to": "builders", "points": "1"}, deck, turns) == [2, 2]


def test_cards_pay_everybody_their_holder_or_nobody():
    goals = {name: {"card": True, "points": "total(x)", "prizes": [5, 2]} for name in "abcd"}
    rules = {"goals": goals, "shared_cards": 1, "secret_cards": 1}
    result = result_of(MEADOW, rules, HERD, cards={"shared": ["b"], "secret": [["d"], ["a"]]})
    assert result["goals"] == {"a": [0, 5], "b": [2, 5], "c": [0, 0], "d": [2, 0]}
    for cards in (
        None,
        {"shared": ["a"], "secret": [["a"], ["b"]]},
        {"shared": ["a"], "secret": [["b"], []]},
    ):
        with pytest.raises(Foul, match="cards"):
            result_of(MEADOW, rules, HERD, cards=cards)


def test_every_second_column_of_hexagons_lies_lower():
    board = Board("\n. gold [a:2]\n\n# @\n", "hex")
    assert board.cells == {(-1, -1), (0, -1), (1, -2), (0, 0)}
    assert (board.marks, board.printed) == ({(0, -1): "gold"}, {(1, -2): ("a", 2)})


def test_a_board_with_printed_tiles_and_no_opening_tile():
    deck = HEADER + "old pier,5,a,,,,,\nroad,4,,a,,a,,\n"
    goals = {
        "roads": {"of": "a", "when": "closed", "points": "tiles"},
        "gold": laid("10 * on(gold) + closes(a) + pile"),
    }
    rules = {"board": "[old_pier:1] gold [old_pier:3] # [old_pier]", "rotations": 1, "goals": goals}
    turns = [drawn(1, lay("road", 1, 0))]
    result = result_of(deck, rules, turns, starts=[])
    assert result["goals"] == {"roads": [3, 0], "gold": [14, 0]}
    assert (result["deadlock"], result["early"]) == ("closed", False)


ROAD = HEADER + "home,1,,a,,,,yes\nroad,3,,a,,a,,\nlock,2,,a,,a,1,\n"


def test_may_lay_sees_the_tile_as_laid_and_stalls_only_when_it_bars_every_player():
    turns = [drawn(1, lay("road", 1, 0)), drawn(2, lay("road", 2, 0))]
    assert result_of(ROAD, {"may_lay": "on_table(yours) == 1"}, turns)["deadlock"] == "trapped"
    with pytest.raises(Foul, match="must discard"):
        result_of(ROAD, {"may_lay": "x < 2 or deer"}, turns)


def test_must_lay_binds_only_where_it_can_be_met():
    rules = {"must_lay": "y == 1", "rounds": 1}
    assert result_of(MEADOW, rules | {"must_lay": "y == 5"}, HERD[:2])["tiles_laid"] == 2
    with pytest.raises(Foul, match="an illegal move"):
        result_of(MEADOW, rules, HERD[:2])


def test_an_extra_turn_belongs_to_the_same_round():
    turns = [
        drawn(seat, lay(name, x, 0))
        for x, (seat, name) in enumerate([(1, "lock"), (1, "road"), (2, "lock"), (2, "road")], 1)
    ]
    assert paid(laid("round"), ROAD, turns, again="deer", rounds=1) == [2, 2]


def test_a_last_round_may_begin_with_an_extra_turn_and_earns_none():
    rules = {"again": "1", "hand": 2, "ending": "last-round"}
    turns = [drawn(1, lay("road", 1, 0)), turn(1, lay("road", 2, 0)), turn(2, lay("lock", 3, 0))]
    assert result_of(ROAD, rules, turns, hands=[["road", "road"], ["lock", "lock"]])["deadlock"] is None
