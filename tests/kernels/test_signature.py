"""One number for many seeded games. A speed-up keeps it; whatever moves it must raise `kernels.ENGINE`."""

import hashlib
import json

from tests.process import python
from tilebalance import load_game
from tilebalance.analysis.simulation.jobs import play_chunk
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.games.deck import Deck, Row
from tilebalance.kernels import ENGINE

SIGNATURES = {1: "34d83a5e2d85f33d", 2: "bd07dfc2a678674f"}


def signature():
    rivers = load_game("rivers-roads-rails")
    variants = [Row(f"{row.name} {n}", 1, row.face, points=n) for n in range(3) for row in rivers.deck.rows]
    points = {"scoring": "points", "close_points.city": 2, "match_points.road": 1, "players": 2}
    small = {"table": "9x7", "scoring": "points", "early_below": 1}
    digest = hashlib.sha256()
    for game, players in [
        (rivers, 4),
        (rivers.with_deck(Deck(tuple(variants))).with_settings(small), 2),
        (load_game("knots", settings={"guessing": True}), 3),
        (load_game("knots-solo"), 1),
        (load_game("carcassonne", settings=points), 2),
    ]:
        for bots, games in [("random", 500), ("greedy", 100), ("casual", 100), ("lookahead:8", 2)]:
            tally = play_chunk(Plan(bots=bots).job(game.setup(players)), 0, games).tally
            digest.update(json.dumps(tally.to_json(), sort_keys=True).encode())
    return digest.hexdigest()[:16]


def test_seeded_games_are_as_they_were():
    assert signature() == SIGNATURES[ENGINE]


def test_a_processor_without_vector_instructions_plays_the_same_games():
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    out, errors = python(
        "-c", f"from {__name__} import signature; print(signature())", env=generic
    ).communicate()
    assert out.strip() == SIGNATURES[ENGINE], errors
