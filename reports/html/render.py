"""Filling in a page's template. Every page extends templates/base.html and may use templates/parts.html."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import jinja2

from ... import __version__
from ...games.errors import listed
from ..text import numbers
from ..text.commands import command_line
from ..text.rules import rule_lines

# Control characters, halves of surrogate pairs, and marks that would reverse the text round a name.
_UNSHOWABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")


def render(template: str, meanwhile: Callable[[], None] | None = None, /, **values: Any) -> str:
    """A whole page. base.html needs `title`, and `art` (a TileArt) if the page draws tiles.

    Values are escaped. Templates have the functions of numbers.py as filters, as in
    `{{ rate | written("share") }}`, and `figure`, `label_of` and `rule_lines` as functions.
    `meanwhile` is called between the page's parts, and may raise to give the page up.
    """
    parts = []
    for part in _environment().get_template(template).generate(**values):
        parts.append(part)
        if meanwhile:
            meanwhile()
    return showable("".join(parts))


def showable(text: str) -> str:
    """Without the characters that HTML and SVG do not allow."""
    return _UNSHOWABLE.sub(" ", text)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = numbers.number, numbers.percent, numbers.counted, numbers.written, numbers.brief
    environment.filters.update({one.__name__: one for one in (*filters, listed, command_line)})
    environment.globals.update(
        figure=numbers.figure, label_of=numbers.label_of, rule_lines=rule_lines, version=__version__
    )
    return environment
