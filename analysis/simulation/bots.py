"""Bots by name, and how many games each can afford.

A bot's *budget* is the number after its name. For `lookahead` it counts *rollouts*: the trial games that it
plays out for each decision.
"""

from collections.abc import Sequence

from ...games.errors import InputError, did_you_mean
from ...kernels.codes import BOTS
from ...kernels.machine import Bot

DEFAULT_BUDGET = 200  # of `lookahead`
MAX_BUDGET = 1_000_000
BOT_NAMES = BOTS

# What the number after a bot's name counts, and an example of one.
_BUDGETS = {"trained": ("games to learn from", 5000), "lookahead": ("rollouts", DEFAULT_BUDGET)}

# What a game costs, in random games, and how many are played by default. Those of lookahead go by its budget.
_SLOWNESS = {"random": 1, "casual": 10, "greedy": 10, "trained": 50}
_ROLLOUT_SLOWNESS = 25  # for each rollout of the budget
_DEFAULT_GAMES = {"random": 100_000, "casual": 20_000, "greedy": 20_000, "trained": 6000}
_DEFAULT_ROLLOUTS = 40_000  # the budget times the games, so that any budget takes about as long
_FEWEST_DEFAULT_GAMES = 20


def parse_bots(bots: str | Sequence[str]) -> tuple[Bot, ...]:
    """Read "greedy", "greedy,lookahead:50" or a list of names."""
    names = bots.split(",") if isinstance(bots, str) else bots
    # An empty list is refused in the same way as an empty name.
    return tuple(_parse_bot(name.strip().lower()) for name in names or [""])


def _parse_bot(text: str) -> Bot:
    """Read one bot's name, and any number after its colon."""
    name, colon, budget = text.partition(":")
    if name not in BOT_NAMES:
        hint = did_you_mean(name, BOT_NAMES)
        raise InputError(f"there is no bot '{name}'.{hint} The bots are {', '.join(BOT_NAMES)}.")
    if not colon:
        return Bot(name, DEFAULT_BUDGET if name == "lookahead" else 0)
    if name not in _BUDGETS:
        raise InputError(f"'{text}': only {' and '.join(_BUDGETS)} take a number. Write '{name}'.")
    # The length is checked first, since `int` raises an error of its own for thousands of digits.
    if not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MAX_BUDGET):
        unit, example = _BUDGETS[name]
        raise InputError(f"'{text}': a budget is 1 to {MAX_BUDGET:,} {unit}. Write it like {name}:{example}.")
    return Bot(name, int(budget))


def seated(bots: Sequence[Bot], players: int) -> tuple[Bot, ...]:
    """Return a bot for each seat, given either those or one bot for all."""
    if len(bots) not in (1, players):
        raise InputError(
            f"--bot names {len(bots)} bots, and there are {players} seats. "
            f"Name one bot for all seats, or use --players {len(bots)}."
        )
    return tuple(bots) * (players // len(bots))


def slowness(bots: Sequence[Bot]) -> int:
    """Return roughly how many random games one game of these bots costs, going by the slowest of them.

    It is never timed, since sample sizes follow from it and a run must give the same figures each time.
    """
    return max(_ROLLOUT_SLOWNESS * bot.budget if bot.plays_games_out else _SLOWNESS[bot.name] for bot in bots)


def default_games(bots: Sequence[Bot]) -> int:
    """Return how many games these bots play unless --games says: the least of their own defaults."""
    return min(map(_own_default_games, bots))


def _own_default_games(bot: Bot) -> int:
    """Return how many games are played by default with this bot in every seat."""
    if bot.plays_games_out:
        return max(_DEFAULT_ROLLOUTS // bot.budget, _FEWEST_DEFAULT_GAMES)
    return _DEFAULT_GAMES[bot.name]
