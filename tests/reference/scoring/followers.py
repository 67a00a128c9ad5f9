"""Where a follower may be put, and when it comes back."""

from .networks import closed_by, network_from


def placed(table, seat):
    return list(table.followers.values()).count(seat)


def owners_on(network):
    """The seat of each follower on it."""
    return [seat for piece, seat in network.table.followers.items() if piece in network.pieces]


def kinds_paying_followers(goals):
    return set().union(*(goal.kinds for goal in goals if goal.to == "followers"))


def free_strands(table, cell, goals):
    """Each strand or site of this tile that may take a follower, with its network."""
    paid = [strand for strand in table.tiles[cell].strands if strand.kind in kinds_paying_followers(goals)]
    networks = {strand: network_from(table, (cell, strand)) for strand in paid}
    return {strand: network for strand, network in networks.items() if not owners_on(network)}


def send_home(table, cell, goals):
    """Lift the followers that the move on this cell frees. Returns how many."""
    kinds = kinds_paying_followers(goal for goal in goals if goal.when == "closed")
    closed = [network for network in closed_by(table, [cell]) if network.kind in kinds]
    freed = [piece for network in closed for piece in network.pieces if piece in table.followers]
    for piece in freed:
        del table.followers[piece]
    return len(freed)
