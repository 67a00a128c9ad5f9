"""Random numbers, by the wyrand method. A game's streams depend on the seed and its number alone."""

from .native.bits import high_product
from .native.compiling import inlined
from .records import State

# The two constants of wyrand, as signed words. A stream is a counter that goes up by the first.
_STEP = 0xA0761D6478BD642F - (1 << 64)
_SALT = 0xE7037ED1A0B428DB - (1 << 64)


@inlined
def scramble(word: int) -> int:
    """Return a word that looks random: the two halves of a 128-bit product, folded together."""
    return high_product(word, word ^ _SALT) ^ word * (word ^ _SALT)


@inlined
def _scramble_twice(word: int) -> int:
    """Return a start for a stream that lies far from those of neighbouring words.

    A stream is a counter, so two that began a few steps apart would give the same numbers, only shifted.
    """
    return scramble(scramble(word) + _STEP)


@inlined
def seed_streams(state: State, seed: int, number: int) -> None:
    """Start the pile's and the bots' streams for game `number` of the run that has this seed.

    Each game takes two numbers of its run's own sequence, so no two streams are made from the same one. The
    pile has its own so that its draws do not depend on how often a bot rolls.
    """
    run = _scramble_twice(seed + _STEP)
    state.pile_stream = _scramble_twice(run + 2 * number * _STEP)
    state.bot_stream = _scramble_twice(run + (2 * number + 1) * _STEP)


@inlined
def shuffle_below(state: State, limit: int) -> int:
    """Return a uniform number from 0 to `limit` - 1, for the pile and the colours.

    This is Lemire's multiply-and-shift: a uniform word is a fraction of 2 to the 64th, so the high half of
    its product with `limit` is that fraction of `limit`, rounded down. The bias is below `limit` in 2 to the
    64th.
    """
    state.pile_stream += _STEP
    return high_product(scramble(state.pile_stream), limit)


@inlined
def roll(state: State) -> int:
    """Return a uniform word, for a bot."""
    state.bot_stream += _STEP
    return scramble(state.bot_stream)


@inlined
def roll_below(state: State, limit: int) -> int:
    """Return a uniform number from 0 to `limit` - 1, for a bot, by the method of `shuffle_below`."""
    return high_product(roll(state), limit)
