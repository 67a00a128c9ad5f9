"""The look-ups that each formula may take in a whole game. formulas/costs.py says what a look-up is."""

from collections.abc import Iterator

from ..errors import quoted
from ..formulas.costs import MAX_LOOK_UPS, MOVES_WEIGHED, Sizes, cost_of
from ..formulas.scopes import PlacedFormula
from ..tiles.shapes import SHAPES
from .declarations import Rules
from .goals import Goal


def workload_refusal(rules: Rules, moves: int, sizes: Sizes) -> str | None:
    """Return why the formulas are too much work for a game of this many `moves`, or None if they are not."""
    look_ups = {placed: moves * cost for placed, cost in _costs_of_a_move(rules, sizes)}
    if sum(look_ups.values()) <= MAX_LOOK_UPS:
        return None
    costliest = max(look_ups, key=look_ups.__getitem__)
    return (
        f"with {moves:,} tiles to lay, its formulas could take {sum(look_ups.values()):,} look-ups a game, "
        f"and the limit is {MAX_LOOK_UPS:,}. The costliest is {costliest.place}, "
        f"{quoted(costliest.formula.text)}. Use fewer tiles, or fewer sums: those over the whole table or a "
        "row cost the most, and so does one inside another."
    )


def _costs_of_a_move(rules: Rules, sizes: Sizes) -> Iterator[tuple[PlacedFormula, int]]:
    """Yield each formula with its look-ups for one move, and for all that are tried in choosing it.

    A basic goal has no sum and is never too much work, so it is left out.
    """
    cells = SHAPES[rules.shape].cells
    for name, placed in rules.conditions.items():
        # Whether a move is legal is asked of each tile in hand at each open cell, and a table has about as
        # many of those as it has tiles.
        tries = MOVES_WEIGHED if name == "again" else sizes.table * sizes.hand
        yield placed, tries * cost_of(placed.formula, cells, sizes)
    for goal in rules.scored_goals:
        if not goal.is_basic:
            for placed, cost in zip(goal.formulas, _costs_of_goal(goal, cells, sizes), strict=False):
                yield placed, MOVES_WEIGHED * cost


def _costs_of_goal(goal: Goal, cells: int, sizes: Sizes) -> tuple[int, int]:
    """Return the look-ups of a goal's points and of its condition, after a move that covers `cells`.

    To value a move, a bot goes over every tile, group or line on the table, and over every network that pays
    at the end. Those cost the most where each is a single tile.
    """
    for_each_tile = sizes.table * cost_of(goal.points, 1, sizes)
    if goal.condition:
        return for_each_tile, sizes.table * cost_of(goal.condition, 1, sizes)
    if goal.of and goal.when == "end":
        return for_each_tile, 0
    is_about_the_move = goal.when == "laid" and not goal.of
    return cost_of(goal.points, cells if is_about_the_move else sizes.table, sizes), 0
