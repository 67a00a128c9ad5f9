"""Why an action is illegal, in a player's words. The kernel has already found that it is."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...games.errors import listed, quoted
from ...games.setup import Setup
from ...games.tiles.edges import BLANK, Edge, write_edge
from ...games.tiles.faces import Face, turnings
from ...games.tiles.shapes import Cell, span

Lay = Mapping[str, Any]


def why_not_laid(setup: Setup, table: Sequence[Lay], lay: Lay) -> str:
    """`table` has the lay events of the mover's table, the opening tile's too. The tile is in hand."""
    shape, rules = setup.deck.shape, setup.rules
    if lay["rotation"] not in shape.rotations(rules.rotations):
        return f"its rotation must be {listed(shape.rotations(rules.rotations), last='or')}"
    laid = {cell: face for earlier in table for cell, face in _covered(setup, earlier).items()}
    covered = _covered(setup, lay)
    for x, y in covered:
        if (x, y) in laid or not _is_on_table(setup, (x, y)):
            return f"the cell ({x}, {y}) " + (
                "has a tile" if (x, y) in laid else f"is off the table of {rules.table}"
            )
    spans = [max(along) - min(along) + 1 for along in zip(*laid, *covered, strict=True)]
    if rules.frame_size and any(used > most for used, most in zip(spans, rules.frame_size, strict=True)):
        return f"the tiles would span {spans[0]}x{spans[1]}, and frame = {rules.frame}"
    contacts = list(_contacts(setup, laid, covered))
    if not any(theirs for _, _, theirs, _ in contacts):
        return "no open end faces it"
    clashes = [contact for contact in contacts if not rules.edges_fit(*contact[1:3])]
    if rules.must_match == "one" and all(contact in clashes for contact in contacts if contact[2]):
        return "none of the open ends that face it matches it"
    if clashes and rules.must_match == "all":
        side, ours, theirs, other = clashes[0]
        return (
            f"so turned, its {side} edge is {_named(ours)}, which does not match {_named(theirs)} on {other}"
        )
    one_kind = "it does not continue the kind of this turn's other tiles" * rules.one_kind_per_turn
    no_room = f"it leaves too little open, under keep_open = {rules.keep_open}" * (rules.keep_open != "off")
    return ", or ".join(filter(None, (one_kind, no_room)))


def why_not_claimed(setup: Setup, kind: object, is_on_tile: bool, has_follower: bool) -> str:
    if not setup.rules.followers:
        return "the game has no followers"
    if not any(goal.to == "followers" and goal.covers(str(kind)) for goal in setup.goals):
        return f"no goal pays followers for {quoted(str(kind))}"
    if not is_on_tile:
        return "that names no one strand or site of the tile just laid, as its row is written"
    return "its network already has a follower" if has_follower else "the player has no follower left"


def _named(edge: Edge) -> str:
    return quoted(write_edge(edge)) if edge else "blank"


def _covered(setup: Setup, lay: Lay) -> dict[Cell, Face]:
    rows = setup.designs[setup.design_of[lay["lay"]]].rows
    written = next(row.face for row in rows if row.name == lay["lay"])
    face, (shift_x, shift_y) = turnings(written)[lay["rotation"]], written.shift(lay["rotation"])
    cells = ((lay["x"] + shift_x + x, lay["y"] + shift_y + y) for x, y in face.cells)
    return dict(zip(cells, face.halves, strict=True))


def _is_on_table(setup: Setup, cell: Cell) -> bool:
    size, radius = setup.rules.table_size, setup.rules.table_radius
    if size:
        return cell[0] in span(size[0]) and cell[1] in span(size[1])
    return not radius or max(map(abs, (*cell, sum(cell)))) <= radius


def _contacts(
    setup: Setup, laid: Mapping[Cell, Face], covered: Mapping[Cell, Face]
) -> Iterator[tuple[str, Edge, Edge, str]]:
    """Each side that meets an edge: its name, its own edge, the other, and whose that is."""
    shape = setup.deck.shape
    for (x, y), face in covered.items():
        for side, (step_x, step_y) in enumerate(shape.steps):
            cell, name = (x + step_x, y + step_y), shape.side_names[side]
            if cell in laid:
                yield name, face.edges[side], laid[cell].edges[shape.opposite(side)], f"the tile at {cell}"
            elif setup.rules.rim == "blank" and not _is_on_table(setup, cell):
                yield name, face.edges[side], BLANK, "the rim"
