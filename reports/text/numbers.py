"""Numbers as a designer reads them: no more digits than the interval supports, and no false 0% or 100%."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from ...analysis.figures.catalogue import CATALOGUE, Unit
from ...analysis.stats.estimates import Estimate, z_score
from ...games.errors import listed

_MOST_DECIMALS = 6
_NEARLY_TEN_PERCENT = 0.0995  # a share below this would round to under 10%, and so gets a decimal
_NEARLY_TEN = 9.95  # a mean below this would be under 10 with a decimal, and so gets one
_NEARLY_ONE = 0.95  # likewise for minutes, under 1
_FEW_GAMES_WIDTH = 0.2  # an interval this wide comes from too few games for the rule of three


@dataclass(frozen=True)
class Written:
    """This is an estimate in words. As a string it is "12.3% (12.1–12.5%)"."""

    number: str
    interval: str  # empty for an exact figure, and where `number` is itself a bound
    noun: str = ""  # with a leading space

    @property
    def value(self) -> str:
        """The number with its unit, and without its interval."""
        return self.number + self.noun

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


def number(value: float, decimals: int = 0, signed: bool = False) -> str:
    """Write a number with its thousands marked and a true minus sign. `signed` puts + before one above 0."""
    size = f"{abs(value):,.{decimals}f}"
    # What rounds to 0 has no sign.
    if not round(value, decimals):
        return size
    if value < 0:
        return f"−{size}"
    return f"+{size}" if signed else size


def percent(share: float, decimals: int | None = None, sign: str = "%") -> str:
    """Write a share as a percentage: by default whole, with a decimal below 10%.

    More `decimals` are added where it would otherwise round to 0% or 100%. `sign` follows the number.
    """
    if share in (0, 1):
        return f"{100 * share:.0f}{sign}"
    least = int(abs(share) < _NEARLY_TEN_PERCENT) if decimals is None else decimals
    for places in range(least, _MOST_DECIMALS + 1):
        if round(100 * share, places) not in (0, 100):
            return f"{number(100 * share, places)}{sign}"
    return f"almost {0 if share < 0.5 else 100}{sign}"


def counted(count: float, singular: str, plural: str = "") -> str:
    """Return such as '1 game' or '5,000 games'. `plural` is for one that is not the singular with an s."""
    return f"{number(count)} {singular if round(count) == 1 else plural or singular + 's'}"


def with_unit(size: str, unit: str) -> str:
    """Return a number or range that is already written, and then its unit in the singular or plural."""
    return f"{size} {unit}" if size == "1" else f"{size} {unit}s"


def written(estimate: Estimate, unit: Unit = "number", signed: bool = False) -> Written:
    """Write an estimate in this unit. `signed` puts + before a gain.

    What never happened in N games is "below 3/N", as a percentage.
    """
    scale = 1 if unit == "number" else 100
    value, low, high = (scale * end for end in (estimate.value, estimate.low, estimate.high))
    decimals = _decimals(value, high - low, unit)
    if unit == "share" and not signed:
        return _written_share(estimate, decimals)
    low_text = number(low, decimals, signed)
    high_text = number(high, decimals, signed)
    joint = " to " if signed or low < 0 else "–"  # a dash would pass for a sign
    interval = "" if low_text == high_text else f"{low_text}{joint}{high_text}"
    noun = ""
    if unit != "number":
        noun = " percentage point" if number(abs(value), decimals) == "1" else " percentage points"
    return Written(number(value, decimals, signed), interval, noun)


def figure(name: str, estimate: Estimate, change: bool = False) -> Written:
    """Write a figure, given by its JSON name, in its own unit.

    A `change` is a difference between two runs.
    """
    return written(estimate, CATALOGUE[name].unit, signed=change or CATALOGUE[name].signed)


def size_of(name: str, change: float) -> str:
    """Write the size of a change in this figure, with its unit."""
    is_plain = CATALOGUE[name].unit == "number"
    return number(change, 1) if is_plain else f"{number(100 * change, 1)} percentage points"


def brief(estimate: Estimate, below: str = "under ", above: str = "over ") -> str:
    """Write a rate for a sentence, without its interval. `below` and `above` go before a mere bound."""
    return _bound(estimate, below, above) or percent(estimate.value)


def ends(ordered: Iterable[str]) -> str:
    """Return the first and the last, as "3 to 5", or just one if they are the same."""
    words = list(ordered)
    return " to ".join(dict.fromkeys(words[:1] + words[-1:]))


def minutes(value: float) -> str:
    """Write a number of minutes, which is whole unless it is below one."""
    return number(value, int(value < _NEARLY_ONE))


def average(value: float) -> str:
    """Write a mean without its interval: whole, or with a decimal where that would hide too much."""
    return number(value, int(abs(value) < _NEARLY_TEN))


def with_players(counts: Iterable[int]) -> str:
    """Return such as 'with 2–5 and 8 players'."""
    ordered = sorted(set(counts))
    parts = []
    # Counts that follow one another lie equally far from their places in the list.
    for _, pairs in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]):
        run = [count for _, count in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else [str(count) for count in run]
    return f"with {listed(parts, most=12)} player{'' if ordered == [1] else 's'}"


def _written_share(estimate: Estimate, decimals: int) -> Written:
    """Write a share with its interval, or as a bound if it was seen in no game or in all."""
    if bound := _bound(estimate, "below ", "above "):
        return Written(bound, "")
    low = percent(estimate.low, decimals, sign="")
    high = percent(estimate.high, decimals, sign="")
    return Written(percent(estimate.value, decimals), f"{low}–{high}%" if low != high else "")


def _bound(estimate: Estimate, below: str, above: str) -> str:
    """Return a bound on a rate that was seen in no game or in all, and nothing for any other rate.

    By the rule of three, what never happened in N games has a chance below 3/N, with 95% confidence. An
    estimate does not hold its N, so that is worked out from its interval. `below` and `above` go before the
    bound.
    """
    width = estimate.high - estimate.low
    if estimate.value not in (0, 1) or not width:
        return ""
    # There were no games at all.
    if width >= 1:
        return "unknown"
    if width < _FEW_GAMES_WIDTH:
        games = z_score() ** 2 * (1 - width) / width  # Wilson's interval for no hits, solved for the games
        percentage_points = 300 / games
    else:
        percentage_points = 100 * width
    reach = Decimal(f"{percentage_points:.2g}")  # a Decimal can be written without an exponent
    if estimate.value:
        # More nines than those of 99.9% tell a designer nothing.
        return f"{above}{math.floor(10 * (100 - reach)) / 10:g}%"
    return f"{below}{reach:f}%"


def _decimals(value: float, width: float, unit: Unit) -> int:
    """Return the decimals that reach the first digit of the margin, unless nobody needs that many.

    `value` and `width`, that of its interval, are as they will be shown: a share or a gap is in percent.
    """
    if not width or (unit == "number" and width < 0.001):  # it is exact, or as good as
        if math.isclose(value, round(value)):
            return 0
        return 1 if abs(value) >= 1 else 2
    # One decimal is enough, or two for a number under 10 or a percentage within 1 of its end.
    nearest_end = min(abs(value), abs(100 - value)) if unit == "share" else abs(value)
    enough = 1 if nearest_end >= (10 if unit == "number" else 1) else 2
    if unit == "share" and 0 < nearest_end < 0.1:  # two digits of what is left to 0% or 100%
        enough = min(-math.floor(math.log10(nearest_end)) + 1, _MOST_DECIMALS)
    # Taking off 0.3, the logarithm of 2, gives a margin that begins with a 1 its second digit too.
    supported = -math.floor(math.log10(width / 2) - 0.3)
    return min(max(supported, 0), enough)
