"""This finds where a player may hold a tile over their table, and why it may not be laid where it may not.

A design is all the rows that are one tile once turned. A move is an action that lays a tile.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....analysis.playthrough.game_state import GameState
from ....games.setup import Setup
from ....games.tiles.shapes import Cell
from ....reports.tiles.table import TableView, cells_under
from ..playtest import PlayerAction


class TargetCell(NamedTuple):
    """A target is a cell over which a tile can be held."""

    cell: Cell
    outline: str
    moves: list[PlayerAction]  # the legal ones that cover it, in clockwise order

    @property
    def name(self) -> str:
        """Return the cell as the tab's address has it: "x,y"."""
        return f"{self.cell[0]},{self.cell[1]}"


class Foul(NamedTuple):
    """A foul is a move that the rules forbid."""

    move: PlayerAction
    reason: str


def moves_by_design(setup: Setup, actions: Sequence[PlayerAction]) -> dict[int, list[PlayerAction]]:
    """Return the actions that lay a tile, by its design."""
    moves: dict[int, list[PlayerAction]] = {}
    for action in actions:
        if "lay" in action:
            moves.setdefault(setup.design_of[action["lay"]], []).append(action)
    return moves


def held_tile(setup: Setup, moves: Mapping[int, list[PlayerAction]], hand: Sequence[str], picked: str) -> str:
    """Return the tile that the player has `picked` from their hand, or else the first that can be laid."""
    if picked not in hand:
        return next((str(of_design[0]["lay"]) for of_design in moves.values()), "")
    # The legal moves name only one row of each design.
    return str(moves[setup.design_of[picked]][0]["lay"]) if setup.design_of[picked] in moves else picked


def targets(table: TableView, moves: Sequence[PlayerAction]) -> list[TargetCell]:
    """Return the cells that these moves cover and the other empty ones beside a tile, in reading order."""
    steps = table.outline.shape.steps
    beside = {(x + across, y + down) for x, y in table.cells for across, down in steps}
    board = table.rules.board_layout
    if board:
        beside &= set(board.cells)
    covering: dict[Cell, list[PlayerAction]] = {cell: [] for cell in beside.difference(table.cells)}
    for move in sorted(moves, key=lambda move: move["rotation"]):
        for cell in cells_under(table.art.rows[move["lay"]], move["x"], move["y"], move["rotation"]):
            covering.setdefault(cell, []).append(move)
    return [
        TargetCell(cell, table.path_round([cell]), covering[cell])
        for cell in sorted(covering, key=lambda cell: cell[::-1])
    ]


def fouls_at(state: GameState, setup: Setup, table: TableView, name: str, cell: Cell) -> list[Foul]:
    """Return each way to lay the tile `name` over a cell that no legal move of it covers.

    Those that fit, and that only a condition on moves forbids, come first: the player most likely meant one.
    """
    row = table.art.rows[name]
    fouls = []
    for rotation in setup.deck.shape.rotations(setup.rules.rotations):
        # Either half of a domino may lie on the cell.
        for across, down in cells_under(row, 0, 0, rotation):
            move = {"lay": name, "x": cell[0] - across, "y": cell[1] - down, "rotation": rotation}
            fouls.append(Foul(move, state.why_illegal(move)))
    return sorted(fouls, key=lambda foul: not any(rule in foul.reason for rule in setup.conditions))
