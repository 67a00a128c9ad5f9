"""One number for many seeded games of each bot.

A speed-up keeps it; whatever moves it must raise a version.
"""

import hashlib
import json

import pytest

from tests.process import python
from tests.training import SHORT_TRAINING, set_usual_training, short_training  # noqa: F401
from tilebalance import load_game
from tilebalance.analysis.simulation.jobs import play_chunk
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.games.tiles.deck import Deck, Row
from tilebalance.kernels import BOT_VERSIONS, OLDEST_ENGINE

GAMES = {"random": 500, "greedy": 100, "casual": 100, "trained": 30, "lookahead:8": 2}
# By the oldest engine that plays them so, the bot and its version: of the first games, and of the wider ones.
SIGNATURES = {
    (2, "random", 1): ("de1124b546dab03b", "851642556af57a0f"),
    (2, "greedy", 4): ("87315a60e4dfca63", "06ea3c56de2c87d4"),
    (2, "casual", 4): ("6662422700d9e4a3", "3f682cfbab9d7c91"),
    (2, "trained", 1): ("4c337e2aa318df52", "e2cf09cf5daec4e9"),
    (2, "lookahead", 4): ("23e1e247cc44169d", "779987aa0a76029d"),
}


def first_games():
    """Return setups under the first rules: races, ropes and plain points."""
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
    """Return setups with goals, followers, a draft, a market and each shape."""
    return [load_game(name).setup(3) for name in ("carcassonne-full", "kingdomino", "ribbons", "orchards")]


def signature(setups, bot):
    """Return a digest of all that is counted in a bot's seeded games of these setups."""
    digest = hashlib.sha256()
    for setup in setups:
        tally = play_chunk(Plan(bots=bot).job(setup), 0, GAMES[bot]).tally
        digest.update(json.dumps(tally.to_json(), sort_keys=True).encode())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("bot", GAMES)
def test_seeded_games_are_as_they_were(bot):
    name = bot.partition(":")[0]
    signatures = signature(first_games(), bot), signature(wider_games(), bot)
    assert signatures == SIGNATURES[OLDEST_ENGINE, name, BOT_VERSIONS[name]]


def signatures_of_kingdomino():
    """Return each bot's signature on the engine that has the most code, and the widest vectors."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        set_usual_training(monkeypatch, 3 * SHORT_TRAINING)
        return [signature([load_game("kingdomino").setup(2)], bot) for bot in GAMES]


@pytest.mark.slow
def test_a_processor_without_vector_instructions_learns_and_plays_the_same(tmp_path):
    """The other process has an empty cache, so it trains for itself, with another kernel of the BLAS."""
    plain_computer = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(tmp_path),
        "OPENBLAS_CORETYPE": "Prescott",
    }
    program = f"from {__name__} import signatures_of_kingdomino; print(signatures_of_kingdomino())"
    out, errors = python("-c", program, env=plain_computer).communicate()
    assert out.strip() == str(signatures_of_kingdomino()), errors
