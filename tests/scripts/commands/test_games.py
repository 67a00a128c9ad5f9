"""`tilebalance games` lists the built-in games."""

import json

from tilebalance.games.files.loading import builtin_names
from tilebalance.scripts.cli import exit_status


def test_every_built_in_game_is_listed_with_its_origin(capsys):
    assert exit_status(["games", "--json"]) == 0
    games = {game["name"]: game for game in json.loads(capsys.readouterr().out)["games"]}
    assert list(games) == builtin_names()
    assert [games["carcassonne"][key] for key in ("players", "tiles", "designs")] == ["1", 72, 17]
    assert "stand-in" in games["knots"]["origin"]

    assert exit_status(["games"]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert all(game["origin"] and game["origin"] in text and name in text for name, game in games.items())
