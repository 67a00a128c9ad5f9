"""Boards with holes, marks and printed tiles, and the rows that a deck list needs for them."""

import csv
import io

from hypothesis import strategies as st

from ..board import NO_CELL, OPENING, PLAIN
from ..deck import Deck
from ..shapes import GRIDS
from .decks import SITE, write_rows
from .plain import any_of, backwards, one_in
from .vocabulary import MARKS

CELLS = (PLAIN, PLAIN, *MARKS, PLAIN, *MARKS, PLAIN, PLAIN, NO_CELL)
PRINTED = ("old_tower", "harbour")  # as a board writes the rows of `printed_rows`


@st.composite
def boards(draw, sides, has_opening):
    """Draw the text of a board for tiles with so many `sides`, with an "@" if it `has_opening`."""
    width = draw(any_of(6, 5, 7, 4))
    height = draw(any_of(5, 6, 4, 7))
    rows = [[draw(any_of(*CELLS)) for _ in range(width)] for _ in range(height)]
    for _ in range(draw(any_of(2, 0, 1, 4))):
        turned = draw(any_of("", *(f":{steps}" for steps in range(sides))))
        row = rows[draw(st.integers(0, height - 1))]
        row[draw(st.integers(0, width - 1))] = f"[{draw(any_of(*PRINTED))}{turned}]"
    if draw(one_in(4)):  # a printed tile that is shut in, and so closed before play
        rows[0][:2] = ["[harbour]", NO_CELL]
        rows[1][:2] = [NO_CELL, NO_CELL]
    if draw(one_in(3)):
        del rows[-1][-2:]
    # Play starts away from the rim, where a tile has room to grow.
    rows[draw(any_of(2, height - 2))][draw(st.integers(2, width - 2))] = (
        OPENING if has_opening else "[old_tower]"
    )
    text = "\n".join("  ".join(row) for row in rows)
    return draw(any_of("{}\n", "\n  {}\n \n")).format(text)


@st.composite
def printed_rows(draw, rows, shape):
    """Draw the rows that a board may print, to suit the `rows` of a deck list.

    The harbour copies the face of one of them. The old tower has on every side an edge that one of them fits.
    """
    face = draw(any_of(*(row for row in rows if int(row["count"]))))
    harbour = draw(any_of(*rows)) | {"name": "harbour", "count": 1, "start": ""}
    tower = dict.fromkeys(face, "") | {"name": "old tower", "count": 3}
    if shape == "domino":
        harbour |= {column: "" for column in harbour if column.endswith("2")}
        return [tower | {"half1": face["half1"], "crowns1": 2}, harbour]
    columns = GRIDS[shape].columns
    edge = next(face[column] for column in columns if face[column])
    tower |= dict.fromkeys(columns, backwards(edge))
    return [tower | {"crowns": 2, "site": draw(any_of("", SITE))}, harbour]


@st.composite
def on_a_board(draw, deck_text, rules):
    """Draw a deck list and rules like these, but for a board. The pile grows no smaller."""
    shape = Deck(deck_text, rotations=1).shape
    rows = list(csv.DictReader(io.StringIO(deck_text)))
    has_opening = rules["scoring"] == "knots-tied" or not draw(one_in(3))
    board = draw(boards(len(GRIDS[shape].sides), has_opening))
    extra_rows = draw(printed_rows(rows, shape))
    if not has_opening or shape == "domino":
        rows = [row | {"start": ""} for row in rows]
    if has_opening and shape == "domino":  # only a single square may lie on the "@"
        rows.append(extra_rows[0] | {"name": "castle", "count": 1, "start": "yes"})
    # A row that is not printed would join the pile.
    rows += [row for row in extra_rows if row["name"].replace(" ", "_") in board]
    rules = {name: value for name, value in rules.items() if name not in ("table", "frame")}
    return write_rows(rows), rules | {"board": board}
