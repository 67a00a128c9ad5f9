"""Whether games that some version of the engine played are those that this one would."""

from collections.abc import Iterable

from ...games.corrections import corrections_to
from ...games.game import Game
from ...kernels import ENGINE, OLDEST_ENGINE


def engine_changes(engine: int, game: Game, counts: Iterable[int]) -> list[str]:
    """Return how this engine differs from that version for a game at these player counts, if it does."""
    if not OLDEST_ENGINE <= engine <= ENGINE:
        return [f"{engine}, not {ENGINE}"]
    changes = (
        f"now {correction.now}"
        for players in counts
        for correction in corrections_to(game.deck, game.rules_for(players))
        if correction.engine > engine
    )
    return list(dict.fromkeys(changes))
