"""Each game gets the smallest engine that has the code for its rules, and a larger one plays it the same."""

import numpy as np
import pytest
from hypothesis import given

from tests.kernels.drawn import drawn, load
from tests.reference import big_decks, strategies
from tests.reference.strategies import Case
from tests.training import short_training  # noqa: F401
from tilebalance import load_game
from tilebalance.analysis.figures.tally import fold
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.kernels.machine import Machine
from tilebalance.kernels.packing import pack
from tilebalance.kernels.variants import Variant

FULLEST = Variant("square", wide=True, networks=True, extras=True, many_ends=True, stride=0)
WITH_FORMULAS = FULLEST._replace(wide=False, formulas=True)
POINTS = {"scoring": "points", "match_points.road": 1}

# An edit of a plain race, and the last family of code that it needs. Every rule outside the core is here.
EDITS = [
    ({}, "core"),
    ({"hand": 2, "draw": "when-stuck", "stuck": "swap", "rounds": 9, "bonus.last": 1}, "core"),
    ({"scoring": "none"}, "core"),
    ({"tiles_per_turn": 2, "one_kind_per_turn": True}, "networks"),
    ({"scoring": "longest-rope", "rope": "from-start", "guessing": True}, "networks"),
    (POINTS | {"close_points.rail": 2, "hand_penalty": 1}, "networks"),
    ({"tables": "own"}, "extras"),
    ({"market": 3, "market_refill": "when-empty"}, "extras"),
    ({"stuck": "redraw"}, "extras"),
    ({"draw": "draft", "hand": 0, "stuck": "discard", "ending": "all-laid", "picks": 2}, "extras"),
    ({"must_match": "one"}, "extras"),
    ({"frame": "6x6"}, "extras"),
    (POINTS | {"points_to_win": 5}, "extras"),
    (POINTS | {"goals.near.when": "laid", "goals.near.points": "touching"}, "extras"),
]
# The same for the rules of the last family, which no smaller engine can play.
CARD = POINTS | {"goals.near.points": "tiles", "goals.near.card": True}
FORMULA_EDITS = [
    {"board": ". @ ."},
    {"may_lay": "touching"},
    {"must_lay": "touching"},
    {"again": "touching"},
    CARD,
    CARD | {"shared_cards": 1},
    POINTS | {"goals.near.points": "next_to(tiles)"},
    POINTS | {"goals.near.points": "1", "goals.near.each": "touching"},
    POINTS | {"goals.near.points": "touching", "goals.near.when": "laid", "goals.near.take": "best"},
]


def race_with(edit):
    """Return the setup of a small race for two, with these rules changed."""
    return load_game("rivers-roads-rails", settings={"size": 40, "keep_open": "off"} | edit).setup(2)


def last_family(variant):
    """Return the largest family of code that an engine has."""
    if variant.formulas:
        return "formulas"
    if variant.extras:
        return "extras"
    return "networks" if variant.networks else "core"


def tally_on(variant, job):
    """Return all that is counted of a job's games, when this engine plays them."""
    bots = [job.readied(bot) for bot in job.bots]
    machine = Machine(pack(job.setup, variant), bots, job.seed)
    rows = next(machine.batches(0, job.games))
    scores = np.array(rows.scores[: job.setup.players, : rows.played]).tolist()
    return fold(job.setup, rows, False).to_json(), scores


def assert_fullest_engine_agrees(setup, bot, games):
    job = Plan(bots=bot, games=games).job(setup)
    smallest = Variant.for_setup(setup)
    tally = tally_on(smallest, job)
    assert tally == tally_on(FULLEST, job)
    assert smallest.wide or tally == tally_on(WITH_FORMULAS, job)


@pytest.mark.parametrize(("edit", "family"), EDITS, ids=str)
def test_a_rule_brings_the_family_of_code_that_it_needs(edit, family):
    assert last_family(Variant.for_setup(race_with(edit))) == family


@pytest.mark.parametrize("edit", FORMULA_EDITS, ids=str)
def test_a_rule_of_the_last_family_brings_it_and_is_not_predicted(edit):
    game = pack(race_with(edit))
    assert last_family(game.sizes) == "formulas" and not game.is_predicted


def test_a_rule_that_does_not_apply_needs_no_code():
    assert Variant.for_setup(race_with({"market_refill": "when-empty"})) == Variant.for_setup(race_with({}))


def test_the_deck_picks_the_shape_and_the_width():
    shapes = [
        Variant.for_setup(load_game(name).setup(2)).shape for name in ("knots", "ribbons", "kingdomino")
    ]
    assert shapes == ["square", "hex", "domino"]
    decks = [load(Case(big_decks.many_designs(designs), {}, 2)) for designs in (60, 70)]
    assert [Variant.for_setup(game.setup(2)).wide for game in decks] == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "greedy", "trained"])
@pytest.mark.parametrize("edit", [edit for edit, _ in EDITS], ids=str)
def test_the_fullest_engine_plays_each_rule_as_the_smallest_does(edit, bot):
    assert_fullest_engine_agrees(race_with(edit), bot, games=40)


@pytest.mark.slow
@pytest.mark.parametrize("cases", [strategies.cases, strategies.goal_cases])
def test_the_fullest_engine_plays_drawn_games_as_the_smallest_does(cases):
    families = set()

    @drawn(40)
    @given(cases())
    def agree(case):
        setup = load(case).setup(case.players)
        families.add(last_family(Variant.for_setup(setup)))
        for bot in ("random", "greedy"):
            assert_fullest_engine_agrees(setup, bot, games=10)

    agree()
    assert families - {"core"}
