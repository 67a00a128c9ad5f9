"""A goal's formula, such as `2 * (tiles + pennant)`, as a list of steps. It is parsed and never executed."""

import ast
import re
from functools import lru_cache, reduce
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from .errors import InputError, did_you_mean, quoted
from .formulas import MAX_LENGTH, parse_expression
from .limits import MAX_POINTS
from .symbols import formula_name

OPERATIONS = ("+", "-", "*", "//", "%", "<", "<=", "==", "!=", "min", "max", "if")
BORDER_WORDS = ("beside", "beside_closed")

_FUNCTIONS = {
    "min": "min(tiles, 5)",
    "max": "max(tiles, 5)",
    "steps": "steps(tiles, 1, 3, 6)",
    **{word: f"{word}(city)" for word in BORDER_WORDS},
}
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!=", ast.Gt: ">", ast.GtE: ">="}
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
    """What is measured, a symbol or a parameter."""

    name: str
    kind: str = ""  # for one of BORDER_WORDS, as `formula_name` spells it


class Outcome(NamedTuple):
    step: int


Operand: TypeAlias = int | Word | Outcome


class Step(NamedTuple):
    operation: str
    one: Operand
    other: Operand
    condition: Operand = 0  # of "if", which gives `one` unless this is 0


class Formula(NamedTuple):
    text: str
    steps: tuple[Step, ...]
    result: Operand

    @property
    def words(self) -> list[Word]:
        operands = (*(operand for step in self.steps for operand in step[1:]), self.result)
        return list(dict.fromkeys(operand for operand in operands if isinstance(operand, Word)))


@lru_cache(maxsize=1024)
def parse_formula(text: str) -> Formula:
    """The caller adds the place to an error."""
    if len(text) > MAX_LENGTH:
        raise InputError(
            f"the formula {quoted(text)} is past the limit of {MAX_LENGTH} characters. Shorten it."
        )
    translator = _Translator(text)
    result = translator.operand(parse_expression(text, signs="<>=!\"'"))
    return Formula(text, tuple(translator.steps), result)


class _Translator:
    def __init__(self, text: str) -> None:
        self.text, self.steps = text, list[Step]()

    def operand(self, node: ast.expr | None) -> Operand:
        match node:
            case ast.Constant(int(number)) if not isinstance(number, bool):
                return min(number, MAX_POINTS)
            case ast.Name(name) if name in BORDER_WORDS:
                raise InputError(f"in {quoted(self.text)}, {name} needs a kind: {_FUNCTIONS[name]}.")
            case ast.Name(name):
                return Word(formula_name(name))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return self._step("-" if isinstance(sign, ast.USub) else "+", 0, self.operand(operand))
            case ast.BinOp(one, sign, other) if type(sign) in _ARITHMETIC:
                return self._step(_ARITHMETIC[type(sign)], self.operand(one), self.operand(other))
            case ast.Compare(first, signs, rest) if all(type(sign) in _COMPARISONS for sign in signs):
                pairs = zip(signs, pairwise([self.operand(one) for one in (first, *rest)]), strict=True)
                return self._fold("*", [self._compare(_COMPARISONS[type(sign)], *two) for sign, two in pairs])
            case ast.IfExp(condition, one, other):
                return self._step("if", self.operand(one), self.operand(other), self.operand(condition))
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments)
        mend = next(mend for symptom, mend in _MENDS.items() if re.search(symptom, self.text.lower()))
        raise InputError(f"{quoted(self.text)} is not a formula. {mend}")

    def _call(self, name: str, arguments: list[ast.expr]) -> Operand:
        match name, arguments:
            case "min" | "max", [_, *_]:
                return self._fold(name, [self.operand(argument) for argument in arguments])
            case "steps", [first, *rest] if rest:
                number = self.operand(first)
                value: Operand = 0
                for place, argument in enumerate(rest, 1):
                    value = self._step("if", self.operand(argument), value, self._step("<=", place, number))
                return value
            case _, [ast.Name(kind) | ast.Constant(str(kind) | int(kind))] if name in BORDER_WORDS:
                return Word(name, formula_name(str(kind)))
        if name in _FUNCTIONS:
            raise InputError(f"in {quoted(self.text)}, write {name} like this: {_FUNCTIONS[name]}.")
        hint = did_you_mean(name, _FUNCTIONS) or f" The functions are {', '.join(_FUNCTIONS)}."
        raise InputError(f"in {quoted(self.text)}, there is no function '{name}'.{hint}")

    def _compare(self, sign: str, one: Operand, other: Operand) -> Operand:
        return self._step(sign.replace(">", "<"), other, one) if ">" in sign else self._step(sign, one, other)

    def _fold(self, operation: str, operands: list[Operand]) -> Operand:
        return reduce(lambda one, other: self._step(operation, one, other), operands)

    def _step(self, operation: str, one: Operand, other: Operand, condition: Operand = 0) -> Operand:
        self.steps.append(Step(operation, one, other, condition))
        return Outcome(len(self.steps) - 1)
