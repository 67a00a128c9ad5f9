"""Monte Carlo balance figures for edge-matching tile games.

Only the names in `__all__` are public. They load on first use, so that importing costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis.estimates import Estimate as Estimate
    from .analysis.figures import Figures as Figures
    from .analysis.replaying import replay as replay
    from .analysis.replaying import replays as replays
    from .analysis.result import Result as Result
    from .analysis.result import load_result as load_result
    from .analysis.running import simulate as simulate
    from .games.errors import InputError as InputError
    from .games.game import Game as Game
    from .games.loading import load_game as load_game

__version__ = "0.1.0"

_HOMES = {
    "Estimate": "analysis.estimates",
    "Figures": "analysis.figures",
    "Game": "games.game",
    "InputError": "games.errors",
    "Result": "analysis.result",
    "load_game": "games.loading",
    "load_result": "analysis.result",
    "replay": "analysis.replaying",
    "replays": "analysis.replaying",
    "simulate": "analysis.running",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tilebalance' has no attribute '{name}'")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
