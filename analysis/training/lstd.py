"""Learning weights from played games, by least-squares temporal difference: LSTD(λ), after Boyan (2002).

A seat's *episode* is the positions that its own moves left in one game. The value of a position is its margin
plus its features times the weights, and the weights are sought under which each value is, on average, the
next one of its episode, and the last is the game's result. Those are linear equations, `A w = b`, to which
each game only adds, so games can be played anywhere and in any order.

The *margin* is the seat's lead in points, and is a feature whose weight stays 1. Every other feature has a
weight at each *knot*, a point in the game's course, and a position's *phase* says how those are blended; see
`kernels/features`. Each such weight is an *unknown*. Its *factor* in a position is what it is multiplied by
there: the feature times the knot's share.

Every machine must find the same bits, which a BLAS does not promise of rounded sums. So products of matrices
are only ever of whole numbers that are small enough to be exact, and all else is done element by element.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...kernels.features import KNOTS, MARGIN, knot_shares
from ..stats.arrays import Floats, Integers

RIDGE = 100  # ridge regression: each weight is drawn towards 0 as if by this many positions

_TRACE_DOUBLINGS = 4  # a trace reaches 16 moves back
_TRACE_BITS = _TRACE_DOUBLINGS  # a sum of 16 factors needs this many more bits than one factor
_PANEL = 16  # rows that are eliminated one by one, before one product brings the rest up to date
_EXACT_BITS = 53  # a float holds whole numbers of up to this many bits exactly


class Positions(NamedTuple):
    """Positions in the order of play, with each episode's together."""

    episode: Integers  # by position, as is the next
    phase: Integers
    features: Floats  # by position, then feature
    result: Floats  # the margin with which each position's episode ended


@dataclass(frozen=True)
class Equations:
    """What some games add to the equations. An unknown is one feature's weight at one knot."""

    unknowns: Integers  # the numbers of just those that the games say anything about, ascending
    matrix: Floats  # A, with b as its last column
    squares: Floats  # the sum of the squares of each unknown's factor
    positions: float  # how many; not whole once the equations have faded

    @classmethod
    def of_no_games(cls) -> "Equations":
        """Return the equations to which no game has added anything."""
        return cls(np.zeros(0, np.int64), np.zeros((0, 1)), np.zeros(0), 0)

    def faded(self, share: float) -> "Equations":
        """Return these equations, counting for only a share of their games."""
        return Equations(self.unknowns, self.matrix * share, self.squares * share, self.positions * share)

    def __add__(self, other: "Equations") -> "Equations":
        """Return the equations of both sets of games together."""
        unknowns = np.union1d(self.unknowns, other.unknowns)
        left = self._widened(unknowns)
        right = other._widened(unknowns)
        return Equations(
            unknowns,
            left.matrix + right.matrix,
            left.squares + right.squares,
            self.positions + other.positions,
        )

    def _widened(self, unknowns: Integers) -> "Equations":
        """Return the same equations in a sorted superset of their unknowns, with zeros for the new ones."""
        if len(unknowns) == len(self.unknowns):
            return self
        places = np.searchsorted(self.unknowns, np.setdiff1d(unknowns, self.unknowns))
        matrix = np.insert(np.insert(self.matrix, places, 0, axis=0), places, 0, axis=1)
        return Equations(unknowns, matrix, np.insert(self.squares, places, 0), self.positions)


def equations_of(positions: Positions, trace_decay: float) -> Equations:
    """Return what these positions add to the equations.

    `trace_decay` is λ, from 0 to 1: how much of the credit for a surprise goes one move further back.

    Each position adds its eligibility trace times its factors less the next position's to A, and its trace
    times its reward to b. The reward is the change in the margin, up to the next position or to the result.
    """
    count = len(positions.episode)
    if not count:
        return Equations.of_no_games()
    # A trace has _TRACE_BITS more bits than a factor, and a difference has one more. Their product, summed
    # over all the positions, must fit _EXACT_BITS.
    bits = (_EXACT_BITS - count.bit_length() - _TRACE_BITS - 1) // 2
    unknowns, factors, scales = _factors(positions, bits)
    goes_on = positions.episode[:-1] == positions.episode[1:]  # whether the next is of the same episode

    margins = positions.features[:, MARGIN]
    next_margins = positions.result.copy()
    next_margins[:-1][goes_on] = margins[1:][goes_on]
    rewards, reward_scale = _as_whole_numbers((next_margins - margins)[:, None], bits)
    differences = np.hstack([factors, rewards])
    earlier = differences[:-1, :-1]  # a view: the factors of all but the last position
    np.subtract(earlier, factors[1:], out=earlier, where=goes_on[:, None])

    squares = np.einsum("ij,ij->j", factors, factors) * scales * scales
    _turn_into_traces(factors, positions.episode, trace_decay)
    matrix = factors.T @ differences * scales[:, None] * np.append(scales, reward_scale)
    return Equations(unknowns, matrix, squares, count)


