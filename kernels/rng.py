"""Random numbers, by the wyrand method. A game's streams depend on the seed and its number alone."""

from .native.bits import high_product
from .native.compiling import inlined
from .records import State

_STEP = 0xA0761D6478BD642F - (1 << 64)
_SALT = 0xE7037ED1A0B428DB - (1 << 64)


@inlined
def scramble(word: int) -> int:
    return high_product(word, word ^ _SALT) ^ word * (word ^ _SALT)


@inlined
def seed_streams(state: State, seed: int, number: int) -> None:
    run = scramble(scramble(seed + _STEP) + _STEP)
    state.pile_chance = scramble(scramble(run + 2 * number * _STEP) + _STEP)
    state.bot_chance = scramble(scramble(run + (2 * number + 1) * _STEP) + _STEP)


@inlined
def shuffle_below(state: State, limit: int) -> int:
    """A uniform number from 0 to `limit` - 1, for the pile and the colours."""
    state.pile_chance += _STEP
    return high_product(scramble(state.pile_chance), limit)


@inlined
def roll(state: State) -> int:
    """A uniform word, for a bot."""
    state.bot_chance += _STEP
    return scramble(state.bot_chance)


@inlined
def roll_below(state: State, limit: int) -> int:
    """A uniform number from 0 to `limit` - 1, for a bot."""
    return high_product(roll(state), limit)
