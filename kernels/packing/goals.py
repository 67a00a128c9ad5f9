"""Goals, and the symbols that formulas count.

A set of goals, or of a tile's strands, is a word with a bit for each. `records/game.py` explains each set.
"""

from ...games.formulas.goal_formulas import Word
from ...games.limits import MAX_PLAYERS
from ...games.rules.goals import CHOICES, SELECTORS, Goal
from ...games.setup import Setup
from ...games.tiles.edges import kind_name
from .. import codes
from ..records import PackedGame
from .faces import designs_of, orientations, scored_kinds, word_of
from .strands import scored_strands


def symbols_of(setup: Setup) -> list[str]:
    """Return the names of the symbols that formulas count, in the order in which the engine numbers them."""
    return sorted(setup.rules.own_columns.symbols)


def pack_goals(game: PackedGame, setup: Setup) -> None:
    """Write the goals, the order of the tie-breaks and the tiles' symbols."""
    if setup.goals:
        _pack_all_goals(game, setup)
    if setup.goals or setup.conditions:
        _pack_symbols(game, setup)


def _pack_all_goals(game: PackedGame, setup: Setup) -> None:
    """Write each goal but for its formulas, the order of the tie-breaks, and what networks must count."""
    for number, goal in enumerate(setup.goals):
        _pack_goal(game, setup, number, goal)
    names = [kind_name(goal.name) for goal in setup.goals]
    tie_breaks = [names.index(name) for name in dict.fromkeys(setup.rules.tie_break)]  # each once, in order
    game.tie_breaks = len(tie_breaks)
    game.tie_break[: len(tie_breaks)] = tie_breaks
    # The tiles that each seat has laid in a network are counted only if some goal pays builders.
    game.builders = setup.players if game.goals_to[codes.TO_BUILDERS] else 0
    game.asks_loop = any(Word("loop") in goal.points.words for goal in setup.goals)


def _code_of(goal: Goal, key: str) -> int:
    """Return the engine's code for a goal's `when`, `to` or `take`: its place among that key's choices."""
    return list(CHOICES[key]).index(getattr(goal, key))


def _pack_goal(game: PackedGame, setup: Setup, number: int, goal: Goal) -> None:
    """Write all of one goal but its formulas, and add it to the sets of goals that it belongs to."""
    goal_bit = 1 << number
    game.goal_to[number] = _code_of(goal, "to")
    game.goal_take[number] = _code_of(goal, "take")
    game.goals_when[_code_of(goal, "when")] |= goal_bit
    game.goals_to[_code_of(goal, "to")] |= goal_bit
    if not goal.breaks_ties:
        game.earning |= goal_bit
    if goal.is_record:
        game.record_number[number] = game.record_goals.bit_count()
        game.record_goals |= goal_bit
    if goal.is_record or goal.when == "end":
        game.end_goals |= goal_bit
    if goal.card:
        game.cards |= goal_bit
    if goal.selector:
        game.goal_pattern[number] = list(SELECTORS).index(goal.selector)
        game.pattern_goals |= goal_bit
    elif not goal.of:
        game.tile_goals |= goal_bit
    for kind_number, kind in enumerate(setup.kinds):
        if goal.covers(kind):
            game.goals_of[kind_number] |= goal_bit
    game.goal_borders[number] = word_of(setup.kinds.index(kind) for kind in goal.bordered(setup.kinds))
    prizes = goal.prizes[:MAX_PLAYERS]  # nobody can come lower
    game.prize_count[number] = len(prizes)
    game.prizes[number, : len(prizes)] = prizes


def _pack_symbols(game: PackedGame, setup: Setup) -> None:
    """Write each orientation's marks, and which of its strands have any contents to count.

    A *mark* is one symbol's copies at one place of a tile. A strand has *contents* if a mark counts for it,
    or always if the game counts who laid each tile.
    """
    symbols = symbols_of(setup)
    scored = scored_kinds(setup)
    game.symbols = len(symbols)
    for orientation, face in orientations(game, designs_of(setup)):
        strands = scored_strands(face, scored)
        game.marks[orientation] = len(face.symbols)
        if game.builders:
            game.with_contents[orientation] = word_of(range(len(strands)))
        for mark, symbol in enumerate(face.symbols):
            marked = word_of(index for index, strand in enumerate(strands) if symbol.counts_for(strand))
            game.mark_symbol[mark, orientation] = symbols.index(symbol.name)
            game.mark_copies[mark, orientation] = symbol.copies
            game.mark_strands[mark, orientation] = marked
            game.with_contents[orientation] |= marked
