"""Arithmetic on parameters in count cells, such as `2*bends+1`. It is exact, bounded and never executed."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from ..errors import InputError, did_you_mean, quoted
from ..limits import MAX_CELL_LETTERS, MAX_TILES
from .parser import parse_expression

Number: TypeAlias = int | float

MAX_PARAMETER = 1_000_000

_OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_FUNCTIONS = {"min": min, "max": max}


def parameter_value(value: object) -> Number:
    """Return a parameter's value, from a game file or the command line. It is an int if it is whole."""
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if math.isnan(number) or abs(number) > MAX_PARAMETER:
        raise InputError(
            f"{quoted(str(value))} will not do: a parameter is a number, at most {MAX_PARAMETER:,}."
        )
    return int(number) if number.is_integer() else number


def parameters_in(formula: str) -> set[str]:
    """Return the names of the parameters that a count's formula uses."""
    return {node.id for node in ast.walk(_parse(formula)) if isinstance(node, ast.Name)} - set(_FUNCTIONS)


def evaluate_count(formula: str, parameters: Mapping[str, Number]) -> int:
    """Return the copies that a count's formula gives with these parameters. The caller places an error."""
    try:
        value = _evaluate(_parse(formula), formula, parameters)
    except ZeroDivisionError:
        raise InputError(f"the count {quoted(formula)} divides by 0. Change it or its parameters.") from None
    if value.denominator == 1 and 0 <= value <= MAX_TILES:
        return int(value)
    given = ", ".join(f"{name} = {parameters[name]}" for name in sorted(parameters_in(formula)))
    subject = f"the count {quoted(formula)}" + (f" with {given}" if given else "")
    if abs(value) > MAX_TILES:
        raise InputError(f"{subject} is past the limit of {MAX_TILES:,} tiles. Use fewer.")
    mend = "Change it or its parameters" if value < 0 else "Divide with // to round down"
    raise InputError(f"{subject} comes to {float(value):g}, not a whole number of 0 or more. {mend}.")


@lru_cache(maxsize=4096)
def _parse(formula: str) -> ast.expr:
    """Return the syntax tree of a count's formula, or raise InputError."""
    # There are no powers, so the length of a formula also bounds every value on the way to its result.
    if len(" ".join(formula.split())) > MAX_CELL_LETTERS:
        raise InputError(
            f"the count {quoted(formula)} is past the limit of {MAX_CELL_LETTERS} letters. Shorten it."
        )
    if tree := parse_expression(formula):
        return tree
    raise _not_a_count(formula)


def _evaluate(node: ast.expr, formula: str, parameters: Mapping[str, Number]) -> Fraction:
    """Return the exact value of one node of `formula`."""

    def value(part: ast.expr) -> Fraction:
        return _evaluate(part, formula, parameters)

    match node:
        # Going through repr makes 0.1 exactly a tenth.
        case ast.Constant(number) if type(number) in (int, float):
            return Fraction(repr(number))
        case ast.Name(name) if name in parameters:
            return Fraction(repr(parameters[name]))
        case ast.Name(name):
            mend = did_you_mean(name, parameters) or (
                f" Write a number, or give {name} a value under [parameters] in a game file."
            )
            raise InputError(
                f"the count {quoted(formula)} is not a number, and {name} is no parameter.{mend}"
            )
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            return -value(operand) if isinstance(sign, ast.USub) else value(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return Fraction(_OPERATORS[type(sign)](value(left), value(right)))
        case ast.Call(ast.Name(name), [_, *_] as arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name]([value(argument) for argument in arguments])
    raise _not_a_count(formula)


def _not_a_count(formula: str) -> InputError:
    """Return the error for a cell that is neither a number nor arithmetic that we allow."""
    return InputError(
        f"{quoted(formula)} is not a count. Write a whole number, or arithmetic such as 2*bends+1 "
        "with + - * / // % ( ) min and max."
    )
