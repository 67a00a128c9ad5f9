"""Networks and the scores made of them, each found afresh by walking the table."""

from .deck import kinds_on
from .table import ORIGIN, beside, opposite


def network_from(table, cell, strand):
    """The set of (cell, strand) joined to this one."""
    network, waiting = set(), [(cell, strand)]
    while waiting:
        cell, strand = piece = waiting.pop()
        if piece not in network:
            network.add(piece)
            for side in strand.sides:
                waiting += [met for met in strands_against(table, cell, side) if met[1].kind == strand.kind]
    return frozenset(network)


def strands_against(table, cell, side):
    """The (cell, strand) of the next tile that have an end against this side."""
    other = beside(cell, side)
    strands = table.tiles[other].strands if other in table.tiles else ()
    return [(other, strand) for strand in strands if opposite(side) in strand.sides]


def strands_on(table, cells):
    return [(cell, strand) for cell in cells for strand in table.tiles[cell].strands]


def networks_through(table, pieces):
    networks = []
    for piece in pieces:
        if not any(piece in network for network in networks):
            networks.append(network_from(table, *piece))
    return networks


def length(network):
    return len({cell for cell, _ in network})


def kind_of(network):
    return next(iter(network))[1].kind


def is_open(table, network):
    return any((cell, side) in table.open_ends for cell, strand in network for side in strand.sides)


def rope(table, colour, reading):
    cells = [ORIGIN] if reading == "from-start" else table.tiles
    pieces = [piece for piece in strands_on(table, cells) if piece[1].kind == colour]
    if reading == "all":
        return length(pieces)
    return max(map(length, networks_through(table, pieces)), default=0)


def knots_tied(table):
    """The table's part of the solo score."""
    marks = [strand.mark for _, strand in strands_on(table, table.tiles)]
    open_kinds = sum(len(kinds_on(table.tiles[cell].edges[side])) for cell, side in table.open_ends)
    return marks.count("knot") - 2 * marks.count("loose") - 2 * open_kinds


def aim_met(table):
    """Whether one tile, not the opening tile, has a knot on every network of the opening tile."""
    knotted = [
        {cell for cell, strand in network if strand.mark == "knot"}
        for network in networks_through(table, strands_on(table, [ORIGIN]))
    ]
    return any(all(cell in cells for cells in knotted) for cell in table.tiles if cell != ORIGIN)


def points_earned(table, cell, rules):
    """What the tile just laid on this cell earns, by source."""
    tile = table.tiles[cell]
    touching = [tile.edges[side] for side in range(4) if beside(cell, side) in table.tiles]
    pieces = strands_on(table, [cell])
    for side in range(4):
        pieces += strands_against(table, cell, side)
    closed = [network for network in networks_through(table, pieces) if not is_open(table, network)]
    return {
        "tiles": tile.points,
        "matches": sum(rules["match_points"].get(kind, 0) for edge in touching for kind in kinds_on(edge)),
        "closes": sum(rules["close_points"].get(kind_of(network), 0) * length(network) for network in closed),
    }


def winners(scores, ropes, rules):
    """The winning seats, from 1. `ropes` is None unless ropes are scored."""
    ranks = list(zip(scores, ropes, strict=True)) if ropes and rules["rope_breaks_ties"] else scores
    level = [seat for seat, rank in enumerate(ranks, 1) if rank == max(ranks)]
    return {"shared": level, "earlier-seat": level[:1], "later-seat": level[-1:]}[rules["ties"]]
