"""Counts of the unusual things about a game. No ruling depends on them."""

from collections import Counter

from .scoring.formulas import LIMIT, YIELDING_WORDS
from .scoring.networks import closed_by, networks_on
from .tiles import Domino, edges_agree, edges_match, kinds_on


def note_options(seen, table, looks):
    """Count in `seen` a choice among these looks in which the frame alone ruled out a move."""
    if table.rules["frame"]:
        seen["frame blocked a move"] += not all(table.within_frame(*move) for move in table.fitting(looks))


def note_move(seen, table, cell, look):
    """Count in `seen` what is unusual about the look just laid on this cell."""
    cover = look.cover(cell)
    for edge, other in table.contacts(cover):
        matched = table.match(edge, other)
        seen["mismatch"] += not matched
        seen["loose match"] += matched and not edges_match(edge, other, table.lists)
        share_a_kind = bool(kinds_on(edge) & kinds_on(other))
        seen["joined, not mirrored"] += edge != other[::-1] and share_a_kind
        agree = edges_agree(edge, other, table.lists)
        seen["agree by a list alone"] += agree and not share_a_kind
        seen["a list parts one kind"] += share_a_kind and not agree
    for tile in cover.values():
        strands_by_kind_and_side = Counter(
            (strand.kind, side) for strand in tile.strands for side in {side for side, _ in strand.ends}
        )
        seen["strands by lane"] += any(strands > 1 for strands in strands_by_kind_and_side.values())
    seen["hexagon"] += table.shape == "hex"
    seen["domino"] += isinstance(look, Domino)
    seen["single square"] += table.shape == "domino" and not isinstance(look, Domino)
    seen["own table"] += table.rules["tables"] == "own"
    if table.board:
        note_move_on_board(seen, table, cover)


def note_board(seen, table):
    """Count in `seen` what is unusual about the table's board, if it has one, before the first turn."""
    if not table.board:
        return
    seen["no opening tile"] += not table.opening_cells
    seen["closed before play"] += any(network.closed for network in networks_on(table, table.tiles))
    for cell, printed in table.board.printed.items():
        seen["printed tile turned"] += printed.rotation > 0
        seen["printed tile mismatched"] += not all(table.match(*edges) for edges in table.contacts([cell]))


def note_move_on_board(seen, table, cells):
    """Count in `seen` what is unusual about the tile just laid on these cells of a board."""
    printed = table.board.printed.keys()
    near = {table.beside(cell, side) for cell in cells for side in table.grid.sides}
    seen[f"{table.shape} board"] += 1
    seen["a board each"] += table.rules["tables"] == "own"
    seen["laid on a mark"] += any(map(table.mark, cells))
    seen["laid beside a printed tile"] += bool(near & printed)
    seen[f"laid at a board's rim, {table.rules['rim']}"] += not near <= table.board.cells
    if near & printed:
        closed = closed_by(table, cells)
        seen["closed on a printed tile"] += any(network.cells & printed for network in closed)


def note_payment(seen, goal, subject, reading, points):
    """Count in `seen` what went into the `points` that a `reading` of the goal gave, unless they are 0."""
    if not points:
        return
    seen.update(f"{word} of a {noun}" for word, noun in reading.counted)
    seen.update(f"{word} in a goal" for word in reading.words_counted())
    seen.update(reading.rarities)
    seen[f"{goal.when} paid {goal.to}"] += 1
    if goal.pattern:
        seen[f"{goal.pattern}, {goal.when}, paid {goal.to}"] += 1
    seen["negative payment"] += points < 0
    seen["payment at the limit"] += abs(points) == LIMIT
    seen["a column named as a word"] += not goal.formula.symbols.isdisjoint(YIELDING_WORDS)
    seen["pile in a draft"] += subject.table.rules["draw"] == "draft" and "pile" in reading.words_counted()


def note_end(game, ending):
    """Count in the game's `seen` which goals and cards have paid, and whether `may_lay` ended it."""
    seen = game.seen
    for goal in game.ledger.goals:
        has_paid = any(game.ledger.by_goal[goal.name].values())
        seen["goal in play"] += 1
        seen["goal paid"] += has_paid
        if goal.card:
            seen["secret card paid" if goal.name in game.ledger.holders else "shared card paid"] += has_paid
    if game.rules["may_lay"] and ending == "trapped":
        seen["trapped by may_lay"] += any(any(table.moves(table.any_design)) for table in game.tables)
