"""What we tell a designer about their input."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the file, the place and the mend, and is shown as it is."""


class UnplayableError(InputError):
    """A deck and rules that are each well formed, but cannot be played at some player count."""


@dataclass(frozen=True)
class Notice:
    """Something odd or assumed that does not stop a run. Scripts may rely on `code`."""

    code: str
    text: str


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that names the nearest known word; empty if none is near."""
    nearest = get_close_matches(word, list(known), n=1)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
