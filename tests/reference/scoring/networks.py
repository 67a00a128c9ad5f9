"""Networks, each found afresh by walking the table."""

from typing import NamedTuple

from ..tiles import BLANK, Strand


class Piece(NamedTuple):
    """A strand or site of the tile on one cell."""

    cell: tuple
    strand: Strand


class Network(NamedTuple):
    """Pieces of one kind that are joined on a table. A site is a network of one piece."""

    table: object
    pieces: frozenset

    @property
    def kind(self):
        """Return the kind that all its pieces have."""
        return next(iter(self.pieces)).strand.kind

    @property
    def is_site(self):
        """Return whether it is a site, which has no ends."""
        return not self.ends

    @property
    def cells(self):
        """Return the cells of the tiles that it lies on."""
        return {cell for cell, _ in self.pieces}

    @property
    def ends(self):
        """Return the (cell, side, lane) of every end of its pieces, open or not."""
        return [(cell, side, lane) for cell, strand in self.pieces for side, lane in strand.ends]

    @property
    def around_site(self):
        """Return the cells round a site."""
        (cell,) = self.cells
        return self.table.grid.around(cell)

    @property
    def length(self):
        """Return its value for the word `tiles`. A site counts its own tile and those round it."""
        if self.is_site:
            return 1 + sum(cell in self.table.tiles for cell in self.around_site)
        return len(self.cells)

    @property
    def open_ends(self):
        """Return how many of its ends face an empty cell."""
        return sum(self.table.is_empty(self.table.beside(cell, side)) for cell, side, _ in self.ends)

    @property
    def closed(self):
        """Return whether no end faces an empty cell or, for a site, no cell round it is empty."""
        if self.is_site:
            return not any(map(self.table.is_empty, self.around_site))
        return not self.open_ends

    @property
    def is_loop(self):
        """Return whether every piece has two ends, and every end is joined."""
        two_each = all(len(strand.ends) == 2 for _, strand in self.pieces)
        return two_each and all(joined_to(self.table, self.kind, *end) for end in self.ends)

    def symbols(self, name):
        """Return the copies of this symbol on its tiles, but for those at ends that are not its own."""
        total = 0
        for cell in self.cells:
            ends = {(side, lane) for other, side, lane in self.ends if other == cell}
            for symbol in self.table.tiles[cell].symbols:
                if symbol.name == name and (symbol.at is None or symbol.at & ends):
                    total += symbol.copies
        return total

    def bordering(self, kind):
        """Return the networks of another kind that it borders. A site borders all on its own tile."""
        if kind == self.kind:
            return []
        pieces = [piece for end in self.ends for piece in bordering_end(self.table, *end)]
        pieces += [
            piece for piece in pieces_on(self.table, self.cells) if self.is_site or not piece.strand.ends
        ]
        return networks_through(self.table, [piece for piece in pieces if piece.strand.kind == kind])


def pieces_on(table, cells):
    """Return the pieces of the tiles on these cells."""
    return [Piece(cell, strand) for cell in cells for strand in table.tiles[cell].strands]


def pieces_against(table, cell, side):
    """Return the pieces of the next tile that have an end against this side."""
    other = table.beside(cell, side)
    facing = table.grid.opposite(side)
    pieces = pieces_on(table, [other] if other in table.tiles else [])
    return [piece for piece in pieces if any(at == facing for at, _ in piece.strand.ends)]


def joined_to(table, kind, cell, side, lane):
    """Return the pieces of the next tile that this end joins.

    Mirror images join lane by lane. On other edges the end joins every piece of its kind.
    """
    pieces = [piece for piece in pieces_against(table, cell, side) if piece.strand.kind == kind]
    if not pieces:
        return []
    edge = table.tiles[cell].edges[side]
    facing = table.grid.opposite(side)
    other_edge = table.tiles[table.beside(cell, side)].edges[facing]
    if edge != other_edge[::-1]:
        return pieces
    return [piece for piece in pieces if (facing, len(edge) - 1 - lane) in piece.strand.ends]


def bordering_end(table, cell, side, lane):
    """Return the pieces with an end in this lane, in the one before or after, or on the facing edge."""
    edges = table.tiles[cell].edges
    ring = []  # every (side, lane) round the tile, in which a blank edge counts as one lane
    for edge_side, edge in enumerate(edges):
        lanes = 1 if edge == BLANK else len(edge)
        ring += [(edge_side, edge_lane) for edge_lane in range(lanes)]
    here = ring.index((side, lane))
    near = {ring[here - 1], ring[here], ring[(here + 1) % len(ring)]}
    on_tile = [piece for piece in pieces_on(table, [cell]) if piece.strand.ends & near]
    return on_tile + pieces_against(table, cell, side)


def network_from(table, piece):
    """Return the network that this piece belongs to, by a flood fill."""
    pieces = set()
    waiting = [piece]
    while waiting:
        piece = waiting.pop()
        if piece not in pieces:
            pieces.add(piece)
            for side, lane in piece.strand.ends:
                waiting += joined_to(table, piece.strand.kind, piece.cell, side, lane)
    return Network(table, frozenset(pieces))


def networks_through(table, pieces):
    """Return the networks that these pieces belong to, each once."""
    networks = []
    for piece in pieces:
        if not any(piece in network.pieces for network in networks):
            networks.append(network_from(table, piece))
    return networks


def networks_on(table, cells):
    """Return the networks that have a piece on any of these cells."""
    return networks_through(table, pieces_on(table, cells))


def closed_by(table, cells):
    """Return the networks that the tile just laid on these cells has closed."""
    against = [
        piece for cell in cells for side in table.grid.sides for piece in pieces_against(table, cell, side)
    ]
    around = [other for cell in cells for other in table.grid.around(cell) if other in table.tiles]
    sites = [piece for piece in pieces_on(table, around) if not piece.strand.ends]
    networks = networks_through(table, pieces_on(table, cells) + against + sites)
    return [network for network in networks if network.closed]
