"""Formulas, as the steps that the engine runs.

Each *step* is an operation on *operands*. Every operand has a *place* in the array `State.values`: first the
measures of the subject, then the constants, then the outcome of each step. A word that is no measure is a
step, and a sum is a loop of steps, which `kernels/formulas/running.py` draws. A formula's *readings* are its
words, symbols and sums that are inside no sum. A set of goals or of kinds is a word with a bit for each.
"""

from ...games.formulas.goal_formulas import OPERATIONS, Formula, Name, Operand, StepValue, Sum, Term
from ...games.formulas.words import TILE_LAID, is_basic
from ...games.limits import MAX_GOALS
from ...games.rules.goals import Goal
from ...games.setup import Setup
from .. import codes
from ..records import PackedGame
from ..records.sizes import STEPS
from .faces import word_of
from .goals import symbols_of

_MEASURES = {
    "tiles": codes.TILES,
    "closed": codes.IS_CLOSED,
    "open_ends": codes.OPEN_ENDS,
    "loop": codes.IS_LOOP,
}
_CONTACT_MEASURES = {"touching": codes.TOUCHING, "matches": codes.MATCHES}  # only of the tile just laid
_MEASURES_BY_KIND = {"beside": codes.BESIDE, "beside_closed": codes.BESIDE_CLOSED}
_WORD_STEPS = {
    "tiles": codes.TILE_COUNT,
    "has": codes.HAS_KIND,
    "sides": codes.SIDES_OF_KIND,
    "x": codes.COLUMN,
    "y": codes.ROW,
    "on": codes.ON_MARK,
    "yours": codes.IS_YOURS,
    "touching": codes.TOUCHING_SIDES,
    "matches": codes.MATCHING_SIDES,
    "closes": codes.CLOSES,
    "pile": codes.PILE,
    "round": codes.ROUND,
    "score": codes.SCORE,
}
_SUM_STEPS = {
    "total": codes.TOTAL_SUM,
    "most": codes.HIGHEST_TERM,
    "least": codes.LOWEST_TERM,
    "next_to": codes.NEXT_TO_SUM,
    "around": codes.AROUND_SUM,
    "in_row": codes.ROW_SUM,
    "in_column": codes.COLUMN_SUM,
    "on_table": codes.TABLE_SUM,
    "in_hand": codes.HAND_SUM,
}
_CONDITIONS = {
    "may_lay": codes.MAY_LAY_FORMULA,
    "must_lay": codes.MUST_LAY_FORMULA,
    "again": codes.AGAIN_FORMULA,
}
_OUTCOMES = codes.NUMBERS + STEPS  # the place of the first step's outcome, past the room for constants


def readings_of(setup: Setup, goal: Goal) -> list[Term]:
    """Return the readings of a goal's points, in the order in which the engine numbers them."""
    return setup.resolved(goal.points).words


def pack_formulas(game: PackedGame, setup: Setup) -> None:
    """Write the steps of every formula, one after another in the order of their numbers, and the readings."""
    formulas = _formulas_by_number(setup)
    if not formulas:
        return
    game.has_may_lay = "may_lay" in setup.conditions
    game.has_must_lay = "must_lay" in setup.conditions
    game.has_again = "again" in setup.conditions
    game.sifts_moves = game.has_may_lay or game.has_must_lay

    program = _Program(setup)
    for number, formula in sorted(formulas.items()):
        first_step = len(program.steps)
        goal = setup.goals[number] if number < MAX_GOALS else None
        # The engine measures contacts as it lays a tile, which serves a goal that needs nothing else.
        has_contacts = goal is not None and goal.subject == TILE_LAID and is_basic(formula)
        measures = _MEASURES | _CONTACT_MEASURES if has_contacts else _MEASURES
        game.formula_result[number], readings = program.add(setup.resolved(formula), measures)
        game.first_step[number + 1 :] = len(program.steps)  # a formula that the game lacks has no steps
        if goal:
            _pack_readings(game, number, readings)
            if any(operation >= codes.FIRST_WORD for operation, *_ in program.steps[first_step:]):
                game.seeing_goals |= 1 << number
    if program.steps:
        game.formula_steps[: len(program.steps)] = program.steps
    game.number_count = len(program.numbers)
    game.numbers[: game.number_count] = list(program.numbers)
    game.goals_asked = word_of(program.goals_asked)


