"""Monte Carlo balance figures for edge-matching tile games.

Only the names in `__all__` are public. They load on first use, so that importing costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis.comparing import compare as compare
    from .analysis.estimates import Estimate as Estimate
    from .analysis.figures import Figures as Figures
    from .analysis.findings.comparison import Comparison as Comparison
    from .analysis.findings.ladder import Ladder as Ladder
    from .analysis.findings.sensitivity import Sensitivity as Sensitivity
    from .analysis.findings.sweep import Sweep as Sweep
    from .analysis.findings.tuning import Tuning as Tuning
    from .analysis.matches import ladder as ladder
    from .analysis.probing import sensitivity as sensitivity
    from .analysis.replaying import replay as replay
    from .analysis.replaying import replays as replays
    from .analysis.result import Result as Result
    from .analysis.result import load_result as load_result
    from .analysis.running import simulate as simulate
    from .analysis.sweeping import sweep as sweep
    from .analysis.tuning import tune as tune
    from .games.errors import InputError as InputError
    from .games.game import Game as Game
    from .games.loading import load_game as load_game

__version__ = "0.1.0"

_HOMES = {
    "Comparison": "analysis.findings.comparison",
    "Estimate": "analysis.estimates",
    "Figures": "analysis.figures",
    "Game": "games.game",
    "InputError": "games.errors",
    "Ladder": "analysis.findings.ladder",
    "Result": "analysis.result",
    "Sensitivity": "analysis.findings.sensitivity",
    "Sweep": "analysis.findings.sweep",
    "Tuning": "analysis.findings.tuning",
    "compare": "analysis.comparing",
    "ladder": "analysis.matches",
    "load_game": "games.loading",
    "load_result": "analysis.result",
    "replay": "analysis.replaying",
    "replays": "analysis.replaying",
    "sensitivity": "analysis.probing",
    "simulate": "analysis.running",
    "sweep": "analysis.sweeping",
    "tune": "analysis.tuning",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tilebalance' has no attribute '{name}'")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
