"""Every search goes through the same three steps, and shares out its budget among them in the same way.

1. `look` plays the designer's game, to see whether it needs a change.
2. The caller screens candidates with quick bots, towards the `aims`, until the meter says to stop.
3. `confirm` plays the finalists and the designer's game on fresh seeds. Only those games are reported.

The skilled bot's training and games come on top of the budget.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...games.game import Game
from ..figures.conditions import Condition
from ..figures.model import Figures, bots_label
from ..simulation.bots import default_games, parse_bots
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from ..skill.panels import play_panels
from ..skill.screening import is_promising
from ..skill.sizes import round_number
from .budget import BudgetMeter
from .confirming import Confirmation
from .evidence import Evidence, gather_evidence
from .judging import Finalist
from .lineup import Lineup, Seating, screening_seating
from .objective import Aim
from .readings import is_gap
from .targets import hidden_faults

# These are shares of the budget.
_LOOKING = 0.06  # enough to show which targets are missed, and by about how much
_LOOKING_AGAIN = 0.25  # at most, for a game that may need no change
_CONFIRMING_EACH = 0.135  # for each finalist, and for the designer's game beside them
_MOST_CONFIRMING = 0.54
_LEAST_CONFIRMING = 0.2  # it gets this much even if screening has overrun

# These are games at one player count, as multiples of what `run` plays by default with the same bots.
_ENOUGH = 0.6  # to describe a change well, however plainly it meets the targets
_USUAL = 1.5
_USUAL_FOR_GAPS = 3  # gaps have wide intervals

_FEWEST_GAMES = 30  # below this no change can be tested
_MOST_GAMES = 600_000  # a figure that needs more is as good as on its limit
_CUT = 0.85  # the games for confirming shrink by this factor until the budget can pay for them


class Search:
    """A search looks for changes to one game that meet some targets."""

    def __init__(
        self,
        game: Game,
        lineup: Lineup,
        targets: Sequence[Condition],
        meter: BudgetMeter,
        most_finalists: int,
        reserve: float = 0,
    ) -> None:
        """Share out the meter's budget, leaving enough to confirm `most_finalists`.

        `reserve` is a share of the budget that the caller keeps for games of its own afterwards.
        """
        self.game = game
        self.lineup = lineup
        self.targets = list(targets)
        self.meter = meter
        self.seed = lineup.jobs[0].seed
        self.original = Evidence(lineup.jobs, [])  # the designer's game, once it has been looked at
        self.games_screened = 0

        self._most_finalists = most_finalists
        self._confirming_share = min(_CONFIRMING_EACH * (most_finalists + 1), _MOST_CONFIRMING)
        self._games_before_screening = 0
        self._reserve = reserve
        meter.set_deadline((1 - self._confirming_share - reserve) * meter.budget.amount)

    @property
    def is_needed(self) -> bool:
        """Return whether there is cause to screen: the look was not stopped, and left some target unmet."""
        return self.original.status != "met" and not self.meter.runner.interrupted

    @property
    def ran_out_of_time(self) -> bool:
        """Return whether the clock ended the screening while there were still candidates to try."""
        return self.meter.budget.in_seconds and self.meter.is_past_deadline

    @property
    def screening_work(self) -> float:
        """Return about how much work the screening may do."""
        return (1 - _LOOKING - self._confirming_share - self._reserve) * self.meter.affordable

    @property
    def confirming_games(self) -> int:
        """Return the games that a finalist can count on at each player count. Screening aims to pass them."""
        if self.lineup.is_sized:
            return max(job.games for job in self.lineup.jobs)
        times = _USUAL_FOR_GAPS if any(is_gap(target.figure) for target in self.targets) else _USUAL
        share = self._confirming_share / (self._most_finalists + 1)
        return self._games_within(share, times * self._default_games)

    def look(self, adds_hidden_faults: bool = False) -> None:
        """Play the designer's game under every bot that decides.

        With `adds_hidden_faults`, ties and stuck turns join the targets if they hide the other faults.
        """
        games = self._games_within(_LOOKING, self._default_games)
        if self.lineup.is_sized:
            games = min(games, self.confirming_games)
        self._look_with(games, self.seed)
        if adds_hidden_faults:
            self._add_hidden_faults()
        if self.original.status != "failed" and (more := self._games_to_look_again()) > games:
            spent = self.meter.spent
            self._look_with(more, fresh_seed(self.seed, "as it is"))
            if self.lineup.is_sized:  # games that the designer asks for do not take the screening's share
                self.meter.set_deadline(self.meter.deadline + self.meter.spent - spent)
        if self.lineup.needs_skill:
            with self.meter.paused():
                play_panels(self.original.panels, self.meter.runner)
            if adds_hidden_faults:
                self._add_hidden_faults()

    def aims(self, counts: Sequence[int] = ()) -> list[Aim]:
        """Return what to screen towards: an aim for each quick seating, at these player counts or all.

        A quick bot that stands in for a slow one first plays the designer's game, to see how they differ.
        If that is interrupted, there are no aims.
        """
        aims = []
        panels = [panel for panel in self.original.panels if not counts or panel.players in counts]
        for panel in panels:
            stands_for: dict[Seating, list[Figures]] = {}
            for figures in panel.played:
                stands_for.setdefault(screening_seating(parse_bots(figures.bots)), []).append(figures)
            for seating, deciding in stands_for.items():
                start = panel.under(bots_label(seating)) or self._play_stand_in(
                    panel.job, seating, len(panels)
                )
                if not start:
                    return []
                aims.append(Aim(seating, self.targets, start, deciding))
        self._games_before_screening = self.meter.games
        return aims

    def confirm(
        self, finalists: Sequence[Finalist], games: dict[int, int] | None = None, searches: int = 1
    ) -> Confirmation:
        """End the screening, and play the finalists and the designer's game under all but the skilled bot.

        `games` are by player count; by default they are as many as should settle the targets. `searches` is
        how many searches the study makes in all.
        """
        self.games_screened = self.meter.games - self._games_before_screening
        confirmation = Confirmation(self.game, self.original, self.lineup, self.targets, self.meter, searches)
        confirmation.play(finalists, games or self._games_to_confirm(finalists), self.seed)
        return confirmation

    @property
    def _default_games(self) -> int:
        return default_games(self.lineup.jobs[0].bots)

    def _deciding_jobs(self) -> list[Job]:
        """Return one game of the designer's under each bot that the budget pays for, at each player count."""
        own_jobs = [replace(job, games=1) for job in self.lineup.jobs]
        return [job for own in own_jobs for job in (own, *self.lineup.companions_of(own))]

    def _games_within(self, share: float, most: float) -> int:
        """Return the games for each deciding bot and player count that this share of the budget buys."""
        return _rounded(share * self.meter.affordable / self.meter.work_in(self._deciding_jobs()), most)

    def _look_with(self, games: int, seed: int) -> None:
        """Play the designer's game. If that is interrupted, any earlier look stands."""
        jobs = self.lineup.jobs_for(self.game, seed, dict.fromkeys(self.lineup.counts, games))
        evidence = gather_evidence(jobs, self.lineup, self.targets, self.meter, "Playing the game as it is")
        if not (self.meter.runner.interrupted and self.original.panels):
            self.original = evidence

    def _games_to_look_again(self) -> int:
        """Return the games that should show whether a game that has failed no target needs no change."""
        if self.lineup.is_sized:
            return self.confirming_games
        if self.original.status == "met" or not self.original.panels:
            return 0
        needed = _ENOUGH * self._default_games
        if not is_promising(self.original.panels):
            undecided = [
                requirement
                for requirement in self.original.requirements
                if requirement.status == "undecided" and not requirement.is_unconfirmed
            ]
            needed = max(requirement.games_needed or _MOST_GAMES for requirement in undecided)
        return self._games_within(_LOOKING_AGAIN, min(needed, _MOST_GAMES))

    def _add_hidden_faults(self) -> None:
        """Aim at fewer ties or stuck turns too, where the look shows so many that they hide other faults."""
        aimed_at = {target.figure for target in self.targets}
        self.targets += [
            fault for fault in hidden_faults(self.original.played) if fault.figure not in aimed_at
        ]
        for panel in self.original.panels:
            panel.conditions = self.targets

    def _play_stand_in(self, job: Job, seating: Seating, among: int) -> Figures | None:
        """Return the figures of the designer's game under a stand-in, or None if that was interrupted.

        `among` is the number of player counts, whose stand-ins share as much of the budget as the look has.
        """
        stand_in = replace(job, bots=seating, games=1)
        affordable = _LOOKING * self.meter.affordable / among / self.meter.weight(stand_in)
        games = _rounded(affordable, min(job.games, default_games(seating)))
        results = self.meter.measure([replace(stand_in, games=games)], "Playing the game as it is")
        return None if self.meter.runner.interrupted else results[0]

    def _games_to_confirm(self, finalists: Sequence[Finalist]) -> dict[int, int]:
        """Return by player count the games that should settle every finalist, as far as the budget allows."""
        counts = self.lineup.counts
        if self.lineup.is_sized:
            return dict.fromkeys(counts, self.confirming_games)
        enough = _ENOUGH * self._default_games
        needed = dict.fromkeys(counts, enough)
        for finalist in finalists:
            for players in counts:
                own_need = finalist.games_needed.get(players, self.confirming_games)
                needed[players] = max(needed[players], own_need)

        budget = self.meter.budget.amount
        left = max((1 - self._reserve) * budget - self.meter.spent, _LEAST_CONFIRMING * budget)
        most = float(_MOST_GAMES)
        while True:
            games = {players: _rounded(need, most) for players, need in needed.items()}
            work = sum(games[job.setup.players] * self.meter.weight(job) for job in self._deciding_jobs())
            if most < _FEWEST_GAMES or self.meter.cost((len(finalists) + 1) * work) <= left:
                return games
            most *= _CUT


def _rounded(games: float, most: float) -> int:
    """Return a round number of games that is no more than either, unless that would be too few to test."""
    return max(round_number(min(games, most)), _FEWEST_GAMES)
