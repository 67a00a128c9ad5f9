"""The engine's data: the fixed `Game`, the changing `State` with its `Table`s, and the `Rows` that come out.

`codes` says what the numbers mean. Lengths in quotes are those of the `Variant`.
"""

from .game import Game
from .mind import Mind, Weights
from .rows import Rows
from .state import State
from .table import Table

__all__ = ["Game", "Mind", "Rows", "State", "Table", "Weights"]
