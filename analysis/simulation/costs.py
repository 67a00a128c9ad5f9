"""What games cost, by formulas fitted to the built-in ones.

Searches size their work by these. Timing would make the same seed give different results.
"""

from collections.abc import Sequence

from ...games.setup import Setup
from ...kernels.machine import Bot
from .bots import slowness

_SMALLEST_COST = 40  # tiles; a smaller game takes as long, since dealing it counts too
_GOALS_COST = 3  # how much dearer a tile is to lay when networks must be followed
_FORMULAS_COST = 2  # and how much dearer again under cards, boards and formulas that see the table
_TRYING = 5  # how much dearer `trained` is, which makes each move where `greedy` predicts what it pays


def game_cost(setup: Setup) -> int:
    """Return the cost of one random game, in tiles laid in a game of squares that has no goals."""
    # A domino, which has two cells, counts as four squares.
    tile_cost = (_GOALS_COST if setup.goals else 1) * setup.deck.shape.cells**2
    if "formulas" in setup.rules.families():
        tile_cost *= _FORMULAS_COST
    return max(setup.deck.tiles, _SMALLEST_COST) * tile_cost


def bot_cost(setup: Setup, bots: Sequence[Bot], choices: float) -> float:
    """Return the cost of one game of these bots, as a multiple of a random game.

    `choices` are the legal moves in an average turn. A bot that looks one move ahead weighs every one of
    them, and under goals also works out what it pays. Each is a straight line fitted to measured speeds.
    """
    weighing = 13 + choices / 2.5 if setup.goals else 2 + choices / 4
    one_move_ahead = {"random": 1, "casual": weighing, "greedy": weighing, "trained": _TRYING * weighing}
    return max(slowness([bot]) if bot.plays_games_out else one_move_ahead[bot.name] for bot in bots)
