"""A space is the decks that a search may try under one set of rules. A deck has a count for each group.

A *group* is rows that must keep equal counts, within bounds (`limits.py`). Most groups are a single row.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from ...games.errors import InputError, UnplayableError, quoted
from ...games.game import Game
from ...games.setup import Setup
from ...games.tiles.deck import Deck
from ..simulation.variations import Value
from ..stats.arrays import Floats, Integers
from .limits import RowGroup

GroupCounts: TypeAlias = tuple[int, ...]

_STRIDES_IN_A_ROW = 6  # a trial moves a row by about a sixth of the average count, so that its effect shows
_WALKS = 20  # tries at finding a neighbour
_SPARE_MOVES = 24  # that a walk may take to get back to the deck's size
_LAST_COPY_RATE = 0.05  # against 1 for each spare copy, so that a row seldom loses its last
_PULL_TO_MEAN = 0.01  # too slight to outweigh one copy moved
_MOST_NODES = 2000  # of branch and bound; a limit by the clock would not repeat


class DeckSpace:
    """A space holds decks of one size, each within the groups' bounds. `start` is nearest the designer's."""

    def __init__(
        self,
        original: Game,
        settings: Mapping[str, Value],
        groups: Sequence[RowGroup],
        players: Sequence[int],
        keeps_colours: bool = False,
    ) -> None:
        """Make the space of the `original` game under `settings`, to be played at these player counts.

        A row that a parameter or `count.` key moves has that count, locked or not. The other rows make up
        the size, unless all are locked. `keeps_colours` says that the groups hold the colours as alike as
        the designer had them, though no target asks for it.

        Raises InputError if the settings leave no deck that can be played.
        """
        self.settings = dict(settings)
        self.groups = groups
        self.keeps_colours = keeps_colours
        self.game = original.with_settings(settings)
        self.weights = np.array([len(group.rows) for group in groups])  # tiles that one more copy adds
        self.fewest = np.array([group.fewest for group in groups])
        self.most = np.array([group.most for group in groups])
        self._pin_rows_that_settings_move(original)

        # Where every row is fixed, none can make up for what a setting adds or takes away.
        is_resized = "size" in settings or (self.fewest >= self.most).all()
        self.size = self.game.size if is_resized else original.size
        # The rows' counts add up to this, since the size leaves out those that a board prints.
        self._all_copies = self.size + original.deck.tiles - original.size
        reference = self.game.deck if "size" in settings else original.deck
        self._reference = np.array([row.count for row in reference.rows])  # from which swaps are counted
        self._group_of_row = np.zeros(len(reference.rows), int)
        for index, group in enumerate(groups):
            self._group_of_row[list(group.rows)] = index

        self.start = self._nearest_allowed()
        first_game = replace(self.game, deck=self.deck(self.start))
        self.setups = [first_game.setup(count) for count in players]
        self.stride = max(1, round(self.size / len(reference.rows) / _STRIDES_IN_A_ROW))

    def deck(self, counts: GroupCounts) -> Deck:
        """Return the deck in which each row has its group's count."""
        return self.game.deck.with_counts(np.array(counts)[self._group_of_row].tolist())

    def setups_for(self, counts: GroupCounts) -> list[Setup] | None:
        """Return the deck's setups, or None if it cannot be played, or gains or loses a colour."""
        deck = self.deck(counts)
        try:
            setups = [replace(setup, deck=deck) for setup in self.setups]
        except InputError:
            return None
        has_same_colours = all(
            new.colours == old.colours for new, old in zip(setups, self.setups, strict=True)
        )
        return setups if has_same_colours else None

    def swaps(self, counts: GroupCounts) -> int:
        """Return how many of the deck's tiles are new, or how many are gone if that is more."""
        gains = np.array(counts)[self._group_of_row] - self._reference
        return int(max(gains[gains > 0].sum(), -gains[gains < 0].sum()))

    def distances(self, counts: Integers) -> Floats:
        """Return for each group the copies by which its rows would differ from the designer's."""
        differences = np.abs(counts[self._group_of_row] - self._reference)
        return np.bincount(self._group_of_row, differences).astype(float)

    def neighbour(
        self, centre: GroupCounts, moves: int, chance: random.Random, stride: int
    ) -> GroupCounts | None:
        """Return a random deck of the same size, about `moves` steps of `stride` copies from `centre`.

        It is None if none is easily found. Copies mostly go from rows that have many: to lose several rare
        designs at once makes another game, which says little about this one.
        """
        groups = range(len(centre))
        may_gain = [group for group in groups if centre[group] + stride <= self.most[group]]
        may_lose = [group for group in groups if centre[group] - stride >= self.fewest[group]]
        for _ in range(_WALKS):
            gainers = chance.sample(may_gain, len(may_gain))
            # Sorting by exponential waiting times is a shuffle that is weighted by their rates.
            losers = sorted(
                may_lose, key=lambda group: chance.expovariate(centre[group] - stride + _LAST_COPY_RATE)
            )
            if deck := self._walk(centre, moves, stride, gainers, losers):
                return deck
        return None

    def _walk(
        self, centre: GroupCounts, moves: int, stride: int, gainers: list[int], losers: list[int]
    ) -> GroupCounts | None:
        """Let the groups in the two queues gain and lose by turns. Return the last deck of the right size."""
        counts = list(centre)
        surplus = 0  # tiles
        moves_made = 0
        deck = None
        while (moves_made < moves or surplus) and moves_made < moves + _SPARE_MOVES:
            queue = losers if surplus > 0 else gainers
            step = -stride if surplus > 0 else stride
            if not queue:
                break
            group = queue.pop(0)
            is_onward = (counts[group] - centre[group]) * step >= 0
            if is_onward and self.fewest[group] <= counts[group] + step <= self.most[group]:
                queue.append(group)  # a small group may have to move twice to balance a large one
                counts[group] += step
                surplus += step * len(self.groups[group].rows)
                moves_made += 1
                if not surplus:
                    deck = tuple(counts)
        return deck

    def _pin_rows_that_settings_move(self, original: Game) -> None:
        """Fix the count of each group that has a row which a setting other than the size has changed."""
        unsized = original.with_settings(
            {key: value for key, value in self.settings.items() if key != "size"}
        )
        for index, group in enumerate(self.groups):
            for row in group.rows:
                if unsized.deck.rows[row].count == original.deck.rows[row].count:
                    continue
                count = self.game.deck.rows[row].count
                if not (group.is_locked or group.fewest <= count <= group.most):
                    raise UnplayableError(f"{quoted(original.deck.rows[row].name)} would leave its bounds.")
                self.fewest[index] = count
                self.most[index] = count

    def _nearest_allowed(self) -> GroupCounts:
        """Return the deck of the space that moves the fewest copies from the designer's."""
        counts = self._reference[[group.rows[0] for group in self.groups]]
        is_within_bounds = (self.fewest <= counts).all() and (counts <= self.most).all()
        has_equal_rows = (counts[self._group_of_row] == self._reference).all()
        if is_within_bounds and has_equal_rows and counts @ self.weights == self._all_copies:
            return tuple(counts.tolist())
        return self._solve_for_nearest()

    def _solve_for_nearest(self) -> GroupCounts:
        """Find the nearest deck by a mixed-integer linear program.

        Its variables are each group's count, and then a slack for each wanted value that is at least as large
        as the miss. The wanted values are each row's own count and, since a group's rows may straddle many
        equally near counts, each group's mean.
        """
        from scipy.optimize import Bounds, LinearConstraint, milp  # it is slow to load, and seldom needed

        groups = len(self.groups)
        rows = len(self._reference)
        slacks = rows + groups
        means = np.bincount(self._group_of_row, self._reference) / self.weights
        wanted = np.r_[self._reference, means]
        count_for_wanted = np.vstack([np.eye(groups)[self._group_of_row], np.eye(groups)])
        solution = milp(
            np.r_[np.zeros(groups), np.ones(rows), np.full(groups, _PULL_TO_MEAN)],
            integrality=np.r_[np.ones(groups), np.zeros(slacks)],
            bounds=Bounds(np.r_[self.fewest, np.zeros(slacks)], np.r_[self.most, np.full(slacks, np.inf)]),
            constraints=[
                LinearConstraint(np.r_[self.weights, np.zeros(slacks)], self._all_copies, self._all_copies),
                LinearConstraint(np.c_[count_for_wanted, np.eye(slacks)], lb=wanted),
                LinearConstraint(np.c_[count_for_wanted, -np.eye(slacks)], ub=wanted),
            ],
            options={"node_limit": _MOST_NODES},
        )
        if solution.x is None:
            raise UnplayableError(
                f"no deck of {self.size:,} tiles keeps to the locks, bounds and equal rows. "
                "Loosen them, or allow another size with --vary size=N."
            )
        return tuple(np.rint(solution.x[:groups]).astype(int).tolist())
