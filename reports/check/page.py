"""The page of `check`: the deck list as it was read, drawn, without playing."""

from collections.abc import Sequence

from ...games.errors import Notice
from ...games.game import Game
from ..html.render import render_template
from ..tiles.drawing import TileArt, face_in_words


def deck_page(game: Game, notices: Sequence[Notice]) -> str:
    """Every row as it is written, under the notices, and then the rules."""
    designs = game.deck.designs(game.rules.rotations)
    return render_template(
        __package__,
        "deck.html",
        title=game.title or game.name,
        art=TileArt.of_game(game),
        game=game,
        notices=notices,
        designs=designs,
        same_as={row.name: one.name for one in designs for row in one.rows if row.name != one.name},
        face_in_words=face_in_words,
        by_players={players: game.rules_for(players).to_json() for players in sorted(game.rules_by_players)},
    )
