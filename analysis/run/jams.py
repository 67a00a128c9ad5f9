"""Why games jam: the cells at which they die, and the tiles that would have opened them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from ...games.setup import Setup
from ...games.tiles import edges
from ...games.tiles.strands import make_face
from ...kernels.codes import FIRST_EDGE, INDEX_BIT, NOTHING, OFF
from ...kernels.machine import Machine
from ...kernels.native.records import Array
from ...kernels.packing import pack
from ...kernels.packing.faces import edges_by_code, pack_probe
from ...kernels.records import Table
from ..figures.model import Hole, Jams, Rescue
from ..stats.estimates import rate

Codes: TypeAlias = tuple[int, ...]  # an edge's code for each side
Tables: TypeAlias = Sequence[Array]  # of one game, each as its tiles' orientations and cells

MOST_JAMS = 400
_MOST_CELLS = 3000
_HOLES_SHOWN, _RESCUES_SHOWN = 6, 3
_HOLES_TRIED = 12  # new designs are made for this many of the commonest holes


def _playable(machine: Machine, tables: Tables) -> Array:
    """The set of designs that have a legal placement on any of them."""
    return np.asarray(np.bitwise_or.reduce([machine.lay_out(layout).playable.copy() for layout in tables]))


class JamStudy:
    """Lays jammed tables out again, and asks the kernel.

    It keeps the kernel's edge codes, and adds some: rows of count 0 may bring edges of their own, and new
    designs may need an edge's mirror image.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup, self.shape, self.game = setup, setup.deck.shape, pack(setup)
        known = list(edges_by_code(setup).values())
        written = (edge for row in setup.deck.rows for edge in row.face.edges)
        self.edges = dict(enumerate(dict.fromkeys([*known, *(edge[::-1] for edge in known), *written]), 1))
        self.code = {edge: code for code, edge in self.edges.items()}
        self._one_way = cache(self._turned_one_way)
        self.rows = {self._one_way(self._codes(row.face.edges)): row for row in reversed(setup.deck.rows)}
        in_pile = (setup.designs[design] for design in np.unique(self.game.pile[: self.game.pile_size]))
        faces = (design.face.turned(rotation) for design in in_pile for rotation in design.rotations)
        uses = Counter(self.code[edge] for face in faces for edge in face.edges if edge)
        self.usual = [code for code, _ in uses.most_common(3)]

    def study(self, jams: Sequence[Tables], trapped: Sequence[bool]) -> Jams:
        """`trapped` says which games ended with no design allowed anywhere."""
        machine, seen, cells, games = Machine(self.game, (), 0), Counter[Codes](), 0, 0
        while games < len(jams) and cells < _MOST_CELLS:
            holes = [hole for layout in jams[games] for hole in self._holes(machine.lay_out(layout))]
            seen.update(sorted(set(holes)))
            cells, games = cells + len(holes), games + 1
        commonest, jams = seen.most_common(_HOLES_TRIED), jams[:games]
        stuck = [tables for tables, is_trapped in zip(jams, trapped, strict=False) if is_trapped]
        return Jams(
            games=games,
            holes=[
                Hole(
                    edges=[edges.write_edge(self.edges[code]) if code else None for code in hole],
                    rate=rate(n, games),
                )
                for hole, n in commonest[:_HOLES_SHOWN]
            ],
            rescues=self._rescues(jams, [hole for hole, _ in commonest]) if self.shape.cells == 1 else [],
            barred=rate(self._barred(stuck), games) if self.game.keep_open != OFF else None,
        )

    def _holes(self, table: Table) -> Iterator[Codes]:
        """The open cells that the frame leaves room for."""
        cells = table.open_cell[: table.open_count].astype(np.int64)
        outside = (cells - table.first_in_frame | table.last_in_frame - cells) & self.game.frame_guard
        for word in (table.grid[cells[outside == 0]] & (1 << INDEX_BIT) - 1).tolist():
            yield self._one_way(tuple(word.to_bytes(self.shape.sides, "little")))

    def _rescues(self, jams: Sequence[Tables], holes: Sequence[Codes]) -> list[Rescue]:
        """The best of the deck list's rows, and of new designs made for these holes."""
        listed = (self._one_way(self._codes(row.face.edges)) for row in self.setup.deck.rows)
        tiles = list(dict.fromkeys([*listed, *(new for hole in holes for new in self._made_for(hole))]))
        opened = self._jams_opened(jams, tiles)
        is_dead_end = (np.array(tiles) >= FIRST_EDGE).sum(axis=1) < 2  # such a tile loses a tie
        best = [tile for tile in np.lexsort((is_dead_end, -opened))[:_RESCUES_SHOWN] if opened[tile]]
        return [self._rescue(tiles[tile], int(opened[tile]), len(jams)) for tile in best]

    def _barred(self, jams: Sequence[Tables]) -> int:
        """The number of jams in which some design could be laid, but for `keep_open`."""
        machine = Machine(pack(self.setup), (), 0)
        machine.game.keep_open = OFF
        return sum(bool(_playable(machine, tables).any()) for tables in jams)

    def _jams_opened(self, jams: Sequence[Tables], tiles: Sequence[Codes]) -> Array:
        """For each tile, the number of jams in which it has a legal placement."""
        probe, counts = pack(self.setup), []
        for first in range(0, len(tiles), 64 * probe.blocks):
            batch = tiles[first : first + 64 * probe.blocks]
            pack_probe(probe, self.setup, [make_face([self.edges[code] for code in tile]) for tile in batch])
            machine = Machine(probe, (), 0)
            playable = np.array([_playable(machine, tables) for tables in jams], "<i8")
            counts.append(np.unpackbits(playable.view(np.uint8), 1, len(batch), "little").sum(0, np.int64))
        return np.concatenate(counts)

    def _rescue(self, tile: Codes, opened: int, games: int) -> Rescue:
        row = self.rows.get(tile)
        sides = row.face.edges if row else [self.edges[code] for code in tile]
        return Rescue(
            name=row.name if row else None, edges=list(map(edges.write_edge, sides)), rate=rate(opened, games)
        )

    def _codes(self, sides: Sequence[edges.Edge]) -> Codes:
        return tuple(self.code[edge] for edge in sides)

    def _turned_one_way(self, codes: Codes) -> Codes:
        """One of a face's allowed rotations, the same for all of them."""
        return max(codes[turn:] + codes[:turn] for turn in self.shape.rotations(self.setup.rules.rotations))

    def _made_for(self, hole: Codes) -> Iterator[Codes]:
        """Simple tiles that fill a hole: one that ends its routes, and some that lead on by one free side."""
        mates = []
        for code in hole:
            edge = self.edges.get(code, edges.BLANK)
            tried = (edge[::-1], *self.edges.values(), edges.BLANK)
            fitting = (other for other in tried if not code or self.setup.rules.edges_fit(edge, other))
            mates.append(self.code[next(fitting, edges.BLANK)])
        yield self._one_way(tuple(mates))
        for side in (side for side, code in enumerate(hole) if code == NOTHING):
            for code in (*(code for code in hole if code >= FIRST_EDGE), *self.usual):
                yield self._one_way((*mates[:side], code, *mates[side + 1 :]))
