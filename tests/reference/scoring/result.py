"""The scores and winners of a game that has ended."""

from ..shapes import ORIGIN
from ..tiles import kinds_on
from .networks import networks_on, networks_through, pieces_on


def standings(game):
    """The part of a replay's `result` that scoring decides."""
    way, ledger = game.rules["scoring"], game.ledger
    scores = [score(game, seat) + bonus(game, seat) for seat in game.seats]
    ropes = [rope(game, seat) for seat in game.seats] if way == "longest-rope" else None
    goals = {name: [paid[seat] for seat in game.seats] for name, paid in ledger.by_goal.items()}
    tie_breaks = [goals[name] for name in game.rules["tie_break"].split() if goals]
    if ropes and game.rules["rope_breaks_ties"]:
        tie_breaks = [ropes]
    for used in range(len(tie_breaks) if goals else 0):
        before, after = (leaders([scores, *tie_breaks[:some]]) for some in (used, used + 1))
        game.seen["later tie-break" if used else "tie-break"] += before != after
    level = leaders([scores, *tie_breaks])
    return {
        "ropes": ropes,
        "aim": aim_met(game.tables[0]) if way == "knots-tied" else None,
        "points": {key: paid.total() for key, paid in ledger.by_source.items()} if way == "points" else None,
        "goals": goals,
        "scores": scores,
        "winners": {"shared": level, "earlier-seat": level[:1], "later-seat": level[-1:]}[game.rules["ties"]],
    }


def leaders(figures):
    """The seats that are best by the first of these lists, then by the second, and so on."""
    ranks = list(zip(*figures, strict=True))
    return [seat for seat, rank in enumerate(ranks, 1) if rank == max(ranks)]


def score(game, seat):
    held = game.hands[seat].total()
    match game.rules["scoring"]:
        case "fewest-tiles":
            return -held
        case "longest-rope":
            return rope(game, seat) - held + right_guesses(game, seat)
        case "knots-tied":
            return knots_tied(game.table_of[seat]) - held - game.supply.left()
        case "points":
            return game.ledger.earned(seat) - game.rules["hand_penalty"] * held
        case "none":
            return 0


def bonus(game, seat):
    bonuses = game.rules["bonus"]
    return bonuses.get(str(seat), 0) + (bonuses.get("last", 0) if seat == game.seats[-1] else 0)


def rope(game, seat):
    table, reading = game.table_of[seat], game.rules["rope"]
    cells = table.tiles
    if reading == "from-start":
        cells = [cell for cell in cells if table.builders[cell] is None]
    pieces = [piece for piece in pieces_on(table, cells) if piece[1].kind == game.colours[seat - 1]]
    if reading == "all":
        return len({cell for cell, _ in pieces})
    return max((network.length for network in networks_through(table, pieces)), default=0)


def right_guesses(game, seat):
    if game.guesses is None:
        return 0
    return sum(guess == colour for guess, colour in zip(game.guesses[seat - 1], game.colours, strict=True))


def knots_tied(table):
    """The table's part of the solo score."""
    marks = [strand.mark for _, strand in pieces_on(table, table.tiles)]
    open_kinds = sum(len(kinds_on(table.tiles[cell].edges[side])) for cell, side in table.open_ends)
    return marks.count("knot") - 2 * marks.count("loose") - 2 * open_kinds


def aim_met(table):
    """Whether one tile, not the opening tile, has a knot on every network of the opening tile."""
    knotted = [
        {cell for cell, strand in network.pieces if strand.mark == "knot"}
        for network in networks_on(table, [ORIGIN])
    ]
    return any(all(cell in cells for cells in knotted) for cell in table.tiles if cell != ORIGIN)
