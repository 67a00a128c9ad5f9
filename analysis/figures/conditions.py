"""Conditions on figures, as `--require` and `--target` take them.

A condition is judged on a figure's whole 95% interval, so it is met, failed or undecided. The *skilled bot*
is the one that plays the game best (`skill/panels.py`), and the *trained players* are the separate trainings
of the `trained` bot (`trained_players.py`).
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ...games.errors import InputError, Notice, at, did_you_mean, quoted
from ...games.game import Game
from ...games.setup import Setup
from ..stats.changes import FEWEST_GAMES
from ..stats.estimates import Estimate, Frozen, Spread
from .catalogue import CATALOGUE, SINGLE
from .model import Figures
from .verdicts import games_to_settle

Status: TypeAlias = Literal["met", "failed", "undecided"]

_WORST_FIRST: tuple[Status, ...] = ("failed", "undecided", "met")
_EXAMPLE_PERCENT = 5  # for a warning about a bound that makes no sense even as a percentage

# A condition is FIGURE<X, FIGURE>X or FIGURE=LOW..HIGH, where a number may end in a percent sign.
_NUMBER = r"\s*([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,2})?%?)\s*"
_CONDITION = re.compile(rf"\s*([\w-]+)\s*(?:<{_NUMBER}|>{_NUMBER}|={_NUMBER}\.\.{_NUMBER})")


class Requirement(Frozen):
    """A requirement is a condition as it was judged at one player count."""

    text: str
    players: int
    status: Status
    estimate: Estimate
    games_needed: int | None  # roughly, to settle an undecided one; None if it is too close to call
    bot: str = ""  # whose estimate it is: of several, the one that does worst
    by_bot: dict[str, Status] = {}  # the status under each bot that it must be met under
    is_moot: bool = False  # it is about who wins, and nobody does
    is_unconfirmed: bool = False  # it is met so far, but the skilled bot has yet to play
    is_disputed: bool = False  # it is undecided because the trained players disagree

    @property
    def figure(self) -> str:
        """The name of the figure that it is about."""
        return Condition.parse(self.text).figure


@dataclass(frozen=True)
class Condition:
    """A condition holds where a figure lies between two bounds, of which one may be infinite."""

    text: str
    figure: str
    low: float = -math.inf
    high: float = math.inf

    @classmethod
    def parse(cls, text: str) -> "Condition":
        """Read a condition such as "seat_gap<0.05". A malformed one raises InputError."""
        parsed = _CONDITION.fullmatch(text.lower())
        if not parsed:
            raise InputError(
                f'{quoted(text)} is not a condition. Write it like "seat_gap<0.05", "tiles_laid>40" or '
                '"turns=60..80", with the double quotes.'
            )
        figure, below, above, range_low, range_high = parsed.groups()
        if figure not in SINGLE:
            hint = did_you_mean(figure, SINGLE) or f" The figures are {', '.join(SINGLE)}."
            raise InputError(f"'{text}': there is no figure '{figure}'.{hint}")
        low = _number(above or range_low, -math.inf)
        high = _number(below or range_high, math.inf)
        if low > high:
            raise InputError(f"'{text}' has its ends the wrong way round. Write the lower one first.")
        return cls(text.strip(), figure, low, high)

    def check_applies(self, setup: Setup) -> None:
        """Refuse, before any game is played, a figure that these rules do not have."""
        if (need := CATALOGUE[self.figure].needs) and not need(setup):
            raise InputError(f"'{self.text}': {setup.name} has no {self.figure}, which needs {need.words}.")

    def holds(self, value: float) -> bool:
        """Return whether a value satisfies it. A range includes its ends; < and > do not."""
        is_range = math.isfinite(self.low) and math.isfinite(self.high)
        return self.low <= value <= self.high if is_range else self.low < value < self.high

    def room(self, value: float) -> float:
        """Return how far the value lies inside the nearer limit, which is below 0 outside it."""
        return min(value - self.low, self.high - value)

    def status(self, estimate: Estimate) -> Status:
        """Return "met" if the whole interval satisfies it, "failed" if none does, and else "undecided"."""
        ends_hold = self.holds(estimate.low), self.holds(estimate.high)
        if all(ends_hold):
            return "met"
        spans_whole_range = estimate.low < self.low <= self.high < estimate.high
        return "undecided" if any(ends_hold) or spans_whole_range else "failed"

    def judge(self, figures: Figures) -> Requirement:
        """Return how the condition stands under the bots of these figures alone."""
        estimate = figures.estimates()[self.figure]
        figure = CATALOGUE[self.figure]
        status = self.status(estimate)
        # A lone player does score, so a condition on the seats is simply met there. It can then be required
        # of a game for one to four players.
        is_moot = figure.of_contest and not figures.is_scored
        is_disputed = status == "undecided" and self.figure in figures.disputed
        needed = None
        if is_moot:
            status = "undecided"  # where nobody can win, level seats are no sign of fairness
        elif figures.games < FEWEST_GAMES and _has_unknown_spread(self.figure, figures):
            status = "undecided"  # a few games that happen to agree say nothing of a mean
            needed = FEWEST_GAMES
        elif status == "undecided" and not is_disputed:
            needed = games_to_settle(estimate, figures.games, self.low, self.high)
        return Requirement(
            text=self.text,
            players=figures.players,
            status=status,
            estimate=estimate,
            games_needed=figures.run_size_for(needed) if needed else None,
            bot=figures.bot,
            by_bot={figures.bot: status},
            is_moot=is_moot,
            is_disputed=is_disputed,
        )

    def judge_together(self, played: Sequence[Figures], awaits_skill: bool = False) -> Requirement:
        """Return how the condition stands under the bot that does worst.

        `played` are one player count's figures under each bot. With `awaits_skill`, the skilled bot has not
        had its say, so the condition may fail but is not met.
        """
        judged = [self.judge(figures) for figures in played]
        worst = min(judged, key=self._worst_first)
        worst = worst.model_copy(update={"by_bot": {under.bot: under.status for under in judged}})
        if awaits_skill and worst.status == "met":
            return worst.model_copy(update={"status": "undecided", "is_unconfirmed": True})
        return worst

    def _worst_first(self, requirement: Requirement) -> tuple[int, float, float]:
        """Return a sort key: the status, then the most games to settle, then the least room to the limit.

        An undecided requirement with no `games_needed` cannot be settled, and so is the worst of those.
        """
        room = self.room(requirement.estimate.value)
        return _WORST_FIRST.index(requirement.status), -(requirement.games_needed or math.inf), room


def _has_unknown_spread(name: str, figures: Figures) -> bool:
    """Return whether this figure is a mean left to chance, in which no two games are known to differ.

    Its interval then assumes that other games differ by just 1, which takes many games to believe.
    """
    estimate = getattr(figures, name)
    if CATALOGUE[name].unit != "number" or estimate.is_exact:
        return False
    if name == "solo_score":
        return len(figures.score_histogram) == 1
    measured = figures.turns if name == "minutes" else estimate
    return not (isinstance(measured, Spread) and measured.varies)


def judge_all(conditions: Iterable[Condition], results: Sequence[Figures]) -> list[Requirement]:
    """Return how each condition stands under each of these figures alone."""
    return [condition.judge(figures) for condition in conditions for figures in results]


def overall_status(requirements: Iterable[Requirement]) -> Status:
    """Return the worst status of any, or "met" if there are none."""
    statuses = (requirement.status for requirement in requirements)
    return min(statuses, key=_WORST_FIRST.index, default="met")


def requirements(game: Game, setups: Sequence[Setup], more: Sequence[str] = ()) -> list[Condition]:
    """Return the game file's conditions and `more`, after checking that they apply to every setup."""

    def checked(text: str) -> Condition:
        condition = Condition.parse(text)
        for setup in setups:
            condition.check_applies(setup)
        return condition

    with at(f"{game.arguments[0] if game.arguments else game.name}: require"):
        own = [checked(text) for text in game.require]
    return list(dict.fromkeys([*own, *map(checked, more)]))


def always_met(conditions: Iterable[Condition]) -> Iterator[Notice]:
    """Warn of a bound like 'seat_gap<2'. Gaps are shown in percentage points, so it is an easy slip."""
    for condition in dict.fromkeys(conditions):
        name = condition.figure
        if CATALOGUE[name].unit != "number" and condition.low == -math.inf and condition.high > 1:
            percent = condition.high if condition.high < 100 else _EXAMPLE_PERCENT
            yield Notice(
                "always-met",
                f"'{condition.text}' holds for every game, since {name} is a share and never above 1. "
                f'For {percent:g} in 100, write "{name}<{percent:g}%" or "{name}<{percent / 100:g}".',
            )


def _number(text: str | None, otherwise: float) -> float:
    """Read a number or a percentage, or return `otherwise` if there is no text."""
    if text is None:
        return otherwise
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)
