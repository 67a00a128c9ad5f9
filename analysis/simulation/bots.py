"""Bots by name, and how many games each can afford."""

from collections.abc import Sequence

from ...games.errors import InputError, did_you_mean
from ...kernels.codes import BOTS
from ...kernels.machine import Bot

DEFAULT_BUDGET = 200
MAX_BUDGET = 1_000_000
BOT_NAMES = BOTS


def parse_bots(bots: str | Sequence[str]) -> tuple[Bot, ...]:
    """Read "greedy", "greedy,lookahead:50" or a list of names."""
    names = bots.split(",") if isinstance(bots, str) else bots
    return tuple(_parse_bot(name.strip().lower()) for name in names or [""])


def _parse_bot(text: str) -> Bot:
    name, colon, budget = text.partition(":")
    if name not in BOT_NAMES:
        hint = did_you_mean(name, BOT_NAMES)
        raise InputError(f"there is no bot '{name}'.{hint} The bots are {', '.join(BOT_NAMES)}.")
    if name != "lookahead":
        if colon:
            raise InputError(f"'{text}': only lookahead takes a budget. Write '{name}'.")
        return Bot(name)
    if colon and not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MAX_BUDGET):
        raise InputError(f"'{text}': a budget is 1 to {MAX_BUDGET:,} rollouts. Write it like lookahead:200.")
    return Bot(name, int(budget) if colon else DEFAULT_BUDGET)


def seated(bots: Sequence[Bot], players: int) -> tuple[Bot, ...]:
    if len(bots) not in (1, players):
        raise InputError(
            f"--bot names {len(bots)} bots, and there are {players} seats. "
            f"Name one bot for all seats, or use --players {len(bots)}."
        )
    return tuple(bots) * (players // len(bots))


def slowness(bots: Sequence[Bot]) -> int:
    """Roughly how many random games one game of these bots costs. Never measured, so that runs repeat."""
    return max(25 * bot.budget if bot.budget else 1 if bot.name == "random" else 10 for bot in bots)


def default_games(bots: Sequence[Bot]) -> int:
    return min(100_000, max(1_000_000 // slowness(bots), 20)) if slowness(bots) != 10 else 20_000
