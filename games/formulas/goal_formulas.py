"""A formula, such as `2 * (tiles + pennant)`, as a list of steps that the engine can follow.

Each step applies one operation to numbers, *terms* (the formula's variables) or the values of earlier steps:

    step 0:  tiles + pennant
    step 1:  2 * (the value of step 0)
    result:  the value of step 1

translation.py makes these steps from a text, and words.py declares the words.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

# The engine knows an operation by its place here. It has no > or >=, which become < and <= turned round, and
# no and, or and not, which become comparisons with 0.
OPERATIONS = ("+", "-", "*", "//", "%", "<", "<=", "==", "!=", "min", "max", "if")
# The words that ask about the networks that a network borders.
BORDER_WORDS = ("beside", "beside_closed")


@dataclass(frozen=True)
class Term:
    """A variable of a formula: a Word, a Name or a Sum.

    Attributes:
        arguments: The kinds, marks or goal in a Word's brackets, as `name_in_brackets` spells them.
        numbers: Their places in `Setup.kinds`, `Board.mark_names` or `Setup.goals`, once `Setup.resolved` has
            looked them up. A kind or mark that the game lacks has none.
    """

    name: str
    arguments: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        """Return it as a formula writes it."""
        return f"{self.name}({', '.join(self.arguments)})" if self.arguments else self.name


class Word(Term):
    """One of our words, other than a sum."""


class Name(Term):
    """A name of the designer's own: a parameter, or else a symbol."""


@dataclass(frozen=True, kw_only=True)
class Sum(Term):
    """A word such as `total`, which works out `body` for each of some tiles and combines the values."""

    body: "Formula"

    @property
    def text(self) -> str:
        """Return it as a formula writes it."""
        return f"{self.name}({self.body.text})"


class StepValue(NamedTuple):
    """The value of an earlier step, by its place among the same formula's steps."""

    step: int


Operand: TypeAlias = int | StepValue | Term


class Step(NamedTuple):
    """One of OPERATIONS and its operands. "if" gives `left` unless `condition` is 0, and then `right`."""

    operation: str
    left: Operand
    right: Operand
    condition: Operand = 0


class Formula(NamedTuple):
    """A formula as it was written, the steps that work it out, and the operand that holds its value."""

    text: str
    steps: tuple[Step, ...]
    result: Operand

    @property
    def words(self) -> list[Term]:
        """Return each term once, in the order in which the steps use them, without looking inside sums."""
        operands = [operand for step in self.steps for operand in (step.left, step.right, step.condition)]
        operands.append(self.result)
        return list(dict.fromkeys(operand for operand in operands if isinstance(operand, Term)))

    def all_terms(self) -> Iterator[Term]:
        """Yield its terms, with those inside each sum straight after that sum."""
        for term in self.words:
            yield term
            if isinstance(term, Sum):
                yield from term.body.all_terms()

    @property
    def names(self) -> list[str]:
        """Return each parameter and symbol that it names, inside sums too."""
        return list(dict.fromkeys(term.name for term in self.all_terms() if isinstance(term, Name)))