def solve(equations: Equations, features: int) -> Floats:
    """Return the weights by knot and feature, for a game with this many `features`.

    An unknown that no game has said anything about is 0, as is the margin's weight.
    """
    known = np.flatnonzero(equations.squares)
    sizes = np.sqrt(equations.squares[known] / equations.positions)  # each factor's root mean square
    matrix = equations.matrix.take(known, axis=0).take(np.append(known, -1), axis=1)  # column -1 is b
    matrix = matrix / sizes[:, None] / np.append(sizes, 1)  # so that one ridge suits all
    matrix[np.diag_indices(len(known))] += RIDGE
    weights = np.zeros(len(KNOTS) * features)
    weights[equations.unknowns[known]] = _eliminate(matrix) / sizes
    return weights.reshape(len(KNOTS), features)


def _factors(positions: Positions, bits: int) -> tuple[Integers, Floats, Floats]:
    """Return the unknowns that count in some position, their factors by position, and their scales.

    The factors are rounded to whole numbers of `bits` bits, and times its unknown's scale each is the real
    one. An unknown's number is its knot times the number of features, plus its feature.
    """
    used = np.flatnonzero(positions.features.any(axis=0))
    used = used[used != MARGIN]
    features, scales = _as_whole_numbers(positions.features.take(used, axis=1), bits)
    shares = knot_shares() / knot_shares().sum(axis=1, keepdims=True)
    factors = shares[positions.phase][:, :, None] * features[:, None, :]  # by position, knot and feature
    np.rint(factors, out=factors)
    unknowns = np.add.outer(np.arange(len(KNOTS)) * positions.features.shape[1], used)
    return unknowns.ravel(), factors.reshape(len(factors), -1), np.tile(scales, len(KNOTS))


def _turn_into_traces(factors: Floats, episode: Integers, trace_decay: float) -> None:
    """Turn each position's factors, in place, into its eligibility trace.

    That is its own factors, plus λ times the last position's, plus λ squared times those before, and so on
    within its episode. Each pass doubles how far back the sums reach. They are rounded to whole numbers.
    """
    credit = trace_decay
    for doubling in range(_TRACE_DOUBLINGS):
        back = 1 << doubling
        same_episode = episode[back:] == episode[:-back]
        factors[back:] += (credit * same_episode)[:, None] * factors[:-back]
        credit *= credit
    np.rint(factors, out=factors)


def _as_whole_numbers(matrix: Floats, bits: int) -> tuple[Floats, Floats]:
    """Return a matrix rounded to whole numbers of `bits` bits, and the scale that restores each column.

    Scales are powers of two, so that dividing and multiplying by them is exact.
    """
    _, exponents = np.frexp(np.abs(matrix).max(axis=0))
    scales = np.ldexp(1.0, exponents - bits)
    return np.rint(matrix / scales), scales


def _exact_product(left: Floats, right: Floats) -> Floats:
    """Return `left.T @ right`, after rounding the two so coarsely that every sum on the way is exact."""
    bits = (_EXACT_BITS - len(left).bit_length()) // 2
    whole_left, left_scales = _as_whole_numbers(left, bits)
    whole_right, right_scales = _as_whole_numbers(right, bits)
    product: Floats = whole_left.T @ whole_right
    return product * left_scales[:, None] * right_scales


def _eliminate(matrix: Floats) -> Floats:
    """Return the solution of linear equations, by blocked Gaussian elimination.

    Their right side is the matrix's last column, and the matrix is overwritten. With its ridge it is positive
    definite, and so it needs no pivoting.
    """
    size = len(matrix)
    for start in range(0, size, _PANEL):
        # Eliminate within the panel's rows and columns, and then update the rest with one exact product.
        end = min(start + _PANEL, size)
        for row in range(start, end):
            below = row + 1
            matrix[row, below:] /= matrix[row, row]
            matrix[below:end, below:] -= np.multiply.outer(matrix[below:end, row], matrix[row, below:])
            matrix[end:, below:end] -= np.multiply.outer(matrix[end:, row], matrix[row, below:end])
        if end < size:
            matrix[end:, end:] -= _exact_product(matrix[end:, start:end].T, matrix[start:end, end:])
    solution = matrix[:, size].copy()
    for row in reversed(range(size)):  # back substitution; each row was divided by its pivot above
        solution[:row] -= matrix[:row, row] * solution[row]
    return solution
