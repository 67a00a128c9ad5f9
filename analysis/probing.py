"""`sensitivity`: what each design does to the figures, at constant deck size.

Each design is played with a copy more and with a copy fewer, and the commonest design makes up the size.
Half the difference between the two is what a copy does in place of that design. Taking away the other
tiles' average then leaves what it does in place of an average tile, whichever design made up the size.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..games.deck import Design
from ..games.errors import InputError, did_you_mean
from ..games.game import Game
from ..games.oddities import find_oddities
from .bots import slowness
from .conditions import Condition
from .differences import difference, judged, tolerance
from .estimates import Estimate
from .figures import Figures
from .findings import heading
from .findings.sensitivity import Effect, Sensitivity, Swap
from .jobs import Job
from .plan import GameOrName, Plan, Players, as_game, fresh_seed
from .runner import Runner
from .running import result_of

RANKING = ("early_deadlock_rate", "deadlock_rate", "turns", "seat_gap", "aim_rate", "discard_rate")
MEASURED = (*RANKING, "tiles_laid", "stuck_turns", "first_player_advantage", "tie_rate", "colour_gap")

_USUAL_TOTAL = 2_000_000  # random games, from which each deck gets 5,000 to 50,000 by default
_CONFIRMING = 5  # times as many games, for the deck as it is and for each swap
_SWAPS = 3  # to try, for each figure that wants lowering

Probes = dict[tuple[int, int], Figures]  # by design, and by the copy that it gains (1) or loses (-1)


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
    """Measure what a copy of each design does, as `tilebalance sensitivity` does."""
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
        each = min(max(_USUAL_TOTAL // (2 * len(setups) * len(setups[0].designs)) // 1000, 5), 50) * 1000
        jobs = (plan.job(setup, max(each // slowness(plan.job(setup).bots), 20)) for setup in setups)
        self._benches = [_Bench(job) for job in jobs]
        for setup in setups if by else ():
            Condition(f"--by {by}", str(by)).check_applies(setup)

    def play(self, runner: Runner) -> Sensitivity:
        benches = self._benches
        jobs = [job for bench in benches for job in (bench.as_it_is, *bench.probes.values())]
        found = iter(runner.measure(jobs, "Trying each design"))
        baselines, effects, chosen = [], [], []
        for bench in benches:
            baseline, *probed = islice(found, 1 + len(bench.probes))
            probes = {key: figures for key, figures in zip(bench.probes, probed, strict=True) if figures}
            if baseline:
                baselines.append(baseline)
                effects += bench.effects(baseline, probes)
                chosen += [(baseline, *swap) for swap in bench.swaps(baseline, probes)]
        confirmed = runner.measure([job for *_, job in chosen], "Confirming swaps")
        swaps = [
            Swap.model_validate(
                {"players": baseline.players, **names, **_changes(baseline, figures, len(chosen))}
            )
            for (baseline, names, _), figures in zip(chosen, confirmed, strict=True)
            if figures
        ]
        options = [*(["--by", self._by] if self._by else []), *self._plan.options()]
        as_they_are = [bench.as_it_is for bench in benches]
        return Sensitivity(
            **heading("sensitivity", self.game, options, self._plan.seed, runner.interrupted, self.notices),
            baseline=result_of(self.game, as_they_are, baselines, (), self.notices, runner.interrupted),
            games=benches[0].job.games,
            by=self._by,
            designs=_ranked(effects, baselines, [self._by] if self._by else RANKING),
            swaps=sorted(swaps, key=lambda swap: (swap.players, swap.helps, swap.figures[swap.helps].value)),
        )


def _measured(figures: Figures) -> dict[str, Estimate]:
    return {name: estimate for name, estimate in figures.estimates().items() if name in MEASURED}


def _changes(before: Figures, after: Figures, swaps: int) -> dict[str, Estimate]:
    old, new = _measured(before), _measured(after)
    verdicts = judged([difference(old[name], new[name]) for name in old], [0] * len(old), families=swaps)
    return dict(zip(old, verdicts, strict=True))


def _ranked(effects: Sequence[Effect], baselines: Sequence[Figures], by: Sequence[str]) -> list[Effect]:
    """By the end of the interval that is nearest to 0, so that luck does not put a design first."""
    before = {figures.players: figures.estimates() for figures in baselines}

    def size(effect: Effect) -> tuple[float, float]:
        sizes = []
        for name in (name for name in by if name in effect.figures):
            change, unit = effect.figures[name], tolerance(name, before[effect.players][name].value)
            unit *= 2 if name == "deadlock_rate" else 1  # a late deadlock is often just an ending
            # Of two designs with opposite effects, as in a deck of only two, the harmful one is first.
            harm = 1 + 1e-6 * np.sign(change.value)
            sizes.append(
                (harm * max(change.low, -change.high, 0) * change.real / unit, abs(change.value) / unit)
            )
        return max(sizes)

    return sorted(effects, key=size, reverse=True)


class _Bench:
    """The decks to try at one player count."""

    def __init__(self, job: Job) -> None:
        self.job, self.as_it_is = job, replace(job, games=_CONFIRMING * job.games)
        self._designs = [design for design in job.setup.designs if _in_pile(design)]
        if len(self._designs) < 2:
            raise InputError(
                f"{job.setup.deck.source} has only one design to draw, so none can take another's place. "
                "Add a design, or see what the deck's size does with: sweep --vary size=LOW..HIGH."
            )
        self._copies = np.array([_in_pile(design) for design in self._designs])
        self._filler = int(self._copies.argmax())
        self.probes: dict[tuple[int, int], Job] = {}
        for design in range(len(self._designs)):
            for step, (remove, add) in ((1, (self._filler, design)), (-1, (design, self._filler))):
                if design != self._filler and (probe := self._swapped(job, remove, add, "probe")):
                    self.probes[design, step] = probe

    def _swapped(self, like: Job, remove: int, add: int, purpose: str) -> Job | None:
        """None where the deck could not be played, as when a colour loses its last tile."""
        setup = like.setup
        counts = [row.count for row in setup.deck.rows]
        for design, step in ((remove, -1), (add, 1)):
            row = max(self._designs[design].rows, key=lambda row: row.count - row.start)
            counts[next(index for index, other in enumerate(setup.deck.rows) if other is row)] += step
        try:
            swapped = replace(setup, deck=setup.deck.with_counts(counts))
        except InputError:
            return None
        return replace(like, setup=swapped, seed=fresh_seed(like.seed, purpose, setup.players, remove, add))

    def effects(self, baseline: Figures, probes: Probes) -> list[Effect]:
        """Each is a weighted sum of independent runs, whose intervals add in quadrature."""
        column = {key: index for index, key in enumerate(probes, 1)}  # the baseline is column 0
        known = sorted({self._filler, *(design for design, _ in probes)})
        if len(known) < 2:
            return []
        slopes = np.zeros((len(known), 1 + len(probes)))
        for slope, design in zip(slopes, known, strict=True):
            more, fewer = column.get((design, 1), 0), column.get((design, -1), 0)
            slope[more] += 0.5 if more and fewer else 1
            slope[fewer] -= 0.5 if more and fewer else 1
        copies = self._copies[known, None]
        weights = slopes - ((copies * slopes).sum(axis=0) - copies * slopes) / (copies.sum() - copies)
        runs, names = (
            [_measured(figures) for figures in (baseline, *probes.values())],
            list(_measured(baseline)),
        )
        sums = [estimate for name in names for estimate in _weighted(weights, [run[name] for run in runs])]
        changes = judged(sums, [0] * len(sums))
        return [
            Effect.model_validate(
                {"name": self._designs[design].name, "copies": self._designs[design].copies}
                | {"players": baseline.players, **dict(zip(names, changes[place :: len(known)], strict=True))}
            )
            for place, design in enumerate(known)
        ]

    def swaps(self, baseline: Figures, probes: Probes) -> Iterator[tuple[Mapping[str, str], Job]]:
        """The single swaps that promise most for each figure that wants lowering, and a job to test each."""
        for name in _wants_lowering(baseline):
            now = getattr(baseline, name).value
            gain = {key: getattr(figures, name).value - now for key, figures in probes.items()}
            gain |= {(self._filler, 1): 0, (self._filler, -1): 0}
            best = {
                step: sorted((key for key in gain if key[1] == step), key=gain.__getitem__)
                for step in (1, -1)
            }
            pairs = [
                (fewer, more)
                for fewer in best[-1][:_SWAPS]
                for more in best[1][:_SWAPS]
                if fewer[0] != more[0]
            ]
            for fewer, more in sorted(pairs, key=lambda pair: gain[pair[0]] + gain[pair[1]])[:_SWAPS]:
                job = self._swapped(self.as_it_is, fewer[0], more[0], name)
                if job and gain[fewer] + gain[more] < 0:
                    remove, add = self._designs[fewer[0]].name, self._designs[more[0]].name
                    yield {"remove": remove, "add": add, "helps": name}, job


def _in_pile(design: Design) -> int:
    return design.copies - any(row.start for row in design.rows)


def _weighted(weights: NDArray[np.float64], runs: Sequence[Estimate]) -> list[Estimate]:
    values, lows, highs = np.array([(run.value, run.low, run.high) for run in runs]).T
    up, down = np.maximum(weights, 0) ** 2, np.minimum(weights, 0) ** 2
    below, above = (values - lows) ** 2, (highs - values) ** 2
    sums = weights @ (values - values[0])
    ends = sums, sums - np.sqrt(up @ below + down @ above), sums + np.sqrt(up @ above + down @ below)
    rows = np.round(ends, 10).T + 0.0  # the last digits of a matrix product differ between processors
    return [Estimate(value=value, low=low, high=high) for value, low, high in rows.tolist()]


def _wants_lowering(figures: Figures) -> list[str]:
    jams = [name for name in ("early_deadlock_rate", "deadlock_rate") if getattr(figures, name).low > 0.001]
    verdicts = {"seat_gap": figures.verdicts.seats, "colour_gap": figures.verdicts.colours}
    return [*jams[:1], *(name for name, verdict in verdicts.items() if verdict == "unfair")]
