"""The decks that a search may try under one set of rules. A deck here is one count for each group."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...games.errors import InputError, UnplayableError, quoted
from ...games.game import Game
from ...games.setup import Setup
from ...games.tiles.deck import Deck
from ..simulation.variations import Value
from .limits import Group

Counts: TypeAlias = tuple[int, ...]
Vector: TypeAlias = NDArray[np.float64]


class DeckSpace:
    """Making one raises InputError if the settings leave no deck that can be played."""

    def __init__(
        self,
        original: Game,
        settings: Mapping[str, Value],
        groups: Sequence[Group],
        players: Sequence[int],
        keeps_colours: bool = False,
    ) -> None:
        """A row that a parameter or `count.` key moves has that count, locked or not.

        The other rows make up the size, unless all are locked. `keeps_colours` says that the groups hold
        the colours as alike as the designer had them, though no target asks for it.
        """
        self.settings, self.groups, self.keeps_colours = dict(settings), groups, keeps_colours
        unsized = original.with_settings({key: value for key, value in settings.items() if key != "size"})
        self.game = original.with_settings(settings)
        self.weights = np.array([len(group.rows) for group in groups])
        self.fewest, self.most = np.array([(group.fewest, group.most) for group in groups]).T
        for index, group in enumerate(groups):
            for row in group.rows:
                if unsized.deck.rows[row].count != original.deck.rows[row].count:
                    count = self.game.deck.rows[row].count
                    if group.fewest < group.most and not group.fewest <= count <= group.most:
                        raise UnplayableError(
                            f"{quoted(original.deck.rows[row].name)} would leave its bounds."
                        )
                    self.fewest[index] = self.most[index] = count
        follows = "size" in settings or (self.fewest >= self.most).all()
        self.size = self.game.deck.tiles if follows else original.deck.tiles
        reference = self.game.deck if "size" in settings else original.deck
        self._reference = np.array([row.count for row in reference.rows])
        self._group_of = np.zeros(len(reference.rows), int)
        for index, group in enumerate(groups):
            self._group_of[list(group.rows)] = index
        self.start = self._nearest_allowed()
        deck = self.deck(self.start)
        self.setups = [replace(self.game, deck=deck).setup(count) for count in players]
        self.stride = max(1, round(self.size / len(reference.rows) / 6))  # copies by which a trial moves

    def deck(self, counts: Counts) -> Deck:
        return self.game.deck.with_counts(np.array(counts)[self._group_of].tolist())

    def setups_for(self, counts: Counts) -> list[Setup] | None:
        """None for a deck that cannot be played, or that gains or loses a colour."""
        deck = self.deck(counts)
        try:
            setups = [replace(setup, deck=deck) for setup in self.setups]
        except InputError:
            return None
        return setups if [one.colours for one in setups] == [one.colours for one in self.setups] else None

    def swaps(self, counts: Counts) -> int:
        """How many tiles are new, or gone if that is more."""
        moved = np.array(counts)[self._group_of] - self._reference
        return int(max(moved[moved > 0].sum(), -moved[moved < 0].sum()))

    def distances(self, counts: NDArray[np.int64]) -> Vector:
        """For each group, the copies by which its rows would differ from the designer's at this count."""
        return np.bincount(self._group_of, np.abs(counts[self._group_of] - self._reference)).astype(float)

    def neighbour(self, centre: Counts, moves: int, chance: random.Random, stride: int) -> Counts | None:
        """A random deck of the same size in which about `moves` groups differ, if one is easily found.

        Copies mostly go from rows that have many. To lose several rare designs at once makes another
        game, which says little about this one.
        """
        groups = range(len(centre))
        may_gain = [group for group in groups if centre[group] + stride <= self.most[group]]
        may_lose = [group for group in groups if centre[group] - stride >= self.fewest[group]]
        for _ in range(20):
            gaining = chance.sample(may_gain, len(may_gain))
            losing = sorted(may_lose, key=lambda group: chance.expovariate(centre[group] - stride + 0.05))
            counts, surplus, moved, found = list(centre), 0, 0, None
            while (moved < moves or surplus) and moved < moves + 24:
                step, queue = (-stride, losing) if surplus > 0 else (stride, gaining)
                if not queue:
                    break
                group = queue.pop(0)
                is_onward = (counts[group] - centre[group]) * step >= 0
                if is_onward and self.fewest[group] <= counts[group] + step <= self.most[group]:
                    queue.append(group)  # a small group may have to move twice to balance a large one
                    counts[group] += step
                    surplus, moved = surplus + step * len(self.groups[group].rows), moved + 1
                    found = found if surplus else tuple(counts)
            if found:
                return found
        return None

    def _nearest_allowed(self) -> Counts:
        """Minimises the copies moved: each row has a variable at least as large as its move."""
        groups, rows = len(self.groups), len(self._reference)
        if self._allows(counts := self._reference[[group.rows[0] for group in self.groups]]):
            return tuple(counts.tolist())
        from scipy.optimize import Bounds, LinearConstraint, milp

        spread = np.vstack([np.eye(groups)[self._group_of], np.eye(groups)])
        # A group's rows may straddle many equally near counts. A second, slight pull picks the middle one.
        means = np.bincount(self._group_of, self._reference) / self.weights
        wanted, unit = np.r_[self._reference, means], np.eye(rows + groups)
        solved = milp(
            np.r_[np.zeros(groups), np.ones(rows), np.full(groups, 0.01)],
            integrality=np.r_[np.ones(groups), np.zeros(len(unit))],
            bounds=Bounds(
                np.r_[self.fewest, np.zeros(len(unit))], np.r_[self.most, np.full(len(unit), np.inf)]
            ),
            constraints=[
                LinearConstraint(np.r_[self.weights, np.zeros(len(unit))], self.size, self.size),
                LinearConstraint(np.c_[spread, unit], lb=wanted),
                LinearConstraint(np.c_[spread, -unit], ub=wanted),
            ],
            options={"node_limit": 2000},
        )
        if solved.x is None:
            raise UnplayableError(
                f"no deck of {self.size:,} tiles keeps to the locks, bounds and equal rows. "
                "Loosen them, or allow another size with --vary size=N."
            )
        return tuple(np.rint(solved.x[:groups]).astype(int).tolist())

    def _allows(self, counts: NDArray[np.int64]) -> bool:
        within = (self.fewest <= counts).all() and (counts <= self.most).all()
        is_same = (counts[self._group_of] == self._reference).all()
        return bool(within and is_same and counts @ self.weights == self.size)
