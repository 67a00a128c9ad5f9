"""A formula with its names looked up in one game, which is the form that the engine packs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from .goal_formulas import Formula, Name, Operand, Step, Sum, Word
from .parser import name_in_brackets
from .words import WORDS


@dataclass(frozen=True)
class Resolver:
    """What the names in a game's formulas stand for. Each list is in the engine's order."""

    parameters: Mapping[str, float]
    kinds: Sequence[str]
    marks: Sequence[str]
    goals: Sequence[str]

    def resolved(self, formula: Formula) -> Formula:
        """Return the formula with each parameter as its value, and with the `numbers` of each word."""
        steps = (Step(operation, *map(self._operand, operands)) for operation, *operands in formula.steps)
        return Formula(formula.text, tuple(steps), self._operand(formula.result))

    def _operand(self, operand: Operand) -> Operand:
        """Return one operand as `resolved` gives it."""
        if isinstance(operand, Name):
            if operand.name not in self.parameters:
                return operand
            return int(self.parameters[operand.name])
        if isinstance(operand, Sum):
            return replace(operand, body=self.resolved(operand.body))
        if isinstance(operand, Word):
            known = {"marks": self.marks, "goal": self.goals}.get(WORDS[operand.name].takes, self.kinds)
            numbers = (
                number for number, name in enumerate(known) if name_in_brackets(name) in operand.arguments
            )
            return replace(operand, numbers=tuple(numbers))
        return operand
