"""This module screens changes of rules and tiles together: best first, with successive halving at each step.

A step from a candidate tries every move of the levers on a few games, and gives the most promising ones
more, twice over. Steps of that kind alternate with searches for swaps of tiles.

A *lever* is a setting that may be moved, and a *heat* is one round of games for a *field* of candidates. A
*seating* is a bot for each seat, so its length is the player count. A *miss* is the distance from the targets
(`objective.py`), and *optimism* is how much bad luck is allowed for in it. A candidate's *idea* is what it
changes, whatever the amount. `__init__.py` explains the other terms.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...games.errors import InputError
from ..figures.catalogue import CATALOGUE, STANDARDS
from ..figures.conditions import Condition
from ..simulation.plan import fresh_seed
from .candidates import ORIGINAL, Candidate
from .deck_search import DeckSearch
from .levers import Levers
from .limits import RowGroup
from .lineup import Seating
from .objective import Aim, Objective
from .race import Race
from .space import DeckSpace, GroupCounts
from .stepping import SWAP_WORTH

MOST_PROPOSALS = 3

_STEPS = 7  # that a budget is expected to buy, unless it is small
_LEAST_STEP = 40_000  # random games for each seating, below which a step is mostly noise
_SETTING_WORTH = 2 * SWAP_WORTH  # the least by which a setting must cut the miss
_USUAL_OPTIMISM = 0.5  # so that a candidate of few games is not dropped for bad luck alone
_GENEROUS = 2  # the optimism under which a target that is still missed is surely missed
_LEAST_GAIN = 0.25  # of the designer's miss, which a finalist must cut

# A step has three heats and then settles close calls. These are their shares of its work.
_HEAT_SHARE = 0.27
_SETTLING_SHARE = 0.19
_SURVIVORS = (12, 5)  # of the first and second heats
_HEAT_GROWTH = 6  # times as many games as in the heat before, at most
_MOST_SCREENED = 3  # player counts at which every move is tried
_MOST_OF_AN_IDEA = 2  # survivors, so that one lever's many values do not crowd out the other levers
_CROSSED_PARENTS = 4  # whose rules are tried with a step's best deck
_MOST_CROSSES = 2
_MOST_RISK = 4  # times the games for confirming; a candidate that needs more counts as needing this many

# The first heat has games enough to see the parent's miss at three standard errors, and a few more.
_ERRORS_TO_DETECT = 3
_SMALLEST_MISS = 0.005
_SPARE_GAMES = 500

# A search for swaps spends these shares of its work on rounds, on trying the result, and on settling it.
_SWAPPING_SHARE = 0.7
_TRYING_SWAPS_SHARE = 0.2
_SETTLING_SWAPS_SHARE = 0.1
_SWAP_ROUNDS = 8  # that it is expected to buy
_STEPS_BEFORE_SWAPS = 3  # unless steps stall sooner
_STALLED = 0.75  # of the miss is left after the latest step
_SEAT_MISS_WEIGHT = 20  # swaps seldom move the seats, so a miss there all but rules a candidate out


class ChangeSearch:
    """A change search walks from the designer's game, and keeps the candidates that did well."""

    def __init__(self, race: Race, levers: Levers, alike: Sequence[RowGroup] | None = None) -> None:
        """Prepare to move these levers. `alike` are groups that would treat the colours alike, if any do."""
        self.race = race
        self.candidates = race.candidates
        self.tried = 0  # candidates, and decks in searches for swaps
        self._levers = levers
        self._alike = alike
        self._known = [ORIGINAL]  # those that have been played under every seating
        self._stepped_from: set[Candidate] = set()
        self._swapped_from: set[Candidate] = set()

    def run(self, work: float) -> None:
        """Search until nothing is left to try or the meter says to stop, in steps that suit this `work`."""
        steps = min(max(work // (_LEAST_STEP * len(self.race.seatings)), 2), _STEPS)
        step_work = work / steps
        while not self.race.meter.is_over:
            ready = self._distinct(filter(self._seems_to_meet, self._known))
            parent = self._next_parent(ready)
            base = self._next_to_swap(ready, is_last_resort=parent is None)
            if not (parent or base):
                return
            if self._stepped_from and not self.race.meter.has_room_for(step_work / 2):
                return
            if base and (parent is None or self._is_time_to_swap(parent, ready)):
                self._swap_tiles(base, step_work)
            elif parent:
                self.step(parent, step_work)

    @property
    def best(self) -> Candidate:
        """Return the candidate whose miss is least, allowing for the size of its change."""
        return min(self._known, key=self._score)

    def finalists(self) -> list[Candidate]:
        """Return up to three with different ideas: those that may meet every target, or else the nearest.

        To give up one target for another is to come no nearer.
        """
        most_miss = (1 - _LEAST_GAIN) * self.race.miss(ORIGINAL)
        missed_already = self._misses(ORIGINAL, optimism=0).keys()
        nearer = [
            candidate
            for candidate in self._known[1:]  # the first is the designer's game
            if self.race.miss(candidate) <= most_miss
            and self._misses(candidate, _GENEROUS).keys() <= missed_already
        ]
        hopeful = [candidate for candidate in nearer if not self.race.surely_misses(candidate)]
        return self._distinct(hopeful or nearer)[:MOST_PROPOSALS]

    def step(
        self, parent: Candidate, work: float, more: Iterable[Candidate] = (), settles: bool = True
    ) -> None:
        """Spend this work on every move from `parent`, and on `more` candidates besides.

        With `settles`, those that come close to meeting the targets then get more games.
        """
        self._stepped_from.add(parent)
        screened = self._worst_seatings(parent)[:_MOST_SCREENED]
        field = self._children(parent, screened, more)
        most_games = _games_to_detect(self.race.miss(parent, screened) / len(screened))

        if not self._play_heat(field, screened, work, most_games):
            return
        self.tried += len(field)
        field = self._survivors(field, screened, _SURVIVORS[0])
        if not self._play_heat(field, self.race.seatings, work, most_games * _HEAT_GROWTH):
            return
        field = self._survivors(field, self.race.seatings, _SURVIVORS[1])
        field += self._crosses(field)
        if not self._play_heat(field, self.race.seatings, work, most_games * _HEAT_GROWTH**2):
            return

        mixture = self._best_at_each_count(parent, field)
        if self.candidates.game(mixture) and self._is_played(mixture):
            field.append(mixture)
        self._known += [candidate for candidate in dict.fromkeys(field) if candidate not in self._known]
        if settles:
            self._settle(field, _SETTLING_SHARE * work)

    def _play_heat(
        self, field: Sequence[Candidate], seatings: Sequence[Seating], step_work: float, most_games: float
    ) -> bool:
        """Play the field under these seatings, and return whether screening may go on."""
        entries = [(candidate, seating) for candidate in field for seating in seatings]
        label = f"Step {len(self._stepped_from)}: trying {len(field)} changes"
        return self.race.advance(entries, _HEAT_SHARE * step_work, most_games, label)

    def _is_played(self, candidate: Candidate) -> bool:
        return all(self.race.games(candidate, seating) for seating in self.race.seatings)

    def _seems_to_meet(self, candidate: Candidate) -> bool:
        return not self.race.miss(candidate)

    def _score(
        self, candidate: Candidate, seatings: Sequence[Seating] = (), optimism: float = _USUAL_OPTIMISM
    ) -> float:
        """Return the candidate's miss plus a price for each setting and swap. Lower is better."""
        swaps = self.candidates.swaps(candidate)
        size = self.candidates.size(candidate)
        price = _SETTING_WORTH * (size.steps - swaps + size.reach) + SWAP_WORTH * swaps
        return self.race.miss(candidate, seatings, optimism) + price

    def _preference(self, candidate: Candidate) -> tuple[bool, float, float]:
        """Return a key that puts those that seem to meet the targets first: smallest, then safest."""
        if not self._seems_to_meet(candidate):
            return True, self._score(candidate), 0
        size = self.candidates.size(candidate)
        needed = max(self.race.games_to_confirm(candidate, seating) for seating in self.race.seatings)
        risk = min(needed / self.race.confirming_games, _MOST_RISK)
        return False, size.steps, size.reach + risk / 2

    def _distinct(self, field: Iterable[Candidate]) -> list[Candidate]:
        """Return the best of each idea, without any that only adds to a better one's."""
        kept: list[Candidate] = []
        for candidate in sorted(field, key=self._preference):
            if not self._builds_on(candidate, kept):
                kept.append(candidate)
        return kept

    def _builds_on(self, candidate: Candidate, others: Iterable[Candidate]) -> bool:
        """Return whether the candidate changes all that one of the others does."""
        return any(self.candidates.idea(other) <= self.candidates.idea(candidate) for other in others)

    def _next_parent(self, ready: Sequence[Candidate]) -> Candidate | None:
        """Return the best candidate to step from, with new ideas first.

        Once enough are `ready` to be proposed, only a smaller change is worth looking for.
        """
        too_large = math.inf
        if len(ready) >= MOST_PROPOSALS:  # a child has one step more than its parent
            too_large = self.candidates.size(ready[MOST_PROPOSALS - 1]).steps - 1
        parents = [
            candidate
            for candidate in self._known
            if candidate not in self._stepped_from
            and self.candidates.size(candidate).steps < too_large
            and not self._builds_on(candidate, ready)
        ]
        old_ideas = {self.candidates.idea(candidate) for candidate in self._stepped_from}
        return min(
            parents,
            key=lambda parent: (self.candidates.idea(parent) in old_ideas, self._score(parent)),
            default=None,
        )

    def _crosses(self, field: Sequence[Candidate]) -> list[Candidate]:
        """Return the field's best deck under the rules that did best with other decks."""
        if not field:
            return []
        best = min(field, key=self._score)
        parents = sorted(self._known, key=self._score)[:_CROSSED_PARENTS]
        crosses = dict.fromkeys(replace(best, rules=parent.rules) for parent in parents if parent.rules)
        new_crosses = [cross for cross in crosses if cross not in field and cross not in self._known]
        return list(filter(self.candidates.game, new_crosses))[:_MOST_CROSSES]

    def _is_time_to_swap(self, parent: Candidate, ready: Sequence[Candidate]) -> bool:
        """Return whether steps have stalled or had their turn. Swaps never come more often than steps."""
        if len(self._swapped_from) >= len(self._stepped_from):
            return False
        is_stalled = self.race.miss(parent) > _STALLED * min(map(self.race.miss, self._stepped_from))
        return len(self._stepped_from) >= _STEPS_BEFORE_SWAPS or (is_stalled and not ready)

    def _worst_seatings(self, candidate: Candidate) -> list[Seating]:
        """Return for each player count with a miss the seating that shows it most cheaply, worst first."""
        misses = {seating: self.race.miss(candidate, [seating]) for seating in self.race.seatings}

        def evidence_for_work(seating: Seating) -> float:
            # The games that it takes to see a miss go as one over its square.
            return misses[seating] ** 2 / self.race.weight(candidate, seating)

        by_count = {len(seating): seating for seating in sorted(misses, key=evidence_for_work)}
        worst_first = sorted(by_count.values(), key=lambda seating: -misses[seating])
        return [seating for seating in worst_first if misses[seating]] or worst_first[:1]

    def _children(
        self, parent: Candidate, seatings: Sequence[Seating], more: Iterable[Candidate]
    ) -> list[Candidate]:
        """Return the candidates one move from `parent` that can be played, and play as no known one does."""
        wanting = [self.race.figures(parent, seating) for seating in seatings]
        if parent == ORIGINAL:  # a slow bot may favour another seat than its stand-in does
            wanting += [figures for seating in seatings for figures in self.race.aims[seating].stands_for]
        moves = self._levers.moves(self.candidates.playable(parent), wanting)
        children = [self.candidates.changed(parent, move) for move in moves]
        children += self.candidates.undone(parent)
        for groups in filter(None, (self._alike, self.candidates.groups)):
            if space := self._deck_space(parent, groups, seatings[0]):
                children.append(_with_deck(parent, space, space.start))

        by_games: dict[tuple[str, ...], Candidate] = {}
        for candidate in [*self._known, *filter(self.candidates.game, [*children, *more])]:
            fingerprints = tuple(
                self.race.job(candidate, seating).fingerprint for seating in self.race.seatings
            )
            by_games.setdefault(fingerprints, candidate)
        return [candidate for candidate in by_games.values() if candidate not in self._known]

    def _survivors(
        self, field: Sequence[Candidate], seatings: Sequence[Seating], most: int
    ) -> list[Candidate]:
        """Return the best of the field, with few of any one idea, and the best at each player count alone."""
        if not field:
            return []
        kept: list[Candidate] = []
        for candidate in sorted(field, key=lambda candidate: self._score(candidate, seatings)):
            alike = sum(self.candidates.idea(candidate) == self.candidates.idea(other) for other in kept)
            if len(kept) < most and alike < _MOST_OF_AN_IDEA:
                kept.append(candidate)
        for players in dict.fromkeys(map(len, seatings)):
            at_count = [seating for seating in seatings if len(seating) == players]
            scores = [self._score(candidate, at_count) for candidate in field]
            kept.append(field[scores.index(min(scores))])
        return list(dict.fromkeys(kept))

    def _best_at_each_count(self, parent: Candidate, field: Sequence[Candidate]) -> Candidate:
        """Return the parent with the rules that clearly served each player count best, on its own deck."""
        same_deck = [child for child in field if (child.deck, child.counts) == (parent.deck, parent.counts)]
        by_players = {}
        for players in self.candidates.players:
            at_count = [seating for seating in self.race.seatings if len(seating) == players]
            # The parent has the benefit of the doubt, so that luck does not make rules differ by count.
            scores = {parent: self._score(parent, at_count, optimism=1)}
            scores |= {child: self._score(child, at_count, optimism=0) for child in same_deck}
            by_players[players] = min(scores, key=scores.__getitem__).rules_at(players)
        return self.candidates.with_rules(parent, by_players)

    def _settle(self, field: Sequence[Candidate], work: float) -> None:
        """Play more games, twice over, wherever luck may decide whether one of the best meets the targets."""
        race = self.race
        for _ in range(2):
            hopeful = [candidate for candidate in field if not race.miss(candidate, optimism=1)]
            unsure = [
                (candidate, seating)
                for candidate in sorted(hopeful, key=self._score)[:MOST_PROPOSALS]
                for seating in race.seatings
                if race.miss(candidate, [seating], optimism=-_USUAL_OPTIMISM)
            ]
            if not unsure or not race.advance(
                unsure, work, race.confirming_games / 2, "Settling the closest"
            ):
                return

    def _next_to_swap(self, ready: Sequence[Candidate], is_last_resort: bool) -> Candidate | None:
        """Return the candidate that lacks least besides what swaps can give.

        Swaps seldom move the seats, so one that misses only there is returned only as a last resort.
        """
        is_deck_locked = all(group.fewest == group.most for group in self.candidates.groups)
        if len(ready) >= MOST_PROPOSALS or is_deck_locked:
            return None
        old_ideas = {self.candidates.idea(candidate) for candidate in self._swapped_from}
        lacks = {}
        for candidate in self._known:
            is_swapped = candidate.counts is not None or self.candidates.idea(candidate) in old_ideas
            if is_swapped or self._builds_on(candidate, ready):
                continue
            misses = self._misses(candidate)
            seat_misses = [miss for target, miss in misses.items() if _is_about_seats(target)]
            if len(misses) > len(seat_misses) or (misses and is_last_resort):
                lacks[candidate] = self._score(candidate) + _SEAT_MISS_WEIGHT * sum(seat_misses)
        return min(lacks, key=lacks.__getitem__, default=None)

    def _misses(self, candidate: Candidate, optimism: float = _USUAL_OPTIMISM) -> dict[Condition, float]:
        """Return the targets that the candidate seems to miss somewhere, and by how much in all."""
        misses: dict[Condition, float] = {}
        for seating, aim in self.race.aims.items():
            excesses = self.race.excess(candidate, seating, optimism)  # the guards' come last
            for target, excess in zip(aim.targets, excesses, strict=False):
                if excess > 0:
                    misses[target] = misses.get(target, 0) + float(excess)
        return misses

    def _swap_tiles(self, base: Candidate, work: float) -> None:
        """Search for swaps that mend what `base` misses, and enter the best deck in the race."""
        self._swapped_from.add(base)
        race = self.race
        search = self._search_decks(base, work)
        if not search or race.meter.is_over:
            return
        self.tried += len(search.tried) - 1  # without the deck that it began at
        swapped = _with_deck(base, search.space, search.choice)
        if search.choice == search.space.start or swapped in self._known or not self.candidates.game(swapped):
            return
        entries = [(swapped, seating) for seating in race.seatings]
        if race.advance(entries, _TRYING_SWAPS_SHARE * work, race.confirming_games / 4, "Trying the swaps"):
            self._known.append(swapped)
            self._settle([swapped], _SETTLING_SWAPS_SHARE * work)

    def _search_decks(self, base: Candidate, work: float) -> DeckSearch | None:
        """Run a deck search from `base` under one seating, which stands for all. None if it has no room."""
        race = self.race
        seating = self._worst_seatings(base)[0]
        targets = [target for target in self._misses(base) if target in race.aims[seating].targets]
        space = self._deck_space(base, self.candidates.groups, seating)
        if not targets or not space:
            return None
        start = race.figures(base, seating)
        aim = Aim(seating, targets, start, stands_for=[race.figures(base, other) for other in race.seatings])
        job = race.job(base, seating)
        job = replace(job, seed=fresh_seed(job.seed, "swaps", len(self._swapped_from)))
        search = DeckSearch(space, [job], Objective([aim], race.confirming_games), [start])

        end = race.meter.work + _SWAPPING_SHARE * work
        round_games = int(work / _SWAP_ROUNDS / race.meter.weight(job))
        while not search.is_done and race.meter.work < end:
            label = f"Swapping tiles: {len(search.tried)} decks tried"
            results = race.meter.screen(search.plan_round(round_games), label)
            if not results:
                break
            search.learn(results)
        return search

    def _deck_space(self, base: Candidate, groups: Sequence[RowGroup], seating: Seating) -> DeckSpace | None:
        """Return the decks of the candidate's size that keep to the groups, or None if there are none."""
        try:
            return DeckSpace(self.candidates.playable(base), {}, groups, [len(seating)])
        except InputError:
            return None


def _with_deck(base: Candidate, space: DeckSpace, counts: GroupCounts) -> Candidate:
    """Return `base` with this deck of the space. A space counts by group, and a candidate by row."""
    return replace(base, counts=tuple(row.count for row in space.deck(counts).rows))


def _games_to_detect(miss: float) -> float:
    """Return the games that show which moves cut a miss of this size. A large one takes few."""
    return (_ERRORS_TO_DETECT / max(miss, _SMALLEST_MISS)) ** 2 + _SPARE_GAMES


def _is_about_seats(target: Condition) -> bool:
    """Return whether the target is on the seat gap or on the first player's advantage."""
    standard = STANDARDS.get(target.figure)  # the only gap without one is the first player's advantage
    return standard.question == "seats" if standard else CATALOGUE[target.figure].unit == "gap"
