"""The search for changes of rules and tiles together: best first, with successive halving at each step.

A step from a candidate tries every move of the levers on a few games, and gives the most promising third
more, twice over. Steps of that kind alternate with searches for swaps of tiles.
"""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from ...games.errors import InputError
from ..figures.catalogue import CATALOGUE, STANDARDS
from ..figures.conditions import Condition
from ..simulation.plan import fresh_seed
from .candidates import ORIGINAL, Candidate
from .levers import Levers
from .limits import Group
from .local_search import DeckSearch
from .objective import is_gap
from .race import Cell, Race
from .space import DeckSpace
from .stepping import SWAP_WORTH

MOST_PROPOSALS = 3

_STEPS = 7  # that a budget is expected to buy, unless it is small
_LEAST_STEP = 40_000  # random games for each cell, below which a step is mostly noise
_SETTING_WORTH = 2 * SWAP_WORTH  # the least by which a setting must cut the miss
_MOST_SCREENED = 3  # player counts at which every move is tried
_SURVIVORS = (12, 5)  # of the first and second heats
_SWAP_ROUNDS = 8  # that a search for swaps is expected to buy


class ChangeSearch:
    def __init__(self, race: Race, levers: Levers, alike: Sequence[Group] | None = None) -> None:
        """`alike` are groups of rows that would treat the colours alike, if the deck has any."""
        self.race, self.candidates, self._levers, self._alike = race, race.candidates, levers, alike
        self.tried = 0  # candidates, and decks in searches for swaps
        self._known = [ORIGINAL]  # those that have been played in every cell
        self._stepped, self._swapped = set[Candidate](), set[Candidate]()

    def run(self, work: float) -> None:
        meter = self.race.meter
        steps = min(max(work // (_LEAST_STEP * len(self.race.cells)), 2), _STEPS)
        end, step = meter.work + work, work / steps
        while not self.race.is_over and meter.work + step / 2 < end:
            ready = self._distinct(filter(self.seems_to_meet, self._known))
            parent = self._next_parent(ready)
            base = self._next_to_swap(ready, any_target=parent is None)
            if base and (parent is None or self._is_time_to_swap(parent, ready)):
                self._swap_tiles(base, step)
            elif parent:
                self.step(parent, step)
            else:
                return

    def seems_to_meet(self, candidate: Candidate) -> bool:
        return not self.race.miss(candidate)

    @property
    def best(self) -> Candidate:
        return min(self._known, key=self._score)

    def finalists(self) -> list[Candidate]:
        """Up to three with different ideas: those that may meet every target, or else the nearest.

        To give up one target for another is to come no nearer.
        """
        gain = self.race.miss(ORIGINAL) / 4
        better = [one for one in self._known[1:] if self.race.miss(one) <= self.race.miss(ORIGINAL) - gain]
        better = [one for one in better if self._misses(one, 2).keys() <= self._misses(ORIGINAL, 0).keys()]
        hopeful = [one for one in better if not self.race.surely_misses(one)]
        return self._distinct(hopeful or better)[:MOST_PROPOSALS]

    def step(
        self, parent: Candidate, work: float, more: Iterable[Candidate] = (), settles: bool = True
    ) -> None:
        """Try every move from `parent`, and `more` candidates besides. `settles` plays close calls more."""
        self._stepped.add(parent)
        race, screened = self.race, self._worst_cells(parent)[:_MOST_SCREENED]
        field = self._children(parent, screened, more)
        # Where the parent misses by far, few games show which moves help.
        enough = (3 / max(race.miss(parent, screened) / len(screened), 0.005)) ** 2 + 500
        for heat, cells in enumerate((screened, race.cells, race.cells)):
            entries = [(one, cell) for one in field for cell in cells]
            label = f"Step {len(self._stepped)}: trying {len(field)} changes"
            if not race.advance(entries, work * 0.27, enough * 6**heat, label):
                return
            self.tried += len(field) * (heat == 0)
            if heat < len(_SURVIVORS):
                field = self._survivors(field, cells, _SURVIVORS[heat])
            if heat == 1 and field:
                field += self._crosses(field)
        field += filter(self.candidates.game, [self._best_at_each_count(parent, field)])
        self._known += [one for one in dict.fromkeys(field) if one not in self._known]
        self._settle(field if settles else [], work * 0.19)

    def _score(self, one: Candidate, cells: Sequence[Cell] | None = None, optimism: float = 0.5) -> float:
        """Lower is better."""
        swaps, (changes, reach) = self.candidates.swaps(one), self.candidates.size(one)
        cost = _SETTING_WORTH * (changes - swaps + reach) + SWAP_WORTH * swaps
        return self.race.miss(one, cells, optimism) + cost

    def _distinct(self, some: Iterable[Candidate]) -> list[Candidate]:
        """The best of each idea, without any that only adds to a better one's."""

        def rank(one: Candidate) -> tuple[bool, float, float]:
            changes, reach = self.candidates.size(one)
            needed = max(self.race.games_to_confirm(one, cell) for cell in self.race.cells)
            risk = min(needed / self.race.confirming, 4)
            return (
                (False, changes, reach + risk / 2) if self.seems_to_meet(one) else (True, self._score(one), 0)
            )

        kept: list[Candidate] = []
        for one in sorted(some, key=rank):
            if not self._builds_on(one, kept):
                kept.append(one)
        return kept

    def _builds_on(self, one: Candidate, others: Iterable[Candidate]) -> bool:
        return any(self.candidates.idea(other) <= self.candidates.idea(one) for other in others)

    def _next_parent(self, ready: Sequence[Candidate]) -> Candidate | None:
        """Once there are enough proposals, only a smaller change is worth looking for."""
        sizes = [self.candidates.size(one)[0] for one in ready]
        most = sizes[MOST_PROPOSALS - 1] - 1 if len(sizes) >= MOST_PROPOSALS else math.inf
        fresh = [
            one for one in self._known if one not in self._stepped and self.candidates.size(one)[0] < most
        ]
        fresh = [one for one in fresh if not self._builds_on(one, ready)]
        tried = {self.candidates.idea(one) for one in self._stepped}
        return min(
            fresh, key=lambda one: (self.candidates.idea(one) in tried, self._score(one)), default=None
        )

    def _crosses(self, field: Sequence[Candidate]) -> list[Candidate]:
        """The best new deck, under the rules that did best with other decks."""
        best = min(field, key=self._score)
        crosses = (replace(best, rules=other.rules) for other in sorted(self._known, key=self._score)[:4])
        fresh = (one for one in dict.fromkeys(crosses) if one.rules and one not in (*field, *self._known))
        return list(filter(self.candidates.game, fresh))[:2]

    def _is_time_to_swap(self, parent: Candidate, ready: Sequence[Candidate]) -> bool:
        """Once steps gain little, or have had three goes; and never more often than steps are taken."""
        is_stalled = self.race.miss(parent) > 0.75 * min(map(self.race.miss, self._stepped), default=math.inf)
        return len(self._swapped) < len(self._stepped) and (
            len(self._stepped) >= 3 or (is_stalled and not ready)
        )

    def _worst_cells(self, one: Candidate) -> list[Cell]:
        """For each player count with a miss, the quickest bot that shows much of it; the worst first."""
        misses = {cell: self.race.miss(one, [cell]) for cell in self.race.cells}
        worth = {
            cell: miss**2 / self.race.meter.weight(self.race.job(one, cell)) for cell, miss in misses.items()
        }
        best = {cell.players: cell for cell in sorted(worth, key=worth.__getitem__)}
        ordered = sorted(best.values(), key=lambda cell: -misses[cell])
        return [cell for cell in ordered if misses[cell]] or ordered[:1]

    def _children(
        self, parent: Candidate, cells: Sequence[Cell], more: Iterable[Candidate]
    ) -> list[Candidate]:
        """Those that can be played and play otherwise than the parent does, each once."""
        game, race = self.candidates.playable(parent), self.race
        moves = self._levers.moves(game, [race.figures(parent, cell) for cell in cells])
        children = [
            *(self.candidates.changed(parent, move) for move in moves),
            *self.candidates.undone(parent),
        ]
        if self._alike and (space := self._deck_space(parent, self._alike, cells[0])):
            children.append(self._with_deck(parent, space, space.start))
        distinct: dict[tuple[str, ...], Candidate] = {}
        for one in [*self._known, *filter(self.candidates.game, [*children, *more])]:
            distinct.setdefault(tuple(race.job(one, cell).fingerprint for cell in race.cells), one)
        return [one for one in distinct.values() if one not in self._known]

    def _survivors(self, field: Sequence[Candidate], cells: Sequence[Cell], most: int) -> list[Candidate]:
        """The best, but no more than two of one idea; and the best for each player count alone."""
        kept: list[Candidate] = []
        for one in sorted(field, key=lambda one: self._score(one, cells)):
            if (
                len(kept) < most
                and sum(self.candidates.idea(one) == self.candidates.idea(other) for other in kept) < 2
            ):
                kept.append(one)
        for players in dict.fromkeys(cell.players for cell in cells) if field else ():
            own = [cell for cell in cells if cell.players == players]
            kept.append(min((self._score(one, own), place, one) for place, one in enumerate(field))[-1])
        return list(dict.fromkeys(kept))

    def _best_at_each_count(self, parent: Candidate, field: Sequence[Candidate]) -> Candidate:
        """Player counts share only the deck, so each can take the rules that clearly served it best."""
        rivals = [parent, *(one for one in field if (one.deck, one.counts) == (parent.deck, parent.counts))]
        by_players = {}
        for players in self.candidates.players:
            cells = [cell for cell in self.race.cells if cell.players == players]
            scores = [self._score(one, cells, 1 if one == parent else 0) for one in rivals]
            by_players[players] = rivals[scores.index(min(scores))].rules_at(players)
        return self.candidates.with_rules(parent, by_players)

    def _settle(self, field: Sequence[Candidate], work: float) -> None:
        """More games in the cells where luck may decide whether one of the best meets the targets."""
        race = self.race
        for _ in range(2):
            hopeful = sorted((one for one in field if not race.miss(one, optimism=1)), key=self._score)
            entries = [(one, cell) for one in hopeful[:MOST_PROPOSALS] for cell in race.cells]
            unsure = [(one, cell) for one, cell in entries if race.miss(one, [cell], optimism=-0.5)]
            if not unsure or not race.advance(unsure, work, race.confirming / 2, "Settling the closest"):
                return

    def _next_to_swap(self, ready: Sequence[Candidate], any_target: bool) -> Candidate | None:
        """The candidate that lacks least besides what swaps can give. They seldom move the seats."""
        done, lacks = {self.candidates.idea(one) for one in self._swapped}, {}
        for one in self._known if len(ready) < MOST_PROPOSALS else ():
            if (
                one.counts is None
                and self.candidates.idea(one) not in done
                and not self._builds_on(one, ready)
            ):
                misses = self._misses(one)
                seats = [miss for target, miss in misses.items() if _is_of_seats(target)]
                if len(misses) > (0 if any_target else len(seats)):
                    lacks[one] = self._score(one) + 20 * sum(seats)
        return min(lacks, key=lacks.__getitem__, default=None)

    def _misses(self, one: Candidate, optimism: float = 0.5) -> dict[Condition, float]:
        """The targets that it seems to miss somewhere, and by how much in all."""
        found: dict[Condition, float] = {}
        for cell in self.race.cells:
            for target, excess in zip(
                self.race.targets[cell], self.race.excess(one, cell, optimism), strict=False
            ):
                if excess > 0:
                    found[target] = found.get(target, 0) + float(excess)
        return found

    def _swap_tiles(self, base: Candidate, work: float) -> None:
        """`tune`'s search in one cell, for the targets that are missed, made as hard as in the worst cell."""
        self._swapped.add(base)
        race, cell = self.race, self._worst_cells(base)[0]
        targets = [
            self._as_hard(target, base, cell) for target in self._misses(base) if target in race.targets[cell]
        ]
        if not targets or not (space := self._deck_space(base, self.candidates.groups, cell)):
            return
        job = replace(
            race.job(base, cell), seed=fresh_seed(race.job(base, cell).seed, "swaps", len(self._swapped))
        )
        search, end = (
            DeckSearch(space, [job], targets, [race.figures(base, cell)], 0),
            race.meter.work + 0.7 * work,
        )
        while not search.done and race.meter.work < end:
            jobs = search.plan_round(int(work / _SWAP_ROUNDS / race.meter.weight(job)))
            if not (results := race.play(jobs, f"Swapping tiles: {len(search.trials)} decks tried")):
                return
            search.learn(results)
        self.tried += len(search.trials) - 1
        found = self._with_deck(base, space, search.choice)
        if search.choice != space.start and self.candidates.game(found) and found not in self._known:
            entries = [(found, cell) for cell in race.cells]
            if race.advance(entries, 0.2 * work, race.confirming / 4, "Trying the swaps"):
                self._known.append(found)
                self._settle([found], 0.1 * work)

    def _as_hard(self, target: Condition, one: Candidate, cell: Cell) -> Condition:
        """The target moved by as much as the other cells lie above or below this one."""
        name, cells = (
            target.figure,
            [other for other in self.race.cells if target in self.race.targets[other]],
        )
        own, *others = (getattr(self.race.figures(one, at), name).value for at in (cell, *cells))
        if is_gap(name):  # a gap's differences between cells are mostly noise
            return target
        if CATALOGUE[name].unit == "share" and target.low <= 0 < own:
            return replace(target, high=target.high * max(own / max(others), 0.5))
        low, high = target.low + own - min(others), target.high + own - max(others)
        return replace(target, low=low, high=high) if low < high else target

    def _deck_space(self, base: Candidate, groups: Sequence[Group], cell: Cell) -> DeckSpace | None:
        with suppress(InputError):
            return DeckSpace(self.candidates.playable(base), {}, groups, [cell.players])
        return None

    @staticmethod
    def _with_deck(base: Candidate, space: DeckSpace, counts: tuple[int, ...]) -> Candidate:
        return replace(base, counts=tuple(row.count for row in space.deck(counts).rows))


def _is_of_seats(target: Condition) -> bool:
    standard = STANDARDS.get(target.figure)
    return standard.question == "seats" if standard else CATALOGUE[target.figure].unit == "gap"
