"""One game of a run, move by move, from the same kernel."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..simulation.plan import Bots, GameOrName, Plan, as_game
from .game_state import replay_job


def replay(
    game: GameOrName,
    number: int = 0,
    *,
    players: int | None = None,
    seed: int = 1,
    bots: Bots = None,
    legal: bool = False,
) -> dict[str, Any]:
    """Game `number` (from 0) of a run, as `replay --json` prints it. By default with the fewest players.

    With `legal`, each turn also has "choices": the legal moves, for each time that the player might lay.
    """
    return next(replays(game, [number], players=players, seed=seed, bots=bots, legal=legal))


def replays(
    game: GameOrName,
    numbers: Iterable[int],
    *,
    players: int | None = None,
    seed: int = 1,
    bots: Bots = None,
    legal: bool = False,
) -> Iterator[dict[str, Any]]:
    """As `replay`, for several games."""
    return replay_job(Plan(players, seed=seed, bots=bots).one_job(as_game(game)), numbers, legal)
