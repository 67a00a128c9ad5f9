"""This module looks for one change that helps a run that found fault. It is the first step of `suggest`.

The *careless* bot plays at random, and the *skilled* one won the run's short matches (`skill/matches.py`).
*Work* is counted in games of careless play. `search/__init__.py` explains the search's other terms.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from ...games.game import Game
from ...kernels.machine import Bot
from ..figures.catalogue import CATALOGUE, STANDARDS
from ..figures.conditions import Condition
from ..figures.model import Figures
from ..search.budget import Budget, BudgetMeter
from ..search.candidates import ORIGINAL, Candidates, Settings
from ..search.change_search import ChangeSearch
from ..search.evidence import Evidence
from ..search.judging import shortfall
from ..search.levers import Levers
from ..search.limits import Limits
from ..search.lineup import Lineup
from ..search.race import Race
from ..search.result import TriedChange
from ..search.search import Search
from ..search.targets import hidden_faults, standard_targets
from ..simulation.costs import game_cost
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from ..simulation.runner import Runner
from ..skill.matches import CARELESS
from ..skill.panels import Panel
from ..skill.sizes import under
from .result import Remedy, Result

_FEWEST_GAMES = 2000  # in a run that gets a trial
# Screening does the work of as many random games as the run has at one player count, within these limits.
_LEAST_WORK = 30_000
_MOST_WORK = 100_000
_USUAL_COST = 140  # by `game_cost`; a game that costs more gets fewer
_PLAINLY = 1.5  # noticeable changes past its limit; a quick trial cannot show a cure for less
_CULPRITS = 2  # designs that a swap may take out
_TILES_FOR_EACH_SWAP = 40  # in the deck, so that a swap is large enough to show
_CONFIRMING = 20_000  # games at most, where the fault is worst
_ELSEWHERE = 0.15  # of those games, at each other player count
_SETTLING_GAMES = 100_000  # a change seems to mend a fault if a run of the default size would show that


def find_remedy(game: Game, jobs: Sequence[Job], result: Result, runner: Runner) -> Remedy | None:
    """Return the best single change where the faults are worst, or None if there is none to try.

    The quick bots pick it. Fresh games under the careless and the skilled bot then judge it. `jobs` are
    the run's own, one for each player count, and `result` is what they showed.
    """
    panels = [_careless_and_skilled(job, result) for job in jobs]
    faulty = [
        figures
        for job, panel in zip(jobs, panels, strict=True)
        for figures in panel.played
        if job.games >= _FEWEST_GAMES and _is_plainly_faulty(figures)
    ]
    if not faulty:
        return None
    original = Evidence([panel.job for panel in panels], panels)
    worst_count = max(faulty, key=_severity).players
    job = next(job for job in jobs if job.setup.players == worst_count)

    work = min(max(job.games, _LEAST_WORK), _MOST_WORK) * min(_USUAL_COST / game_cost(job.setup), 1)
    # Screening may spend 73% of a budget, so twice its work leaves it room. Confirming is sized below.
    meter = BudgetMeter(Budget(2 * work, in_seconds=False), runner, original.at(worst_count).job)
    targets = [*standard_targets([job.setup]), *hidden_faults(original.at(worst_count).played)]
    search = Search(game, Lineup.around(original.jobs, needs_skill=True), targets, meter, most_finalists=1)
    search.original = original  # the run's own games serve as the search's look
    changes = _screen_changes(search, job, result[worst_count], work)
    if not changes or changes.best == ORIGINAL:
        return None

    most_games = min(max(job.games // 2, _FEWEST_GAMES), _CONFIRMING)
    games = dict.fromkeys(result.counts, int(_ELSEWHERE * most_games)) | {worst_count: most_games}
    confirmation = search.confirm([changes.race.finalist(changes.best)], games)
    confirmation.settle_gain(place=0)
    (outcome,) = confirmation.outcomes()
    if runner.interrupted:
        return None
    is_careless_gain_only = _is_careless_gain_only(outcome.change, original, targets)
    return Remedy(**dict(outcome.change), tried=changes.tried, is_careless_gain_only=is_careless_gain_only)


def _is_careless_gain_only(change: TriedChange, original: Evidence, targets: Sequence[Condition]) -> bool:
    """Return whether the change eases some fault, but only where the skilled bot has it and shows no gain.

    The report is about skilled play. So wherever that fails a target in the `original` run, only its own
    games can show the gain.
    """
    speak_for_skill = []  # for each gain towards a target that its bot missed
    for bot, assessment in change.assessments.items():
        for shift, target in product(assessment.shifts, targets):
            if shift.worth != "better" or shift.figure != target.figure:
                continue
            for panel in map(original.at, shift.players):
                own = panel.under(bot)
                skilled = panel.skilled
                if own and skilled and shortfall(target, own):
                    has_skilled_fault = target.status(getattr(skilled, target.figure)) == "failed"
                    speak_for_skill.append(bot == skilled.bot or not has_skilled_fault)
    return bool(speak_for_skill) and not any(speak_for_skill)


def _careless_and_skilled(job: Job, result: Result) -> Panel:
    """Return what the run knows of the job's player count under the two bots that judge a remedy."""
    players = job.setup.players
    return Panel(
        job=under(Bot(CARELESS), job, job.games),
        own=result.under(CARELESS)[players],
        skilled_bot=result.skilled_bots[players],
        others=[result.under(result.skilled_bots[players])[players]],
        is_complete=True,
    )


