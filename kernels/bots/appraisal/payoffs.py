"""What a source's own formula would pay for a subject: as it is, and if it grew or were closed.

A *source* is a goal or another way to score, and a *subject* is a network or all of one player's tiles. The
subject's *measures*, which formulas read, are in `state.values`. Payoffs are in whole points.

The same few subjects come up again and again, so their payoffs are kept in a transposition table, under a
hash of all that the formula can read.
"""

from ...board.cells import table_of
from ...codes import BESIDE, BESIDE_CLOSED, IS_CLOSED, IS_LOOP, OPEN_ENDS, SYMBOLS, TILES, WHEN_CLOSED
from ...constants import EXTRAS, FORMULAS
from ...formulas.measures import evaluate
from ...formulas.running import work_out
from ...native.bits import GOLDEN, bit_of, fibonacci_hash
from ...native.compiling import helper, inlined, rare
from ...native.loops import bits, upto
from ...records import Mind, PackedGame, State
from ...records.sizes import PAYOFF_BITS

# The words of an entry of `Mind.known_payoffs`. All but the first two are gains over NOW. A source that pays
# on closing has paid nothing yet: its NOW is for closing at the present size, and its IF_CLOSED is the
# whole payment.
_KEY, NOW, IF_CLOSED, IF_GROWN, WITH_ONE_SYMBOL, WITH_THREE_SYMBOLS, IF_BORDERS_CLOSED = range(7)

# Where the small measures begin in the first word of a key, above the source. A source, a kind and the flags
# each fit 8 bits, and a count of cells or of tiles fits 20, so no two overlap.
_KIND_SHIFT = 8
_FLAGS_SHIFT = 16
_CELLS_SHIFT = 24
_TILES_SHIFT = 44
_BESIDE_SHIFT = 32  # a count of bordered networks lies above the count of the closed ones


@helper
def _pay(game: PackedGame, state: State, source: int, kind: int) -> int:
    """Return what a source pays for the subject that is measured in `state.values`.

    The first sources are the goals. Of the others, one is `close_points`, and the rest count a network's
    length. A goal that sees the table needs the subject in focus too, and `mind.focus_seat` set.
    """
    if FORMULAS and source < game.goals and bit_of(game.seeing_goals, source):
        seat = state.mind.focus_seat
        return work_out(game, state, table_of(state, seat), source, seat)
    if EXTRAS and source < game.goals:
        return evaluate(game, state, source)
    if source == game.closing_source:
        return state.values[TILES] * game.close_points[kind]
    return state.values[TILES]


@inlined
def _measure_as_closed(state: State, could_loop: int) -> None:
    """Change what is measured to the same network, closed. `could_loop` is 1 if it might then be a loop."""
    state.values[IS_CLOSED] = 1
    state.values[OPEN_ENDS] = 0
    state.values[IS_LOOP] = could_loop


@inlined
def _best_pay_with_symbols(
    game: PackedGame, state: State, source: int, kind: int, now: int
) -> tuple[int, int]:
    """Return the most that one more symbol could make a source pay, and the most that up to three could.

    `now` is what it pays with none added, and neither result is less. The measures are left as they were.
    """
    with_one = now
    with_three = now
    symbols = game.source_symbols[source]
    for first in bits(symbols):
        state.values[SYMBOLS + first] += 1
        with_one = max(with_one, _pay(game, state, source, kind))
        for second in bits(symbols >> first << first):  # in rising order, so that no choice comes twice
            state.values[SYMBOLS + second] += 1
            with_three = max(with_three, _pay(game, state, source, kind))
            for third in bits(symbols >> second << second):
                state.values[SYMBOLS + third] += 1
                with_three = max(with_three, _pay(game, state, source, kind))
                state.values[SYMBOLS + third] -= 1
            state.values[SYMBOLS + second] -= 1
        state.values[SYMBOLS + first] -= 1
    return with_one, max(with_one, with_three)


