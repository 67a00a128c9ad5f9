"""What we tell a designer about their input."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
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
    warning: bool = True  # False where it only says what was done, which `check --strict` lets pass
    # For a form to act on. They are no part of a saved result.
    rows: tuple[str, ...] = field(default=(), compare=False, metadata={"exclude": True})  # names or places
    word: str = field(default="", compare=False, metadata={"exclude": True})  # that may not be a kind


@contextmanager
def at(place: str) -> Iterator[None]:
    """Begin the message of any InputError raised inside with `place`."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise


def listed(items: Iterable[object], most: int = 6, last: str = "and") -> str:
    """'a, b and c', or 'a, b and 7 more' where there are more than `most`."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def quoted(text: str) -> str:
    """A designer's text for a message: in quotes, on one line, and cut short if it is long."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[:61])
    return f"'{line}'" if len(line) <= 60 else f"'{line[:57]}...'"


def plural(noun: str, number: int) -> str:
    """Return the noun with an s, unless `number` is 1."""
    return noun if number == 1 else f"{noun}s"


def shell_word(word: str, windows: bool = os.name == "nt") -> str:
    """One word of a command to paste. Double quotes are used where safe, since every shell reads those.

    Command Prompt knows no others. There a quote inside is doubled, and so are backslashes before a quote.
    """
    if re.fullmatch(r"[\w+=:,./-]+", word.replace("\\", "/") if windows else word):
        return word
    if windows:
        return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'
    return shlex.quote(word) if re.search(r'[$`"\\!]', word) else f'"{word}"'


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence, with a leading space, that names the nearest known word; empty if none is near."""
    nearest = get_close_matches(word[:200], list(known), n=1, cutoff=likeness)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
