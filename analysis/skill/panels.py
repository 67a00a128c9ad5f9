"""A verdict rests on a panel of bots: the careless one, the command's own and the skilled one.

A command plays its own jobs as it likes. For each setup that it means to call fair, or to say that a
condition is met, it then makes a `Panel`, passes them all to `play_panels`, and asks each for its
`conclusions` and `requirements`. A panel that has not been played calls nothing fair and nothing met.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...kernels.machine import Bot
from ..figures.conclusions import Conclusion, conclusions_of
from ..figures.conditions import Condition, Requirement
from ..figures.measure import measure
from ..figures.model import Figures
from ..figures.tally import Tally
from ..simulation.bots import parse_bots
from ..simulation.jobs import Job
from ..simulation.runner import Runner
from .choosing import play_matches
from .matches import CARELESS, SkillMatch, skilled_bot
from .sizes import games_beside, thinning, under
from .stages import play_in_stages

PLAYING_WITH_SKILL = "Playing with skill"  # the label of the skilled bot's games


@dataclass
class Panel:
    """A panel holds what is known of one setup under each bot.

    `play_panels` fills in all but the first three fields. Where `--bot` names who decides, no other bot is
    awaited, so the panel is made with `is_complete` set.
    """

    job: Job  # the command's own, whose seed and size the other bots' jobs follow
    own: Figures  # of that job
    conditions: Sequence[Condition] = ()
    matches: list[SkillMatch] = field(default_factory=list)
    skilled_bot: str | None = None  # None until the matches have been played
    others: list[Figures] = field(default_factory=list)  # under each bot that joined the job's own
    tallies: dict[str, Tally] = field(default_factory=dict)  # of those, by bot
    is_complete: bool = False

    @property
    def players(self) -> int:
        """Return the setup's player count."""
        return self.own.players

    @property
    def played(self) -> list[Figures]:
        """Return the figures under every bot, the job's own first."""
        return [self.own, *self.others]

    @property
    def skilled(self) -> Figures | None:
        """Return the figures under the skilled bot, once it has played."""
        return self.under(self.skilled_bot) if self.skilled_bot else None

    def under(self, bot: str) -> Figures | None:
        """Return the figures under this bot, if it has played."""
        return next((figures for figures in self.played if figures.bot == bot), None)

    def conclusions(self) -> list[Conclusion]:
        """Return the answer to each question, over all the bots."""
        return conclusions_of(self.played, awaits_skill=not self.is_complete)

    def requirements(self) -> list[Requirement]:
        """Return how each condition stands. It is met only if it is met under every bot."""
        awaits_skill = not self.is_complete
        return [condition.judge_together(self.played, awaits_skill) for condition in self.conditions]

    def lacks(self, bot: Bot) -> bool:
        """Return whether this bot has yet to play all the seats."""
        return self.under(str(bot)) is None

    def job_for(self, bot: Bot) -> Job:
        """Return the most games that this bot plays on the panel."""
        return under(bot, self.job, games_beside(bot, self.job))

    def add(self, job: Job, tally: Tally) -> None:
        """Take in the games of a bot that joins, in place of any that it had played before.

        An interruption may have left it none, and then nothing changes.
        """
        if not tally.games:
            return
        figures = measure(job.setup, job.bots, tally)
        by_bot = {other.bot: other for other in self.others}
        by_bot[figures.bot] = figures.model_copy(update={"thinning": thinning(job.bots[0], self.job)})
        self.others = list(by_bot.values())
        self.tallies[figures.bot] = tally


def choose_skilled_bots(panels: Sequence[Panel], runner: Runner) -> None:
    """Play the matches that pick the skilled bot, for each panel that has none yet."""
    undecided = [panel for panel in panels if not panel.skilled_bot]
    all_matches = play_matches([panel.job for panel in undecided], runner)
    if runner.interrupted:
        return
    for panel, matches in zip(undecided, all_matches, strict=True):
        panel.matches = matches
        panel.skilled_bot = skilled_bot(matches)


def play_panels(panels: Sequence[Panel], runner: Runner, also: Sequence[str] = ()) -> None:
    """Pick each panel's skilled bot, and play that one and the careless one wherever they have not played.

    `also` names further bots that must agree, such as the game's own where the jobs had another. If the
    runner is interrupted the panels keep the games so far, and stay incomplete.
    """
    choose_skilled_bots(panels, runner)
    if runner.interrupted:
        return
    skilled_bots = [parse_bots(str(panel.skilled_bot))[0] for panel in panels]

    unskilled = [
        (panel, panel.job_for(bot))
        for bot in dict.fromkeys(parse_bots([CARELESS, *also]))
        for panel, skilled in zip(panels, skilled_bots, strict=True)
        if bot != skilled and panel.lacks(bot)
    ]
    tallies = runner.play([job for _, job in unskilled], "Trying other players")
    for (panel, job), tally in zip(unskilled, tallies, strict=True):
        panel.add(job, tally)

    staged = [
        (panel, panel.job_for(bot))
        for panel, bot in zip(panels, skilled_bots, strict=True)
        if panel.lacks(bot)
    ]
    conditions = [panel.conditions for panel, _ in staged]
    tallies = play_in_stages([job for _, job in staged], conditions, runner, PLAYING_WITH_SKILL)
    for (panel, job), tally in zip(staged, tallies, strict=True):
        panel.add(job, tally)

    for panel in panels:
        panel.is_complete = not runner.interrupted


def play_at_least(panel: Panel, bot: str, games: int, runner: Runner) -> None:
    """Let a bot other than the panel's own join it, or go on playing, until it has this many games."""
    so_far = panel.under(bot)
    if runner.interrupted or so_far is panel.own or (so_far and so_far.games >= games):
        return
    job = under(parse_bots(bot)[0], panel.job, games)
    # A checkpoint goes on from the games so far by itself, and saves only the tallies that it hands out.
    begun = [panel.tallies[bot]] if bot in panel.tallies and not runner.checkpoint else []
    (tally,) = runner.play([job], PLAYING_WITH_SKILL, begun=begun)
    if not runner.interrupted:
        panel.add(job, tally)


def catch_up(panel: Panel, rival: Panel, runner: Runner) -> None:
    """Give a panel as many games as its rival under each bot that joined the rival, to compare the two."""
    for figures in rival.others:
        play_at_least(panel, figures.bot, figures.games, runner)
