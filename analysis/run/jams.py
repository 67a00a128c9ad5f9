"""Why games jam: the cells at which they die, and the tile that would have opened them.

The kernel knows only the deck's own designs, so whether some other tile could be laid is worked out here,
from the edges shown to each open cell and to its four neighbours.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...games.edges import BLANK as BLANK_EDGE
from ...games.edges import edges_match, write_edge
from ...games.setup import Setup
from ...games.square import SIDES, allowed_rotations, opposite, turned
from ...kernels.board.cells import SHOWN
from ...kernels.packing import edges_by_code
from ...kernels.records import BLANK, FIRST_EDGE, NOTHING, Game
from ..figures.model import Hole, Jams, Rescue
from ..stats.estimates import rate

Codes: TypeAlias = tuple[int, ...]  # an edge's code for each side
Flags: TypeAlias = NDArray[np.bool_]

_MOST_JAMS = 400
_MOST_NEW_EDGES = 500
_MOST_CELLS = 3000
_HOLES_SHOWN, _RESCUES_SHOWN = 6, 3
_HOLES_TRIED = 12  # new designs are made for this many of the commonest holes


def study_jams(
    setup: Setup, game: Game, cells: NDArray[np.int64], trapped: Flags, groups: Sequence[Flags]
) -> list[Jams | None]:
    """A study of each group of games, or None for an empty one.

    `cells` has a row for each open cell of a jammed game: the game, the edges shown to the cell, and those
    shown to each of its neighbours. `trapped` are the games that ended with no design allowed anywhere.
    """
    if not any(group.any() for group in groups):
        return [None] * len(groups)
    table = _Table(setup, game)
    sizes = np.bincount(cells[:, 0], minlength=len(groups[0]))
    studies = []
    for group in groups:
        games = np.flatnonzero(group)[:_MOST_JAMS]
        games = games[np.cumsum(sizes[games]) - sizes[games] < _MOST_CELLS]
        own = cells[np.isin(cells[:, 0], games)]
        studies.append(table.study(own, len(games), trapped) if len(games) else None)
    return studies


def _codes(word: int) -> Codes:
    return tuple(word.to_bytes(SIDES, "little"))


@lru_cache(maxsize=1 << 14)
def _turnings(codes: Codes, rotations: int) -> list[Codes]:
    return [
        tuple(codes[turned(side, -turn)] for side in range(SIDES)) for turn in allowed_rotations(rotations)
    ]


class _Table:
    """What may be laid on a deck's jammed tables. It keeps the kernel's edge codes, and adds some."""

    def __init__(self, setup: Setup, game: Game) -> None:
        self.rules = setup.rules
        self.edges = edges_by_code(setup)
        # Rows of count 0 may bring edges of their own, and new designs may need an edge's mirror image.
        wanted = [edge[::-1] for edge in self.edges.values()]
        wanted += [edge for row in setup.deck.rows for edge in row.face.edges]
        known = set(self.edges.values())
        new = [edge for edge in dict.fromkeys(wanted) if edge not in known]
        self.edges |= dict(enumerate(new[:_MOST_NEW_EDGES], game.edge_codes))
        self.code = {edge: code for code, edge in self.edges.items()}
        self.matches = np.ones((len(self.edges) + 1,) * 2, bool)  # NOTHING matches every edge
        self.matches[1:, 1:] = [
            [edges_match(one, other, self.rules.match) for other in self.edges.values()]
            for one in self.edges.values()
        ]
        self.names: dict[Codes, str] = {}
        for row in setup.deck.rows:
            if all(edge in self.code for edge in row.face.edges):
                self.names.setdefault(
                    self._one_way(tuple(self.code[edge] for edge in row.face.edges)), row.name
                )
        self.written = {row.name: row.face.edges for row in setup.deck.rows}
        in_pile = np.unique(game.pile[: game.pile_size]).tolist()
        faces = [4 * design + rotation for design in in_pile for rotation in setup.designs[design].rotations]
        self.pile = game.faces[faces].view(np.uint8).reshape(-1, SIDES)
        uses = Counter(self.pile[self.pile >= FIRST_EDGE].tolist())
        self.usual = [code for code, _ in uses.most_common(3)]
        self._spares: dict[tuple[int, int], Flags] = {}

    def study(self, cells: NDArray[np.int64], games: int, trapped: Flags) -> Jams:
        alike = {shown: self._one_way(_codes(shown)) for shown in np.unique(cells[:, 1]).tolist()}
        seen = Counter(
            hole for _, hole in sorted({(game, alike[shown]) for game, shown in cells[:, :2].tolist()})
        )
        commonest = seen.most_common(_HOLES_TRIED)
        tiles = list(
            dict.fromkeys([*self.names, *(new for hole, _ in commonest for new in self._made_for(hole))])
        )
        opened = self._jams_opened(cells, tiles)
        is_dead_end = (np.array(tiles) >= FIRST_EDGE).sum(axis=1) < 2  # such a tile loses a tie
        best = [tile for tile in np.lexsort((is_dead_end, -opened))[:_RESCUES_SHOWN] if opened[tile]]
        keeps_open = self.rules.keep_open != "off"
        return Jams(
            games=games,
            holes=[
                Hole(
                    edges=[write_edge(self.edges[code]) if code else None for code in hole],
                    rate=rate(n, games),
                )
                for hole, n in commonest[:_HOLES_SHOWN]
            ],
            rescues=[self._rescue(tiles[tile], int(opened[tile]), games) for tile in best],
            barred=rate(self._barred(cells[trapped[cells[:, 0]]]), games) if keeps_open else None,
        )

    def _barred(self, cells: NDArray[np.int64]) -> int:
        """The number of games in which some design matches one of these cells."""
        fitting = [
            shown
            for shown in np.unique(cells[:, 1]).tolist()
            if self.matches[_codes(shown), self.pile].all(axis=1).any()
        ]
        return len(np.unique(cells[np.isin(cells[:, 1], fitting), 0]))

    def _rescue(self, tile: Codes, opened: int, games: int) -> Rescue:
        name = self.names.get(tile)
        edges = [self.edges[code] for code in tile] if name is None else self.written[name]
        return Rescue(name=name, edges=list(map(write_edge, edges)), rate=rate(opened, games))

    def _one_way(self, codes: Codes) -> Codes:
        """One of a face's allowed rotations, the same for all of them."""
        return max(_turnings(codes, self.rules.rotations))

    def _made_for(self, hole: Codes) -> Iterator[Codes]:
        """Simple tiles that fill a hole: one that ends its routes, and some that lead on by one free side."""
        mates = []
        for code in hole:
            mirror = self.code[self.edges.get(code, BLANK_EDGE)[::-1]]
            mates.append(mirror if self.matches[code, mirror] else 1 + int(self.matches[code, 1:].argmax()))
        yield self._one_way(tuple(mates))
        for side in (side for side in range(SIDES) if hole[side] == NOTHING):
            for edge in (*(code for code in hole if code >= FIRST_EDGE), *self.usual):
                yield self._one_way((*mates[:side], edge, *mates[side + 1 :]))

    def _spared_by(self, side: int, beyond: int) -> Flags:
        """The edges on `side` that keep the every-end rule, given what the neighbour there is shown."""
        if (side, beyond) not in self._spares:
            spares: Flags = np.ones(len(self.matches), bool)
            if self.rules.keep_open == "every-end" and beyond != SHOWN:
                shown = _codes(beyond)
                fillers = self.pile[self.matches[shown, self.pile].all(axis=1)]
                spares = np.logical_or.reduce(self.matches[np.unique(fillers[:, opposite(side)])])
                spares[BLANK] |= max(shown) < FIRST_EDGE
            self._spares[side, beyond] = spares
        return self._spares[side, beyond]

    def _jams_opened(self, cells: NDArray[np.int64], tiles: list[Codes]) -> NDArray[np.int64]:
        """For each tile, the number of games in which it has a legal placement."""
        if not len(cells):
            return np.zeros(len(tiles), np.int64)
        faces = np.array([face for tile in tiles for face in _turnings(tile, self.rules.rotations)])
        legal = np.ones((len(cells), len(faces)), bool)
        leads_on = np.zeros_like(legal)
        for side in range(SIDES):
            beyond = cells[:, 2 + side]
            allowed = self.matches[cells[:, 1] >> 8 * side & 0xFF]
            allowed &= np.array([self._spared_by(side, word) for word in beyond.tolist()])
            legal &= allowed.take(faces[:, side], axis=1)
            leads_on |= np.outer(beyond != SHOWN, faces[:, side] != BLANK)
        _, firsts, sizes = np.unique(cells[:, 0], return_index=True, return_counts=True)
        if self.rules.keep_open != "off":
            legal[firsts[sizes == 1]] &= leads_on[firsts[sizes == 1]]
        in_game = np.logical_or.reduceat(legal, firsts).reshape(len(firsts), len(tiles), -1).any(axis=2)
        return np.asarray(in_game.sum(axis=0))
