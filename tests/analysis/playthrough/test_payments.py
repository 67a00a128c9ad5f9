"""A replay's payments add up to the goals' totals, and each says what it was for and how it came about."""

import json
import operator
from collections import Counter

from hypothesis import given

from tests.kernels.drawn import drawn, load
from tests.reference import strategies
from tests.reference.strategies import Case
from tilebalance import load_game, new_game, replay
from tilebalance.games.formulas.goal_formulas import StepValue
from tilebalance.games.limits import MAX_POINTS

OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": lambda left, right: right and left // right,
    "%": lambda left, right: right and left % right,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    "min": min,
    "max": max,
}


def value_from(formula, values):
    """Return a resolved formula's value, given that of each of its outermost terms by their texts."""
    outcomes = []

    def value_of(operand):
        if isinstance(operand, StepValue):
            return max(-MAX_POINTS, min(outcomes[operand.step], MAX_POINTS))
        return operand if isinstance(operand, int) else values[operand.text]

    for operation, *operands in formula.steps:
        left, right, condition = map(value_of, operands)
        outcomes.append(
            (left if condition else right) if operation == "if" else OPERATIONS[operation](left, right)
        )
    return value_of(formula.result)


def check_payments(setup, replayed):
    """Check the payments of one replay, and return a count of their sorts."""
    goals = {goal.name: goal for goal in setup.goals}
    in_turns = [payment for turn in replayed["turns"] for payment in turn.get("payments", [])]
    totals = {name: [0] * setup.players for name in goals}
    seen = Counter()
    for payment in (*in_turns, *replayed["result"]["payments"]):
        if goal := goals.get(payment.get("goal")):
            totals[goal.name][payment["seat"] - 1] += payment["points"]
            if goal.prizes:
                assert sum(counted["points"] for counted in payment["counted"]) > 0
                assert goal.take != "best" or len(payment["counted"]) == 1
            for worked_out in payment["counted"] if goal.prizes else [payment]:
                values = worked_out["values"]
                assert value_from(setup.resolved(goal.points), values) == worked_out["points"]
                assert bool(worked_out["network"]) == bool(goal.of) != ("cells" in worked_out)
                assert ("turn" in worked_out) == goal.is_record
                if "cells" in worked_out and "tiles" in values:
                    assert len({(cell["x"], cell["y"]) for cell in worked_out["cells"]}) == values["tiles"]
            seen.update([goal.selector, goal.take, goal.is_record and "record", goal.prizes and "prize"])
    assert totals == replayed["result"]["goals"]
    return seen


def test_payments_under_drawn_goals():
    seen = Counter()

    @drawn(30)
    @given(strategies.formula_mix_cases() | strategies.formula_cases())
    def check(case):
        game = load(case)
        replayed = replay(game, players=case.players, bots="random")
        seen.update(check_payments(game.setup(case.players), replayed))

    check()
    assert seen.keys() >= {"groups", "lines", "best", "best-of-each-kind", "record", "prize"}


def test_a_game_of_the_older_words_has_its_values_too():
    game = load_game("kingdomino")
    replayed = replay(game, players=2, bots="random")
    assert check_payments(game.setup(2), replayed)["best"] == 2
    lands = next(payment for payment in replayed["result"]["payments"] if payment["goal"] == "lands")
    assert lands["values"].keys() == {"tiles", "crowns"}


def test_a_herd_is_paid_for_its_own_cells():
    deck = "name,count,north,east,south,west,deer\ndeer,4,a,a,a,a,1\nstag,1,a,a,a,a,2\n"
    herds = {"groups": "deer", "when": "laid", "points": "deer * next_to(tiles) + tiles"}
    rules = {
        "board": ". . [stag] . .",
        "rim": "any",
        "hand": 4,
        "scoring": "points",
        "goals": {"herds": herds},
    }
    state = new_game(load(Case(deck, rules, 1)), players=1)
    state.apply({"lay": "deer", "x": -1, "y": 0})
    (payment,) = state.replay()["turns"][0]["payments"]
    assert payment["values"] == {"deer": 3, "next_to(tiles)": 0, "tiles": 2}
    assert sorted(payment["cells"], key=json.dumps) == [{"x": -1, "y": 0}, {"x": 0, "y": 0}]
