"""What is kept of many games: integer histograms, which add up the same in any order.

So the figures are the same however the games were shared among threads, or stopped and resumed. The kernel
gives a *batch* of games as `Rows`, which `fold` turns into a tally. The *trained players* are the separate
trainings of the `trained` bot (`trained_players.py`).
"""

import operator
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...games.limits import MAX_KINDS, MAX_TILES
from ...games.setup import Setup
from ...kernels.codes import FINISHED, TRAINED_PLAYERS
from ...kernels.records import Rows
from .applicability import has_aim, has_draft, has_extra_turns, has_goals, has_guesses, has_points
from .goals import draft_columns, goal_columns, seats_won

# The kernel's column, and so the histogram, of each source of points other than goals.
POINT_SOURCES = {
    "tiles": "tile_points",
    "matches": "match_points",
    "closes": "close_points",
    "hands": "penalty_points",
}
ENDINGS = 4  # a game finishes, or has one of three causes of deadlock. Saved progress relies on this number.

_BY_SEAT = ("colour_wins", "ropes")  # histograms with an entry for each seat of each game
_WIDEST_BINNED = 1 << 16  # values that span more are quicker to sort than to count into an array


@dataclass
class Tally:
    """A tally holds named histograms of some games.

    Three of them count pairs, under the key `first * size + second`:

        endings       tiles laid, and how the game ended            size ENDINGS
        colour_wins   how many shared a seat's win, and its colour  size MAX_KINDS
        ropes         the length of a seat's rope, and its colour   size MAX_KINDS
    """

    games: int = 0
    histograms: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    # The example games, by label. Each is a sort key that ends with the game's number, and the least is kept:
    # [turns, tiles laid, number] for "shortest", and [number] for "early jam".
    least: dict[str, list[int]] = field(default_factory=dict)
    # Where the trained bot plays, the histograms again for each trained player's games alone.
    by_trained_player: list["Tally"] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        """Take in the games of another tally."""
        self.games += other.games
        for name, counts in other.histograms.items():
            self.histograms[name].update(counts)
        for label, example in other.least.items():
            self.least[label] = min(example, self.least.get(label, example))
        for player, games_of_player in enumerate(other.by_trained_player):
            if player == len(self.by_trained_player):
                self.by_trained_player.append(Tally())
            self.by_trained_player[player].add(games_of_player)

    def split(self, name: str, size: int) -> defaultdict[int, Counter[int]]:
        """Return a histogram of pairs as a histogram of `first` for each value of `second`."""
        parts: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for key, count in self.histograms[name].items():
            first, second = divmod(key, size)
            parts[second][first] = count
        return parts

    def to_json(self) -> dict[str, Any]:
        """Return the tally as progress.json holds it."""
        saved = {"games": self.games, "histograms": self.histograms, "least": self.least}
        if self.by_trained_player:
            saved["by_trained_player"] = [tally.to_json() for tally in self.by_trained_player]
        return saved

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Tally":
        """Read a saved tally. It raises ValueError, or the like, unless the counts are whole and add up."""
        least = {label: list(map(operator.index, example)) for label, example in saved["least"].items()}
        tally = cls(operator.index(saved["games"]), least=least)
        seats = sum(name.startswith("score ") for name in saved["histograms"])
        for name, saved_counts in saved["histograms"].items():
            counts = Counter({int(key): operator.index(count) for key, count in saved_counts.items()})
            tally.histograms[name] = counts
            entries = tally.games * seats if name in _BY_SEAT else tally.games
            # A game may discard any number of designs, so those counts have no fixed total. No one count can
            # pass the games even in _BY_SEAT, since no two seats have the same colour.
            adds_up = name == "discarded" or counts.total() == entries
            if not (adds_up and all(0 <= count <= tally.games for count in counts.values())):
                raise ValueError(name)
        tally.by_trained_player = [cls.from_json(part) for part in saved.get("by_trained_player", ())]
        if tally.by_trained_player and sum(part.games for part in tally.by_trained_player) != tally.games:
            raise ValueError("by_trained_player")
        return tally

    def could_be_of(self, setup: Setup) -> bool:
        """Return whether it has such games' histograms, and only seats, designs and games that exist.

        It guards against damaged progress. Folding an empty batch gives the names that `setup` needs.
        """
        return (
            self.histograms.keys() >= fold(setup, Rows()).histograms.keys()
            and all(0 < winners < 1 << setup.players for winners in self.histograms["winners"])
            and all(0 <= design < len(setup.designs) for design in self.histograms.get("discarded", ()))
            and all(example and 0 <= example[-1] < self.games for example in self.least.values())
            and all(part.could_be_of(setup) for part in self.by_trained_player)
        )


