"""This draws the marks of a board, which are words on some of its cells.

Lengths are in the units of a cell that is 100 wide, and points are complex numbers.
"""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup, escape

from ...games.rules.board import Board
from ...games.rules.declarations import Rules
from ...games.tiles.shapes import SHAPES
from .geometry import Outline, outline_of
from .glyphs import DARK
from .inks import colours_of_names, tint
from .svg import FONT, bounds, element, filled, picture, polyline

_WASH = 0.6  # the share of white in a marked cell's colour, so that its word can be read
_FLAG_LENGTH = 32  # along each of the two sides that meet at its corner
_LETTERS_IN_A_LINE = 9
_MOST_LINES = 3
_LETTER_SIZE = 19  # at which a line of the usual letters fits across a cell


class MarkLook(NamedTuple):
    """A mark is drawn as its word on a pale cell, with a flag in one corner that stays in sight."""

    lines: list[str]  # of its word
    wash: str  # the cell's colour
    flag: str  # the flag's colour


OPENING_LOOK = MarkLook(["opening", "tile"], "#ffffff", "")  # of its cell, until it is there


def mark_looks(board: Board) -> dict[str, MarkLook]:
    """Return how each of a board's marks is drawn. A mark gets a colour that suits its word, as kinds do."""
    looks = {}
    for mark, colour in colours_of_names(board.mark_names, {}).items():
        lines = textwrap.wrap(
            mark.replace("_", " "), _LETTERS_IN_A_LINE, max_lines=_MOST_LINES, placeholder="…"
        )
        looks[mark] = MarkLook(lines, tint(colour, _WASH), colour)
    return looks


def marked_cell(outline: Outline, centre: complex, look: MarkLook) -> str:
    """Draw a cell that has a mark, with its word in the middle."""
    shapes = filled(polyline(centre + corner for corner in outline.corners), look.wash)
    # A letter's baseline lies about a third of its size below its middle.
    first_baseline = centre.imag + _LETTER_SIZE * (1 / 3 - (len(look.lines) - 1) / 2)
    for number, line in enumerate(look.lines):
        baseline = first_baseline + number * _LETTER_SIZE
        shapes += element(
            "text", str(escape(line)), x=centre.real, y=baseline, font_size=_LETTER_SIZE, fill=DARK, **FONT
        )
    return shapes


def flag(outline: Outline, centre: complex, mark: str, look: MarkLook) -> str:
    """Draw the flag in a marked cell's first corner. It lies over any tile, to show what is under that."""
    corner, after, *_, before = outline.corners
    share = _FLAG_LENGTH / outline.side
    points = (corner, corner + share * (after - corner), corner + share * (before - corner))
    path = f"{polyline(centre + point for point in points)}z"
    title = element("title", str(escape(mark)))
    return element("path", title, d=path, fill=look.flag, stroke=DARK, stroke_width=1.5)


def mark_key(rules: Rules) -> Iterator[tuple[Markup, str]]:
    """Yield a small picture of each mark's flag, with its meaning. Rules with no board have none."""
    outline = outline_of(SHAPES[rules.shape])
    board = rules.board_layout
    for mark, look in mark_looks(board).items() if board else ():
        shapes = filled(polyline(outline.corners), look.wash) + flag(outline, 0j, mark, look)
        yield picture("sign", bounds(outline.corners, 2), mark, shapes), f"a cell marked {mark}"
