"""This lays a board out on sheets of paper at true size.

Each sheet has a block of whole cells, so that the cuts run along the cells' sides and the pieces fit
together. Lengths are in millimetres, and a point is a complex number, x + yi.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ...games.game import Game
from ...games.rules.board import Board
from ...games.rules.rule_types import players_in_words
from ...games.tiles.deck import Row
from ...games.tiles.shapes import HEX, Cell
from ..tiles.board import OPENING_LOOK, mark_looks
from ..tiles.geometry import APOTHEM, EPSILON, outline_of
from .sizes import PrintSize, how_many_fit, room_on

_PLAIN_CELL = "#ffffff"


class BoardToPrint(NamedTuple):
    """A board is printed once for all the player counts that use it."""

    board: Board
    title: str
    copies: int  # more than 1 if each player has a table


def boards_of(game: Game) -> list[BoardToPrint]:
    """Return the different boards of a game's player counts."""
    counts_by_text: dict[str, list[int]] = {}
    for players in game.rules.players:
        counts_by_text.setdefault(game.rules_for(players).board, []).append(players)
    boards = []
    for counts in counts_by_text.values():
        if board := game.rules_for(counts[0]).board_layout:
            title = "The board" if len(counts_by_text) == 1 else f"The board for {players_in_words(counts)}"
            copies = max(players if game.rules_for(players).tables == "own" else 1 for players in counts)
            boards.append(BoardToPrint(board, title, copies))
    return boards


class BoardPress:
    """A board press turns a game's boards into the data that pages.typ takes."""

    def __init__(self, game: Game, cell: PrintSize, paper: PrintSize, face: Callable[[Row], object]) -> None:
        """Lay out cells of the size `cell` on this `paper`. `face` draws a row, as `Press.face` does."""
        self._deck = game.deck
        self._cell = cell
        self._room = room_on(paper)
        self._face = face
        self._outline = outline_of(game.deck.shape)

    def pages(self, to_print: BoardToPrint) -> dict[str, Any]:
        """Return a board's title and copies, the whole of it for a plan, and its sheets in reading order."""
        spaces = dict(self._spaces(to_print.board))
        sheets = self._blocks(to_print.board.cells)
        for number, cells in enumerate(sheets, 1):
            for cell in cells:
                spaces[cell]["sheet"] = number
        return {
            "title": to_print.title,
            "copies": to_print.copies,
            "corners": [_pair(self._scaled(corner)) for corner in self._outline.corners],
            "whole": self._piece(spaces),
            "sheets": [self._piece({cell: spaces[cell] for cell in cells}) for cells in sheets],
        }

    def _spaces(self, board: Board) -> Iterator[tuple[Cell, dict[str, Any]]]:
        """Yield each cell with its colour, its lines of text, and any tile that is printed on it."""
        looks = mark_looks(board)
        printed = {tile.cell: tile for tile in board.printed_tiles(self._deck)}
        for cell in board.cells:
            look = looks[board.marks[cell]] if cell in board.marks else None
            if board.has_opening and cell == (0, 0):
                look = OPENING_LOOK
            tile = printed.get(cell)
            space = {
                "fill": look.wash if look else _PLAIN_CELL,
                "lines": look.lines if look else [],
                "face": self._face(tile.row) if tile else None,
                "degrees": 360 * tile.rotation // self._deck.shape.sides if tile else 0,
            }
            yield cell, space

    def _blocks(self, cells: tuple[Cell, ...]) -> list[list[Cell]]:
        """Return the cells of each sheet that has any."""
        width = 2 * max(self._scaled(corner).real for corner in self._outline.corners)
        height = self._cell.height
        columns = how_many_fit(self._room.width, width, self._centre((1, 0)).real)
        # Every second column of hexagons hangs half a cell lower.
        overhang = height / 2 if self._deck.shape == HEX and columns > 1 else 0
        rows = max(how_many_fit(self._room.height - overhang, height, height), 1)
        west = min(x for x, _ in cells)
        top = min(self._centre(cell).imag for cell in cells)
        blocks: dict[tuple[int, int], list[Cell]] = {}
        for cell in cells:
            row = math.floor((self._centre(cell).imag - top) / height + EPSILON)
            blocks.setdefault((row // rows, (cell[0] - west) // columns), []).append(cell)
        return [blocks[place] for place in sorted(blocks)]

    def _piece(self, spaces: dict[Cell, dict[str, Any]]) -> dict[str, Any]:
        """Return the size of the box round these spaces, and each with its middle from that box's corner."""
        corners = [
            self._centre(cell) + self._scaled(corner) for cell in spaces for corner in self._outline.corners
        ]
        top_left = complex(min(corner.real for corner in corners), min(corner.imag for corner in corners))
        bottom_right = complex(max(corner.real for corner in corners), max(corner.imag for corner in corners))
        return {
            "size": _pair(bottom_right - top_left),
            "spaces": [
                space | {"at": _pair(self._centre(cell) - top_left)} for cell, space in spaces.items()
            ],
        }

    def _centre(self, cell: Cell) -> complex:
        """Return the middle of a cell, from that of (0, 0)."""
        return self._scaled(self._outline.centre(cell))

    def _scaled(self, point: complex) -> complex:
        """Return a point of a drawing in millimetres. An oblong card has another scale across than down."""
        return complex(point.real * self._cell.width, point.imag * self._cell.height) / (2 * APOTHEM)


def _pair(point: complex) -> tuple[float, float]:
    """Return a point as JSON can hold it."""
    return point.real, point.imag
