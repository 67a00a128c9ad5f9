"""What a formula may be about, and the subjects of the goals with `each`, `groups` or `lines`."""

from typing import NamedTuple

from ..shapes import ORIGIN, shifted


class Subject(NamedTuple):
    """A set of tiles that a formula is about. Each half of a domino is a tile."""

    noun: str  # such as "group", by which tests know what they have covered
    tiles: dict  # cell -> Tile
    table: object = None  # None for a tile in a hand
    network: object = None  # the Network that lies on these tiles, if the formula is about that


def on_cells(noun, table, cells):
    """Return the subject that the tiles on these cells make."""
    return Subject(noun, {cell: table.tiles[cell] for cell in cells}, table)


def just_laid(table, cells):
    """Return the tile just laid on these cells, which are two for a domino."""
    return on_cells("domino just laid" if len(cells) > 1 else "tile just laid", table, cells)


def held(look):
    """Return a tile in a hand. Its cells only keep the halves of a domino apart."""
    tiles = look.cover(ORIGIN)
    return Subject("domino in hand" if len(tiles) > 1 else "tile in hand", tiles)


def laid_by(table, seat):
    """Return all the tiles that the seat has laid on this table."""
    return on_cells("player", table, [cell for cell in table.tiles if table.builders[cell] == seat])


def of_network(network):
    """Return a network as a subject. A site's only tile is the one that it stands on."""
    noun = "site" if network.is_site else "network"
    return on_cells(noun, network.table, network.cells)._replace(network=network)


def patterns_through(table, cells, pattern, belongs):
    """Return each subject that has any of these cells in it, once.

    `pattern` is "each", "groups" or "lines". `belongs(cell)` says whether the cell has a tile that meets the
    goal's condition.
    """
    steps = table.grid.steps
    members = [cell for cell in cells if belongs(cell)]
    if pattern == "each":
        return [on_cells("tile", table, [cell]) for cell in members]
    if pattern == "groups":
        groups = {joined(cell, steps, belongs) for cell in members}
        return [on_cells("group", table, group) for group in groups]
    axes = {frozenset({steps[side], steps[table.grid.opposite(side)]}) for side in table.grid.sides}
    lines = {joined(cell, axis, belongs) for cell in members for axis in axes}
    return [on_cells("line", table, line) for line in lines if len(line) >= 2]


def joined(first, steps, belongs):
    """Return the cells that these steps reach from the `first`, going only through cells that belong."""
    reached = set()
    waiting = [first]
    while waiting:
        cell = waiting.pop()
        if cell not in reached and belongs(cell):
            reached.add(cell)
            waiting += [shifted(cell, step) for step in steps]
    return frozenset(reached)
