"""This module shares the screening's budget among `tune`'s spaces, and picks a deck of each size.

A *space* is the decks of one size under one set of rules (`spaces.py`), and *rivals* are the searches of
several spaces of one size. An *aim* is the targets under one seating of quick bots.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..figures.model import Figures
from ..search.deck_search import DeckSearch
from ..search.objective import Aim, Objective, miss_at_start
from ..search.search import Search
from ..search.space import DeckSpace, GroupCounts
from ..simulation.jobs import Job
from ..simulation.plan import fresh_seed
from .spaces import handicap, is_unchanged

_FIRST_DECKS_SHARE = 0.37  # of the screening's work at most, to play the first deck of every space
_ROUNDS = 10  # that the screening's work is expected to buy at each size
_RIVALS = 3  # combinations of rules, at each size, whose decks are searched
_OPENING_ROUNDS = 2  # that each rival gets, before the one that is ahead gets the rest
_HEAD_START = 6  # rounds in which decks that keep the colours alike must come to meet the targets


class ChosenDeck(NamedTuple):
    """This is a deck to confirm, in the space whose rules it is played by."""

    space: DeckSpace
    counts: GroupCounts


class DeckScreening:
    """A deck screening runs rival deck searches at each size in turn."""

    def __init__(self, search: Search, by_size: Sequence[Sequence[DeckSpace]]) -> None:
        """Prepare to screen these spaces, once the search has looked at the designer's game."""
        self.decks_tried = 0
        self._search = search
        self._meter = search.meter
        self._by_size = by_size
        self._aims: list[Aim] = []

    def choose_decks(self) -> list[ChosenDeck]:
        """Return the best deck of each size. Where nothing was screened, it is the size's first deck."""
        chosen = [ChosenDeck(spaces[0], spaces[0].start) for spaces in self._by_size]
        is_met = self._search.original.status == "met"
        wanting = [
            place
            for place, deck in enumerate(chosen)
            if not (is_met and is_unchanged(self._search.game, *deck))
        ]
        if not wanting or self._meter.runner.interrupted:
            return chosen
        self._aims = _cheapest_aims(self._search)
        deadline = self._meter.deadline
        for done, place in enumerate(wanting):
            rivals = self._rivals(self._by_size[place])
            spent = self._meter.spent
            # The sizes that are left get equal shares of what is left.
            self._meter.set_deadline(spent + (deadline - spent) / (len(wanting) - done))
            self._play_rounds(rivals)
            self.decks_tried += sum(len(rival.tried) for rival in rivals)
            if rivals:
                best = min(rivals, key=lambda rival: (not _is_ideal(rival), rival.rank))
                chosen[place] = ChosenDeck(best.space, best.choice)
        return chosen

    def _jobs(self, space: DeckSpace, games: int, purpose: str) -> list[Job]:
        """Return a job of the space's first deck for each aim, on a seed for this purpose."""
        seed = fresh_seed(self._search.seed, purpose, space.settings)
        setups = {setup.players: setup for setup in space.setups}
        return [Job(setups[len(aim.seating)], aim.seating, seed, games) for aim in self._aims]

    def _games_for(self, work: float) -> int:
        """Return the games for each aim that this much work buys."""
        return int(work / self._meter.work_in(self._jobs(self._by_size[0][0], 1, "weigh")))

    def _rivals(self, spaces: Sequence[DeckSpace]) -> list[DeckSearch]:
        """Return a search for each of the most promising spaces, after a look at every one's first deck."""
        if self._meter.runner.interrupted:
            return []
        game = self._search.game
        confirming_games = self._search.confirming_games
        work_for_each = _FIRST_DECKS_SHARE * self._search.screening_work / sum(map(len, self._by_size))
        games = max(min(self._games_for(work_for_each), confirming_games), 1)
        new_spaces = [space for space in spaces if not is_unchanged(game, space, space.start)]
        jobs = [job for space in new_spaces for job in self._jobs(space, games, "screen")]
        results = iter(self._meter.measure(jobs, "Trying the settings"))
        if self._meter.runner.interrupted:
            return []

        objective = Objective(self._aims, confirming_games)
        searches = []
        for space in spaces:
            start: list[Figures] = [next(results) if space in new_spaces else aim.start for aim in self._aims]
            jobs = self._jobs(space, confirming_games, "search")
            searches.append(DeckSearch(space, jobs, objective, start, handicap(game, space)))
        searches.sort(key=lambda search: search.rank)
        alike = [search for search in searches if search.space.keeps_colours]
        others = [search for search in searches if not search.space.keeps_colours]
        return [*alike[:_RIVALS], *others[:_RIVALS]]

    def _play_rounds(self, rivals: Sequence[DeckSearch]) -> None:
        """Give the rivals rounds until they are done, or the meter says to stop."""
        rounds = 0
        while rival := _next_turn(rivals, rounds):
            rounds += 1
            round_games = self._games_for(self._search.screening_work / len(self._by_size) / _ROUNDS)
            results = self._meter.screen(rival.plan_round(round_games), f"Searching, round {rounds}")
            if not results:
                return
            rival.learn(results)


def _cheapest_aims(search: Search) -> list[Aim]:
    """Return the search's aims, but only the cheapest at each player count where that is the better buy.

    It then stands for all the bots there. Decks take many games to tell apart, so a dear bot is left out
    wherever it can be.
    """
    all_aims = search.aims()
    aims = []
    for panel in search.original.panels if all_aims else ():
        at_count = [aim for aim in all_aims if len(aim.seating) == panel.players]
        weights = [search.meter.weight(replace(panel.job, bots=aim.seating)) for aim in at_count]
        misses = [miss_at_start(aim, search.confirming_games) for aim in at_count]
        # The games that it takes to see a miss go as one over its square.
        evidence_for_work = [miss**2 / weight for miss, weight in zip(misses, weights, strict=True)]
        cheapest = weights.index(min(weights))
        if evidence_for_work[cheapest] == max(evidence_for_work):
            aims.append(at_count[cheapest]._replace(stands_for=panel.played))
        else:
            aims += at_count
    return aims


def _is_ideal(search: DeckSearch) -> bool:
    """Return whether it meets the targets and keeps the colours alike, which is worth any number of swaps."""
    return search.space.keeps_colours and search.seems_to_meet


def _next_turn(searches: Sequence[DeckSearch], rounds: int) -> DeckSearch | None:
    """Return the search to play next. Those that keep the colours alike go first, and others if they fail."""
    alike = [search for search in searches if search.space.keeps_colours]
    others = [search for search in searches if not search.space.keeps_colours]
    if any(map(_is_ideal, alike)):
        return _next_rival(alike, rounds)
    if rounds < _HEAD_START and (search := _next_rival(alike, rounds)):
        return search
    return _next_rival(others or alike, rounds)


def _next_rival(searches: Sequence[DeckSearch], rounds: int) -> DeckSearch | None:
    """Return the searches that can still win by turns for the opening rounds, and then the one ahead."""
    by_rank = sorted(searches, key=lambda search: search.rank)
    going = [search for search in searches if not search.is_done and search.could_beat(by_rank[0])]
    if rounds < _OPENING_ROUNDS * len(going):
        return going[rounds % len(going)]
    return next((search for search in by_rank if search in going), None)
