"""This module plays a search's finalists on fresh seeds, beside as many games of the designer's own game.

The command's own bots play them all. The skilled bot must first learn each finalist at each player count, so
it plays only where that can change the answer, and the count that is furthest from the targets comes first.

A *panel* holds one game's figures at one player count under each bot (`skill/panels.py`), and *evidence* is a
panel for each count. A *trial* is enough games to show a gain, but too few to call a target met.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...games.game import Game
from ..figures.catalogue import CATALOGUE
from ..figures.conditions import Condition
from ..simulation.bots import parse_bots
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from ..skill.panels import Panel, catch_up, choose_skilled_bots, play_at_least, play_panels
from ..skill.screening import confirm_variant, is_promising, most_variants
from ..skill.sizes import games_on_trial
from .budget import BudgetMeter
from .evidence import Evidence, gather_evidence
from .judging import Finalist, Outcome, judge, shortfall
from .lineup import Lineup

MOST_WITH_SKILL = 3  # finalists of one search that the skilled bot plays


class Confirmation:
    """A confirmation holds the fresh games of the designer's game, `before`, and of each finalist."""

    def __init__(
        self,
        game: Game,
        look: Evidence,
        lineup: Lineup,
        targets: Sequence[Condition],
        meter: BudgetMeter,
        searches: int = 1,
    ) -> None:
        """Prepare to confirm changes to `game`, whose first games, the `look`, led to the search.

        `searches` is how many such searches one study makes. They share the chance of a false alarm.
        """
        self._game = game
        self._look = look
        self._lineup = lineup
        self._targets = targets
        self._meter = meter
        self._runner = meter.runner
        self._searches = searches
        self._entries: list[tuple[Finalist, Evidence]] = []
        self.before = look

    def play(self, finalists: Sequence[Finalist], games: dict[int, int], seed: int) -> None:
        """Play the finalists and the designer's game under the command's own bots and their companions.

        Each plays these `games` by player count, on a seed of its own that follows from `seed`.
        """
        jobs = self._lineup.jobs_for(self._game, fresh_seed(seed, "confirm", "as it is"), games)
        before = self._gather(jobs, "Playing the game as it is")
        if before.panels:
            self.before = before
            for panel in before.panels:  # the look has already picked the skilled bot for this game
                looked = self._look.at(panel.players)
                panel.matches = looked.matches
                panel.skilled_bot = looked.skilled_bot
        for number, finalist in enumerate(finalists, 1):
            jobs = self._lineup.jobs_for(finalist.game, fresh_seed(seed, "confirm", number), games)
            if finalist.shares_players:
                jobs = [self._with_shared_players(job) for job in jobs]
            evidence = self._gather(jobs, f"Confirming {number} of {len(finalists)}")
            self._entries.append((finalist, evidence))

    def outcomes(self) -> list[Outcome]:
        """Return what the games so far show of each finalist."""
        return [self._judge(finalist, evidence) for finalist, evidence in self._entries]

    def settle_original(self) -> None:
        """Give the designer's game its skilled play: in full where it may meet the targets, else a trial."""
        if not self._lineup.needs_skill or self._runner.interrupted:
            return
        with self._meter.paused():
            for panel in self.before.panels:
                if is_promising([panel]):
                    play_panels([panel], self._runner)
                else:
                    self._play_trial(panel)
                    panel.is_complete = not self._runner.interrupted

    def settle_finalists(self) -> None:
        """Let the skilled bot say whether the finalists that meet the targets so far really do.

        Once one does, others are put to it only if they have few player counts. If none does, it tries the
        rest at one player count, to tell whether they come nearer. Call `settle_original` first.
        """
        if not self._lineup.needs_skill or self._runner.interrupted:
            return
        with self._meter.paused():
            promising = [evidence for _, evidence in self._entries if is_promising(evidence.panels)]
            for place, evidence in enumerate(promising[:MOST_WITH_SKILL]):
                if self._is_any_met() and place >= most_variants(len(evidence.panels)):
                    break
                confirm_variant([evidence.at(players) for players in self._worst_counts()], self._runner)
                for panel in evidence.panels:
                    catch_up(self.before.at(panel.players), panel, self._runner)
            if not self._is_any_met():
                others = [entry for entry in self._entries if entry[1] not in promising]
                for finalist, evidence in others[: max(MOST_WITH_SKILL - len(promising), 0)]:
                    if self._judge(finalist, evidence).direction != "further":
                        self._try_with_skill(evidence, self._worst_counts()[0])

    def settle_gain(self, place: int) -> None:
        """Let the skilled bot say whether the finalist at this place in the list is a gain.

        It stops at the first player count after which the change is not one. It calls no target met.
        """
        finalist, evidence = self._entries[place]
        if not self._lineup.needs_skill or self._judge(finalist, evidence).direction == "further":
            return
        with self._meter.paused():
            for players in self._worst_counts():
                self._try_with_skill(evidence, players)
                if not self._judge(finalist, evidence).change.is_clear_gain:
                    return

    def _gather(self, jobs: Sequence[Job], label: str) -> Evidence:
        """Return the evidence of these jobs. If they were interrupted it is empty, and confirms nothing."""
        evidence = gather_evidence(jobs, self._lineup, self._targets, self._meter, label)
        return Evidence(jobs, []) if self._runner.interrupted else evidence

    def _judge(self, finalist: Finalist, evidence: Evidence) -> Outcome:
        among = self._searches * len(self._entries)
        return judge(self._game, self.before, finalist, evidence, self._targets, among)

    def _is_any_met(self) -> bool:
        return any(evidence.status == "met" for _, evidence in self._entries)

    def _with_shared_players(self, job: Job) -> Job:
        """Return the job with bots that learn from the designer's game, if its deck has the same kinds."""
        setup = self._game.setup(job.setup.players)
        return replace(job, trained_on=setup) if setup.kinds == job.setup.kinds else job

    def _worst_counts(self) -> list[int]:
        """Return the player counts, beginning with the one where the look was furthest from the targets."""

        def distance(players: int) -> float:
            return sum(
                shortfall(target, figures) / _noticeable(target, self._look.at(players))
                for figures in self._look.at(players).played
                for target in self._targets
            )

        return sorted((panel.players for panel in self.before.panels), key=distance, reverse=True)

    def _play_trial(self, panel: Panel) -> None:
        """Pick the skilled bot for a panel of the designer's game, and let it play a trial's games."""
        choose_skilled_bots([panel], self._runner)
        if panel.skilled_bot:
            games = games_on_trial(parse_bots(panel.skilled_bot)[0], panel.job)
            play_at_least(panel, panel.skilled_bot, games, self._runner)

    def _try_with_skill(self, evidence: Evidence, players: int) -> None:
        """Play the skilled bot of the designer's game on that game and on a finalist, at one player count."""
        if self._runner.interrupted:
            return
        before = self.before.at(players)
        self._play_trial(before)
        if skilled := before.skilled:
            games = games_on_trial(parse_bots(skilled.bot)[0], before.job)
            play_at_least(evidence.at(players), skilled.bot, games, self._runner)


def _noticeable(target: Condition, panel: Panel) -> float:
    """Return the least change in the target's figure that players notice, as a scale for shortfalls."""
    return CATALOGUE[target.figure].noticeable(panel.own.estimates()[target.figure].value)
