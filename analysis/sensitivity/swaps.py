"""This module looks for single swaps that help, among those that the designs' effects point to.

A *swap* replaces one copy of a design with one of another. A design's *effect* is what all its copies do to a
figure (`ablation.py`). `search/__init__.py` explains screening, finalists and misses.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...games.game import Game
from ..figures.catalogue import CATALOGUE, STANDARDS
from ..figures.conditions import Condition
from ..figures.model import Figures
from ..search.budget import Budget, BudgetMeter
from ..search.candidates import ORIGINAL, Candidate, Candidates
from ..search.confirming import MOST_WITH_SKILL, Confirmation
from ..search.evidence import Evidence
from ..search.lineup import Lineup
from ..search.race import Race
from ..search.search import Search
from ..simulation.plan import fresh_seed
from ..simulation.runner import Runner
from ..skill.panels import Panel
from .ablation import Ablation
from .result import DesignEffect, Swap

# For each figure, every one of the most harmful designs is swapped for every one of the most helpful.
_MOST_HARMFUL = 3
_MOST_HELPFUL = 4
_FINALISTS = 3
_RARE = 0.001  # jams that may be rarer than this need no swap


@dataclass(frozen=True)
class SwapQuestion:
    """A swap question asks which swap lowers one figure at one player count."""

    ablation: Ablation
    baseline: Panel  # the deck as it is
    figure: str
    effects: Mapping[int, DesignEffect]


@dataclass(frozen=True)
class _SwapTrial:
    """A swap trial holds the fresh games of a question's finalists, and each one's designs by name."""

    question: SwapQuestion
    confirmation: Confirmation
    names: Sequence[tuple[str, str]]  # the design that goes and the one that comes

    def swaps(self) -> list[Swap]:
        """Return each finalist that has been played, as a swap."""
        own_bot = self.question.baseline.own.bot
        swaps = []
        for (remove, add), outcome in zip(self.names, self.confirmation.outcomes(), strict=True):
            for difference in outcome.differences.get(own_bot, []):
                fields = {
                    "players": difference.players,
                    "remove": remove,
                    "add": add,
                    "helps": self.question.figure,
                    "is_nearer": outcome.change.is_nearer,
                    "assessments": outcome.change.assessments,
                }
                swaps.append(Swap.model_validate(fields | difference.figures))
        return swaps


def figures_to_lower(baseline: Figures, effects: Sequence[DesignEffect]) -> list[str]:
    """Return the first kind of jam that occurs, and each gap that is too wide and that some design moves."""
    jams = [
        name
        for name, figure in CATALOGUE.items()
        if figure.ranks_designs and figure.unit == "share" and figure.better == "lower"
    ]
    occurring = [name for name in jams if baseline.tells(name) and getattr(baseline, name).low > _RARE]
    wide_gaps = [
        name
        for name, standard in STANDARDS.items()
        if getattr(baseline.judgement, standard.question) == "unfair"
    ]
    movable_gaps = [name for name in wide_gaps if any(effect.figures[name].real for effect in effects)]
    return [*occurring[:1], *movable_gaps]


def find_swaps(
    game: Game, questions: Sequence[SwapQuestion], needs_skill: bool, runner: Runner
) -> list[Swap]:
    """Return the swaps that were played on fresh seeds, by player count and figure, the best first.

    If it `needs_skill`, the skilled bot also tries the best swap of the few questions that gain most.
    """
    trials = [_try_swaps(game, question, needs_skill, len(questions), runner) for question in questions]
    best_swaps = []
    for trial in filter(None, trials):
        gains = {place: _gain(swap) for place, swap in enumerate(trial.swaps()) if swap.confirmed}
        if gains:
            place = max(gains, key=gains.__getitem__)
            best_swaps.append((gains[place], trial, place))
    best_swaps.sort(key=lambda entry: -entry[0])
    for _, trial, place in best_swaps[:MOST_WITH_SKILL]:
        trial.confirmation.settle_gain(place)
    swaps = [swap for trial in trials if trial for swap in trial.swaps()]
    return sorted(swaps, key=lambda swap: (swap.players, swap.helps, -_gain(swap)))


def _gain(swap: Swap) -> float:
    """Return by how much the swap lowers the figure that it was chosen for."""
    return -swap.figures[swap.helps].value


def _try_swaps(
    game: Game, question: SwapQuestion, needs_skill: bool, among: int, runner: Runner
) -> _SwapTrial | None:
    """Screen a question's swaps and confirm the best. `among` questions share the chance of a false alarm.

    Returns None if no swap looks likely to help, or the study was stopped.
    """
    if runner.interrupted:
        return None
    job = question.ablation.job
    players = job.setup.players
    job = replace(job, seed=fresh_seed(job.seed, players, question.figure))
    confirming_games = question.ablation.as_it_is.games
    candidates = Candidates(game, [players], groups=[])
    names = {swap: pair for swap, pair in _likely_swaps(question).items() if candidates.game(swap)}

    work = len(names) * job.games + (_FINALISTS + 1) * confirming_games
    meter = BudgetMeter(Budget(work, in_seconds=False), runner, job)
    as_low_as_can_be = Condition(question.figure, question.figure, high=0)
    search = Search(game, Lineup.around([job], needs_skill), [as_low_as_can_be], meter, _FINALISTS)
    meter.set_deadline(math.inf)  # `--games` sizes this study, so every swap is screened
    # Like the designs, the swaps are screened under the study's own bots alone.
    search.original = Evidence([job], [replace(question.baseline, job=job, others=[], tallies={})])
    aims = search.aims()
    if not aims:
        return None

    race = Race(candidates, aims, meter, job.seed, confirming_games)
    entries = [(swap, seating) for swap in names for seating in race.seatings]
    if not race.advance(entries, math.inf, job.games, "Trying swaps"):
        return None
    hopeful = [swap for swap in names if race.miss(swap) < race.miss(ORIGINAL)]
    best = sorted(hopeful, key=race.miss)[:_FINALISTS]
    if not best:
        return None
    finalists = [replace(race.finalist(swap), shares_players=True) for swap in best]
    confirmation = search.confirm(finalists, {players: confirming_games}, searches=among)
    return _SwapTrial(question, confirmation, [names[swap] for swap in best])


def _likely_swaps(question: SwapQuestion) -> dict[Candidate, tuple[str, str]]:
    """Return swaps of the most harmful copies for the most helpful, each with its two designs' names."""
    effects = question.effects
    # Each copy is taken to do an equal part of its design's effect. That only picks the swaps to be played.
    harm = {place: effect.figures[question.figure].value / effect.copies for place, effect in effects.items()}
    helpful_first = sorted(harm, key=harm.__getitem__)
    swaps = {}
    for remove in helpful_first[::-1][:_MOST_HARMFUL]:
        for add in helpful_first[:_MOST_HELPFUL]:
            if harm[add] < harm[remove]:
                counts = question.ablation.counts_with({remove: -1, add: 1})
                swaps[Candidate(counts=tuple(counts))] = effects[remove].name, effects[add].name
    return swaps
