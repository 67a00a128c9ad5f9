"""A run whose figures can be looked at while it is played. It ends with the figures that `run` gives.

The studio uses it. A *panel* holds all the bots whose games decide the verdicts at one player count
(`skill/panels.py`).
"""

from dataclasses import replace

from ...games.game import Game
from ..figures.measure import measure
from ..figures.model import Figures
from ..figures.tally import Tally
from ..simulation.bots import slowness
from ..simulation.plan import Plan
from ..simulation.runner import Runner
from ..skill.panels import Panel, play_panels

# Figures are first made after _FIRST_TILES, so that they come at once, and then after these shares of the
# games.
_SHARES = (0.002, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.75, 1)
_FIRST_TILES = 15_000  # of random play, at each player count


class LiveRun:
    """This gives the quick figures of a game's own bot, then the verdicts of careless and skilled play too.

    Making one raises InputError if the game cannot be played. One thread plays, and any may look.
    """

    def __init__(self, game: Game, plan: Plan) -> None:
        plan = plan.for_game(game)
        setups, self.skipped = plan.setups(game)  # with notices of the counts that cannot be played
        self.jobs = [plan.job(setup) for setup in setups]
        self._conditions = plan.conditions(game, setups)
        self._tallies = [Tally() for _ in setups]
        self.figures: list[Figures] = []  # of the games so far, which carry no verdict until it `is_done`
        self._played_panels: dict[int, Panel] = {}  # by player count; only complete ones

    @property
    def identity(self) -> tuple[object, ...]:
        """A value that is equal for runs that end with the same figures."""
        jobs = ((job.fingerprint, job.games, job.setup.rules.seconds_per_turn) for job in self.jobs)
        return (*jobs, *(condition.text for condition in self._conditions))

    @property
    def games(self) -> int:
        """The number of games that its own bot will have played at each player count.

        The plan must not have a `precision`, by which that number could differ between counts.
        """
        return self.jobs[0].games

    @property
    def is_done(self) -> bool:
        """Whether its own bot has played all its games."""
        return bool(self.figures) and self.figures[0].games == self.games

    @property
    def counts_judged(self) -> int:
        """The number of player counts at which every bot has had its say."""
        return len(self._played_panels)

    @property
    def panels(self) -> list[Panel]:
        """A panel for each player count, once it `is_done`. Those that are incomplete call nothing fair."""
        if not self.is_done:
            return []
        return [
            self._played_panels.get(figures.players) or Panel(job, figures, self._conditions)
            for job, figures in zip(self.jobs, self.figures, strict=True)
        ]

    def play(self, runner: Runner) -> None:
        """Play its own bot's games, until the runner is stopped. Another call goes on from there."""
        first = _FIRST_TILES // (self.jobs[0].setup.deck.tiles * slowness(self.jobs[0].bots))
        sizes = (first, *(round(share * self.games) for share in _SHARES))
        stages = {min(max(size, first, 1), self.games) for size in sizes}
        for games in sorted(stages):
            # Stages that an earlier call got past are skipped.
            if games >= max(tally.games for tally in self._tallies):
                runner.play([replace(job, games=games) for job in self.jobs], begun=self._tallies)
                if runner.interrupted:
                    return
                played = zip(self.jobs, self._tallies, strict=True)
                self.figures = [measure(job.setup, job.bots, tally) for job, tally in played]

    def judge(self, runner: Runner) -> None:
        """After `play`, let the other bots play, one player count at a time so that verdicts come soon.

        If the runner is stopped, another call goes on with the count that was under way.
        """
        for panel in self.panels:
            if not (panel.is_complete or runner.interrupted):
                play_panels([panel], runner)
                if panel.is_complete:
                    self._played_panels[panel.own.players] = panel
