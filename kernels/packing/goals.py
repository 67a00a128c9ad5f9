"""Goals, their formulas, and the symbols that those count.

The engine runs a formula as a list of *steps*, each an operation on *operands*. Every operand has a *place*
in the array `State.values`: first the measures of what is being scored, then the constants, then the outcome
of each step. A set of goals, or of a tile's strands, is a word with a bit for each.
"""

from ...games.formulas.goal_formulas import OPERATIONS, Operand, StepValue, Word
from ...games.formulas.parser import formula_name
from ...games.limits import MAX_PLAYERS
from ...games.rules.goals import CHOICES, Goal
from ...games.setup import Setup
from ...games.tiles.edges import kind_name
from .. import codes
from ..records import PackedGame
from ..records.sizes import STEPS
from .faces import designs_of, orientations, scored_kinds, word_of
from .strands import scored_strands

_MEASURES = {
    "tiles": codes.TILES,
    "closed": codes.IS_CLOSED,
    "open_ends": codes.OPEN_ENDS,
    "loop": codes.IS_LOOP,
    "touching": codes.TOUCHING,
    "matches": codes.MATCHES,
}
_BY_KIND = {"beside": codes.BESIDE, "beside_closed": codes.BESIDE_CLOSED}
_OUTCOMES = codes.NUMBERS + STEPS  # the place of the first step's outcome, past the room for constants


def symbols_of(setup: Setup) -> list[str]:
    """Return the names of the symbols that formulas count, in the order in which the engine numbers them."""
    return sorted(setup.rules.own_columns.symbols)


def pack_goals(game: PackedGame, setup: Setup) -> None:
    """Write the goals, the order of the tie-breaks, the formulas and the tiles' symbols."""
    if not setup.goals:
        return
    for number, goal in enumerate(setup.goals):
        _pack_goal(game, setup, number, goal)
    names = [kind_name(goal.name) for goal in setup.goals]
    tie_breaks = [names.index(name) for name in dict.fromkeys(setup.rules.tie_break)]  # each once, in order
    game.tie_breaks = len(tie_breaks)
    game.tie_break[: len(tie_breaks)] = tie_breaks
    # The tiles that each seat has laid in a network are counted only if some goal pays builders.
    game.builders = setup.players if game.goals_to[codes.TO_BUILDERS] else 0
    game.asks_loop = any(Word("loop") in goal.points.words for goal in setup.goals)
    _pack_formulas(game, setup)
    _pack_symbols(game, setup)


def _code_of(goal: Goal, key: str) -> int:
    """Return the engine's code for a goal's `when`, `to` or `take`: its place among that key's choices."""
    return list(CHOICES[key]).index(getattr(goal, key))


def _pack_goal(game: PackedGame, setup: Setup, number: int, goal: Goal) -> None:
    """Write all of one goal but its formula, and add it to the sets of goals that it belongs to."""
    goal_bit = 1 << number
    game.goal_to[number] = _code_of(goal, "to")
    game.goal_take[number] = _code_of(goal, "take")
    game.goals_when[_code_of(goal, "when")] |= goal_bit
    game.goals_to[_code_of(goal, "to")] |= goal_bit
    if not goal.breaks_ties:
        game.earning |= goal_bit
    if not goal.of:
        game.tile_goals |= goal_bit
    for kind_number, kind in enumerate(setup.kinds):
        if goal.covers(kind):
            game.goals_of[kind_number] |= goal_bit
    game.goal_borders[number] = word_of(setup.kinds.index(kind) for kind in goal.bordered(setup.kinds))
    prizes = goal.prizes[:MAX_PLAYERS]  # nobody can come lower
    game.prize_count[number] = len(prizes)
    game.prizes[number, : len(prizes)] = prizes


class _OperandPlaces:
    """The places in `State.values` of the operands of a setup's formulas."""

    def __init__(self, setup: Setup) -> None:
        self.numbers: list[int] = []  # the constants that have been given places, in order
        self._parameters = setup.rules.parameters
        self._kinds = {formula_name(kind): number for number, kind in enumerate(setup.kinds)}
        self._measures = {name: codes.SYMBOLS + number for number, name in enumerate(symbols_of(setup))}
        self._measures |= _MEASURES

    def of(self, operand: Operand, first_step: int) -> int:
        """Return the place of an operand of the formula whose steps begin at `first_step`."""
        match operand:
            case StepValue(step):
                return _OUTCOMES + first_step + step
            case Word(name, kind) if kind in self._kinds:  # such as beside(city)
                return _BY_KIND[name] + self._kinds[kind]
            case Word(_, kind) if kind:  # no tile has that kind, so nothing borders one
                return self._of_number(0)
            case Word(name) if name in self._measures:
                return self._measures[name]
            case Word(name):  # a parameter, which is a constant within one setup
                return self._of_number(int(self._parameters[name]))
        return self._of_number(operand)

    def _of_number(self, number: int) -> int:
        """Return the place of a constant, after giving it one if it has none."""
        if number not in self.numbers:
            self.numbers.append(number)
        return codes.NUMBERS + self.numbers.index(number)


def _pack_formulas(game: PackedGame, setup: Setup) -> None:
    """Write every goal's formula as steps that read and write places in `State.values`, one after another.

    A step's row is its operation, the places of its three operands, and the place of its own outcome.
    """
    places = _OperandPlaces(setup)
    for number, goal in enumerate(setup.goals):
        first_step = int(game.first_step[number])
        for step, (operation, *operands) in enumerate(goal.points.steps):
            its_places = [places.of(operand, first_step) for operand in (*operands, StepValue(step))]
            game.formula_steps[first_step + step] = [OPERATIONS.index(operation), *its_places]
        game.goal_result[number] = places.of(goal.points.result, first_step)
        game.first_step[number + 1] = first_step + len(goal.points.steps)
    game.numbers[: len(places.numbers)] = places.numbers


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
