"""This keeps the tiles' drawings from one view to the next, since few of them differ."""

from ....games.game import Game
from ....reports.tiles.drawing import TileArt

_last: list[TileArt] = []  # the art that was last given out, if any


def art_of(game: Game) -> TileArt:
    """Return new art for a game, with whatever it can take over from the last.

    A page needs art of its own, since that collects the definitions of the tiles which the page shows.
    """
    art = TileArt.of_game(game)
    if _last:
        art.reuse(_last.pop())
    _last.append(art)
    return art
