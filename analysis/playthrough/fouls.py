"""Why an action is illegal, in a player's words. The kernel has already found that it is.

A *face* is the edges of a tile as it is turned. An *open end* is an edge that is not blank, and faces an
empty cell. The *frame* limits how far the tiles may span, wherever they lie; the *rim* is the table's border.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from ...games.errors import listed, quoted
from ...games.setup import Setup
from ...games.tiles.edges import BLANK, Edge, write_edge
from ...games.tiles.faces import Face, turnings
from ...games.tiles.shapes import Cell, span
from ...kernels.codes import MAY_LAY, MAY_LAY_FORMULA, MUST_LAY, MUST_LAY_FORMULA
from ...kernels.machine import Machine

Lay: TypeAlias = Mapping[str, Any]  # a replay's event: the tile's name, x, y and rotation


class _Contact(NamedTuple):
    """A contact is a side of the new tile that meets another edge."""

    side: str  # its name, such as "north"
    own_edge: Edge
    other_edge: Edge
    neighbour: str  # whose the other edge is, in words


def why_no_fit(setup: Setup, table: Sequence[Lay], lay: Lay) -> str:
    """Return why a tile that is in hand does not fit where and how it is laid, or nothing if it does.

    `table` has the lay events of the mover's table, those of its opening and printed tiles too.
    """
    rotations = setup.deck.shape.rotations(setup.rules.rotations)
    if lay["rotation"] not in rotations:
        return f"its rotation must be {listed(rotations, last='or')}"
    laid = {cell: face for earlier in table for cell, face in _covered(setup, earlier).items()}
    covered = _covered(setup, lay)
    return _why_no_room(setup, laid, covered) or _why_no_match(setup, laid, covered)


def _why_no_room(setup: Setup, laid: Mapping[Cell, Face], covered: Mapping[Cell, Face]) -> str:
    """Return why these cells are taken, off the table or out of the frame, or nothing if they are free."""
    rules = setup.rules
    for x, y in covered:
        if (x, y) in laid:
            return f"the cell ({x}, {y}) has a tile"
        if not _is_on_table(setup, (x, y)):
            table = "the board" if setup.board else f"the table of {rules.table}"
            return f"the cell ({x}, {y}) is off {table}"
    spans = [max(along) - min(along) + 1 for along in zip(*laid, *covered, strict=True)]
    if rules.frame_size and any(used > most for used, most in zip(spans, rules.frame_size, strict=True)):
        return f"the tiles would span {spans[0]}x{spans[1]}, and frame = {rules.frame}"
    return ""


def _why_no_match(setup: Setup, laid: Mapping[Cell, Face], covered: Mapping[Cell, Face]) -> str:
    """Return why the tile's edges do not fit those that it would touch, or nothing if they do."""
    rules = setup.rules
    contacts = list(_contacts(setup, laid, covered))
    # A blank edge is an empty tuple.
    open_ends = [contact for contact in contacts if contact.other_edge]
    if not open_ends:
        return "no open end faces it"
    clashes = [contact for contact in contacts if not rules.edges_fit(contact.own_edge, contact.other_edge)]
    if rules.must_match == "one" and all(contact in clashes for contact in open_ends):
        return "none of the open ends that face it matches it"
    if clashes and rules.must_match == "all":
        side, own_edge, other_edge, neighbour = clashes[0]
        return (
            f"so turned, its {side} edge is {_named(own_edge)}, "
            f"which does not match {_named(other_edge)} on {neighbour}"
        )
    return ""


def broken_condition(setup: Setup, machine: Machine, seat: int, lay: Lay) -> str:
    """Return which condition on moves forbids a seat (from 0) to lay a tile that fits, or else nothing."""
    rules = setup.rules
    if not (rules.may_lay or rules.must_lay):
        return ""
    placement = _placement(setup, machine, lay)
    if rules.may_lay and not machine.would_hold(MAY_LAY_FORMULA, seat, *placement):
        return f'may_lay = "{rules.may_lay}" would not hold'
    is_to_lay = machine.state.seat == seat and machine.state.choice in (MUST_LAY, MAY_LAY)
    if rules.must_lay and is_to_lay and not machine.would_hold(MUST_LAY_FORMULA, seat, *placement):
        # It holds for all the legal moves or for none, so one of them tells whether it is in force.
        legal_placement = machine.placement(machine.legal_moves()[0])
        if machine.would_hold(MUST_LAY_FORMULA, seat, *legal_placement):
            return f'must_lay = "{rules.must_lay}" would not hold, and there is a move for which it does'
    return ""


