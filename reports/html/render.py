"""Filling in a page's template. Every page extends templates/base.html."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Any

import jinja2

from ... import __version__
from ...analysis.edits import rule_edits
from ...analysis.figures.catalogue import CATALOGUE
from ...analysis.figures.differences import side_by_side, worth_of
from ...analysis.study import StudyResult
from ...games.errors import listed
from ...games.rules.declarations import Rules
from ...games.tiles.deck import Row
from ..studies import wording_of
from ..text import numbers, verdicts
from ..text.changes import VERDICT_WORDS, rule_words
from ..text.commands import changes_made, command_line
from ..text.rules import differences, rule_lines
from ..text.statements import tone_of

# Control characters, halves of surrogate pairs, and marks that would reverse the text round a name.
_UNSHOWABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")

# Called between a page's parts. It may raise to give the page up.
meanwhile: ContextVar[Callable[[], None]] = ContextVar("meanwhile", default=lambda: None)


def render_template(package: str, template: str, /, **values: Any) -> str:
    """Return the HTML of `template`, from the `templates` folder of `package`, filled in with `values`.

    A template can also use those that all pages share, which are beside this file. base.html needs `title`,
    and `art` (a TileArt) if the page draws tiles.

    Values are escaped. Templates have parts.html as `parts`, the catalogue, and the shared wording: some of
    it as filters, as in `{{ rate | written("share") }}`.
    """
    parts = []
    for part in _environment(package).get_template(template).generate(**values):
        parts.append(part)
        meanwhile.get()()
    return showable("".join(parts))


def study_page(found: StudyResult, **values: Any) -> str:
    """Fills in the template that is named for the result's kind."""
    wording = wording_of(found)
    package = wording.__name__.removesuffix(".text")
    return render_template(
        package, f"{found.kind}.html", title=found.title, found=found, wording=wording, **values
    )


def showable(text: str) -> str:
    """Without the characters that HTML and SVG do not allow."""
    return _UNSHOWABLE.sub(" ", text)


@cache
def _environment(package: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package), jinja2.PackageLoader(__package__)]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = numbers.number, numbers.percent, numbers.counted, numbers.written, numbers.brief
    environment.filters.update({one.__name__: one for one in (*filters, listed, command_line, rule_words)})
    functions: list[Any] = [rule_lines, rule_edits, differences, changes_made, side_by_side]
    functions += [tone_of, worth_of, numbers.figure, numbers.with_players]
    environment.globals.update(
        {one.__name__: one for one in functions}, catalogue=CATALOGUE, version=__version__
    )
    environment.globals.update(verdict_words=VERDICT_WORDS, row_from=Row.from_json, verdicts=verdicts)
    environment.globals["rules_from"] = Rules.model_validate
    environment.globals["parts"] = environment.get_template("parts.html").module
    return environment
