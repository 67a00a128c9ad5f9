"""What a search has learnt: how each group's count moves each reading, near the deck that it stands on."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .space import Vector

_BEND = 0.4  # how far one copy's effect may stray from its group's usual effect, as a share of that
_WARINESS = 0.25  # standard errors
_FADING = 0.15  # a trial twice this far away, as a share of the deck, counts a fifth as much
_SIGNALS = np.geomspace(1e-7, 1, 36)  # the variances of effects, over one game's, from which to choose


class Surrogate:
    """A Bayesian regression, with a slope for each group and a smaller one between each two counts tried.

    Each reading's effects shrink towards 0 as far as the trials suggest that they are noise.
    """

    def __init__(
        self, decks: NDArray[np.int64], games: Vector, readings: Vector, noise: Vector, away: Vector
    ) -> None:
        """A row for each trial. `away` is the share of its tiles that the present deck lacks."""
        self._varied = np.flatnonzero(np.ptp(decks, axis=0))
        steps = [(group, *ends) for group in self._varied for ends in pairwise(np.unique(decks[:, group]))]
        self._groups, self._from, self._to = np.array(steps, int).reshape(-1, 3).T
        weights = games / (1 + (away / _FADING) ** 2)
        features, scaled = self._features(decks), readings / noise
        root = np.sqrt(weights)[:, None]
        features = root * (features - np.average(features, 0, weights))
        scaled = root * (scaled - np.average(scaled, 0, weights))
        left, sizes, right = np.linalg.svd(features, full_matrices=False)
        seen = left.T @ scaled
        variances = 1 + _SIGNALS[:, None] * sizes**2
        squares = (1 / variances) @ seen**2 + (scaled**2).sum(axis=0) - (seen**2).sum(axis=0)
        scatter = np.maximum(squares / len(decks), 1)  # above 1 where the designs' effects do not just add
        surprise = np.log(variances).sum(axis=1)[:, None] + squares / scatter + len(decks) * np.log(scatter)
        best = surprise.argmin(axis=0)
        self._signal, self._directions = _SIGNALS[best], right
        self._doubts = 1 / (sizes[:, None] ** 2 + 1 / self._signal)  # the variance left along each direction
        self._effects = right.T @ (seen * sizes[:, None] * self._doubts) * noise
        self._scale = noise * np.sqrt(scatter[best, np.arange(len(best))])

    def effects(self, centre: NDArray[np.int64], step: int) -> Vector:
        """A row for each group, with the change in each reading that `step` more copies would make.

        They err on the bad side a little, since the best-looking of many moves is partly luck.
        """
        moved = np.maximum(centre + step * np.eye(len(centre), dtype=int), 0)
        moves = self._features(moved) - self._features(centre[None])
        seen = (moves @ self._directions.T) ** 2
        unseen = np.maximum((moves**2).sum(axis=1) - seen.sum(axis=1), 0)
        errors = np.sqrt(seen @ self._doubts + np.outer(unseen, self._signal)) * self._scale
        changes = moves @ self._effects + _WARINESS * errors
        return np.asarray(changes.round(9))  # so that no choice hangs on a processor's last digits

    def _features(self, decks: NDArray[np.int64]) -> Vector:
        """Counts go in by their roots, since the first copy of a design matters more than the tenth."""
        steps = np.sqrt(np.clip(decks[:, self._groups], self._from, self._to))
        return np.hstack([np.sqrt(decks[:, self._varied]), _BEND * steps])
