"""What we tell a designer about their input."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches

_LETTERS_QUOTED = 60  # A message shows no more of a designer's text, so that its mend stays in sight.
_LETTERS_COMPARED = 200  # Comparing words takes time that grows with the square of their length.


class InputError(ValueError):
    """Bad input. The message names the file, the place and the mend, and is shown as it is."""


class UnplayableError(InputError):
    """A deck and rules that are each well formed, but cannot be played at some player count."""


@dataclass(frozen=True)
class Notice:
    """Something odd or assumed that does not stop a run.

    Attributes:
        code: The sort of notice, on which scripts may rely.
        text: The message.
        warning: False where it only says what was done, which `check --strict` lets pass.
        rows: The names or places of the rows that it is about, for a form to act on. They are not saved.
        word: The word that may not be a kind, if it is about one. It is not saved either.
    """

    code: str
    text: str
    warning: bool = True
    rows: tuple[str, ...] = field(default=(), compare=False, metadata={"exclude": True})
    word: str = field(default="", compare=False, metadata={"exclude": True})


@contextmanager
def at(place: str) -> Iterator[None]:
    """Begin the message of any InputError raised inside with `place`."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise


def listed(items: Iterable[object], most: int = 6, last: str = "and") -> str:
    """Return 'a, b and c', or 'a, b and 7 more' if there are more than `most`. `last` joins the last two."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def quoted(text: str) -> str:
    """Return a designer's text for a message: in quotes, on one line, and cut short if it is long."""
    if len(text) > _LETTERS_QUOTED:
        text = text[: _LETTERS_QUOTED - len("...")] + "..."
    line = "".join(letter if letter.isprintable() else " " for letter in text)
    return f"'{line}'"


def plural(noun: str, number: int) -> str:
    """Return the noun with an s, unless `number` is 1."""
    return noun if number == 1 else f"{noun}s"


def shell_word(word: str, windows: bool = os.name == "nt") -> str:
    """Return one word of a command to paste, in double quotes where those are needed and safe.

    Every shell reads double quotes, and Command Prompt knows no others. So with `windows` a quote inside is
    doubled, and so are backslashes before a quote. Other shells expand $ and the like within double quotes,
    so there such a word goes in single ones.
    """
    if re.fullmatch(r"[\w+=:,./-]+", word.replace("\\", "/") if windows else word):
        return word
    if windows:
        return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'
    return shlex.quote(word) if re.search(r'[$`"\\!]', word) else f'"{word}"'


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """Return a sentence, with a leading space, that names the `known` word nearest to `word`.

    It is empty if none has at least this `likeness`, which goes from 0 to 1.
    """
    nearest = get_close_matches(word[:_LETTERS_COMPARED], list(known), n=1, cutoff=likeness)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
