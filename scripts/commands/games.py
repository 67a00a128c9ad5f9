"""This is `tilebalance games`."""

from rich.padding import Padding
from rich.text import Text

from ... import __version__
from ..options import Json
from ..terminal.console import show, show_json


def games(as_json: Json = False) -> None:
    """List the built-in games, and say where each deck comes from."""
    from ...games.files.loading import builtin_names, load_game
    from ...games.rules.rule_types import players_in_words, write_players
    from ...games.tiles.shapes import SQUARE

    builtins = [load_game(name) for name in builtin_names()]
    listing = [
        {
            "name": game.name,
            "title": game.title or game.name,
            "players": write_players(game.rules.players),
            "shape": game.deck.shape.name,
            "tiles": game.size,
            "designs": len(game.deck.designs(game.rules.rotations)),
            "origin": game.origin,
        }
        for game in builtins
    ]
    if as_json:
        show_json({"format": 1, "version": __version__, "kind": "games", "partial": False, "games": listing})
        return
    for game, entry in zip(builtins, listing, strict=True):
        players = players_in_words(game.rules.players)
        tiles = "tiles" if game.deck.shape == SQUARE else game.deck.shape.plural
        show(game.name, "bold")
        show(f"  {entry['title']}: {players}, {game.size} {tiles} of {entry['designs']} designs")
        show(Padding(Text(game.origin), (0, 0, 0, 2), expand=False))
        show()
    show("Play one:        tilebalance run knots")
    show("Copy it to edit: tilebalance init my-game --from knots")
