"""Monte Carlo balance figures for edge-matching tile games.

Only the names in `__all__` are public. They load on first use, so that importing costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis.compare.result import Comparison as Comparison
    from .analysis.compare.study import compare as compare
    from .analysis.figures.model import Figures as Figures
    from .analysis.ladder.result import Ladder as Ladder
    from .analysis.ladder.study import ladder as ladder
    from .analysis.playthrough.game_state import GameState as GameState
    from .analysis.playthrough.game_state import IllegalActionError as IllegalActionError
    from .analysis.playthrough.game_state import new_game as new_game
    from .analysis.playthrough.replay import replay as replay
    from .analysis.playthrough.replay import replays as replays
    from .analysis.run.result import Result as Result
    from .analysis.run.result import load_result as load_result
    from .analysis.run.study import simulate as simulate
    from .analysis.sensitivity.result import Sensitivity as Sensitivity
    from .analysis.sensitivity.study import sensitivity as sensitivity
    from .analysis.simulation.runner import Progress as Progress
    from .analysis.stats.estimates import Estimate as Estimate
    from .analysis.suggest.result import Suggestions as Suggestions
    from .analysis.suggest.study import suggest as suggest
    from .analysis.sweep.result import Sweep as Sweep
    from .analysis.sweep.study import sweep as sweep
    from .analysis.tune.result import Tuning as Tuning
    from .analysis.tune.study import tune as tune
    from .games.errors import InputError as InputError
    from .games.files.loading import load_game as load_game
    from .games.game import Game as Game

__version__ = "0.1.0"

# The module that defines each public name.
_HOMES = {
    "Comparison": "analysis.compare.result",
    "Estimate": "analysis.stats.estimates",
    "Figures": "analysis.figures.model",
    "Game": "games.game",
    "GameState": "analysis.playthrough.game_state",
    "IllegalActionError": "analysis.playthrough.game_state",
    "InputError": "games.errors",
    "Ladder": "analysis.ladder.result",
    "Progress": "analysis.simulation.runner",
    "Result": "analysis.run.result",
    "Sensitivity": "analysis.sensitivity.result",
    "Suggestions": "analysis.suggest.result",
    "Sweep": "analysis.sweep.result",
    "Tuning": "analysis.tune.result",
    "compare": "analysis.compare.study",
    "ladder": "analysis.ladder.study",
    "load_game": "games.files.loading",
    "load_result": "analysis.run.result",
    "new_game": "analysis.playthrough.game_state",
    "replay": "analysis.playthrough.replay",
    "replays": "analysis.playthrough.replay",
    "sensitivity": "analysis.sensitivity.study",
    "simulate": "analysis.run.study",
    "suggest": "analysis.suggest.study",
    "sweep": "analysis.sweep.study",
    "tune": "analysis.tune.study",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    """Import a public name when it is first used."""
    if name not in _HOMES:
        raise AttributeError(f"module 'tilebalance' has no attribute '{name}'")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
