"""The page of `check` draws the deck list as it was read, without playing."""

from collections.abc import Sequence

from ...games.errors import Notice
from ...games.game import Game
from ..html.render import render_template
from ..tiles.drawing import TileArt, face_in_words


def deck_page(game: Game, notices: Sequence[Notice]) -> str:
    """Return the page: the `notices`, then every row as it is written, and then the rules.

    A design is all the rows that are one tile once turned as the rules allow, and has the name of the first.
    The page says of each later row which design it is the same as.
    """
    designs = game.deck.designs(game.rules.rotations)
    same_as = {row.name: design.name for design in designs for row in design.rows if row.name != design.name}
    return render_template(
        __package__,
        "deck.html",
        title=game.title or game.name,
        art=TileArt.of_game(game),
        game=game,
        notices=notices,
        designs=designs,
        same_as=same_as,
        printed_rows=game.printed_rows,
        face_in_words=face_in_words,
        by_players={players: game.rules_for(players).to_json() for players in sorted(game.rules_by_players)},
    )
