"""One number for many seeded games of each bot.

A speed-up keeps it; whatever moves it must raise a version.
"""

import hashlib
import json

import pytest

from tests.process import python
from tilebalance import load_game
from tilebalance.analysis.simulation.jobs import play_chunk
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.games.tiles.deck import Deck, Row
from tilebalance.kernels import BOT_VERSIONS, OLDEST_ENGINE

GAMES = {"random": 500, "greedy": 100, "casual": 100, "lookahead:8": 2}
# By the oldest engine that plays them so, the bot and its version: of the first games, and of the wider ones.
SIGNATURES = {
    (2, "random", 1): ("de1124b546dab03b", "851642556af57a0f"),
    (2, "greedy", 3): ("87315a60e4dfca63", "9488ab754c91a800"),
    (2, "casual", 3): ("6662422700d9e4a3", "ab91959169bd79b6"),
    (2, "lookahead", 3): ("b5a1a6610b0af42d", "be532f2c3d7a9128"),
}


def first_games():
    rivers = load_game("rivers-roads-rails")
    variants = [Row(f"{row.name} {n}", 1, row.face, points=n) for n in range(3) for row in rivers.deck.rows]
    points = {"scoring": "points", "close_points.city": 2, "match_points.road": 1, "players": 2}
    small = {"table": "9x7", "scoring": "points", "early_below": 1}
    return [
        rivers.setup(4),
        rivers.with_deck(Deck(tuple(variants))).with_settings(small).setup(2),
        load_game("knots", settings={"guessing": True}).setup(3),
        load_game("knots-solo").setup(1),
        load_game("carcassonne", settings=points).setup(2),
    ]


def wider_games():
    return [load_game(name).setup(3) for name in ("carcassonne-full", "kingdomino", "ribbons", "orchards")]


def signature(setups, bot):
    digest = hashlib.sha256()
    for setup in setups:
        tally = play_chunk(Plan(bots=bot).job(setup), 0, GAMES[bot]).tally
        digest.update(json.dumps(tally.to_json(), sort_keys=True).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("bot", GAMES)
def test_seeded_games_are_as_they_were(bot):
    name = bot.partition(":")[0]
    found = signature(first_games(), bot), signature(wider_games(), bot)
    assert found == SIGNATURES[OLDEST_ENGINE, name, BOT_VERSIONS[name]]


def of_kingdomino():
    """Its engine has the most code, and the widest vectors."""
    return [signature([load_game("kingdomino").setup(2)], bot) for bot in GAMES]


def test_a_processor_without_vector_instructions_plays_the_same_games():
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    program = f"from {__name__} import of_kingdomino; print(of_kingdomino())"
    out, errors = python("-c", program, env=generic).communicate()
    assert out.strip() == str(of_kingdomino()), errors
