"""Commands that a designer can paste into a shell."""

import os
import re
import shlex
from collections.abc import Iterable

_BARE = re.compile(r"[\w+=:,./-]+")
_BARE_ON_WINDOWS = re.compile(r"[\w+=:,./\\-]+")
_LIVE_IN_DOUBLE_QUOTES = re.compile(r'[$`"\\!]')


def command_line(words: Iterable[object], windows: bool = os.name == "nt") -> str:
    """`tilebalance` and these words, each quoted if it must be.

    Double quotes are used where they are safe, since every shell reads those, and a report travels.
    """
    return " ".join(["tilebalance", *(_quoted(str(word), windows) for word in words)])


def _quoted(word: str, windows: bool) -> str:
    if (_BARE_ON_WINDOWS if windows else _BARE).fullmatch(word):
        return word
    if not _LIVE_IN_DOUBLE_QUOTES.search(word.replace("\\", "") if windows else word):
        return f'"{word}"'
    return "'" + word.replace("'", "''") + "'" if windows else shlex.quote(word)  # the former is PowerShell's