def histogram(values: NDArray[np.integer]) -> Counter[int]:
    """Return how many times each value occurs in an array of any shape."""
    if not values.size:
        return Counter()
    offset = min(int(values.min()), 0)  # `bincount` takes no value below 0
    if values.max() - offset < _WIDEST_BINNED:
        bins = np.bincount((values - offset if offset else values).ravel())
        filled = np.flatnonzero(bins > 0)  # several times quicker than on the counts themselves
        keys = filled + offset
        counts = bins[filled]
    else:
        keys, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(keys.tolist(), counts.tolist(), strict=True)))


def fold(setup: Setup, rows: Rows, by_trained_player: bool = False) -> Tally:
    """Return the tally of a batch of games.

    With `by_trained_player`, it also holds a tally of each trained player's games, without their discarded
    designs or examples.
    """
    columns = _columns(setup, rows)
    tally = _tally_of(columns)
    if by_trained_player:
        for player in range(TRAINED_PLAYERS):  # they take turns by the game's number
            own_rows = slice((player - rows.first) % TRAINED_PLAYERS, None, TRAINED_PLAYERS)
            own_columns = {name: column[..., own_rows] for name, column in columns.items()}
            tally.by_trained_player.append(_tally_of(own_columns))
    for design in np.flatnonzero(rows.discarded_in).tolist():
        tally.histograms["discarded"][design] = int(rows.discarded_in[design])
    tally.least = _examples(setup, rows)
    return tally


def _columns(setup: Setup, rows: Rows) -> dict[str, NDArray[np.integer]]:
    """Return all that is counted of a batch, by the name of its histogram. The last axis is the games."""
    games = rows.played
    seats = setup.players
    winners = rows.winners[:games]
    columns = {
        "turns": rows.turns[:games],
        "endings": rows.tiles_laid[:games] * ENDINGS + rows.cause[:games],
        "winners": winners,
        "stuck_turns": rows.stuck_turns[:games],
        "margin": rows.margin[:games],
    }
    columns |= {f"score {seat}": rows.scores[seat, :games] for seat in range(seats)}
    if setup.colours:
        colours = rows.colours[:seats, :games].astype(np.int32)
        sharers = seats_won(winners, seats) * np.bitwise_count(winners)  # 0 for a seat that lost
        columns["colour_wins"] = sharers * np.int32(MAX_KINDS) + colours
        columns["ropes"] = rows.ropes[:seats, :games].astype(np.int32) * MAX_KINDS + colours
    if has_guesses(setup):
        columns["right_guesses"] = rows.right_guesses[:games]
        columns["guesses_decided"] = (rows.winners_unguessed[:games] != winners).astype(np.int64)
    if has_aim(setup):
        columns["aim"] = rows.aim[:games]
    if has_extra_turns(setup):
        columns["extra turns"] = rows.extra_turns[:games]
        columns["ordinary turns"] = rows.turns[:games] - rows.extra_turns[:games]
    if has_points(setup):
        columns |= {source: getattr(rows, source)[:games] for source in POINT_SOURCES.values()}
    if setup.rules.stuck == "redraw":  # otherwise each discard is a stuck turn
        columns["discards"] = rows.discards[:games]
    if has_goals(setup):
        other_points = np.abs([columns[source] for source in POINT_SOURCES.values()]).sum(0)
        columns |= goal_columns(setup, rows, other_points)
    if has_draft(setup):
        columns |= draft_columns(setup, rows)
    return columns


def _tally_of(columns: dict[str, NDArray[np.integer]]) -> Tally:
    """Return a tally with a histogram of each column."""
    tally = Tally(len(columns["turns"]))
    tally.histograms.update({name: histogram(column) for name, column in columns.items()})
    return tally


def _examples(setup: Setup, rows: Rows) -> dict[str, list[int]]:
    """Return a batch's shortest game and its first early jam, as `Tally.least` holds them."""
    turns = rows.turns[: rows.played]
    laid = rows.tiles_laid[: rows.played]
    examples = {}
    if rows.played:
        shortest = int((turns * MAX_TILES + laid).argmin())  # by turns, then tiles: `laid` < MAX_TILES
        examples["shortest"] = [int(turns[shortest]), int(laid[shortest]), rows.first + shortest]
    is_early_jam = (rows.cause[: rows.played] != FINISHED) & (laid < setup.early_limit)
    if is_early_jam.any():
        examples["early jam"] = [rows.first + int(is_early_jam.argmax())]
    return examples
