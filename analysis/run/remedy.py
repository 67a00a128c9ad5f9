"""One change that helps, for the report of a run that found fault. It is the first step of `suggest`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from ...games.game import Game
from ...kernels.machine import Bot
from ..figures.catalogue import CATALOGUE, STANDARDS
from ..figures.model import Figures
from ..search.budget import Budget, BudgetMeter
from ..search.candidates import ORIGINAL, Candidates, Settings
from ..search.change_search import ChangeSearch
from ..search.confirming import described
from ..search.levers import Levers
from ..search.limits import Limits
from ..search.race import Cell, Race
from ..search.targets import hidden_faults, standard_targets
from ..simulation.bots import default_games, parse_bots
from ..simulation.costs import game_cost
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from ..simulation.runner import Runner
from ..skill.matches import CARELESS, QUICK
from ..skill.sizes import games_beside, under
from .result import Remedy, Result

_FEWEST_GAMES = 2000  # in a run that gets a trial
_LEAST_WORK, _MOST_WORK = 30_000, 100_000  # random games; within these, as many as the run has at one count
_USUAL_COST = 140  # a game that costs more gets fewer
_CONFIRMING = 20_000  # games at most, for each bot where the fault is worst
_ELSEWHERE = 0.25  # of those games, at each other player count
_SLOW_SHARE = 0.2  # of the most games that a bot may play in the run itself

_CARELESS, _QUICK = Bot(CARELESS), Bot(QUICK)


def find_remedy(game: Game, jobs: Sequence[Job], result: Result, runner: Runner) -> Remedy | None:
    """Return the best single change where the faults are worst, or None if there is none to try.

    The quick bots pick it. Fresh games under the careless and the skilled bot then judge it.
    """
    job_at = {job.setup.players: job for job in jobs}
    played = [
        figures
        for players in result.counts
        for figures in result.by_bot(players)
        if figures.bot in (CARELESS, result.skilled_bots[players])
    ]
    faulty = [
        figures
        for figures in played
        if job_at[figures.players].games >= _FEWEST_GAMES and _is_plainly_faulty(figures)
    ]
    if not faulty:
        return None
    worst_count = max(faulty, key=_faults).players
    search = _screen_changes(game, job_at[worst_count], result, runner)
    if not search or search.best == ORIGINAL:
        return None

    candidates = search.race.candidates
    changed = candidates.playable(search.best)
    at_worst = [figures for figures in played if figures.players == worst_count]
    elsewhere = [figures for figures in played if figures.players != worst_count]
    before: list[Figures] = []
    after: list[Figures] = []
    # The trained bot must learn the changed game at each count, which is spared for a change that fails.
    for baselines, share in ((at_worst, 1.0), (elsewhere, _ELSEWHERE)):
        trials = [_trial(changed, job_at[old.players], old, share) for old in baselines]
        before += baselines
        after += filter(None, runner.measure(trials, "Trying a change"))
        if runner.interrupted:
            return None
        remedy = Remedy(**described(candidates, search.best, before, after), tried=search.tried)
        if not remedy.helps:
            break
    return remedy


def _screen_changes(game: Game, job: Job, result: Result, runner: Runner) -> ChangeSearch | None:
    """Try single changes under the quick bots at the job's player count. Returns None if interrupted."""
    players = job.setup.players
    quick = result.under(QUICK).get(players)
    if not quick:
        (quick,) = runner.measure([under(_QUICK, job, _trial_games(_QUICK, job))], "Looking for a change")
    if not quick or runner.interrupted:
        return None
    start = {Cell(players, _CARELESS): result.under(CARELESS)[players], Cell(players, _QUICK): quick}

    work = min(max(job.games, _LEAST_WORK), _MOST_WORK) * min(_USUAL_COST / game_cost(job.setup), 1)
    meter = BudgetMeter(Budget(2 * work, in_seconds=False), runner, under(_CARELESS, job, 1))
    meter.add_bot(under(_QUICK, job, 1))
    groups, alike = Limits().colour_groups(game.deck, job.setup)
    candidates = Candidates(game, [players], groups)
    targets = [*standard_targets([job.setup]), *hidden_faults(list(start.values()))]
    race = Race(candidates, targets, start, meter, fresh_seed(job.seed, "remedy"), 100_000)
    search = ChangeSearch(race, Levers(), alike)
    swaps = (candidates.changed(ORIGINAL, swap) for swap in _swaps(result[players]))
    search.step(ORIGINAL, work, swaps, settles=False)
    return None if runner.interrupted else search


def _trial(changed: Game, job: Job, old: Figures, share: float) -> Job:
    """Return fresh games of the changed game, to set against the `old` figures of the run's `job`."""
    (bot,) = parse_bots(old.bot)
    like = replace(job, setup=changed.setup(old.players), seed=fresh_seed(job.seed, "remedy", "confirm"))
    return under(bot, like, share * min(max(old.games // 2, _FEWEST_GAMES), _trial_games(bot, job)))


def _trial_games(bot: Bot, job: Job) -> int:
    """Return the most games that a trial may take of this bot."""
    affordable = games_beside(bot, replace(job, games=max(job.games, default_games(job.bots))))
    return min(int(_SLOW_SHARE * affordable), _CONFIRMING)


def _is_plainly_faulty(figures: Figures) -> bool:
    """A quick trial cannot show a cure for a figure that is only just past its limit."""
    return bool(list(hidden_faults([figures]))) or any(
        (value := getattr(figures, name).value) > standard.limit + 1.5 * CATALOGUE[name].noticeable(value)
        for name, standard in STANDARDS.items()
        if getattr(figures.judgement, standard.question) == standard.bad
    )


def _faults(figures: Figures) -> float:
    return sum(
        getattr(figures, name).value / one.limit for name, one in STANDARDS.items() if figures.tells(name)
    )


def _swaps(figures: Figures) -> Iterator[Settings]:
    """A tile that would have opened early jams, in place of one that was often the last before them."""
    if (feel := figures.feel) and feel.early_jams:
        last = sorted(feel.designs, key=lambda design: -design.last_before_early_jam.value)[:2]
        for rescue, design in product(feel.early_jams.rescues, last):
            if rescue.name and rescue.name != design.name:
                copies = min(design.copies, max(figures.tiles_in_play // 40, 1))
                yield {f"count.{rescue.name}": f"+{copies}", f"count.{design.name}": f"-{copies}"}