@rare
def _learn_payoffs(
    game: PackedGame,
    state: State,
    mind: Mind,
    entry: int,
    source: int,
    kind: int,
    cells: int,
    could_loop: int,
) -> None:
    """Fill an entry by running the formula on variations of the subject that is measured.

    The arguments are those of `find_payoffs`. All the measures are put back but BESIDE_CLOSED, so the borders
    must be measured again before the next source's formula is run.
    """
    tiles = state.values[TILES]
    is_closed = state.values[IS_CLOSED]
    open_ends = state.values[OPEN_ENDS]
    is_loop = state.values[IS_LOOP]

    pays_on_closing = game.source_when[source] == WHEN_CLOSED
    if pays_on_closing:  # its formula is never run on an open network
        _measure_as_closed(state, could_loop)
    now = _pay(game, state, source, kind)
    with_one, with_three = _best_pay_with_symbols(game, state, source, kind, now)
    state.values[TILES] = tiles + 1
    if_grown = _pay(game, state, source, kind)
    state.values[TILES] = tiles + cells
    _measure_as_closed(state, could_loop)
    if_closed = _pay(game, state, source, kind)

    state.values[TILES] = tiles
    # The last variation is the subject as it was for `now`, but with all that it borders closed.
    if not pays_on_closing:
        state.values[IS_CLOSED] = is_closed
        state.values[OPEN_ENDS] = open_ends
        state.values[IS_LOOP] = is_loop
    for bordered in bits(game.source_borders[source]):
        state.values[BESIDE_CLOSED + bordered] = state.values[BESIDE + bordered]
    if_borders_closed = _pay(game, state, source, kind)
    state.values[IS_CLOSED] = is_closed
    state.values[OPEN_ENDS] = open_ends
    state.values[IS_LOOP] = is_loop

    mind.known_payoffs[entry, NOW] = now
    mind.known_payoffs[entry, IF_CLOSED] = if_closed if pays_on_closing else if_closed - now
    mind.known_payoffs[entry, IF_GROWN] = if_grown - now
    mind.known_payoffs[entry, WITH_ONE_SYMBOL] = with_one - now
    mind.known_payoffs[entry, WITH_THREE_SYMBOLS] = with_three - now
    mind.known_payoffs[entry, IF_BORDERS_CLOSED] = if_borders_closed - now


@inlined
def _mix(key: int, measure: int) -> int:
    """Return a hash of one more measure and of those before it. GOLDEN is odd, so no bit is lost."""
    return (key + measure) * GOLDEN


@inlined
def find_payoffs(
    game: PackedGame, state: State, mind: Mind, source: int, kind: int, cells: int, could_loop: int
) -> int:
    """Return the index in `mind.known_payoffs` of a source's payoffs for the subject that is measured.

    The next call may overwrite that entry, so read it at once. `kind` is the subject's, `cells` are how many
    more tiles would close it, and `could_loop` is 1 if it might then be a loop.

    The key leaves out IS_LOOP: wherever a formula reads it, it is IS_CLOSED and `could_loop` together. It
    leaves out TOUCHING and MATCHES, which measure only the tile just laid, and that is never a subject.
    """
    # Small measures share a word, each in bits of its own, so that there are fewer to mix.
    flags = could_loop | state.values[IS_CLOSED] << 1
    small_measures = source | kind << _KIND_SHIFT | flags << _FLAGS_SHIFT | cells << _CELLS_SHIFT
    key = _mix(GOLDEN, small_measures | state.values[TILES] << _TILES_SHIFT)
    key = _mix(key, state.values[OPEN_ENDS])
    if EXTRAS:
        for symbol in bits(game.source_symbols[source]):
            key = _mix(key, state.values[SYMBOLS + symbol])
        for bordered in bits(game.source_borders[source]):
            borders = state.values[BESIDE + bordered] << _BESIDE_SHIFT
            key = _mix(key, borders | state.values[BESIDE_CLOSED + bordered])
    if FORMULAS and source < game.goals and bit_of(game.seeing_goals, source):
        # The table reaches its result only through its readings, which are its outermost words and sums.
        _pay(game, state, source, kind)
        for offset in upto(game.first_reading[source + 1] - game.first_reading[source]):
            key = _mix(key, state.values[game.reading_place[game.first_reading[source] + offset]])
    entry = fibonacci_hash(key, PAYOFF_BITS)
    if mind.known_payoffs[entry, _KEY] != key:
        mind.known_payoffs[entry, _KEY] = key
        _learn_payoffs(game, state, mind, entry, source, kind, cells, could_loop)
    return entry
