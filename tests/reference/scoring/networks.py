"""Networks, each found afresh by walking the table. A *piece* is a (cell, strand)."""

from typing import NamedTuple

from ..tiles import BLANK


class Network(NamedTuple):
    table: object
    pieces: frozenset

    @property
    def kind(self):
        return next(iter(self.pieces))[1].kind

    @property
    def is_site(self):
        return not self.ends

    @property
    def cells(self):
        """Those of the tiles that it lies on."""
        return {cell for cell, _ in self.pieces}

    @property
    def ends(self):
        return [(cell, side, lane) for cell, strand in self.pieces for side, lane in strand.ends]

    @property
    def around_site(self):
        (cell,) = self.cells
        return self.table.grid.around(cell)

    @property
    def length(self):
        if self.is_site:
            return 1 + sum(cell in self.table.tiles for cell in self.around_site)
        return len(self.cells)

    @property
    def open_ends(self):
        return sum(self.table.is_empty(self.table.beside(cell, side)) for cell, side, _ in self.ends)

    @property
    def closed(self):
        return not any(map(self.table.is_empty, self.around_site)) if self.is_site else not self.open_ends

    @property
    def is_loop(self):
        two_each = all(len(strand.ends) == 2 for _, strand in self.pieces)
        return two_each and all(joined_to(self.table, self.kind, *end) for end in self.ends)

    def symbols(self, name):
        total = 0
        for cell in self.cells:
            ends = {(side, lane) for other, side, lane in self.ends if other == cell}
            for symbol in self.table.tiles[cell].symbols:
                if symbol.name == name and (symbol.at is None or symbol.at & ends):
                    total += symbol.copies
        return total

    def bordering(self, kind):
        """The networks of another kind that it borders. A site borders all on its own tile."""
        if kind == self.kind:
            return []
        pieces = [piece for end in self.ends for piece in bordering_end(self.table, *end)]
        pieces += [piece for piece in pieces_on(self.table, self.cells) if self.is_site or not piece[1].ends]
        return networks_through(self.table, [piece for piece in pieces if piece[1].kind == kind])


def pieces_on(table, cells):
    return [(cell, strand) for cell in cells for strand in table.tiles[cell].strands]


def pieces_against(table, cell, side):
    """The pieces of the next tile that have an end against this side."""
    other, facing = table.beside(cell, side), table.grid.opposite(side)
    pieces = pieces_on(table, [other] if other in table.tiles else [])
    return [(other, strand) for _, strand in pieces if any(at == facing for at, _ in strand.ends)]


def joined_to(table, kind, cell, side, lane):
    """The pieces of the next tile that this end joins."""
    pieces = [piece for piece in pieces_against(table, cell, side) if piece[1].kind == kind]
    if not pieces:
        return []
    edge, facing = table.tiles[cell].edges[side], table.grid.opposite(side)
    if edge != table.tiles[table.beside(cell, side)].edges[facing][::-1]:
        return pieces
    return [piece for piece in pieces if (facing, len(edge) - 1 - lane) in piece[1].ends]


def bordering_end(table, cell, side, lane):
    """The pieces with an end in this lane, in the one before or after it, or on the edge that touches it."""
    edges = table.tiles[cell].edges
    ring = [(s, n) for s, edge in enumerate(edges) for n in range(1 if edge == BLANK else len(edge))]
    here = ring.index((side, lane))
    near = {ring[here - 1], ring[here], ring[(here + 1) % len(ring)]}
    on_tile = [piece for piece in pieces_on(table, [cell]) if piece[1].ends & near]
    return on_tile + pieces_against(table, cell, side)


def network_from(table, piece):
    pieces, waiting = set(), [piece]
    while waiting:
        cell, strand = piece = waiting.pop()
        if piece not in pieces:
            pieces.add(piece)
            for side, lane in strand.ends:
                waiting += joined_to(table, strand.kind, cell, side, lane)
    return Network(table, frozenset(pieces))


def networks_through(table, pieces):
    networks = []
    for piece in pieces:
        if not any(piece in network.pieces for network in networks):
            networks.append(network_from(table, piece))
    return networks


def networks_on(table, cells):
    return networks_through(table, pieces_on(table, cells))


def closed_by(table, cells):
    """The networks that the tile just laid on these cells has closed."""
    against = [
        piece for cell in cells for side in table.grid.sides for piece in pieces_against(table, cell, side)
    ]
    around = [other for cell in cells for other in table.grid.around(cell) if other in table.tiles]
    sites = [piece for piece in pieces_on(table, around) if not piece[1].ends]
    networks = networks_through(table, pieces_on(table, cells) + against + sites)
    return [network for network in networks if network.closed]
