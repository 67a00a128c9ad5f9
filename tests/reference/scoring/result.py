"""The scores and winners of a game that has ended."""

from ..shapes import ORIGIN
from ..tiles import kinds_on
from .networks import networks_on, networks_through, pieces_on


def standings(game):
    """Return the part of a replay's `result` that scoring decides."""
    scoring = game.rules["scoring"]
    ledger = game.ledger
    scores = [score(game, seat) + bonus(game, seat) for seat in game.seats]
    ropes = [rope(game, seat) for seat in game.seats] if scoring == "longest-rope" else None
    goals = {name: [paid[seat] for seat in game.seats] for name, paid in ledger.by_goal.items()}
    tie_breaks = []
    if goals:
        tie_breaks = [goals[name] for name in game.rules["tie_break"].split()]
        note_tie_breaks(game.seen, scores, tie_breaks)
    elif ropes and game.rules["rope_breaks_ties"]:
        tie_breaks = [ropes]
    level = leaders([scores, *tie_breaks])
    return {
        "ropes": ropes,
        "aim": aim_met(game.tables[0]) if scoring == "knots-tied" else None,
        "points": {key: paid.total() for key, paid in ledger.by_source.items()}
        if scoring == "points"
        else None,
        "goals": goals,
        "scores": scores,
        "winners": {"shared": level, "earlier-seat": level[:1], "later-seat": level[-1:]}[game.rules["ties"]],
    }


def note_tie_breaks(seen, scores, tie_breaks):
    """Count in `seen` each tie-break that changes who leads."""
    for used in range(len(tie_breaks)):
        before = leaders([scores, *tie_breaks[:used]])
        after = leaders([scores, *tie_breaks[: used + 1]])
        seen["later tie-break" if used else "tie-break"] += before != after


def leaders(figures):
    """Return the seats that are best by the first of these lists, then by the second, and so on."""
    ranks = list(zip(*figures, strict=True))
    return [seat for seat, rank in enumerate(ranks, 1) if rank == max(ranks)]


def score(game, seat):
    """Return the seat's final score under the rule `scoring`, before any bonus."""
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
    """Return what the rule `bonus` gives the seat, by its number and for being last."""
    bonuses = game.rules["bonus"]
    as_last = bonuses.get("last", 0) if seat == game.seats[-1] else 0
    return bonuses.get(str(seat), 0) + as_last


def rope(game, seat):
    """Return the length of the seat's rope, as the rule `rope` measures it."""
    table = game.table_of[seat]
    reading = game.rules["rope"]
    cells = table.opening_cells if reading == "from-start" else table.tiles
    pieces = [piece for piece in pieces_on(table, cells) if piece.strand.kind == game.colours[seat - 1]]
    if reading == "all":
        return len({cell for cell, _ in pieces})
    return max((network.length for network in networks_through(table, pieces)), default=0)


def right_guesses(game, seat):
    """Return how many of the other seats' colours this seat guessed."""
    if game.guesses is None:
        return 0
    return sum(guess == colour for guess, colour in zip(game.guesses[seat - 1], game.colours, strict=True))


def knots_tied(table):
    """Return the table's part of the solo score: 1 for a knot, and -2 for a loose or an open end."""
    marks = [strand.mark for _, strand in pieces_on(table, table.tiles)]
    open_kinds = sum(len(kinds_on(table.tiles[cell].edges[side])) for cell, side in table.open_ends)
    return marks.count("knot") - 2 * marks.count("loose") - 2 * open_kinds


def aim_met(table):
    """Return whether one tile, not the opening tile, has a knot on every network of the opening tile."""
    knotted = [
        {cell for cell, strand in network.pieces if strand.mark == "knot"}
        for network in networks_on(table, [ORIGIN])
    ]
    return any(all(cell in cells for cells in knotted) for cell in table.tiles if cell != ORIGIN)
