"""The surrogate model learns how each group's count moves each reading, near the deck that a search is at.

A *group* is rows of the deck that keep equal counts. A *reading* is a figure as the search sees it, such as
one seat's lead over another (`readings.py`).
"""

from itertools import pairwise

import numpy as np

from ..stats.arrays import Floats, Integers

_BEND = 0.4  # how far one copy's effect may stray from its group's usual effect, as a share of that
_WARINESS = 0.25  # standard errors by which a prediction errs on the bad side
_FADING = 0.15  # a deck this far away, as a share of its tiles, counts half as much
_PRIOR_VARIANCES = np.geomspace(1e-7, 1, 36)  # of effects, over one game's, from which to choose


class Surrogate:
    """This is a Bayesian ridge regression, solved by a singular value decomposition.

    It has a slope for each group, and a smaller one between each two counts that were tried. Each reading
    gets the prior variance that best explains the decks tried (empirical Bayes), so its effects shrink
    towards 0 as far as they look like noise.
    """

    def __init__(self, decks: Integers, games: Floats, readings: Floats, noise: Floats, away: Floats) -> None:
        """Fit the model. All but `noise`, which is one game's for each reading, have a row for each deck.

        `away` is the share of a deck's tiles that the present deck lacks.
        """
        self._varied = np.flatnonzero(np.ptp(decks, axis=0))
        spans = [(group, *ends) for group in self._varied for ends in pairwise(np.unique(decks[:, group]))]
        self._span_groups, self._span_lows, self._span_highs = np.array(spans, int).reshape(-1, 3).T

        # After weighting and centring, every response has a variance of 1 and no intercept is needed.
        weights = games / (1 + (away / _FADING) ** 2)
        features = _whitened(self._features(decks), weights)
        responses = _whitened(readings / noise, weights)
        left_vectors, singular_values, self._directions = np.linalg.svd(features, full_matrices=False)
        projections = left_vectors.T @ responses

        # These have a row for each prior variance, and a column for each direction or reading.
        marginal_variances = 1 + _PRIOR_VARIANCES[:, None] * singular_values**2
        unexplained = (responses**2).sum(axis=0) - (projections**2).sum(axis=0)
        squares = (1 / marginal_variances) @ projections**2 + unexplained
        overdispersion = np.maximum(squares / len(decks), 1)  # above 1 where effects do not just add up
        neg_log_evidence = (
            np.log(marginal_variances).sum(axis=1)[:, None]
            + squares / overdispersion
            + len(decks) * np.log(overdispersion)
        )
        likeliest = neg_log_evidence.argmin(axis=0)

        self._prior_variance = _PRIOR_VARIANCES[likeliest]
        self._posterior_variance = 1 / (singular_values[:, None] ** 2 + 1 / self._prior_variance)
        posterior_mean = projections * singular_values[:, None] * self._posterior_variance
        self._slopes = self._directions.T @ posterior_mean * noise
        self._error_scale = noise * np.sqrt(overdispersion[likeliest, np.arange(len(likeliest))])

    def effects(self, centre: Integers, step: int) -> Floats:
        """Return a row for each group, with the change in each reading that `step` more copies would make.

        They are changes from the deck `centre`. They err a little on the bad side, since the best-looking of
        many moves is partly luck.
        """
        moved_decks = np.maximum(centre + step * np.eye(len(centre), dtype=int), 0)
        moves = self._features(moved_decks) - self._features(centre[None])
        # Along a direction that no deck has explored, all of the prior's doubt remains.
        explored = (moves @ self._directions.T) ** 2
        unexplored = np.maximum((moves**2).sum(axis=1) - explored.sum(axis=1), 0)
        variances = explored @ self._posterior_variance + np.outer(unexplored, self._prior_variance)
        changes = moves @ self._slopes + _WARINESS * np.sqrt(variances) * self._error_scale
        return np.asarray(changes.round(9))  # so that no choice hangs on a processor's last digits

    def _features(self, decks: Integers) -> Floats:
        """Return each deck's features. They are roots, since a design's first copy matters most."""
        within_spans = np.clip(decks[:, self._span_groups], self._span_lows, self._span_highs)
        return np.hstack([np.sqrt(decks[:, self._varied]), _BEND * np.sqrt(within_spans)])


def _whitened(rows: Floats, weights: Floats) -> Floats:
    """Return the rows less their weighted mean, each scaled by the root of its weight."""
    return np.asarray(np.sqrt(weights)[:, None] * (rows - np.average(rows, 0, weights)))
