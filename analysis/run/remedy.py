"""One change that helps, for the report of a run that found fault. It is the first step of `suggest`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from ...games.game import Game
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
from ..simulation.costs import game_cost
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from ..simulation.runner import Runner
from ..skill.sizes import under
from .checks import SKILLED, WEAK
from .result import Remedy, Result

_FEWEST_GAMES = 2000  # in a run that gets a trial
_LEAST_WORK, _MOST_WORK = 30_000, 100_000  # random games; within these, as many as the run has at one count
_USUAL_COST = 140  # a game that costs more gets fewer
_CONFIRMING = 20_000  # games at most, for each bot where the fault is worst; a quarter as many elsewhere


def find_remedy(game: Game, jobs: Sequence[Job], result: Result, runner: Runner) -> Remedy | None:
    """The best single change where the faults are worst, played afresh at every player count."""
    played = [one for one in (*result.results, *result.bot_checks) if one.bot in (str(WEAK), str(SKILLED))]
    faulty = [one for one in played if one.games >= _FEWEST_GAMES and _is_plainly_faulty(one)]
    if not faulty:
        return None
    players = max(faulty, key=_faults).players
    job = next(job for job in jobs if job.setup.players == players)
    start = {
        Cell(players, bot): one
        for one in played
        for bot in (WEAK, SKILLED)
        if (one.players, one.bot) == (players, str(bot))
    }
    work = min(max(job.games, _LEAST_WORK), _MOST_WORK) * min(_USUAL_COST / game_cost(job.setup), 1)
    meter = BudgetMeter(Budget(2 * work, in_seconds=False), runner, under(WEAK, job, 1))
    meter.add_bot(under(SKILLED, job, 1))
    groups, alike = Limits().colour_groups(game.deck, job.setup)
    candidates = Candidates(game, [players], groups)
    targets = [*standard_targets([job.setup]), *hidden_faults(list(start.values()))]
    search = ChangeSearch(
        Race(candidates, targets, start, meter, fresh_seed(job.seed, "remedy"), 100_000), Levers(), alike
    )
    search.step(
        ORIGINAL,
        work,
        (candidates.changed(ORIGINAL, swap) for swap in _swaps(result[players])),
        settles=False,
    )
    best = search.best
    if runner.interrupted or best == ORIGINAL:
        return None
    changed, trials = candidates.playable(best), []
    for old in played:
        games = min(max(old.games // 2, _FEWEST_GAMES), _CONFIRMING) // (1 if old.players == players else 4)
        like = replace(job, setup=changed.setup(old.players), seed=fresh_seed(job.seed, "remedy", "confirm"))
        trials.append(under(WEAK if old.bot == str(WEAK) else SKILLED, like, games))
    after = meter.measure(trials, "Trying a change")
    return (
        None
        if runner.interrupted
        else Remedy(**described(candidates, best, played, after), tried=search.tried)
    )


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
