"""Numbers as a designer reads them: no more digits than the interval supports, and no false 0% or 100%."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from ...analysis.stats.estimates import Estimate

# A "share" is a rate, shown as a percentage; "points" is a difference of shares, in percentage points.
Unit: TypeAlias = Literal["share", "points", "number"]

_MOST_DECIMALS = 6
_Z_SQUARED = 3.8415  # of a 95% interval

# The label and unit of every figure that is one estimate.
FIGURES: dict[str, tuple[str, Unit]] = {
    "seat_gap": ("Seat gap", "points"),
    "first_player_advantage": ("First-player advantage", "points"),
    "tie_rate": ("Tied games", "share"),
    "turns": ("Turns", "number"),
    "minutes": ("Minutes", "number"),
    "tiles_laid": ("Tiles laid", "number"),
    "stuck_turns": ("Stuck turns", "number"),
    "early_deadlock_rate": ("Early jams", "share"),
    "late_deadlock_rate": ("Late ends", "share"),
    "deadlock_rate": ("All deadlocks", "share"),
    "winning_margin": ("Winning margin", "number"),
    "colour_gap": ("Colour gap", "points"),
    "right_guess_rate": ("Right guesses", "share"),
    "guesses_decide_rate": ("Games decided by guesses", "share"),
    "solo_score": ("Solo score", "number"),
    "aim_rate": ("Aim met", "share"),
    "discard_rate": ("Games with a discard", "share"),
}


@dataclass(frozen=True)
class Written:
    """An estimate in words. As a string it is "12.3% (12.1–12.5%)"."""

    value: str
    interval: str  # empty for an exact figure, and where `value` is itself a bound

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


def number(value: float, decimals: int = 0, signed: bool = False) -> str:
    """With thousands marked and a true minus sign. Zero has no sign."""
    sign = "" if not round(value, decimals) else "−" if value < 0 else "+" if signed else ""
    return f"{sign}{abs(value):,.{decimals}f}"


def percent(share: float, decimals: int | None = None) -> str:
    """By default whole, with a decimal below 10%. Gains decimals sooner than round to 0% or 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    least = int(abs(share) < 0.0995) if decimals is None else decimals
    for places in range(least, _MOST_DECIMALS + 1):
        if round(100 * share, places) not in (0, 100):
            return f"{number(100 * share, places)}%"
    return "almost 0%" if share < 0.5 else "almost 100%"


def counted(count: float, one: str, many: str = "") -> str:
    """'1 game' or '5,000 games'. `many` is for a plural that is not `one` with an s."""
    return f"{number(count)} {one if round(count) == 1 else many or one + 's'}"


def written(estimate: "Estimate", unit: Unit = "number", signed: bool = False) -> Written:
    """`signed` puts + before a gain. What never happened in N games is "below 3/N", as a percentage."""
    scale = 1 if unit == "number" else 100
    value, low, high = (scale * end for end in (estimate.value, estimate.low, estimate.high))
    decimals = _decimals(value, high - low, unit)
    if unit == "share" and not signed:
        return _written_share(estimate, decimals)
    ends = number(low, decimals, signed), number(high, decimals, signed)
    interval = (" to " if signed or low < 0 else "–").join(ends) if ends[0] != ends[1] else ""
    text = number(value, decimals, signed)
    noun = "" if unit == "number" else " point" if text.lstrip("+−") == "1" else " points"
    return Written(text + noun, interval)


def figure(name: str, estimate: "Estimate", change: bool = False) -> Written:
    """A figure by its JSON name, in its own unit. With `change` it is a difference between two runs."""
    return written(estimate, unit_of(name), signed=change or name == "first_player_advantage")


def label_of(name: str) -> str:
    """The heading for a figure's JSON name."""
    return FIGURES[name][0] if name in FIGURES else name.replace("_", " ").capitalize()


def unit_of(name: str) -> Unit:
    return FIGURES[name][1] if name in FIGURES else "share" if name.endswith(("rate", "share")) else "number"


def brief(estimate: "Estimate") -> str:
    """A rate for a sentence, without its interval."""
    return _bound(estimate, "under", "over") or percent(estimate.value)


def _written_share(estimate: "Estimate", decimals: int) -> Written:
    if bound := _bound(estimate):
        return Written(bound, "")
    low, high = percent(estimate.low, decimals), percent(estimate.high, decimals)
    return Written(percent(estimate.value, decimals), f"{low[:-1]}–{high}" if low != high else "")


def _bound(estimate: "Estimate", below: str = "below", above: str = "above") -> str:
    """The rule of three, for a rate seen in no game or in all. Wilson's interval tells how many they were."""
    width = estimate.high - estimate.low
    if estimate.value not in (0, 1) or not width:
        return ""
    if width >= 1:
        return "unknown"
    reach = 3 * width / (_Z_SQUARED * (1 - width)) if width < 0.2 else width
    decimals = len(f"{Decimal(f'{100 * reach:.2g}'):f}".partition(".")[2])  # two digits, unless one is a 0
    return f"{above if estimate.value else below} {percent(abs(estimate.value - reach), decimals)}"


def _decimals(value: float, width: float, unit: Unit) -> int:
    """Down to the first digit of the interval's half-width, unless that is finer than anyone needs."""
    if not width:
        return 0 if math.isclose(value, round(value)) else 1 if abs(value) >= 1 else 2
    nearest_end = min(abs(value), abs(100 - value)) if unit == "share" else abs(value)
    enough = 1 if nearest_end >= (10 if unit == "number" else 1) else 2
    if unit == "share" and 0 < nearest_end < 0.1:
        enough = min(-math.floor(math.log10(nearest_end)) + 1, _MOST_DECIMALS)
    return min(max(-math.floor(math.log10(width / 2) - 0.3), 0), enough)
