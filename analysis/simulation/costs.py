"""What games cost, by formulas fitted to the built-in ones. A clock would not give the same twice."""

from collections.abc import Sequence

from ...games.setup import Setup
from ...kernels.machine import Bot
from .bots import slowness

_TRYING = 5  # about how much dearer it is to make moves and look than to predict what they pay


def game_cost(setup: Setup) -> int:
    """Of one random game, in tiles of a game without goals. The smallest take as long as one of 40 tiles."""
    return max(setup.deck.tiles, 40) * (3 if setup.goals else 1) * setup.deck.shape.cells**2


def bot_cost(setup: Setup, bots: Sequence[Bot], choices: float) -> float:
    """Of one game of these bots, in random games. `choices` are the legal moves in an average turn.

    A bot that looks one move ahead weighs every one of them, and under goals also works out what it pays.
    """
    weighing = 13 + choices / 2.5 if setup.goals else 2 + choices / 4
    one_move_ahead = {"random": 1, "casual": weighing, "greedy": weighing, "trained": _TRYING * weighing}
    return max(slowness([bot]) if bot.plays_games_out else one_move_ahead[bot.name] for bot in bots)