def _placement(setup: Setup, machine: Machine, lay: Lay) -> tuple[int, int]:
    """Return the kernel's orientation and cell for a lay event. A domino's are of its west or north half."""
    number = setup.design_of[lay["lay"]]
    design = setup.designs[number]
    face = turnings(_written_face(setup, lay))[lay["rotation"]]
    rotation = next(turn for turn in design.rotations if turnings(design.face)[turn] == face)
    first_cell = next(iter(_covered(setup, lay)))
    return machine.game.sizes.lanes * number + rotation, machine.cell_at(*first_cell)


def other_reasons(setup: Setup) -> str:
    """Return the other rules of this game that can forbid a tile which fits. One must be the reason."""
    reasons = []
    if setup.rules.one_kind_per_turn:
        reasons.append("it does not continue the kind of this turn's other tiles")
    if setup.rules.keep_open != "off":
        reasons.append(f"it leaves too little open, under keep_open = {setup.rules.keep_open}")
    return ", or ".join(reasons)


def why_not_claimed(setup: Setup, kind: object, is_on_tile: bool, has_follower: bool) -> str:
    """Return why no follower may go on this kind.

    `is_on_tile` says whether the claim names a strand of the tile just laid, and `has_follower` whether the
    player had one to place.
    """
    if not setup.rules.followers:
        return "the game has no followers"
    if not any(goal.to == "followers" and goal.covers(str(kind)) for goal in setup.goals):
        return f"no goal pays followers for {quoted(str(kind))}"
    if not is_on_tile:
        return "that names no one strand or site of the tile just laid, as its row is written"
    return "its network already has a follower" if has_follower else "the player has no follower left"


def _named(edge: Edge) -> str:
    """Return an edge in words, for a refusal."""
    return quoted(write_edge(edge)) if edge else "blank"


def _written_face(setup: Setup, lay: Lay) -> Face:
    """Return the face of a lay event's row, as the deck list writes it."""
    rows = setup.designs[setup.design_of[lay["lay"]]].rows
    return next(row.face for row in rows if row.name == lay["lay"])


def _covered(setup: Setup, lay: Lay) -> dict[Cell, Face]:
    """Return the cells that a laid tile covers, with the face of its half on each."""
    written = _written_face(setup, lay)
    face = turnings(written)[lay["rotation"]]
    # A lay names the cell of a domino's first half as written, which a turn may make its second.
    shift_x, shift_y = written.shift(lay["rotation"])
    cells = ((lay["x"] + shift_x + x, lay["y"] + shift_y + y) for x, y in face.cells)
    return dict(zip(cells, face.halves, strict=True))


def _is_on_table(setup: Setup, cell: Cell) -> bool:
    """Return whether a cell is within the table's rim, if it has one."""
    if setup.board:
        return cell in setup.board.cells
    x, y = cell
    if size := setup.rules.table_size:
        return x in span(size[0]) and y in span(size[1])
    steps_from_centre = max(abs(x), abs(y), abs(x + y))  # among hexagons, in axial coordinates
    return not setup.rules.table_radius or steps_from_centre <= setup.rules.table_radius


def _contacts(setup: Setup, laid: Mapping[Cell, Face], covered: Mapping[Cell, Face]) -> Iterator[_Contact]:
    """Yield each side of the `covered` cells that meets a laid tile, or a rim that counts as an edge."""
    shape = setup.deck.shape
    for (x, y), face in covered.items():
        for side, (step_x, step_y) in enumerate(shape.steps):
            cell = x + step_x, y + step_y
            name = shape.side_names[side]
            if cell in laid:
                yield _Contact(
                    name, face.edges[side], laid[cell].edges[shape.opposite(side)], f"the tile at {cell}"
                )
            elif setup.rules.rim == "blank" and not _is_on_table(setup, cell):
                yield _Contact(name, face.edges[side], BLANK, "the rim")
