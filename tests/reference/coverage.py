"""Counts of the unusual things about a move. No ruling depends on them."""

from collections import Counter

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
