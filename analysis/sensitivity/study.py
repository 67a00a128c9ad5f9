"""`sensitivity`: what each design does to the figures, at constant deck size.

A design's effect is the deck as it is, minus the deck in which other tiles take the place of all its copies.
To take out one copy would not do: the first copy of a harmful design often does most of the harm.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from ...games.checks.warnings import find_oddities
from ...games.errors import InputError, Notice, did_you_mean, quoted
from ...games.game import Game
from ..figures.conditions import Condition
from ..figures.differences import difference, is_share, is_worse, judged, tolerance
from ..figures.model import Figures
from ..run.study import result_of
from ..simulation.bots import slowness
from ..simulation.jobs import Job
from ..simulation.plan import GameOrName, Plan, Players, as_game, fresh_seed
from ..simulation.runner import Runner
from ..simulation.stand_ins import StandIns, in_pile
from ..stats.estimates import Estimate
from ..study import heading
from .result import Effect, Sensitivity, Swap

RANKING = ("early_deadlock_rate", "deadlock_rate", "turns", "seat_gap", "aim_rate", "discard_rate")
MEASURED = (
    *RANKING,
    "tiles_laid",
    "stuck_turns",
    "first_player_advantage",
    "tie_rate",
    "colour_gap",
    "solo_score",
)

_JAMS = ("early_deadlock_rate", "deadlock_rate", "discard_rate")  # swaps are sought for the first that occurs
_USUAL_TOTAL = 1_200_000  # random games, from which each design gets 5,000 to 50,000 by default
_CONFIRMING = 4  # times as many games, for the deck as it is and for confirming a swap
_OUT, _IN, _CONFIRMED = (
    3,
    4,
    3,
)  # for each figure: designs to try losing, to try gaining, and swaps to confirm


def sensitivity(
    game: GameOrName,
    *,
    by: str | None = None,
    players: Players = None,
    games: int | str | None = None,
    seed: int = 1,
    bots: str | Sequence[str] = "random",
    precision: float | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Sensitivity:
    """Measure what each design does, as `tilebalance sensitivity` does."""
    planned = Prober(as_game(game), Plan(players, games, precision, seed, bots), by)
    with Runner(threads, scheduler) as runner:
        return planned.play(runner)


class Prober:
    """Making one checks all the input, so that nothing is played or written in vain."""

    def __init__(self, game: Game, plan: Plan, by: str | None = None) -> None:
        if by is not None and by not in MEASURED:
            hint = did_you_mean(by, MEASURED) or f" Choose from {', '.join(MEASURED)}."
            raise InputError(f"--by {by}: designs cannot be ranked by that.{hint}")
        self.game, self._plan, self._by = game, plan, by
        setups, skipped = plan.setups(game)
        self.notices = [*find_oddities(game), *skipped]
        each = min(max(_USUAL_TOTAL // (len(setups) * len(setups[0].designs)) // 1000, 5), 50) * 1000
        jobs = (plan.job(setup, max(each // slowness(plan.job(setup).bots), 20)) for setup in setups)
        self._benches = [_Bench(job) for job in jobs]
        self.notices += dict.fromkeys(notice for bench in self._benches for notice in bench.notices)
        for setup in setups if by else ():
            Condition(f"--by {by}", str(by)).check_applies(setup)

    def play(self, runner: Runner) -> Sensitivity:
        benches = self._benches
        jobs = [job for bench in benches for job in (bench.as_it_is, *bench.without.values())]
        found = iter(runner.measure(jobs, "Trying each design"))
        baselines, effects, ideas = {}, list[Effect](), []
        for bench in benches:
            baseline, *without = islice(found, 1 + len(bench.without))
            if baseline:
                baselines[baseline.players] = baseline
                own = bench.effects(baseline, dict(zip(bench.without, without, strict=True)))
                effects += own.values()
                ideas += bench.ideas(baseline, own)
        swaps = _confirmed(_shortlist(ideas, baselines, runner), baselines, runner)
        options = [*(["--by", self._by] if self._by else []), *self._plan.options()]
        as_they_are, results = [bench.as_it_is for bench in benches], list(baselines.values())
        return Sensitivity(
            **heading("sensitivity", self.game, options, self._plan.seed, runner.interrupted, self.notices),
            baseline=result_of(self.game, as_they_are, results, (), self.notices, runner.interrupted),
            games=benches[0].job.games,
            by=self._by,
            designs=_ranked(effects, baselines, [self._by] if self._by else RANKING),
            swaps=swaps,
        )


class _Idea(NamedTuple):
    helps: str
    remove: str
    add: str
    job: Job


class _Bench:
    """The decks to try at one player count. Designs go by their place among those in the pile."""

    def __init__(self, job: Job) -> None:
        self.job, self.as_it_is = job, replace(job, games=_CONFIRMING * job.games)
        self._designs = [design for design in job.setup.designs if in_pile(design)]
        if len(self._designs) < 2:
            raise InputError(
                f"{job.setup.deck.source} has only one design to draw, so none can take another's place. "
                "Add a design, or see what the deck's size does with: sweep --vary size=LOW..HIGH."
            )
        self._copies = [in_pile(design) for design in self._designs]
        self._rows = {id(row): index for index, row in enumerate(job.setup.deck.rows)}
        self.without: dict[int, Job] = {}
        self.notices = []
        for place, design in enumerate(self._designs):
            try:
                self.without[place] = self._replaced(place)
            except InputError as refusal:
                self.notices.append(Notice("design-needed", f"Without {quoted(design.name)}, {refusal}"))

    def _replaced(self, design: int) -> Job:
        """Its copies go to the others in proportion to their own. Any one of them can hold the places."""
        holder, copies = int(design == 0), self._copies[design]
        job = self._changed({design: -copies, holder: copies}, "without", design)
        number = [one.name for one in job.setup.designs].index(self._designs[holder].name)
        return replace(job, stand_ins=StandIns(number, copies))

    def _changed(self, gains: Mapping[int, int], *purpose: object) -> Job:
        """Raises InputError where the deck could not be played, as when a colour loses its last tile."""
        setup = self.job.setup
        counts = [row.count for row in setup.deck.rows]
        for design, gain in gains.items():
            for row in self._designs[design].rows:
                step = max(gain, row.start - row.count)
                counts[self._rows[id(row)]] += step
                gain -= step
        changed = replace(setup, deck=setup.deck.with_counts(counts))
        return replace(self.job, setup=changed, seed=fresh_seed(self.job.seed, setup.players, *purpose))

    def effects(self, baseline: Figures, without: Mapping[int, Figures | None]) -> dict[int, Effect]:
        found = {place: _differences(figures, baseline) for place, figures in without.items() if figures}
        flat = [change for own in found.values() for change in own.values()]
        changes = iter(judged(flat, [0] * len(flat), games=self.job.games))
        return {
            place: Effect.model_validate(
                {
                    "name": self._designs[place].name,
                    "copies": self._copies[place],
                    "players": baseline.players,
                }
                | {name: next(changes) for name in own}
            )
            for place, own in found.items()
        }

    def ideas(self, baseline: Figures, effects: Mapping[int, Effect]) -> list[_Idea]:
        """For each figure that wants lowering, swaps of the most harmful copies for the most helpful."""
        ideas = []
        for name in _wants_lowering(baseline, list(effects.values())):
            order = sorted(
                effects, key=lambda place: effects[place].figures[name].value / self._copies[place]
            )
            for remove, add in product(order[::-1][:_OUT], order[:_IN]):
                if order.index(add) < order.index(remove):
                    job = self._changed({remove: -1, add: 1}, name, remove, add)
                    ideas.append(_Idea(name, self._designs[remove].name, self._designs[add].name, job))
        return ideas


def _differences(before: Figures, after: Figures) -> dict[str, Estimate]:
    old, new = before.estimates(), after.estimates()
    return {name: difference(old[name], new[name]) for name in MEASURED if name in old}


def _wants_lowering(figures: Figures, effects: Sequence[Effect]) -> list[str]:
    """Jams, if there are any, and each gap that is too wide and that some design moves."""
    jams = [name for name in _JAMS if name in figures.estimates() and getattr(figures, name).low > 0.001]
    verdicts = {"seat_gap": figures.verdicts.seats, "colour_gap": figures.verdicts.colours}
    gaps = [name for name, verdict in verdicts.items() if verdict == "unfair"]
    return [*jams[:1], *(name for name in gaps if any(effect.figures[name].real for effect in effects))]


def _shortlist(ideas: Sequence[_Idea], baselines: Mapping[int, Figures], runner: Runner) -> list[_Idea]:
    """The few that seem to help most, for each player count and figure."""
    tried = zip(ideas, runner.measure([idea.job for idea in ideas], "Trying swaps"), strict=True)
    rivals: dict[tuple[int, str], list[tuple[float, _Idea]]] = {}
    for idea, figures in tried:
        if figures and (gain := _differences(baselines[figures.players], figures)[idea.helps].value) < 0:
            rivals.setdefault((figures.players, idea.helps), []).append((gain, idea))
    return [idea for own in rivals.values() for _, idea in sorted(own, key=lambda one: one[0])[:_CONFIRMED]]


def _confirmed(ideas: Sequence[_Idea], baselines: Mapping[int, Figures], runner: Runner) -> list[Swap]:
    jobs = [replace(job, seed=fresh_seed(job.seed), games=_CONFIRMING * job.games) for *_, job in ideas]
    swaps = []
    for idea, figures in zip(ideas, runner.measure(jobs, "Confirming swaps"), strict=True):
        if figures:
            found = _differences(baselines[figures.players], figures)
            changes = judged(list(found.values()), [0] * len(found), figures.games, families=len(ideas))
            named = {"players": figures.players, "remove": idea.remove, "add": idea.add, "helps": idea.helps}
            swaps.append(Swap.model_validate(named | dict(zip(found, changes, strict=True))))
    return sorted(swaps, key=lambda swap: (swap.players, swap.helps, swap.figures[swap.helps].value))


def _ranked(effects: Sequence[Effect], baselines: Mapping[int, Figures], by: Sequence[str]) -> list[Effect]:
    """By the end of the interval that is nearest to 0, so that luck does not put a design first.

    Among several figures an effect counts against the figure's own size: to take jams from 0 to 10% is more
    than to take them from 80% to 90%. Harm, which is what wants mending, then counts double.
    """

    def size(effect: Effect) -> tuple[float, float]:
        sizes = []
        for name in (name for name in by if name in effect.figures):
            change, now = effect.figures[name], baselines[effect.players].estimates()[name].value
            level = now - change.value if is_share(name) else max(now, now - change.value)
            unit = (tolerance(name, now) + level / 10) / (1 + is_worse(name, change)) if len(by) > 1 else 1
            sure = max(change.low, -change.high, 0) if change.real else 0
            sizes.append((sure / unit, abs(change.value) / unit))
        return max(sizes)

    return sorted(effects, key=size, reverse=True)
