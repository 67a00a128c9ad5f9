"""Goals, their formulas, and the symbols that those count."""

from ...games.formulas.goal_formulas import OPERATIONS, Operand, Outcome, Word
from ...games.formulas.parser import formula_name
from ...games.limits import MAX_PLAYERS
from ...games.rules.goals import CHOICES
from ...games.setup import Setup
from ...games.tiles.edges import kind_name
from .. import codes
from ..records import Game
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
_OUTCOMES = codes.NUMBERS + STEPS


def symbols_of(setup: Setup) -> list[str]:
    """Return the names of the symbols that formulas count, in the order in which the engine numbers them."""
    return sorted(setup.rules.own_columns.symbols)


def pack_goals(game: Game, setup: Setup) -> None:
    if not setup.goals:
        return
    for number, goal in enumerate(setup.goals):
        when, to, take = (list(values).index(getattr(goal, key)) for key, values in CHOICES.items())
        game.goal_to[number], game.goal_take[number] = to, take
        game.goals_when[when] |= 1 << number
        game.goals_to[to] |= 1 << number
        game.earning |= (not goal.breaks_ties) << number
        game.tile_goals |= (not goal.of) << number
        game.goals_of[: len(setup.kinds)] |= [goal.covers(kind) << number for kind in setup.kinds] or 0
        game.goal_borders[number] = word_of(map(setup.kinds.index, goal.bordered(setup.kinds)))
        game.prize_count[number] = len(prizes := goal.prizes[:MAX_PLAYERS])
        game.prizes[number, : len(prizes)] = prizes
    names = [kind_name(goal.name) for goal in setup.goals]
    tie_break = list(dict.fromkeys(map(names.index, setup.rules.tie_break)))
    game.tie_breaks, game.tie_break[: len(tie_break)] = len(tie_break), tie_break
    game.builders = setup.players if game.goals_to[codes.TO_BUILDERS] else 0
    game.asks_loop = any(Word("loop") in goal.points.words for goal in setup.goals)
    symbols = symbols_of(setup)
    _pack_formulas(game, setup, symbols)
    _pack_symbols(game, setup, symbols)


def _pack_formulas(game: Game, setup: Setup, symbols: list[str]) -> None:
    numbers: dict[int, int] = {}
    kinds = {formula_name(kind): number for number, kind in enumerate(setup.kinds)}
    places = {name: codes.SYMBOLS + number for number, name in enumerate(symbols)} | _MEASURES

    def place(operand: Operand, first_step: int) -> int:
        match operand:
            case Outcome(step):
                return _OUTCOMES + first_step + step
            case Word(name, kind) if kind:
                return _BY_KIND[name] + kinds[kind] if kind in kinds else place(0, 0)
            case Word(name):
                return places[name] if name in places else place(int(setup.rules.parameters[name]), 0)
        return codes.NUMBERS + numbers.setdefault(operand, len(numbers))

    for number, goal in enumerate(setup.goals):
        first = int(game.first_step[number])
        for step, (operation, *operands) in enumerate(goal.points.steps):
            read = [place(operand, first) for operand in (*operands, Outcome(step))]
            game.formula_steps[first + step] = [OPERATIONS.index(operation), *read]
        game.goal_result[number] = place(goal.points.result, first)
        game.first_step[number + 1] = first + len(goal.points.steps)
    game.numbers[: len(numbers)] = list(numbers)


def _pack_symbols(game: Game, setup: Setup, symbols: list[str]) -> None:
    game.symbols, scored = len(symbols), scored_kinds(setup)
    for orientation, face in orientations(game, designs_of(setup)):
        game.marks[orientation], strands = len(face.symbols), scored_strands(face, scored)
        counted = (
            at
            for at, strand in enumerate(strands)
            if game.builders or any(one.counts_for(strand) for one in face.symbols)
        )
        game.with_contents[orientation] = word_of(counted)
        for mark, symbol in enumerate(face.symbols):
            own = mark, orientation
            game.mark_symbol[own], game.mark_copies[own] = symbols.index(symbol.name), symbol.copies
            game.mark_strands[own] = word_of(
                at for at, strand in enumerate(strands) if symbol.counts_for(strand)
            )
