"""The terminal. Results go to standard output and all else to standard error; no text is taken for markup."""

import errno
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.text import Text

from ...games.errors import InputError, Notice


class _Terminal(Console):
    """Falls `quiet` once its reader has gone, as `| head` does. The work and the exit status still count."""

    def on_broken_pipe(self) -> None:
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())  # or Python's last flush would fail

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.on_broken_pipe()
            if error.errno not in (errno.EPIPE, errno.EINVAL) and not self.stderr:  # Windows says EINVAL
                raise InputError(
                    f"cannot write to standard output: {error.strerror}. Make room, or send it elsewhere."
                ) from None


out = _Terminal(markup=False, emoji=False, highlight=False)
err = _Terminal(markup=False, emoji=False, highlight=False, stderr=True)

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """A designer's text without the control characters that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def show(what: RenderableType = "", style: str = "", console: _Terminal = out) -> None:
    """Print a table or a paragraph. The terminal wraps the latter, so that paths and commands copy whole."""
    with console.writing():
        if isinstance(what, str):
            console.print(Text(plain(what), style), soft_wrap=True)
        else:
            console.print(what, crop=False)


def show_json(value: object) -> None:
    with out.writing():
        sys.stdout.write(json.dumps(value, allow_nan=False) + "\n")
        sys.stdout.flush()


def show_notices(notices: Iterable[Notice]) -> None:
    for notice in notices:
        label, style = ("Warning", "yellow") if notice.warning else ("Note", "")
        show(f"{label}: {notice.text}", style, err)
