"""The engine's data. `codes` says what the numbers mean, and lengths in quotes are those of the `Variant`.

PackedGame           the deck and rules, which never change; all threads share one
State                one game in progress
  |- Table           one, or one for each seat
  |- Trail           what a bot has changed while trying a move, to take it back
  |- Workspace       the scratch space of formulas that see the table
  |- Mind            the scratch space of every bot
  |    `- Weights    what a bot has learnt; threads share them
  `- Forecast        the scratch space of `greedy`'s predictions
Rows                 what comes out: a row for each game of a batch
"""

from .forecast import Forecast
from .game import PackedGame
from .mind import Mind, Weights
from .rows import Rows
from .state import State
from .table import Table
from .workspace import Workspace

__all__ = ["Forecast", "Mind", "PackedGame", "Rows", "State", "Table", "Weights", "Workspace"]
