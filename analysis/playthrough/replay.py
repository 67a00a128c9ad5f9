"""One game of a run, move by move, from the same kernel."""

from collections.abc import Iterable, Iterator

from ..simulation.plan import Bots, GameOrName, Plan, as_game
from .game_state import ReplayJson, replay_job


def replay(
    game: GameOrName,
    number: int = 0,
    *,
    players: int | None = None,
    seed: int = 1,
    bots: Bots = None,
    legal: bool = False,
) -> ReplayJson:
    """Return game `number` (from 0) of a run, as `replay --json` prints it.

    `players`, `seed` and `bots` say which run; by default it has the fewest players. With `legal`, each turn
    also has "choices": the legal moves, for each time that the player might lay.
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
) -> Iterator[ReplayJson]:
    """Yield several games of a run, each as `replay` returns it."""
    return replay_job(Plan(players, seed=seed, bots=bots).one_job(as_game(game)), numbers, legal)
