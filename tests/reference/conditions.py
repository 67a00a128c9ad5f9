"""The conditions on moves: `may_lay`, `must_lay` and `again`. A *move* is a (cell, look), as in `table`."""

from .scoring.subjects import just_laid
from .scoring.words import Reading


def holds(game, rule, seat, cells):
    """Return whether the condition of this rule holds for the tile that the seat has on these cells."""
    reading = Reading(game, seat)
    if not reading.value(game.rules[rule], just_laid(game.table_of[seat], cells)):
        return False
    game.seen.update(f"{word} in {rule}" for word in reading.words_counted())
    return True


def would_hold(game, rule, seat, move):
    """Return whether the condition of this rule would hold once the seat made the move, by trying it."""
    cell, look = move
    table = game.table_of[seat]
    cells = list(look.cover(cell))
    table.lay(cell, look, seat)
    verdict = holds(game, rule, seat, cells)
    for covered in cells:
        table.lift(covered)
    return verdict


def allowed_moves(game, seat, looks):
    """Yield each move of these looks that fits the seat's table, and that `may_lay` allows the seat."""
    for move in game.table_of[seat].moves(looks):
        if not game.rules["may_lay"] or would_hold(game, "may_lay", seat, move):
            yield move
        else:
            game.seen["may_lay forbade a move"] += 1


def compulsory_moves(game, seat, moves):
    """Return those of the otherwise legal `moves` for which `must_lay` holds, or all if it holds for none."""
    if not game.rules["must_lay"] or not moves:
        return moves
    compulsory = {move for move in moves if would_hold(game, "must_lay", seat, move)}
    game.seen["must_lay held for no move"] += not compulsory
    game.seen["must_lay forbade a move"] += 0 < len(compulsory) < len(moves)
    return compulsory or moves
