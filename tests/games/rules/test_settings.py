"""Settings change parameters, counts, the deck's size and rules, in that order."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilebalance.games.errors import InputError, UnplayableError
from tilebalance.games.files.loading import load_game
from tilebalance.games.formulas.counts import evaluate_count
from tilebalance.games.rules.settings import parse_settings

DECK = """name,count,north,east,south,west,start,tags
hub,1,a,a,a,a,yes,
Red bend,bends,a,a,,,,curvy
blue bend,2*bends+1,,a,a,,,curvy
straight [long],10,a,,a,,,
spare,0,a,,,,,
"""


@pytest.fixture
def game(desk):
    """Return a game of DECK, with a parameter and with other rules for 4 players."""
    desk.write(DECK)
    return desk.game(
        'deck = "tiles.csv"\n[parameters]\nbends = 4\n[players.4]\nhand = 2\nbonus = { last = 1, 1 = 5 }',
        "game.toml",
    )


def counts(game):
    """Return the count of each row."""
    return [row.count for row in game.deck.rows]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, [1, 4, 9, 10, 0]),
        ({"bends": "1"}, [1, 1, 3, 10, 0]),
        ({"count.red*": 7}, [1, 7, 9, 10, 0]),
        ({"count.curvy": "+1", "count.spare": "2"}, [1, 5, 10, 10, 2]),
        ({"count.straight [long]": -2}, [1, 4, 9, 8, 0]),
        ({"size": 48}, [2, 8, 18, 20, 0]),
        # The hub keeps a copy, and the others share 9 as 1.57, 3.52 and 3.91.
        ({"size": 10}, [1, 2, 3, 4, 0]),
        ({"size": 4}, [1, 1, 1, 1, 0]),
        ({"size": 2}, [1, 0, 0, 1, 0]),
        ({"count.*": 1, "size": 7}, [1, 2, 2, 1, 1]),  # Ties go by name.
    ],
)
def test_settings_give_these_counts(game, given, expected):
    assert counts(game.with_settings(given)) == expected


def test_parameters_then_counts_then_size_in_whatever_order_they_are_given(game):
    for order in permutations([("size", 40), ("count.red bend", "+2"), ("bends", 2), ("hand", 3)]):
        stepwise = game
        for key, value in order:
            stepwise = stepwise.with_settings({key: value})
        assert counts(stepwise) == counts(game.with_settings(dict(order))) == [2, 8, 10, 20, 0]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(0, 30), min_size=27, max_size=27), st.integers(1, 300))
def test_size_is_met_and_keeps_every_row_that_it_has_room_for(rest, size):
    knots = load_game("knots")
    before = [1, *rest]
    after = counts(knots.with_deck(knots.deck.with_counts(before)).with_settings({"size": size}))
    assert sum(after) == size and after[0] >= 1
    assert all(was or not now for was, now in zip(before, after, strict=True))
    assert size < sum(map(bool, before)) or list(map(bool, after)) == list(map(bool, before))


def test_size_shows_the_counts_that_result(game):
    (notice,) = game.with_settings({"size": 30}).with_settings({"size": 25}).deck.notices
    assert notice.text == "size=25 changed the deck of 24 tiles: straight [long] 10 to 11."


def test_with_deck_forgets_earlier_counts_and_size(game):
    exact = game.with_settings({"size": 99, "count.hub": 5}).with_deck(game.deck.with_counts([1, 2, 3, 4, 5]))
    assert counts(exact.with_settings({"count.spare": "+1"})) == [1, 2, 3, 4, 6]


def test_a_rule_that_is_set_holds_at_every_player_count(game):
    rules = game.with_settings({"hand": "7", "bonus.LAST": 3}).rules_for(4)
    assert (rules.hand, rules.bonus) == (7, {"last": 3, "1": 5})
    assert game.rules_for(4).hand == 2


@pytest.mark.parametrize(
    ("setting", "error", "said"),
    [
        ("bend=1", InputError, "Did you mean 'bends'"),
        ("count.curvey=1", InputError, "Did you mean 'curvy'"),
        ("count.zzz=1", InputError, "Did you mean"),
        ("count.bend=1", InputError, r'write "\*bend\*"'),
        ("count.hub=1.5", InputError, "a whole number"),
        ("size=0", InputError, "1 or more"),
        ("size=2001", InputError, "limit of 2,000"),
        ("hand=many", InputError, "hand takes"),
        ("hand", InputError, "not KEY=VALUE"),
        ("bends=nan", InputError, "a parameter is a number"),
        ("count.hub=-2", UnplayableError, "would leave -1 copies of 'hub'"),
        ("bends=0.5", UnplayableError, "tiles.csv, row 3: the count 'bends' with bends = 0.5 comes to 0.5"),
    ],
)
def test_a_bad_setting(game, setting, error, said):
    with pytest.raises(error, match=said):
        game.with_settings(parse_settings([setting]))


def test_parse_settings_keeps_the_order_and_the_later_value():
    parsed = parse_settings(["count.a=1", "count.* = 2", "count.a=3", "match.a=b=c"])
    assert list(parsed.items()) == [("count.*", "2"), ("count.a", "3"), ("match.a", "b=c")]


@pytest.mark.parametrize(
    ("formula", "count"),
    [("2*(n+1)", 12), ("N // 2", 2), ("n/2*4", 10), ("max(0, 3-n)", 0), ("share*30", 3), ("n%3", 2)],
)
def test_arithmetic_is_exact(formula, count):
    assert evaluate_count(formula, {"n": 5, "share": 0.1}) == count


@pytest.mark.parametrize(
    "formula",
    ["9**9**9", "n.real", "(" * 99 + "1", "1+" * 200 + "1", "True", "min()", "1e999", "0x10", "n<<9"],
)
def test_nothing_but_arithmetic_is_worked_out(formula):
    with pytest.raises(InputError):
        evaluate_count(formula, {"n": 5})


@pytest.mark.parametrize("text", ["hand=+1", "bends=+2"])
def test_only_a_count_takes_a_change(text):
    with pytest.raises(InputError, match="Give the new value itself"):
        parse_settings([text])
    assert parse_settings(["bonus.last=+1"]) == {"bonus.last": "+1"}
