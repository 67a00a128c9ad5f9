"""A search sees each target as ceilings on readings, which change smoothly with the deck.

A gap has a kink where the best seat changes, so it is read as the lead of every seat over every other.
A rate is read through the arcsine of its root, the transform that makes its noise the same at every level.
A floor is read as a ceiling on the negated value.
"""

import math
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ..figures.catalogue import CATALOGUE, STANDARDS
from ..figures.conditions import Condition
from ..figures.model import Figures
from ..stats.estimates import Spread, moments, z_score

_RATE_NOISE = 0.5  # the standard deviation of one game's rate, after the arcsine transform
_LEAST_COUNT_NOISE = 0.5  # a count that never varied in the designer's game may do so in a changed one
_LEAST_NOISE = 0.05

# A search leaves a margin below a ceiling, but no more than these shares of the room that there is.
_MARGIN_OF_RATE = 0.8
_MARGIN_OF_GAP = 0.75
_MARGIN_OF_RANGE = 0.4  # from each end, so that some of it is left between them

# The largest of many leads is already too high by chance. So it needs less caution, and owes more to luck.
_CAUTION_FOR_LEADS = 1
_LUCK_OF_LEADS = 1.7


class Reading(NamedTuple):
    """A reading is one number that must stay below a ceiling, with what is known of its noise."""

    value: float
    ceiling: float
    noise: float  # one game's standard deviation
    reach: float  # of the interval that will judge it, were there one game
    widest_margin: float  # to leave below the ceiling; a wider one would be out of reach
    caution: float = 2.3  # standard errors to leave beyond the interval's reach, for a 99% chance to pass
    luck: float = 0.7  # standard errors by which it may well be too high


def is_gap(name: str) -> bool:
    """Return whether the figure of this name is the highest of some win shares minus the lowest."""
    return name in STANDARDS and CATALOGUE[name].unit == "gap"


def readings_of(target: Condition, figures: Figures, start: Figures) -> list[Reading]:
    """Return a target's readings of these figures. `start` are the first game's, which give the scale."""
    read = _gap_readings if is_gap(target.figure) else _plain_readings
    return list(read(target, figures, start))


def with_jams_on_one_line(figures: Figures, start: Figures) -> Figures:
    """Return the figures without any fall in early jams, from the `start`, that only a lower line gives."""
    if figures.early_limit >= start.early_limit:
        return figures
    line = figures.early_limit
    change = figures.stalls_before(line).value - start.stalls_before(line).value
    return figures.model_copy(update={"early_deadlock_rate": start.early_deadlock_rate.shifted(change)})


def _arcsine(rate: float) -> float:
    """Return the transformed rate. Past 0 and 1 it goes straight on, so an impossible target stays so."""
    inside = min(max(rate, 0), 1)
    return math.asin(math.sqrt(inside)) + rate - inside


def _plain_readings(target: Condition, figures: Figures, start: Figures) -> Iterator[Reading]:
    """Yield a reading for each end of a target on a rate or a mean."""
    value = getattr(figures, target.figure).value
    first = getattr(start, target.figure)
    low = target.low
    high = target.high
    widest_margin = math.inf
    if CATALOGUE[target.figure].unit == "share":
        if math.isfinite(high - low):  # a range that ends at 0 or 1 has only one side
            if low <= 0:
                low = -math.inf
            elif high >= 1:
                high = math.inf
        value, low, high = map(_arcsine, (value, low, high))
        noise = _RATE_NOISE
        widest_margin = _MARGIN_OF_RATE * max(min(high, _arcsine(1) - low), 0)
    elif isinstance(first, Spread):
        _, _, variance = moments(first.histogram)
        noise = max(math.sqrt(variance), _LEAST_COUNT_NOISE)
    else:
        standard_error = (first.high - first.low) / 2 / z_score()
        noise = max(standard_error * math.sqrt(start.games), _LEAST_NOISE)
    widest_margin = min(widest_margin, _MARGIN_OF_RANGE * (high - low))
    if high < math.inf:
        yield Reading(value, high, noise, z_score() * noise, widest_margin)
    if low > -math.inf:
        yield Reading(-value, -low, noise, z_score() * noise, widest_margin)


def _gap_readings(target: Condition, figures: Figures, start: Figures) -> Iterator[Reading]:
    """Yield every lead for a ceiling on a gap. For a floor, yield the lead that made the first game's gap."""
    question = STANDARDS[target.figure].question
    shares = [share.value for share in figures.shares_behind(question)]
    noise = math.sqrt(2 * len(shares)) / figures.players  # of the difference between two even shares
    first_gap = getattr(start, target.figure)
    reach = max(first_gap.high - first_gap.value, first_gap.value - first_gap.low) * math.sqrt(start.games)
    if target.low <= 0:  # no gap is below 0, so this is only a ceiling
        widest_margin = _MARGIN_OF_GAP * max(target.high, 0)
    else:
        widest_margin = _MARGIN_OF_RANGE * (target.high - target.low)

    if target.high < math.inf:
        leads = [ahead - behind for ahead, behind in permutations(shares, 2)] or [0]
        for lead in leads:
            yield Reading(lead, target.high, noise, reach, widest_margin, _CAUTION_FOR_LEADS, _LUCK_OF_LEADS)
    if target.low > 0 or target.high == math.inf:  # every target needs a reading, even one that cannot fail
        first_shares = [share.value for share in start.shares_behind(question)]
        lead = shares[np.argmax(first_shares)] - shares[np.argmin(first_shares)]
        yield Reading(-lead, -target.low, noise, reach, widest_margin)
