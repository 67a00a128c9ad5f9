"""Whether a formula can pay while its words stay within some ranges, by interval arithmetic and bisection.

A formula is a list of steps (see goal_formulas.py). Its *words* are its terms, where a whole sum is one, and
it *pays* if it is not 0. Interval arithmetic may give too wide a range, but never too narrow a one.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ..limits import MAX_POINTS
from .goal_formulas import Formula, Operand, StepValue, Term

# This is enough to halve any range down to one value many times over. Past it, a formula is taken to pay.
_MOST_BOXES = 300


class Range(NamedTuple):
    """The whole numbers from `low` to `high`. There are none if `low` is the greater."""

    low: int
    high: int

    def within(self, other: "Range") -> "Range":
        """Return the numbers that both ranges have."""
        return Range(max(self.low, other.low), min(self.high, other.high))

    @property
    def is_empty(self) -> bool:
        """Return whether it has no number."""
        return self.low > self.high

    @property
    def is_single(self) -> bool:
        """Return whether it has just one number."""
        return self.low == self.high

    @property
    def has_zero(self) -> bool:
        """Return whether 0 is in it."""
        return self.low <= 0 <= self.high


Box: TypeAlias = Mapping[Term, Range]  # A box has a range for each of some words.

ZERO = Range(0, 0)
ONE = Range(1, 1)
ANY_VALUE = Range(-MAX_POINTS, MAX_POINTS)
_EITHER = Range(0, 1)


def may_pay(formula: Formula, box: Box, only_gains: bool = False) -> bool:
    """Return False only if the formula is surely 0 throughout a box that has a range for each of its words.

    With `only_gains`, a value below 0 is as good as 0.
    """
    return _bisect(formula, tuple((word, box[word]) for word in formula.words), only_gains)


@lru_cache(maxsize=4096)  # Many kinds have the same limits.
def _bisect(formula: Formula, ranges: tuple[tuple[Term, Range], ...], only_gains: bool) -> bool:
    """Split the box until the formula surely pays in some part of it, or surely pays in none.

    The narrowest range is halved first, as a word such as `closed` is then settled in one split. An undecided
    part always has a range to halve, since `range_of` is exact for single values.
    """
    waiting = [dict(ranges)]
    for _ in range(_MOST_BOXES):
        if not waiting:
            return False
        part = waiting.pop()
        value = range_of(formula, part)
        if value == ZERO or (only_gains and value.high <= 0):
            continue
        if value.low > 0 or value.high < 0:
            return True
        word = min((word for word in part if not part[word].is_single), key=lambda word: _width(part[word]))
        low, high = part[word]
        middle = (low + high) // 2
        waiting += [part | {word: Range(low, middle)}, part | {word: Range(middle + 1, high)}]
    return bool(waiting)


def range_of(formula: Formula, box: Box) -> Range:
    """Return a range that holds all the formula's values. It is exact where each word has a single value."""
    step_values: list[Range] = []

    def read(operand: Operand) -> Range:
        if isinstance(operand, StepValue):
            value = step_values[operand.step]
        else:
            value = box[operand] if isinstance(operand, Term) else Range(operand, operand)
        return Range(held(value.low), held(value.high))

    for step in formula.steps:
        left = read(step.left)
        right = read(step.right)
        if step.operation == "if":
            step_values.append(_choice(left, right, read(step.condition)))
        else:
            step_values.append(_OPERATIONS[step.operation](left, right))
    return read(formula.result)


def _width(values: Range) -> int:
    """Return how far apart a range's ends are."""
    return values.high - values.low


def held(value: int) -> int:
    """Return a value held within the limit on points, as the engine holds every operand."""
    return max(-MAX_POINTS, min(value, MAX_POINTS))


def _spanning(values: Iterable[int]) -> Range:
    """Return the narrowest range that has all these values."""
    ordered = sorted(values)
    return Range(ordered[0], ordered[-1])


def _by_corners(operation: Callable[[int, int], int]) -> Callable[[Range, Range], Range]:
    """Return an operation on ranges, for one that only rises or only falls as either operand grows.

    Its extremes then lie at the operands' ends, which are all that iterating over a `Range` gives.
    """
    return lambda left, right: _spanning(int(operation(a, b)) for a in left for b in right)


def _quotient(dividend: Range, divisor: Range) -> Range:
    """Divide by the negative and the positive divisors apart. Division by 0 gives 0."""
    parts = divisor.within(Range(-MAX_POINTS, -1)), divisor.within(Range(1, MAX_POINTS))
    corners = [a // b for part in parts if not part.is_empty for a in dividend for b in part]
    return _spanning([*corners, 0] if divisor.has_zero else corners)


def _remainder(dividend: Range, divisor: Range) -> Range:
    """Return a range for the remainder, which has its divisor's sign and is nearer to 0."""
    if ZERO in (dividend, divisor):
        return ZERO
    if dividend.is_single and divisor.is_single:
        return _spanning([dividend.low % divisor.low])
    return Range(min(divisor.low + 1, 0), max(divisor.high - 1, 0))


def _equal(left: Range, right: Range) -> Range:
    """Return the range of `left == right`, which is 1 if it holds and 0 if not."""
    if left.within(right).is_empty:
        return ZERO
    return ONE if left.is_single and right.is_single else _EITHER


def _unequal(left: Range, right: Range) -> Range:
    """Return the range of `left != right`."""
    return _spanning(1 - value for value in _equal(left, right))


def _choice(if_true: Range, if_false: Range, condition: Range) -> Range:
    """Return the range of `if_true if condition else if_false`."""
    if condition == ZERO:
        return if_false
    return _spanning([*if_true, *if_false]) if condition.has_zero else if_true


_OPERATIONS: dict[str, Callable[[Range, Range], Range]] = {
    "+": _by_corners(operator.add),
    "-": _by_corners(operator.sub),
    "*": _by_corners(operator.mul),
    "//": _quotient,
    "%": _remainder,
    "<": _by_corners(operator.lt),
    "<=": _by_corners(operator.le),
    "==": _equal,
    "!=": _unequal,
    "min": _by_corners(min),
    "max": _by_corners(max),
}
