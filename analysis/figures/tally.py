"""What is kept of many games: integer histograms, which add up the same in any order."""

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
from .applicability import has_aim, has_draft, has_goals, has_guesses, has_points
from .goals import draft_columns, goal_columns, seats_won

POINT_SOURCES = {
    "tiles": "tile_points",
    "matches": "match_points",
    "closes": "close_points",
    "hands": "penalty_points",
}
_BY_SEAT = ("colour_wins", "ropes")  # histograms with an entry for each seat of each game


@dataclass
class Tally:
    """Where a histogram counts pairs, its keys are `first * size + second`, as `fold` shows."""

    games: int = 0
    histograms: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    least: dict[str, list[int]] = field(default_factory=dict)  # each ends with a game's number
    # Where the trained bot plays, the histograms again for each trained player's games alone.
    by_trained_player: list["Tally"] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        for name, histogram in other.histograms.items():
            self.histograms[name].update(histogram)
        for name, entry in other.least.items():
            self.least[name] = min(entry, self.least.get(name, entry))
        for player, games_of_player in enumerate(other.by_trained_player):
            if player == len(self.by_trained_player):
                self.by_trained_player.append(Tally())
            self.by_trained_player[player].add(games_of_player)

    def split(self, name: str, size: int) -> defaultdict[int, Counter[int]]:
        """A histogram of pairs, as a histogram of the first for each value of the second."""
        parts: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for key, count in self.histograms[name].items():
            parts[key % size][key // size] = count
        return parts

    def to_json(self) -> dict[str, Any]:
        saved = {"games": self.games, "histograms": self.histograms, "least": self.least}
        if self.by_trained_player:
            saved["by_trained_player"] = [tally.to_json() for tally in self.by_trained_player]
        return saved

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Tally":
        """Raises ValueError, or the like, unless its counts add up."""
        least = {name: list(map(operator.index, entry)) for name, entry in saved["least"].items()}
        tally = cls(operator.index(saved["games"]), least=least)
        seats = sum(name.startswith("score ") for name in saved["histograms"])
        for name, histogram in saved["histograms"].items():
            counts = Counter({int(key): operator.index(n) for key, n in histogram.items()})
            tally.histograms[name] = counts
            total = tally.games * (seats if name in _BY_SEAT else 1)
            adds_up = name == "discarded" or counts.total() == total
            if not (adds_up and all(0 <= count <= tally.games for count in counts.values())):
                raise ValueError(name)
        tally.by_trained_player = [cls.from_json(part) for part in saved.get("by_trained_player", ())]
        if tally.by_trained_player and sum(part.games for part in tally.by_trained_player) != tally.games:
            raise ValueError("by_trained_player")
        return tally

    def could_be_of(self, setup: Setup) -> bool:
        """Whether it has every histogram that such games give, and only seats and games that exist."""
        return (
            self.histograms.keys() >= fold(setup, Rows()).histograms.keys()
            and all(0 < winners < 1 << setup.players for winners in self.histograms["winners"])
            and all(0 <= design < len(setup.designs) for design in self.histograms.get("discarded", ()))
            and all(entry and 0 <= entry[-1] < self.games for entry in self.least.values())
            and all(part.could_be_of(setup) for part in self.by_trained_player)
        )


def _tally_of(columns: dict[str, NDArray[Any]]) -> Tally:
    """Return a tally with a histogram of each column, whose last axis runs over the games."""
    tally = Tally(len(columns["turns"]))
    tally.histograms.update({name: histogram(column) for name, column in columns.items()})
    return tally


def histogram(values: NDArray[Any]) -> Counter[int]:
    if not values.size:
        return Counter()
    low = min(int(values.min()), 0)
    if values.max() - low < 1 << 16:
        counts = np.bincount((values - low if low else values).ravel())
        keys = np.flatnonzero(counts > 0)  # several times quicker than on the counts themselves
        keys, counts = keys + low, counts[keys]
    else:
        keys, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(keys.tolist(), counts.tolist(), strict=True)))


def fold(setup: Setup, rows: Rows, by_trained_player: bool = False) -> Tally:
    """Return the tally of a batch of games. With `by_trained_player`, it also has one for each of those."""
    games, seats = rows.played, setup.players
    turns, laid = rows.turns[:games], rows.tiles_laid[:games]
    cause, winners = rows.cause[:games], rows.winners[:games]
    columns: dict[str, NDArray[Any]] = {"turns": turns, "endings": laid * 4 + cause, "winners": winners}
    columns |= {"stuck_turns": rows.stuck_turns[:games], "margin": rows.margin[:games]}
    columns |= {f"score {seat}": rows.scores[seat, :games] for seat in range(seats)}
    if setup.colours:
        colours, won = rows.colours[:seats, :games].astype(np.int32), seats_won(winners, seats)
        columns["colour_wins"] = won * np.bitwise_count(winners) * np.int32(MAX_KINDS) + colours  # by sharers
        columns["ropes"] = rows.ropes[:seats, :games].astype(np.int32) * MAX_KINDS + colours
    if has_guesses(setup):
        columns["right_guesses"] = rows.right_guesses[:games]
        columns["guesses_decided"] = (rows.winners_unguessed[:games] != winners).astype(np.int64)
    if has_aim(setup):
        columns["aim"] = rows.aim[:games]
    if has_points(setup):
        columns |= {source: getattr(rows, source)[:games] for source in POINT_SOURCES.values()}
    if setup.rules.stuck == "redraw":  # otherwise each discard is a stuck turn
        columns["discards"] = rows.discards[:games]
    if has_goals(setup):
        others = np.abs([columns[source] for source in POINT_SOURCES.values()]).sum(0)
        columns |= goal_columns(setup, rows, others)
    if has_draft(setup):
        columns |= draft_columns(setup, rows)

    tally = _tally_of(columns)
    if by_trained_player:
        for player in range(TRAINED_PLAYERS):
            own_rows = slice((player - rows.first) % TRAINED_PLAYERS, None, TRAINED_PLAYERS)
            own_columns = {name: column[..., own_rows] for name, column in columns.items()}
            tally.by_trained_player.append(_tally_of(own_columns))
    for design in np.flatnonzero(rows.discarded_in).tolist():
        tally.histograms["discarded"][design] = int(rows.discarded_in[design])
    if games:
        row = int((turns * MAX_TILES + laid).argmin())
        tally.least["shortest"] = [int(turns[row]), int(laid[row]), rows.first + row]
    early = (cause != FINISHED) & (laid < setup.early_limit)
    if early.any():
        tally.least["early jam"] = [rows.first + int(early.argmax())]
    return tally
