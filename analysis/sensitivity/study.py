"""`sensitivity` ranks the designs by their effects, and then tries the swaps that those point to.

A *design* is all the rows of the deck list that play alike. Its *effect* is the deck as it is, the
*baseline*, minus the deck with other tiles in place of all its copies. An *ablation* has the jobs that
measure those effects at one player count (`ablation.py`). A *swap* replaces one tile with another. A *panel*
holds one game's figures at one player count under each bot (`skill/panels.py`).
"""

from collections.abc import Mapping, Sequence
from itertools import islice

from ...games.errors import InputError, did_you_mean
from ...games.game import Game
from ..figures.catalogue import CATALOGUE, SINGLE
from ..figures.conditions import Condition
from ..figures.differences import worth_of
from ..figures.model import Figures
from ..run.panel_result import result_of_panels
from ..simulation.bots import slowness
from ..simulation.plan import Bots, GameOrName, Plan, Players, as_game
from ..simulation.runner import Runner
from ..skill.panels import Panel
from ..skill.screening import confirm_variant, is_promising
from ..study import Study
from .ablation import Ablation
from .result import DesignEffect, Sensitivity
from .swaps import SwapQuestion, figures_to_lower, find_swaps

# By default the designs share this many random games, but each gets whole thousands within these limits.
_USUAL_TOTAL = 1_200_000
_FEWEST_USUAL = 5000
_MOST_USUAL = 50_000
_FEWEST_SLOW_GAMES = 20  # however slow the bot

_HARM_WEIGHT = 2  # harm is what wants mending, so it ranks a design higher than help does
_NOTICEABLE_SHARE = 0.1  # of a figure's own size, on top of the least change that players notice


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
    """Measure what each design does, as `tilebalance sensitivity` does.

    Unless `bots` is given, the skilled bot, which stands for good players, must agree before the deck is
    called fair.

    Args:
        game: A game from `load_game`, or the name or path of one.
        by: The one figure that ranks the designs, such as "seat_gap". By default each design goes by the
            figure that it moves most.
        players: The player counts, such as 2, "2-4" or [2, 4]. By default they are the game's own.
        games: The games without each design at each player count, such as 5000 or "100k".
        seed: The number from which all shuffles and random choices come.
        bots: The bot for every seat, or one for each seat. By default it is the game's own.
        precision: The widest margin of error for any rate, share or gap, such as 0.005. It sets the number of
            games, in place of `games`.
        threads: How many threads play. By default there is one for each core.
        scheduler: The address of a Dask scheduler, to play on its cluster.
    """
    plan = Plan(players, games, precision, seed, bots)
    return SensitivityStudy(as_game(game), plan, by).run(Runner(threads, scheduler))


class SensitivityStudy(Study[Sensitivity]):
    """This study plays the deck without each design, at each player count."""

    kind = "sensitivity"

    def __init__(self, game: Game, plan: Plan, by: str | None = None) -> None:
        """Check the input. `by` names the one figure that ranks the designs."""
        if by is not None and by not in SINGLE:
            hint = did_you_mean(by, SINGLE) or f" Choose from {', '.join(SINGLE)}."
            raise InputError(f"--by {by}: designs cannot be ranked by that.{hint}")
        super().__init__(game, plan)
        setups, skipped = self.plan.setups(game)
        even_share = _USUAL_TOTAL // (len(setups) * len(setups[0].designs)) // 1000 * 1000
        random_games = min(max(even_share, _FEWEST_USUAL), _MOST_USUAL)
        usual_games = max(random_games // slowness(self.plan.seats), _FEWEST_SLOW_GAMES)
        self.ablations = [Ablation(self.plan.job(setup, usual_games)) for setup in setups]
        self.notices += skipped
        self.notices += dict.fromkeys(notice for ablation in self.ablations for notice in ablation.notices)
        self._by = by
        if by:
            self.options = ["--by", by, *self.options]
            for setup in setups:
                Condition(f"--by {by}", by).check_applies(setup)

    def play(self, runner: Runner) -> Sensitivity:
        """Play every deck, let the skilled bot play the designer's if it looks sound, and try swaps."""
        needs_skill = self.plan.bots is None
        jobs = [job for ablation in self.ablations for job in (ablation.as_it_is, *ablation.without.values())]
        results = iter(runner.measure(jobs, "Trying each design"))
        panels = []
        effects: list[DesignEffect] = []
        questions = []
        for ablation in self.ablations:
            baseline, *without = islice(results, 1 + len(ablation.without))
            # The study was stopped before it reached this player count.
            if not baseline:
                continue
            panel = Panel(ablation.as_it_is, baseline, is_complete=not needs_skill)
            by_design = ablation.effects(baseline, dict(zip(ablation.without, without, strict=True)))
            panels.append(panel)
            effects += by_design.values()
            for name in figures_to_lower(baseline, list(by_design.values())):
                questions.append(SwapQuestion(ablation, panel, name, by_design))

        if is_promising(panels):
            confirm_variant(panels, runner)
        swaps = find_swaps(self.game, questions, needs_skill, runner)

        baseline_run = result_of_panels(
            self.game,
            [ablation.as_it_is for ablation in self.ablations],
            panels,
            is_bot_given=not needs_skill,
            partial=runner.interrupted,
            notices=self.notices,
        )
        return Sensitivity(
            **self.heading(runner),
            baseline=baseline_run,
            games=self.ablations[0].job.games,
            by=self._by,
            designs=_ranked(effects, {panel.players: panel.own for panel in panels}, self._by),
            swaps=swaps,
        )


def _ranked(
    effects: Sequence[DesignEffect], baselines: Mapping[int, Figures], by: str | None
) -> list[DesignEffect]:
    """Return the effects with the largest first, on the figure `by` or else on whichever each moves most.

    They go by the end of the interval that is nearest to 0, so that luck does not put a design first.
    """
    names = [by] if by else [name for name, figure in CATALOGUE.items() if figure.ranks_designs]

    def size(effect: DesignEffect) -> tuple[float, float]:
        sizes = []
        for name in filter(effect.figures.__contains__, names):
            change = effect.figures[name]
            scale = 1 if by else _scale(name, effect, baselines[effect.players])
            # `real` means that the change is statistically significant. The estimate only breaks ties.
            sure_size = max(change.low, -change.high, 0) if change.real else 0
            sizes.append((sure_size / scale, abs(change.value) / scale))
        return max(sizes)

    return sorted(effects, key=size, reverse=True)


def _scale(name: str, effect: DesignEffect, baseline: Figures) -> float:
    """Return the unit in which an effect on this figure can be set against effects on others.

    It grows with the figure itself: to take jams from 0 to 10% is more than to take them from 80% to 90%.
    """
    figure = CATALOGUE[name]
    change = effect.figures[name]
    with_design = baseline.estimates()[name].value
    without_design = with_design - change.value
    level = max(with_design, without_design) if figure.unit == "number" else without_design
    scale = figure.noticeable(with_design) + _NOTICEABLE_SHARE * level
    return scale / _HARM_WEIGHT if worth_of(name, change) == "worse" else scale
