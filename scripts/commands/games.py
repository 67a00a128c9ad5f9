"""This is `tilebalance games`."""

from rich.padding import Padding
from rich.text import Text

from ... import __version__
from ..options import Json
from ..terminal.console import show, show_json


def games(as_json: Json = False) -> None:
    """List the built-in games, and say where each deck comes from."""
    from ...games.files.loading import builtin_names, load_game
    from ...games.rules.rule_types import write_players
    from ...games.tiles.shapes import SHAPES, SQUARE

    listing = [
        {
            "name": game.name,
            "title": game.title or game.name,
            "players": write_players(game.rules.players),
            "shape": game.deck.shape.name,
            "tiles": game.deck.tiles,
            "designs": len(game.deck.designs(game.rules.rotations)),
            "origin": game.origin,
        }
        for game in map(load_game, builtin_names())
    ]
    if as_json:
        show_json({"format": 1, "version": __version__, "kind": "games", "partial": False, "games": listing})
        return
    for game in listing:
        players = "1 player" if game["players"] == "1" else f"{game['players']} players"
        show(str(game["name"]), "bold")
        tiles = "tiles" if game["shape"] == SQUARE.name else SHAPES[str(game["shape"])].plural
        show(f"  {game['title']}: {players}, {game['tiles']} {tiles} of {game['designs']} designs")
        show(Padding(Text(str(game["origin"])), (0, 0, 0, 2), expand=False))
        show()
    show("Play one:        tilebalance run knots")
    show("Copy it to edit: tilebalance init my-game --from knots")
