"""Why games jam: the cells at which they die, and the tiles that would have opened them.

A *hole* is an open cell, described by the edge that faces each of its sides. A *rescue* is a tile that would
have had a legal placement on a jammed table. Edges go by the kernel's *codes*: NOTHING where no tile lies,
then the blank edge, and from FIRST_EDGE on those with ends. An edge's ends are listed in order along it, so
the edge that fits it is usually its mirror image.
"""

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

# A study stops at this many jams or open cells, which keeps it to a fraction of a second.
MOST_JAMS = 400
_MOST_CELLS = 3000

_HOLES_SHOWN = 6  # as many as fit across a page
_RESCUES_SHOWN = 3
_HOLES_TRIED = 12  # new designs are made for this many of the commonest holes
_EXITS_TRIED = 3  # and may lead on by this many of the deck's commonest edges


def _playable(machine: Machine, tables: Tables) -> Array:
    """Return the designs that have a legal placement on any of these tables, as words with a bit for each."""
    return np.asarray(np.bitwise_or.reduce([machine.lay_out(layout).playable.copy() for layout in tables]))


class JamStudy:
    """This lays jammed tables out again, and asks the kernel what would fit on them.

    It keeps the kernel's edge codes, and adds some: rows of count 0 may bring edges of their own, and new
    designs may need an edge's mirror image.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.shape = setup.deck.shape
        self.game = pack(setup)

        packed = list(edges_by_code(setup).values())
        mirrored = [edge[::-1] for edge in packed]
        written = [edge for row in setup.deck.rows for edge in row.face.edges]
        self.edges = dict(enumerate(dict.fromkeys([*packed, *mirrored, *written]), 1))  # by code
        self.code = {edge: code for code, edge in self.edges.items()}
        self._one_way = cache(self._turned_one_way)
        # The first row of the deck list that has each face.
        self.rows = {self._one_way(self._codes(row.face.edges)): row for row in reversed(setup.deck.rows)}

        in_pile = (setup.designs[design] for design in np.unique(self.game.pile[: self.game.pile_size]))
        faces = (design.face.turned(rotation) for design in in_pile for rotation in design.rotations)
        uses = Counter(self.code[edge] for face in faces for edge in face.edges if edge)
        self.commonest_edges = [code for code, _ in uses.most_common(_EXITS_TRIED)]

    def study(self, jams: Sequence[Tables], trapped: Sequence[bool]) -> Jams:
        """Return what the final tables of these jammed games have in common.

        `trapped` says which of them ended with no design allowed anywhere.
        """
        machine = Machine(self.game, (), 0)
        jams_with_hole = Counter[Codes]()
        cells = 0
        games = 0
        while games < len(jams) and cells < _MOST_CELLS:
            holes = [hole for layout in jams[games] for hole in self._holes(machine.lay_out(layout))]
            # A game counts once for each hole. Sorting fixes the order of holes that tie.
            jams_with_hole.update(sorted(set(holes)))
            cells += len(holes)
            games += 1
        studied = jams[:games]
        commonest = jams_with_hole.most_common(_HOLES_TRIED)
        # In any other jam no end is open, or some design is allowed, so no rule's ban is the cause.
        walled_in = [tables for tables, is_trapped in zip(studied, trapped, strict=False) if is_trapped]
        # The holes are single cells, which say too little about where a domino would fit.
        fills_one_cell = self.shape.cells == 1
        # A table that is laid out again says what fits, but not what `may_lay` allows, since that may depend
        # on a tile's symbols and on who laid what.
        has_condition = bool(self.setup.rules.may_lay)
        has_rescues = fills_one_cell and not has_condition
        has_ban = has_condition or self.game.keep_open != OFF
        return Jams(
            games=games,
            holes=[self._hole(hole, count, games) for hole, count in commonest[:_HOLES_SHOWN]],
            rescues=self._rescues(studied, [hole for hole, _ in commonest]) if has_rescues else [],
            barred=rate(self._barred(walled_in), games) if has_ban else None,
        )

    def _hole(self, hole: Codes, count: int, games: int) -> Hole:
        """Describe a hole that `count` of these jammed games had."""
        sides = [edges.write_edge(self.edges[code]) if code else None for code in hole]
        return Hole(edges=sides, rate=rate(count, games))

    def _holes(self, table: Table) -> Iterator[Codes]:
        """Yield the edges round each open cell that the frame leaves room for."""
        cells = table.open_cell[: table.open_count].astype(np.int64)
        # A cell's row and column are fields of one number. Where either is out of the frame, one of these
        # subtractions borrows, which sets that field's guard bit.
        is_outside = ((cells - table.first_in_frame) | (table.last_in_frame - cells)) & self.game.frame_guard
        # The low bits of an empty cell hold the edge that faces each of its sides, a byte for each.
        facing_edges = table.grid[cells[is_outside == 0]] & ((1 << INDEX_BIT) - 1)
        for word in facing_edges.tolist():
            yield self._one_way(tuple(word.to_bytes(self.shape.sides, "little")))

    def _rescues(self, jams: Sequence[Tables], holes: Sequence[Codes]) -> list[Rescue]:
        """Return the tiles that open the most jams, of the deck's rows and new designs for these holes.

        The best of many tiles are picked on the same jams that give their rates, so those rates lean high.
        """
        listed = (self._one_way(self._codes(row.face.edges)) for row in self.setup.deck.rows)
        tiles = list(dict.fromkeys([*listed, *(new for hole in holes for new in self._made_for(hole))]))
        opened = self._jams_opened(jams, tiles)
        is_dead_end = (np.array(tiles) >= FIRST_EDGE).sum(axis=1) < 2  # it leads nowhere, so loses a tie
        best = [tile for tile in np.lexsort((is_dead_end, -opened))[:_RESCUES_SHOWN] if opened[tile]]
        return [self._rescue(tiles[tile], int(opened[tile]), len(jams)) for tile in best]

    def _barred(self, jams: Sequence[Tables]) -> int:
        """Return the number of jams in which some design could be laid, but for `keep_open` and `may_lay`."""
        machine = Machine(pack(self.setup), (), 0)
        machine.game.keep_open = OFF
        return sum(bool(_playable(machine, tables).any()) for tables in jams)

    def _jams_opened(self, jams: Sequence[Tables], tiles: Sequence[Codes]) -> Array:
        """Return for each tile the number of jams in which it has a legal placement.

        A *probe* is a packed game whose designs have been replaced by a batch of these tiles.
        """
        probe = pack(self.setup)
        batch_size = 64 * probe.blocks  # the engine's sets of designs have this many bits
        counts = []
        for first in range(0, len(tiles), batch_size):
            batch = tiles[first : first + batch_size]
            pack_probe(probe, self.setup, [make_face([self.edges[code] for code in tile]) for tile in batch])
            machine = Machine(probe, (), 0)
            playable = np.array([_playable(machine, tables) for tables in jams], "<i8")
            fits = np.unpackbits(playable.view(np.uint8), axis=1, count=len(batch), bitorder="little")
            counts.append(fits.sum(axis=0, dtype=np.int64))
        return np.concatenate(counts)

    def _rescue(self, tile: Codes, opened: int, games: int) -> Rescue:
        """Describe a tile that fits in `opened` of `games` jams, as its row is written if it has one."""
        row = self.rows.get(tile)
        sides = row.face.edges if row else [self.edges[code] for code in tile]
        return Rescue(
            name=row.name if row else None, edges=list(map(edges.write_edge, sides)), rate=rate(opened, games)
        )

    def _codes(self, sides: Sequence[edges.Edge]) -> Codes:
        """Return the code of each edge."""
        return tuple(self.code[edge] for edge in sides)

    def _turned_one_way(self, codes: Codes) -> Codes:
        """Return a face in its canonical rotation, so that faces which are the same once turned are equal."""
        return max(codes[turn:] + codes[:turn] for turn in self.shape.rotations(self.setup.rules.rotations))

    def _made_for(self, hole: Codes) -> Iterator[Codes]:
        """Yield simple tiles that fill a hole: one that ends its routes, and some that lead on."""
        # For each side, the first edge that fits: its mirror image if that will do. Where no tile lies, a
        # blank.
        mates = []
        for code in hole:
            edge = self.edges.get(code, edges.BLANK)
            tried = (edge[::-1], *self.edges.values(), edges.BLANK)
            fitting = (other for other in tried if not code or self.setup.rules.edges_fit(edge, other))
            mates.append(self.code[next(fitting, edges.BLANK)])
        yield self._one_way(tuple(mates))
        # Then the same with one way out on a free side: by an edge that comes in, or by a common one.
        for side in (side for side, code in enumerate(hole) if code == NOTHING):
            for code in (*(code for code in hole if code >= FIRST_EDGE), *self.commonest_edges):
                yield self._one_way((*mates[:side], code, *mates[side + 1 :]))
