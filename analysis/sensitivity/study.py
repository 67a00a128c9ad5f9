"""`sensitivity`: what each design does to the figures, at constant deck size.

A design's effect is the deck as it is, minus the deck in which other tiles take the place of all its copies.
To take out one copy would not do: the first copy of a harmful design often does most of the harm.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple

from ...games.errors import InputError, Notice, did_you_mean, quoted
from ...games.game import Game
from ..figures.catalogue import CATALOGUE, SINGLE, STANDARDS
from ..figures.conditions import Condition
from ..figures.differences import worth_of
from ..figures.model import Figures
from ..run.study import result_of
from ..simulation.bots import slowness
from ..simulation.jobs import Job
from ..simulation.plan import Bots, GameOrName, Plan, Players, as_game, fresh_seed
from ..simulation.runner import Runner
from ..simulation.stand_ins import StandIns
from ..stats.changes import Pair, judge_changes
from ..study import Study
from .result import Effect, Sensitivity, Swap

_RANKING = [name for name, figure in CATALOGUE.items() if figure.ranks_designs]
_USUAL_TOTAL = 1_200_000  # random games, from which each design gets 5,000 to 50,000 by default
_CONFIRMING = 4  # times as many games, for the deck as it is and for confirming a swap
_OUT, _IN, _CONFIRMED = 3, 4, 3  # for each figure: designs to try losing and gaining, and swaps to confirm


def sensitivity(
    game: GameOrName,
    *,
    by: str | None = None,
    players: Players = None,
    games: int | str | None = None,
    seed: int = 1,
    bots: Bots = None,
    precision: float | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
) -> Sensitivity:
    """Measure what each design does, as `tilebalance sensitivity` does."""
    plan = Plan(players, games, precision, seed, bots)
    return SensitivityStudy(as_game(game), plan, by).run(Runner(threads, scheduler))


class SensitivityStudy(Study[Sensitivity]):
    kind = "sensitivity"

    def __init__(self, game: Game, plan: Plan, by: str | None = None) -> None:
        if by is not None and by not in SINGLE:
            hint = did_you_mean(by, SINGLE) or f" Choose from {', '.join(SINGLE)}."
            raise InputError(f"--by {by}: designs cannot be ranked by that.{hint}")
        super().__init__(game, plan)
        setups, skipped = self.plan.setups(game)
        self._by, self.options[:0] = by, ["--by", by] if by else []
        self.notices += skipped
        each = min(max(_USUAL_TOTAL // (len(setups) * len(setups[0].designs)) // 1000, 5), 50) * 1000
        jobs = (
            self.plan.job(setup, max(each // slowness(self.plan.job(setup).bots), 20)) for setup in setups
        )
        self._ablations = [_Ablation(job) for job in jobs]
        self.notices += dict.fromkeys(notice for ablation in self._ablations for notice in ablation.notices)
        for setup in setups if by else ():
            Condition(f"--by {by}", str(by)).check_applies(setup)

    def play(self, runner: Runner) -> Sensitivity:
        jobs = [job for one in self._ablations for job in (one.as_it_is, *one.without.values())]
        found = iter(runner.measure(jobs, "Trying each design"))
        baselines, effects, trials = {}, list[Effect](), []
        for ablation in self._ablations:
            baseline, *without = islice(found, 1 + len(ablation.without))
            if baseline:
                baselines[baseline.players] = baseline
                own = ablation.effects(baseline, dict(zip(ablation.without, without, strict=True)))
                effects += own.values()
                trials += ablation.swap_trials(baseline, own)
        swaps = _confirmed(_shortlist(trials, runner), baselines, runner)
        as_they_are, results = [ablation.as_it_is for ablation in self._ablations], list(baselines.values())
        return Sensitivity(
            **self.heading(runner),
            baseline=result_of(self.game, as_they_are, results, (), self.notices, runner.interrupted),
            games=self._ablations[0].job.games,
            by=self._by,
            designs=_ranked(effects, baselines, [self._by] if self._by else _RANKING),
            swaps=swaps,
        )


class _SwapTrial(NamedTuple):
    helps: str
    remove: str
    add: str
    baseline: float  # the figure without the swap
    job: Job


class _Ablation:
    """The decks to try at one player count. Designs go by their place among those in the pile."""

    def __init__(self, job: Job) -> None:
        self.job, self.as_it_is = job, replace(job, games=_CONFIRMING * job.games)
        self._designs = [design for design in job.setup.designs if job.setup.in_pile(design)]
        if len(self._designs) < 2:
            raise InputError(
                f"{job.setup.deck.source} has only one design to draw, so none can take another's place. "
                "Add a design, or see what the deck's size does with: sweep --vary size=LOW..HIGH."
            )
        self._copies = [job.setup.in_pile(design) for design in self._designs]
        self._rows = {id(row): index for index, row in enumerate(job.setup.deck.rows)}
        self._carriers = Counter(kind for design in job.setup.designs for kind in design.face.kinds)
        self.without: dict[int, Job] = {}
        self.notices = []
        for place, design in enumerate(self._designs):
            try:
                self.without[place] = self._replaced(place)
            except InputError as refusal:
                self.notices.append(Notice("design-needed", f"Without {quoted(design.name)}, {refusal}"))

    def _replaced(self, design: int) -> Job:
        """Its copies go to the others in proportion to their own.

        A deck that loses a kind with them is another setup, in which any design can hold their places.
        """
        job, holder, copies = self.job, design, self._copies[design]
        if any(self._carriers[kind] == 1 for kind in self._designs[design].face.kinds):
            holder = int(design == 0)
            job = self._changed({design: -copies, holder: copies})
        seed = fresh_seed(self.job.seed, job.setup.players, "without", design)
        number = job.setup.design_of[self._designs[holder].name]
        return replace(job, seed=seed, stand_ins=StandIns(number, copies))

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
        seed = fresh_seed(self.job.seed, setup.players, *purpose)
        trained_on = setup if changed.kinds == setup.kinds else None
        return replace(self.job, setup=changed, seed=seed, trained_on=trained_on)

    def effects(self, baseline: Figures, without: Mapping[int, Figures | None]) -> dict[int, Effect]:
        found = {place: _pairs(figures, baseline) for place, figures in without.items() if figures}
        pairs = {(place, name): pair for place, own in found.items() for name, pair in own.items()}
        fields: dict[int, dict[str, Any]] = {}
        for (place, name), change in judge_changes(pairs, self.job.games).items():
            fields.setdefault(place, {"name": self._designs[place].name, "copies": self._copies[place]})
            fields[place][name] = change
        return {place: Effect(**own, players=baseline.players) for place, own in fields.items()}

    def swap_trials(self, baseline: Figures, effects: Mapping[int, Effect]) -> list[_SwapTrial]:
        """For each figure that wants lowering, swaps of the most harmful copies for the most helpful."""
        trials = []
        for name in _wants_lowering(baseline, list(effects.values())):
            order = sorted(effects, key=lambda at: effects[at].figures[name].value / self._copies[at])
            for remove, add in product(order[::-1][:_OUT], order[:_IN]):
                if order.index(add) < order.index(remove):
                    job = self._changed({remove: -1, add: 1}, name, remove, add)
                    names = self._designs[remove].name, self._designs[add].name
                    trials.append(_SwapTrial(name, *names, getattr(baseline, name).value, job))
        return trials


def _pairs(before: Figures, after: Figures) -> dict[str, Pair]:
    return {name: Pair(old, getattr(after, name)) for name, old in before.estimates().items()}


def _wants_lowering(figures: Figures, effects: Sequence[Effect]) -> list[str]:
    """The first kind of jam that occurs, and each gap that is too wide and that some design moves."""
    jams = [name for name in _RANKING if (CATALOGUE[name].unit, CATALOGUE[name].better) == ("share", "lower")]
    jams = [name for name in jams if figures.tells(name) and getattr(figures, name).low > 0.001]
    gaps = [name for name, one in STANDARDS.items() if getattr(figures.verdicts, one.question) == "unfair"]
    return [*jams[:1], *(name for name in gaps if any(effect.figures[name].real for effect in effects))]


def _shortlist(trials: Sequence[_SwapTrial], runner: Runner) -> list[_SwapTrial]:
    """The few that seem to help most, for each player count and figure."""
    tried = zip(trials, runner.measure([trial.job for trial in trials], "Trying swaps"), strict=True)
    rivals: dict[tuple[int, str], list[tuple[float, _SwapTrial]]] = {}
    for trial, figures in tried:
        if figures and (found := getattr(figures, trial.helps).value) < trial.baseline:
            rivals.setdefault((figures.players, trial.helps), []).append((found, trial))
    return [trial for own in rivals.values() for _, trial in sorted(own, key=lambda one: one[0])[:_CONFIRMED]]


def _confirmed(trials: Sequence[_SwapTrial], baselines: Mapping[int, Figures], runner: Runner) -> list[Swap]:
    jobs = [replace(job, seed=fresh_seed(job.seed), games=_CONFIRMING * job.games) for *_, job in trials]
    swaps = []
    for trial, figures in zip(trials, runner.measure(jobs, "Confirming swaps"), strict=True):
        if figures:
            changes = judge_changes(_pairs(baselines[figures.players], figures), figures.games, len(trials))
            named = {"remove": trial.remove, "add": trial.add, "helps": trial.helps}
            swaps.append(Swap.model_validate({"players": figures.players, **named, **changes}))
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
            figure, weight = CATALOGUE[name], 2 if worth_of(name, change) == "worse" else 1
            level = max(now, now - change.value) if figure.unit == "number" else now - change.value
            unit = (figure.noticeable(now) + level / 10) / weight if len(by) > 1 else 1
            sure = max(change.low, -change.high, 0) if change.real else 0
            sizes.append((sure / unit, abs(change.value) / unit))
        return max(sizes)

    return sorted(effects, key=size, reverse=True)
