"""A goal's formula, such as `2 * (tiles + pennant)`, as a list of steps that the engine can follow.

Each step applies one operation to numbers, words or the values of earlier steps:

    step 0:  tiles + pennant
    step 1:  2 * (the value of step 0)
    result:  the value of step 1
"""

import ast
import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from ..errors import InputError, did_you_mean, quoted
from ..limits import MAX_POINTS
from .parser import MAX_LENGTH, formula_name, parse_expression

# The engine knows an operation by its place here. It has no > or >=, which become < and <= turned round.
OPERATIONS = ("+", "-", "*", "//", "%", "<", "<=", "==", "!=", "min", "max", "if")
# The words that take a kind in brackets.
BORDER_WORDS = ("beside", "beside_closed")

_FUNCTION_EXAMPLES = {
    "min": "min(tiles, 5)",
    "max": "max(tiles, 5)",
    "steps": "steps(tiles, 1, 3, 6)",
    **{word: f"{word}(city)" for word in BORDER_WORDS},
}
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!=", ast.Gt: ">", ast.GtE: ">="}
# For a text that is no formula, the advice is that of the first pattern that it has. Every text has the last.
_MENDS = {
    r"(?<!/)/(?!/)": "Divide with //, which rounds down.",
    r"\d\.|\.\d": "Use whole numbers: for a half, write // 2.",
    r"\*\*|\^": "There are no powers: write tiles * tiles.",
    r"\b(and|or|not)\b": "Comparisons are 1 or 0: for and, multiply them, and for or, take their max.",
    r"(?<![<>=!])=(?!=)": "Compare with ==.",
    r"\d[^\W\d]|[\w)] +(?!if\b|else\b)(?<!\bif )(?<!\belse )[\w(]|\d\(": "Write every sign: 2 * tiles.",
    "": "It may have whole numbers, words, + - * // %, comparisons, min, max, steps and A if C else B.",
}


class Word(NamedTuple):
    """A name in a formula: something that is measured, a symbol or a parameter."""

    name: str
    kind: str = ""  # The kind in brackets after one of BORDER_WORDS, as `formula_name` spells it.


class StepValue(NamedTuple):
    """The value of an earlier step, by its place among the formula's steps."""

    step: int


Operand: TypeAlias = int | Word | StepValue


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
    def words(self) -> list[Word]:
        """Return each word of the formula once, in the order in which the steps use them."""
        operands = [operand for step in self.steps for operand in (step.left, step.right, step.condition)]
        operands.append(self.result)
        return list(dict.fromkeys(operand for operand in operands if isinstance(operand, Word)))


@lru_cache(maxsize=1024)
def parse_formula(text: str) -> Formula:
    """Return the formula that `text` spells, or raise an InputError, to which the caller adds the place."""
    if len(text) > MAX_LENGTH:
        raise InputError(
            f"the formula {quoted(text)} is past the limit of {MAX_LENGTH} characters. Shorten it."
        )
    translator = _Translator(text)
    result = translator.operand(parse_expression(text, signs="<>=!\"'"))
    return Formula(text, tuple(translator.steps), result)


class _Translator:
    """This walks the syntax tree of one formula, and gathers its steps."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.steps: list[Step] = []

    def operand(self, node: ast.expr | None) -> Operand:
        """Add the steps that work out `node`, and return the operand that holds its value.

        Raise InputError for anything that a formula may not have, and for None, which is a text that did not
        parse.
        """
        match node:
            case ast.Constant(int(number)) if not isinstance(number, bool):
                return min(number, MAX_POINTS)  # The engine holds every operand within this limit.
            case ast.Name(name) if name in BORDER_WORDS:
                raise InputError(f"in {quoted(self.text)}, {name} needs a kind: {_FUNCTION_EXAMPLES[name]}.")
            case ast.Name(name):
                return Word(formula_name(name))
            case ast.UnaryOp(ast.USub(), operand):
                return self._add_step("-", 0, self.operand(operand))
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._add_step("+", 0, self.operand(operand))
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                return self._add_step(_ARITHMETIC[type(sign)], self.operand(left), self.operand(right))
            case ast.Compare(first, signs, rest) if all(type(sign) in _COMPARISONS for sign in signs):
                return self._comparison([first, *rest], signs)
            case ast.IfExp(test, if_true, if_false):
                return self._add_step("if", self.operand(if_true), self.operand(if_false), self.operand(test))
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments)
        mend = next(mend for symptom, mend in _MENDS.items() if re.search(symptom, self.text.lower()))
        raise InputError(f"{quoted(self.text)} is not a formula. {mend}")

    def _call(self, name: str, arguments: list[ast.expr]) -> Operand:
        """Translate a call of the function `name`."""
        match name, arguments:
            case "min" | "max", [_, *_]:
                return self._fold(name, [self.operand(argument) for argument in arguments])
            case "steps", [number, *values] if values:
                return self._look_up(self.operand(number), values)
            case _, [ast.Name(kind) | ast.Constant(str(kind) | int(kind))] if name in BORDER_WORDS:
                return Word(name, formula_name(str(kind)))
        if name in _FUNCTION_EXAMPLES:
            raise InputError(f"in {quoted(self.text)}, write {name} like this: {_FUNCTION_EXAMPLES[name]}.")
        hint = did_you_mean(name, _FUNCTION_EXAMPLES)
        hint = hint or f" The functions are {', '.join(_FUNCTION_EXAMPLES)}."
        raise InputError(f"in {quoted(self.text)}, there is no function '{name}'.{hint}")

    def _look_up(self, number: Operand, values: list[ast.expr]) -> Operand:
        """Translate `steps(number, ...)`, which gives the value at that place among `values`, from 1.

        It gives the last value for any greater number, and 0 for a number below 1.
        """
        chosen: Operand = 0
        for place, node in enumerate(values, 1):
            value = self.operand(node)
            is_reached = self._add_step("<=", place, number)
            chosen = self._add_step("if", value, chosen, is_reached)
        return chosen

    def _comparison(self, nodes: list[ast.expr], signs: list[ast.cmpop]) -> Operand:
        """Translate a chain such as `1 < tiles <= 4` into the product of its links, which are each 1 or 0."""
        operands = [self.operand(node) for node in nodes]
        links = []
        for sign, (left, right) in zip(signs, pairwise(operands), strict=True):
            operation = _COMPARISONS[type(sign)]
            if ">" in operation:
                links.append(self._add_step(operation.replace(">", "<"), right, left))
            else:
                links.append(self._add_step(operation, left, right))
        return self._fold("*", links)

    def _fold(self, operation: str, operands: list[Operand]) -> Operand:
        """Apply an operation to the operands, from left to right."""
        result = operands[0]
        for operand in operands[1:]:
            result = self._add_step(operation, result, operand)
        return result

    def _add_step(self, operation: str, left: Operand, right: Operand, condition: Operand = 0) -> Operand:
        """Add a step, and return the operand that stands for its value."""
        self.steps.append(Step(operation, left, right, condition))
        return StepValue(len(self.steps) - 1)
