"""`sweep`: the figures at every point of a grid of settings.

Every point plays the same seed, so that `run --set ...` repeats it exactly.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...games.errors import InputError
from ...games.game import Game
from ...games.rules.rule_types import parse_players
from ..figures.conditions import Condition, always_met, judge_all
from ..simulation.jobs import Job
from ..simulation.plan import Bots, GameOrName, Plan, Players, as_game
from ..simulation.runner import Runner
from ..simulation.variations import SettingsGrid, Value, Vary
from ..study import Study
from .findings import Point
from .result import Sweep

_USUAL_TOTAL = 4_000_000  # games, over which a default sweep gives each point fewer
_FEWEST_USUAL = 10_000


def sweep(
    game: GameOrName,
    vary: Vary,
    *,
    players: Players = None,
    games: int | str | None = None,
    seed: int = 1,
    bots: Bots = None,
    precision: float | None = None,
    require: Sequence[str] = (),
    threads: int | None = None,
    scheduler: str | None = None,
) -> Sweep:
    """Play `game` at every combination of settings, as `tilebalance sweep` does.

    `vary` is like {"hand": range(2, 9), "keep_open": ["off", "one-end"]}, or like "hand=2..8".
    """
    plan = Plan(players, games, precision, seed, bots, require)
    return SweepStudy(as_game(game), plan, vary).run(Runner(threads, scheduler))


@dataclass
class _Planned:
    point: Point  # with no figures yet
    jobs: list[Job] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)


class SweepStudy(Study[Sweep]):
    kind = "sweep"

    def __init__(self, game: Game, plan: Plan, vary: Vary) -> None:
        super().__init__(game, plan)
        self._grid = SettingsGrid.parse(vary, game)
        if not self._grid.values:
            raise InputError("sweep needs something to vary. Add one like --vary hand=2..8.")
        self.notices += self._grid.notices()
        self.options[:0] = self._grid.options()
        points = self._grid.points()
        counts = game.rules.players if plan.players is None else parse_players(plan.players)
        each = _USUAL_TOTAL // (len(points) * (1 if "players" in self._grid.values else len(counts)))
        self._usual = max(each // _FEWEST_USUAL, 1) * _FEWEST_USUAL
        self._points = list(map(self._planned, points))
        self.notices += always_met(one for planned in self._points for one in planned.conditions)
        if not any(planned.jobs for planned in self._points):
            raise InputError(
                f"no point of this sweep can be played. The first: {self._points[0].point.unplayable}"
            )

    def _planned(self, settings: dict[str, Value]) -> _Planned:
        try:
            game = self.game.with_settings(settings, "--vary")
            bots = len(self.plan.seats)
            asked = bots if self.plan.players is None and bots > 1 else self.plan.players
            named = () if asked is None else parse_players(asked)
            if named and set(named) <= set(game.rules.players):
                game = game.with_settings({"players": named})  # each may fail on its own
                asked = None
            setups, skipped = game.setups(asked)
        except InputError as refusal:
            return _Planned(Point(settings=settings, unplayable=str(refusal)))
        missing = sorted(set(named) - {setup.players for setup in setups})
        counts = [row.count for row in game.deck.rows]
        point = Point(settings=settings, skipped=skipped, missing=missing, counts=counts)
        jobs = [self.plan.job(setup, self._usual) for setup in setups]
        return _Planned(point, jobs, self.plan.conditions(game, setups))

    def play(self, runner: Runner) -> Sweep:
        found = iter(runner.measure([job for planned in self._points for job in planned.jobs]))
        points = []
        for planned in self._points:
            results = [figures for _ in planned.jobs if (figures := next(found))]
            judged = judge_all(planned.conditions, results)
            points.append(planned.point.model_copy(update={"results": results, "requirements": judged}))
        return Sweep(
            **self.heading(runner),
            vary=dict(self._grid.values),
            deck=[row.to_json() for row in self.game.deck.rows],
            points=points,
        )
