"""Drawings for one part of the page after another. Few tiles differ between them."""

from ....games.game import Game
from ....reports.tiles.drawing import TileArt

_last: list[TileArt] = []


def art_of(game: Game) -> TileArt:
    art = TileArt.of_game(game)
    if _last:
        art.reuse(_last.pop())
    _last.append(art)
    return art