def _formulas_by_number(setup: Setup) -> dict[int, Formula]:
    """Return each formula that a setup has, by the number that `codes` gives it."""
    formulas = {_CONDITIONS[name]: formula for name, formula in setup.conditions.items()}
    for number, goal in enumerate(setup.goals):
        formulas[number] = goal.points
        if goal.condition:
            formulas[codes.FIRST_CONDITION + number] = goal.condition
    return formulas


def _pack_readings(game: PackedGame, goal: int, places: dict[Term, int]) -> None:
    """Write the places of a goal's readings, after those of the goal before it."""
    first = int(game.first_reading[goal])
    end = first + len(places)
    game.reading_place[first:end] = list(places.values())
    game.reading_is_sum[first:end] = [isinstance(term, Sum) for term in places]
    game.first_reading[goal + 1] = end


class _Program:
    """The steps and constants of a setup's formulas, as they are gathered."""

    def __init__(self, setup: Setup) -> None:
        self.steps: list[list[int]] = []  # each has the columns that `codes` names
        self.numbers: dict[int, int] = {}  # the place of each constant
        self.goals_asked: set[int] = set()  # by the word `paid`
        self._players = setup.players
        self._symbols = symbols_of(setup)

    def add(self, formula: Formula, measures: dict[str, int] | None) -> tuple[int, dict[Term, int]]:
        """Add the steps of a resolved formula, and return the places of its value and of each of its terms.

        `measures` has the places of the words that are measured for its subject, as its symbols then are. It
        is None inside a sum, where nothing is. A term is worked out once, however often it is named.
        """
        terms = {term: self._add_term(term, measures) for term in formula.words}
        first_outcome = _OUTCOMES + len(self.steps)

        def place_of(operand: Operand) -> int:
            if isinstance(operand, StepValue):
                return first_outcome + operand.step
            return self._constant(operand) if isinstance(operand, int) else terms[operand]

        for operation, *operands in formula.steps:
            self._add_step(OPERATIONS.index(operation), *map(place_of, operands))
        return place_of(formula.result), terms

    def _add_term(self, term: Term, measures: dict[str, int] | None) -> int:
        """Add any steps that a term needs, and return the place of its value."""
        if isinstance(term, Sum):
            return self._add_sum(term)
        if isinstance(term, Name):  # a symbol, since parameters have been resolved
            symbol = self._symbols.index(term.name)
            return codes.SYMBOLS + symbol if measures else self._add_word(codes.SYMBOL_COPIES, symbol)
        if term.arguments and not term.numbers:  # the game has none of these kinds or marks
            return self._constant(0)
        if measures and term.name in measures:
            return measures[term.name]
        if term.name in _MEASURES_BY_KIND:
            return _MEASURES_BY_KIND[term.name] + term.numbers[-1]
        if term.name == "players":
            return self._constant(self._players)
        if term.name == "paid":
            self.goals_asked.add(term.numbers[0])
            return self._add_word(codes.PAID_BY_GOAL, term.numbers[0])
        # Of the words that have no brackets, only `matches` reads its argument.
        argument = word_of(term.numbers) if term.arguments else codes.ANY_KINDS
        return self._add_word(_WORD_STEPS[term.name], argument)

    def _add_sum(self, term: Sum) -> int:
        """Add a sum's loop, and return the place of the sum."""
        opening = len(self.steps)
        outcome = self._add_step(_SUM_STEPS[term.name])
        value, _ = self.add(term.body, None)
        self.steps[opening][codes.LEFT] = len(self.steps)
        self.steps.append([codes.NEXT_TERM, value, opening, 0, outcome])
        return outcome

    def _add_word(self, operation: int, argument: int) -> int:
        """Add a word's step, and return the place of its outcome. Its argument is kept as a constant."""
        return self._add_step(operation, self._constant(argument))

    def _add_step(self, operation: int, left: int = 0, right: int = 0, condition: int = 0) -> int:
        """Add a step with operands at these places, and return the place of its outcome."""
        outcome = _OUTCOMES + len(self.steps)
        self.steps.append([operation, left, right, condition, outcome])
        return outcome

    def _constant(self, number: int) -> int:
        """Return the place of a constant, after giving it one if it has none."""
        return self.numbers.setdefault(number, codes.NUMBERS + len(self.numbers))
