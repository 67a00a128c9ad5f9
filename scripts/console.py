"""The terminal. Results go to standard output and all else to standard error; no text is taken for markup."""

import json
import re
import sys
from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.text import Text

from ..games.errors import Notice

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """A designer's text without the control characters that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def show(what: RenderableType = "", style: str = "", console: Console = out) -> None:
    """Print a table or a paragraph. The terminal wraps the latter, so that paths and commands copy whole."""
    if isinstance(what, str):
        console.print(Text(plain(what), style), soft_wrap=True)
    else:
        console.print(what)


def show_json(value: object) -> None:
    sys.stdout.write(json.dumps(value, allow_nan=False) + "\n")
    sys.stdout.flush()


def show_notices(notices: Iterable[Notice]) -> None:
    for notice in notices:
        label, style = ("Warning", "yellow") if notice.warning else ("Note", "")
        show(f"{label}: {notice.text}", style, err)
