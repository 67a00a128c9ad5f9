"""Learning weights from played games, by least-squares temporal difference: LSTD(λ), after Boyan (2002).

A seat's *episode* is the positions that its own moves left in one game. The value of a position is its margin
plus its features times the weights, and the weights are sought under which each value is, on average, the
next one of its episode, and the last is the game's result. Those are linear equations, `A w = b`, to which
each game only adds, so games can be played anywhere and in any order.

Every machine must find the same bits, which a BLAS does not promise of rounded sums. So products of matrices
are only ever of whole numbers that are small enough to be exact, and all else is done element by element.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...kernels.features import KNOTS, MARGIN, knot_shares

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]

RIDGE = 100  # each weight is drawn towards 0 as if by so many positions in which it did not matter

_TRACE_DOUBLINGS = 4  # a trace reaches 16 moves back
_TRACE_BITS = _TRACE_DOUBLINGS  # so many more than a factor has are enough for a sum of 16
_PANEL = 16  # rows that are eliminated one by one, before one product brings the rest up to date
_EXACT_BITS = 53  # of a float's whole numbers


class Positions(NamedTuple):
    """Positions in the order of play, with each episode's together."""

    episode: Ints
    phase: Ints
    features: Floats  # by position, then feature
    result: Floats  # the margin with which each position's episode ended


@dataclass(frozen=True)
class Equations:
    """What some games add to the equations. An unknown is one feature's weight at one knot."""

    unknowns: Ints  # the numbers of just those that the games say anything about, ascending
    matrix: Floats  # A, with b as its last column
    squares: Floats  # the sum of the squares of each unknown's factor
    positions: float

    @classmethod
    def of_no_games(cls) -> "Equations":
        """Return the equations to which no game has added anything."""
        return cls(np.zeros(0, np.int64), np.zeros((0, 1)), np.zeros(0), 0)

    def faded(self, share: float) -> "Equations":
        """Return these equations, counting for only a share of their games."""
        return Equations(self.unknowns, self.matrix * share, self.squares * share, self.positions * share)

    def __add__(self, other: "Equations") -> "Equations":
        unknowns = np.union1d(self.unknowns, other.unknowns)
        left = self._widened(unknowns)
        right = other._widened(unknowns)
        return Equations(
            unknowns,
            left.matrix + right.matrix,
            left.squares + right.squares,
            self.positions + other.positions,
        )

    def _widened(self, unknowns: Ints) -> "Equations":
        """Return the same equations in more unknowns, with zeros for the new ones."""
        if len(unknowns) == len(self.unknowns):
            return self
        places = np.searchsorted(self.unknowns, np.setdiff1d(unknowns, self.unknowns))
        matrix = np.insert(np.insert(self.matrix, places, 0, axis=0), places, 0, axis=1)
        return Equations(unknowns, matrix, np.insert(self.squares, places, 0), self.positions)


def equations_of(positions: Positions, trace_decay: float) -> Equations:
    """Return what these positions add to the equations.

    `trace_decay` is λ, from 0 to 1: how much of the credit for a surprise goes one move further back.
    """
    count = len(positions.episode)
    if not count:
        return Equations.of_no_games()
    # A trace has more bits than a factor, and a difference one more. Their products sum over positions.
    bits = (_EXACT_BITS - count.bit_length() - _TRACE_BITS - 1) // 2
    unknowns, factors, scales = _factors(positions, bits)
    goes_on = positions.episode[:-1] == positions.episode[1:]

    margins = positions.features[:, MARGIN]
    next_margins = positions.result.copy()
    next_margins[:-1][goes_on] = margins[1:][goes_on]
    rewards, reward_scale = _as_whole_numbers((next_margins - margins)[:, None], bits)
    differences = np.hstack([factors, rewards])
    earlier = differences[:-1, :-1]
    np.subtract(earlier, factors[1:], out=earlier, where=goes_on[:, None])

    squares = np.einsum("ij,ij->j", factors, factors) * scales * scales
    _turn_into_traces(factors, positions.episode, trace_decay)
    matrix = factors.T @ differences * scales[:, None] * np.append(scales, reward_scale)
    return Equations(unknowns, matrix, squares, count)


def solve(equations: Equations, features: int) -> Floats:
    """Return the weights by knot and feature. An unknown that no game has said anything about is 0."""
    known = np.flatnonzero(equations.squares)
    sizes = np.sqrt(equations.squares[known] / equations.positions)
    matrix = equations.matrix.take(known, axis=0).take(np.append(known, -1), axis=1)
    matrix = matrix / sizes[:, None] / np.append(sizes, 1)  # so that one ridge suits all
    matrix[np.diag_indices(len(known))] += RIDGE
    weights = np.zeros(len(KNOTS) * features)
    weights[equations.unknowns[known]] = _eliminate(matrix) / sizes
    return weights.reshape(len(KNOTS), features)


def _factors(positions: Positions, bits: int) -> tuple[Ints, Floats, Floats]:
    """Return the unknowns that count in some position, and by position how much each of them counts.

    Those factors are whole numbers of so many bits. The third result is each unknown's scale, which restores
    them.
    """
    used = np.flatnonzero(positions.features.any(axis=0))
    used = used[used != MARGIN]
    features, scales = _as_whole_numbers(positions.features.take(used, axis=1), bits)
    shares = knot_shares() / knot_shares().sum(axis=1, keepdims=True)
    factors = shares[positions.phase][:, :, None] * features[:, None, :]  # by position, knot and feature
    np.rint(factors, out=factors)
    unknowns = np.add.outer(np.arange(len(KNOTS)) * positions.features.shape[1], used)
    return unknowns.ravel(), factors.reshape(len(factors), -1), np.tile(scales, len(KNOTS))


def _turn_into_traces(factors: Floats, episode: Ints, trace_decay: float) -> None:
    """Add to each position's factors λ times the last one's, and so on back: its eligibility trace."""
    credit = trace_decay
    for doubling in range(_TRACE_DOUBLINGS):
        back = 1 << doubling
        same_episode = episode[back:] == episode[:-back]
        factors[back:] += (credit * same_episode)[:, None] * factors[:-back]
        credit *= credit
    np.rint(factors, out=factors)


def _as_whole_numbers(matrix: Floats, bits: int) -> tuple[Floats, Floats]:
    """Return a matrix rounded to whole numbers of so many bits, and the scale that restores each column."""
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
        end = min(start + _PANEL, size)
        for row in range(start, end):
            below = row + 1
            matrix[row, below:] /= matrix[row, row]
            matrix[below:end, below:] -= np.multiply.outer(matrix[below:end, row], matrix[row, below:])
            matrix[end:, below:end] -= np.multiply.outer(matrix[end:, row], matrix[row, below:end])
        if end < size:
            matrix[end:, end:] -= _exact_product(matrix[end:, start:end].T, matrix[start:end, end:])
    solution = matrix[:, size].copy()
    for row in reversed(range(size)):
        solution[:row] -= matrix[:row, row] * solution[row]
    return solution