def _screen_changes(search: Search, job: Job, figures: Figures, work: float) -> ChangeSearch | None:
    """Spend this work on single changes at the job's player count. Returns None if interrupted.

    `figures` are the run's own there, whose jams suggest swaps.
    """
    players = job.setup.players
    aims = [aim._replace(on_one_line=True) for aim in search.aims([players])]
    if not aims:
        return None
    groups, alike = Limits().colour_groups(search.game, job.setup)
    candidates = Candidates(search.game, [players], groups)
    race = Race(candidates, aims, search.meter, fresh_seed(job.seed, "remedy"), _SETTLING_GAMES)
    changes = ChangeSearch(race, Levers(), alike)
    swaps = (candidates.changed(ORIGINAL, swap) for swap in _swaps(figures))
    changes.step(ORIGINAL, work, swaps, settles=False)
    return None if search.meter.runner.interrupted else changes


def _is_plainly_faulty(figures: Figures) -> bool:
    """Return whether some figure is well past its limit, or ties or stuck turns hide the other faults."""
    for name, standard in STANDARDS.items():
        if getattr(figures.judgement, standard.question) == standard.bad:
            value = getattr(figures, name).value
            if value > standard.limit + _PLAINLY * CATALOGUE[name].noticeable(value):
                return True
    return bool(list(hidden_faults([figures])))


def _severity(figures: Figures) -> float:
    """Return the sum of the figures that have a standard, each as a multiple of its limit."""
    told = (name for name in STANDARDS if figures.tells(name))
    return sum(getattr(figures, name).value / STANDARDS[name].limit for name in told)


def _swaps(figures: Figures) -> Iterator[Settings]:
    """Yield swaps of a tile that was often the last before an early jam, for one that would open it."""
    feel = figures.feel
    if not (feel and feel.early_jams):
        return
    culprits = sorted(feel.designs, key=lambda design: -design.last_before_early_jam.value)[:_CULPRITS]
    for rescue, design in product(feel.early_jams.rescues, culprits):
        if rescue.name and rescue.name != design.name:
            copies = min(design.copies, max(figures.tiles_in_play // _TILES_FOR_EACH_SWAP, 1))
            yield {f"count.{rescue.name}": f"+{copies}", f"count.{design.name}": f"-{copies}"}
