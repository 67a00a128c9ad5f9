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


@dataclass(frozen=True)
class Written:
    """An estimate in words. As a string it is "12.3% (12.1–12.5%)"."""

    number: str
    interval: str  # empty for an exact figure, and where `number` is itself a bound
    noun: str = ""  # with a leading space

    @property
    def value(self) -> str:
        return self.number + self.noun

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


def number(value: float, decimals: int = 0, signed: bool = False) -> str:
    """With thousands marked and a true minus sign. Zero has no sign."""
    sign = "" if not round(value, decimals) else "−" if value < 0 else "+" if signed else ""
    return f"{sign}{abs(value):,.{decimals}f}"


def percent(share: float, decimals: int | None = None, sign: str = "%") -> str:
    """By default whole, with a decimal below 10%. Gains decimals sooner than round to 0% or 100%."""
    if share in (0, 1):
        return f"{100 * share:.0f}{sign}"
    least = int(abs(share) < 0.0995) if decimals is None else decimals
    for places in range(least, _MOST_DECIMALS + 1):
        if round(100 * share, places) not in (0, 100):
            return f"{number(100 * share, places)}{sign}"
    return f"almost {0 if share < 0.5 else 100}{sign}"


def counted(count: float, one: str, many: str = "") -> str:
    """'1 game' or '5,000 games'. `many` is for a plural that is not `one` with an s."""
    return f"{number(count)} {one if round(count) == 1 else many or one + 's'}"


def written(estimate: Estimate, unit: Unit = "number", signed: bool = False) -> Written:
    """`signed` puts + before a gain. What never happened in N games is "below 3/N", as a percentage."""
    scale = 1 if unit == "number" else 100
    value, low, high = (scale * end for end in (estimate.value, estimate.low, estimate.high))
    decimals = _decimals(value, high - low, unit)
    if unit == "share" and not signed:
        return _written_share(estimate, decimals)
    limits = number(low, decimals, signed), number(high, decimals, signed)
    interval = (" to " if signed or low < 0 else "–").join(limits) if limits[0] != limits[1] else ""
    noun = "" if unit == "number" else " percentage point" + "s" * (number(abs(value), decimals) != "1")
    return Written(number(value, decimals, signed), interval, noun)


def figure(name: str, estimate: Estimate, change: bool = False) -> Written:
    """A figure by its JSON name, in its own unit. With `change` it is a difference between two runs."""
    return written(estimate, CATALOGUE[name].unit, signed=change or CATALOGUE[name].signed)


def size_of(name: str, change: float) -> str:
    is_plain = CATALOGUE[name].unit == "number"
    return number(change, 1) if is_plain else f"{number(100 * change, 1)} percentage points"


def brief(estimate: Estimate, below: str = "under ", above: str = "over ") -> str:
    """A rate for a sentence, without its interval."""
    return _bound(estimate, below, above) or percent(estimate.value)


def ends(ordered: Iterable[str]) -> str:
    """The first and the last, as "3 to 5", or just one if they are the same."""
    words = list(ordered)
    return " to ".join(dict.fromkeys(words[:1] + words[-1:]))


def minutes(value: float) -> str:
    return number(value, int(value < 0.95))


def with_players(counts: Iterable[int]) -> str:
    """'with 2–5 and 8 players'."""
    ordered, parts = sorted(set(counts)), []
    for _, pairs in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]):
        run = [count for _, count in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else [str(count) for count in run]
    return f"with {listed(parts, most=12)} player{'' if ordered == [1] else 's'}"


def _written_share(estimate: Estimate, decimals: int) -> Written:
    if bound := _bound(estimate, "below ", "above "):
        return Written(bound, "")
    low, high = percent(estimate.low, decimals, sign=""), percent(estimate.high, decimals, sign="")
    return Written(percent(estimate.value, decimals), f"{low}–{high}%" if low != high else "")


def _bound(estimate: Estimate, below: str, above: str) -> str:
    """The rule of three, for a rate seen in no game or in all. Wilson's interval tells how many they were."""
    width = estimate.high - estimate.low
    if estimate.value not in (0, 1) or not width:
        return ""
    if width >= 1:
        return "unknown"
    reach = Decimal(f"{300 * width / (z_score() ** 2 * (1 - width)) if width < 0.2 else 100 * width:.2g}")
    return f"{above}{100 - reach:f}%" if estimate.value else f"{below}{reach:f}%"


def _decimals(value: float, width: float, unit: Unit) -> int:
    """Down to the first digit of the interval's half-width, unless that is finer than anyone needs."""
    if not width or (unit == "number" and width < 0.001):
        return 0 if math.isclose(value, round(value)) else 1 if abs(value) >= 1 else 2
    nearest_end = min(abs(value), abs(100 - value)) if unit == "share" else abs(value)
    enough = 1 if nearest_end >= (10 if unit == "number" else 1) else 2
    if unit == "share" and 0 < nearest_end < 0.1:
        enough = min(-math.floor(math.log10(nearest_end)) + 1, _MOST_DECIMALS)
    return min(max(-math.floor(math.log10(width / 2) - 0.3), 0), enough)
