"""What the words of a formula mean. Any other name is a symbol."""

from ..tiles import edges_agree


def of_network(network, name, kind=None):
    """Return the value of a word or symbol for a network. `kind` is the argument of a border."""
    match name:
        case "tiles":
            return network.length
        case "closed":
            return network.closed
        case "open_ends":
            return network.open_ends
        case "loop":
            return network.is_loop
        case "beside":
            return len(network.bordering(kind))
        case "beside_closed":
            return sum(other.closed for other in network.bordering(kind))
    return network.symbols(name)


def of_tile(table, cells, name):
    """Return the value of a word or symbol for the tile just laid on these cells."""
    match name:
        case "touching":
            return len(table.contacts(cells))
        case "matches":
            return sum(edges_agree(edge, other, table.lists) for edge, other in table.contacts(cells))
    return of_tiles([table.tiles[cell] for cell in cells], name)


def of_tiles(tiles, name):
    """Return the value of `tiles`, or of a symbol, for these tiles together."""
    if name == "tiles":
        return len(tiles)
    return sum(symbol.copies for tile in tiles for symbol in tile.symbols if symbol.name == name)
