"""What `check` says of formulas that see the table, of cards and of boards."""

import re

import pytest
from hypothesis import given

from tests.kernels.drawn import drawn, load
from tests.reference import strategies
from tests.reference.player import random_replay
from tests.reference.strategies import Case
from tilebalance import load_game
from tilebalance.games.checks.goals import goals_that_never_pay
from tilebalance.games.checks.supply import Matching
from tilebalance.games.checks.warnings import find_oddities


def warnings(game):
    """Return the code and the text of each warning about a game."""
    return [(notice.code, notice.text) for notice in find_oddities(game) if notice.warning]


def aim(points, **keys):
    """Return the setting that adds one goal."""
    return {"goals": {"aim": {"points": points, "when": "end", **keys}}}


@pytest.mark.parametrize(
    ("settings", "code", "said"),
    [
        ({"again": "next_to(has(woods)) or hut"}, "unknown-kind", "again names 'woods'"),
        (aim("1", each="has(mars)"), "unknown-kind", "Did you mean 'marsh'?"),
        (aim("total(on(hil))"), "unknown-mark", "Did you mean 'hill'?"),
        ({"board": "@ hill spring o o [crag]"}, "no-effect", "No formula asks about 'o'"),
        ({"secret_cards": 0}, "never-pays", "No card is ever dealt"),
        ({"again": "deer and hut"}, "no-effect", "holds for no tile"),
        ({"must_lay": "touching > 4"}, "no-effect", "holds for no tile"),
        ({"may_lay": "x > 3"}, "never-laid", "none can ever be laid"),
        (aim("1", each="deer and heron"), "never-pays", "no tile meets its each"),
        (aim("next_to(deer) > 4", each="hut"), "never-pays", "next_to(deer) is from 0 to 4"),
        (aim("y < -3", each="hut"), "never-pays", "y is from -3 to 3"),
        (aim("tiles == 1", lines="hut", to="builders"), "never-pays", "a line has from 2 to"),
        (aim("deer > 11", groups="1", to="builders"), "never-pays", "deer is from 0 to 11"),
        (aim("players > 4"), "never-pays", "players is from 2 to 4"),
    ],
)
def test_a_slip_gets_one_warning(settings, code, said):
    ((its_code, text),) = warnings(load_game("island", settings=settings))
    assert its_code == code and said in text


@pytest.mark.parametrize(
    "settings",
    [
        aim("y < -2", each="hut"),
        aim("around(deer) > 4", each="hut"),
        aim("score < 0 or paid(springs) < 0 or least(x) < 0"),
        aim("players == 2"),
        aim("tiles > 10") | {"rounds": 1, "again": "1"},
        aim("tiles > 3 and total(for_spring)"),
    ],
)
def test_a_goal_that_can_pay_gets_none(settings):
    assert warnings(load_game("island", settings=settings)) == []


def test_printed_tiles_need_not_be_laid_and_others_may_follow_them():
    deck = """name,count,north,east,south,west
start gate,1,wall,red,,
rock,1,,,,
bend,20,red,red,,
stray,4,blue,blue,,
"""
    ((code, text),) = warnings(load(Case(deck, {"board": "[start_gate] . . [rock]"}, 2)))
    assert code == "never-laid" and "'stray' (row 5) can never be laid" in text


def test_a_printed_row_is_no_supply_of_tiles():
    island = load_game("island", settings={"board": "@ . [crossing] [crag]"})
    assert {supply.tiles for supply in Matching(island.deck, island.rules).supplies()} == {island.size}


def test_a_column_that_takes_a_words_place_is_told_only_among_such_words():
    deck = "name,count,north,east,south,west,round\nbend,30,red,red,,,2\n"
    game = load(Case(deck, {"scoring": "points"} | aim("round"), 2))
    assert "hidden-name" not in dict(warnings(game))
    assert (
        "and not the word round" in dict(warnings(game.with_settings({"again": "round == 1"})))["hidden-name"]
    )


def test_no_goal_that_is_named_pays_in_the_references_games_of_drawn_formulas():
    named = []

    @drawn(40)
    @given(strategies.formula_cases() | strategies.board_cases())
    def check(case):
        game = load(case).with_settings({"players": case.players})
        names = [
            re.match(r"goals\.(.*?) (can never|pays)", notice.text)[1]
            for notice in goals_that_never_pay(game)
        ]
        for seed in range(3 if names else 0):
            paid = random_replay(case.deck, case.rules, case.players, seed, case.parameters)["result"][
                "goals"
            ]
            assert [name for name in names if any(paid[name])] == []
        named.extend(names)

    check()
    assert len(named) > 5
