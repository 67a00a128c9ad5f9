"""This decides which tiles, boards and cards a prototype has, and what goes on its pages.

A stack is a row of the deck list whose count is its copies to print or take out; see stacks.py. A palette has
the colours and patterns in which the kinds are drawn.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from ... import __version__
from ...games.errors import InputError, Notice, UnplayableError, listed
from ...games.game import Game
from ...games.rules.rule_types import players_in_words
from ...games.setup import Setup
from ...games.tiles.deck import Deck, Row, design_key
from ...games.tiles.pictures import image_faults
from ..html.render import showable
from ..text.numbers import counted
from ..tiles.drawing import TileArt
from ..tiles.inks import Palette
from ..tiles.svg import standalone
from . import rule_sheet
from .boards import BoardPress, BoardToPrint, boards_of
from .earlier import EarlierPrint, picture_digests
from .press import WITHOUT_PICTURES, Press
from .sizes import SheetGrid, parse_paper, parse_tile, tile_box
from .stacks import changes, copies_in, merged, stacks_of

_MOST_FAULTS = 10  # that an error names
_LONGEST_SLUG = 40  # letters of a row's name in its file's, since Windows limits the length of a path


class PrintJob:
    """A print job checks all the input as it is made, so that nothing is written in vain."""

    def __init__(self, game: Game, earlier: EarlierPrint | None, tile: str, paper: str) -> None:
        """Plan a print of `game`, or of how it differs from `earlier`. The sizes are as options give them."""
        self.game = game
        self.earlier = earlier
        shape = game.deck.shape
        self.cell = parse_tile(tile, shape)
        self.grid = SheetGrid.of(parse_paper(paper), tile_box(self.cell, shape))
        self.setups, self.notices = _setups(game)
        self.stacks = stacks_of(game)  # the whole game's
        self.added = self.stacks  # those to print
        self.boards = boards_of(game)  # those to print, as are the cards
        self.cards = rule_sheet.cards(game)
        on_a_board = game.printed_rows
        self.printed_rows = [row for row in game.deck.rows if row.name in on_a_board]
        _refuse_bad_pictures(replace(game.deck, rows=(*self.stacks, *self.printed_rows)))
        self.removed: list[Row] = []  # those to take out of the earlier prototype
        self.art = TileArt.of_game(game)
        self.earlier_palette = self.art.palette
        turns = [game.rules_for(players).rotations for players in game.rules.players]
        # One printed tile stands for another only by a turn that every player count allows. An oblong card
        # can only lie upright or upside down.
        self.rotations = min(*turns, 2 if self.cell.is_oblong else shape.sides)
        self.remarks = []  # warnings that are also printed on the first page
        if self.cell.is_oblong and max(turns) > 2:
            text = (
                f"The rules let a tile be turned sideways, but cards of {self.cell} then do not line up: "
                "their routes meet only when all lie upright or upside down."
            )
            self.remarks.append(text)
            mend = "Print squares, or measure and print the game with --set rotations=2."
            self.notices.append(Notice("oblong-turns", f"{text} {mend}"))
        if earlier:
            self._follow(earlier)

    def _follow(self, earlier: EarlierPrint) -> None:
        """Keep only the pieces that differ from the earlier print's, and draw them to match it."""
        old = earlier.game.deck.shape
        new = self.game.deck.shape
        if old != new:
            raise InputError(
                f"--changes-from: {earlier.game.name} has {old.plural}, and {self.game.name} has "
                f"{new.plural}, so no tile can be kept. Leave the option out."
            )
        # Without a record of the earlier print, a game that is now printed with no pictures is assumed to
        # have had none then, so pictures are not compared.
        printed = earlier.pictures if earlier.is_recorded or self.game.deck.images else None
        removed, self.added = changes(stacks_of(earlier.game), self.stacks, self.rotations, printed)
        # A tile to take out is shown by its picture only if that file is still as it was printed. A redrawn
        # one would show the new tile, so our drawing stands in.
        unchanged = dict(picture_digests(removed).items() & printed.items()) if printed else {}
        self.removed = [row if row.image in unchanged else replace(row, image=None) for row in removed]
        old_boards = [_board_look(board, earlier.game) for board in boards_of(earlier.game)]
        self.boards = [board for board in self.boards if _board_look(board, self.game) not in old_boards]
        old_cards = rule_sheet.cards(earlier.game)
        self.cards = [card for card in self.cards if card not in old_cards]
        self.earlier_palette = earlier.palette()
        if redrawn := self.art.palette.follow(self.earlier_palette):
            text = (
                f"So that the new tiles match the old, {listed(redrawn)} are not drawn as in a whole print "
                f"of {self.game.name}."
            )
            if not earlier.is_recorded:
                text += " Tiles from a later --changes-from this version may not match these."
            self.notices.append(Notice("earlier-look", text, warning=False))

    def image_files(self) -> Iterator[tuple[str, Row]]:
        """Yield a file's name and a row for each design, and for each further picture of one."""
        designs = merged(self.added, lambda row: (design_key(row, self.rotations), row.image))
        digits = max(len(str(len(designs))), 2)  # so that the files sort in the deck's order
        for number, row in enumerate(designs, 1):
            slug = re.sub(r"[\W_]+", "-", row.name.lower())[:_LONGEST_SLUG].strip("-")
            yield f"{number:0{digits}}-{slug or 'tile'}.png", row

    def pages(self, press: Press) -> dict[str, Any]:
        """Return the data that pages.typ makes the pages from."""

        def listing(rows: Sequence[Row], palette: Palette | None = None) -> list[dict[str, Any]]:
            """Return stacks as pages.typ takes them. Those of another deck need that deck's `palette`."""
            return [{"name": row.name, "count": row.count, "face": press.face(row, palette)} for row in rows]

        press.prepare([*self.removed, *self.added])
        removed = listing(self.removed, self.earlier_palette)
        game = self.game
        start = self.game.deck.start
        board_press = BoardPress(game, self.cell, self.grid.paper, press.face)
        # Only our own drawings have arrows, and need a key.
        is_drawn = not all(row.image for row in self.stacks)
        remarks = list(self.remarks)
        if press.shows_top and is_drawn:
            remarks.append("The small arrow on each tile points to its top.")
        key = self.art.key() if is_drawn else ()
        return {
            "title": game.title or game.name,
            "facts": f"Prototype · {players_in_words(game.rules.players)}",
            "version": __version__,
            "pieces": list(rule_sheet.pieces(game, self.setups, self.stacks, self.cell)),
            "start": press.face(start) if start else None,
            "rules": list(rule_sheet.rule_sections(game)),
            "remarks": remarks,
            "glossary": list(rule_sheet.glossary(game)),
            "left_out": game.left_out,
            "key": [(press.setter.add(showable(standalone(sign))), meaning) for sign, meaning in key],
            "origin": game.origin,
            "changes": {"summary": self._summary(), "removed": removed} if self.earlier else None,
            "stacks": listing(self.added),
            "boards": [board_press.pages(board) for board in self.boards],
            "cards": [card._asdict() for card in self.cards],
            **asdict(self.grid),
        }

    def _summary(self) -> str:
        """Return the sentences on how the pieces differ from the earlier prototype's."""
        assert self.earlier
        sentences = [self._tiles_summary()]
        sentences += [f"{board.title} is new." for board in self.boards]
        old_cards = rule_sheet.cards(self.earlier.game)
        if dropped := [card.title for card in old_cards if card not in rule_sheet.cards(self.game)]:
            sentences.append(f"Cards to take out: {listed(dropped, len(dropped))}.")
        if self.cards:
            sentences.append(f"Cards to add: {listed((card.title for card in self.cards), len(self.cards))}.")
        return " ".join(sentences)

    def _tiles_summary(self) -> str:
        """Return a sentence on how the tiles differ from the earlier prototype's."""
        if not (self.added or self.removed):
            return "The tiles are the same as in the earlier prototype."
        out = counted(copies_in(self.removed), "tile")
        new = counted(copies_in(self.added), "tile")
        return f"Take {out} out of the earlier prototype and add {new}, to make {copies_in(self.stacks):,}."


def _board_look(to_print: BoardToPrint, game: Game) -> object:
    """Return a value that is equal for boards of which the same copies would be printed."""
    board = to_print.board
    tiles = [
        (tile.cell, tile.rotation, tile.row.tile, tile.row.image) for tile in board.printed_tiles(game.deck)
    ]
    return board.cells, board.marks, board.has_opening, tiles, to_print.copies


def _setups(game: Game) -> tuple[list[Setup], list[Notice]]:
    """Return the game's setups and warnings, or no setups and one warning if it cannot be played.

    That is no error here, since a few tiles are worth printing even if they are too few for a game.
    """
    try:
        return game.setups()
    except UnplayableError as refusal:
        return [], [Notice("unplayable", str(refusal))]


def _refuse_bad_pictures(deck: Deck) -> None:
    """Raise one error for all the pictures that cannot be printed, if there are any."""
    faults = list(dict.fromkeys(image_faults(deck)))
    if not faults:
        return
    lines = faults[:_MOST_FAULTS]
    if len(faults) > _MOST_FAULTS:
        lines.append(f"There are {len(faults) - _MOST_FAULTS:,} more.")
    raise InputError("\n".join([*lines, WITHOUT_PICTURES]))
