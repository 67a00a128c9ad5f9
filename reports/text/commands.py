"""Commands that a designer can paste into a shell."""

import os
from collections.abc import Iterable

from ...games.errors import shell_word


def command_line(words: Iterable[object], windows: bool = os.name == "nt") -> str:
    """`tilebalance` and these words, each quoted if it must be."""
    return " ".join(["tilebalance", *(shell_word(str(word), windows) for word in words)])
