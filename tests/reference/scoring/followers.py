"""Where a follower may be put, and when it comes back."""

from .networks import Piece, closed_by, network_from


def placed(table, seat):
    """Return how many of the seat's followers are on the table."""
    return list(table.followers.values()).count(seat)


def owners_on(network):
    """Return the seat of each follower on the network."""
    return [seat for piece, seat in network.table.followers.items() if piece in network.pieces]


def kinds_paying_followers(goals):
    """Return the kinds for which any of these goals pays followers."""
    return set().union(*(goal.kinds for goal in goals if goal.to == "followers"))


def free_strands(table, cell, goals):
    """Return each strand or site of the tile on this cell that may take a follower, with its network."""
    paid = [strand for strand in table.tiles[cell].strands if strand.kind in kinds_paying_followers(goals)]
    networks = {strand: network_from(table, Piece(cell, strand)) for strand in paid}
    return {strand: network for strand, network in networks.items() if not owners_on(network)}


def send_home(table, cell, goals):
    """Lift the followers that the move on this cell frees, and return how many they were."""
    kinds = kinds_paying_followers(goal for goal in goals if goal.when == "closed")
    closed = [network for network in closed_by(table, [cell]) if network.kind in kinds]
    freed = [piece for network in closed for piece in network.pieces if piece in table.followers]
    for piece in freed:
        del table.followers[piece]
    return len(freed)
