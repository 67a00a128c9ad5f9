"""Results go to standard output, and all else to standard error. No text is taken for markup."""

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
    """This console falls `quiet` once its reader has gone, as that of `| head` does.

    The command goes on, since its files and its exit status are still wanted.
    """

    def on_broken_pipe(self) -> None:
        """Send all further output nowhere. Rich would end the program instead."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())  # or Python's last flush would fail

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Guard a block that writes.

        A reader that has gone is no error. Any other failure on standard output, such as a full disk, raises
        InputError, since results would be lost. A failure on standard error could not be reported anyway.
        """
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

# These are the control characters but for a new line, and the marks that would reverse the text round a name.
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Return a designer's text without the control characters that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def show(content: RenderableType = "", style: str = "", console: _Terminal = out) -> None:
    """Print a table or a paragraph. The terminal wraps the latter, so that paths and commands copy whole."""
    with console.writing():
        if isinstance(content, str):
            console.print(Text(plain(content), style), soft_wrap=True)
        else:
            console.print(content, crop=False)


def show_json(value: object) -> None:
    """Print a value as one line of JSON, on standard output."""
    with out.writing():
        sys.stdout.write(json.dumps(value, allow_nan=False) + "\n")
        sys.stdout.flush()


def show_notices(notices: Iterable[Notice]) -> None:
    """Print warnings and notes, on standard error."""
    for notice in notices:
        if notice.warning:
            show(f"Warning: {notice.text}", "yellow", err)
        else:
            show(f"Note: {notice.text}", "", err)
