"""This fills in a page's template. Every page extends templates/base.html."""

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
from ..tiles.board import mark_key
from ..tiles.table import board_picture, table_picture

# These are control characters, halves of surrogate pairs, and marks that would reverse the text.
_UNSHOWABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")

# Every template has these, under their own names.
_FILTERS: list[Callable[..., object]] = [
    command_line,
    listed,
    numbers.brief,
    numbers.counted,
    numbers.number,
    numbers.percent,
    numbers.written,
    rule_words,
]
_FUNCTIONS: list[Callable[..., object]] = [
    board_picture,
    changes_made,
    differences,
    mark_key,
    numbers.figure,
    numbers.with_players,
    rule_edits,
    rule_lines,
    side_by_side,
    table_picture,
    tone_of,
    worth_of,
]

# This is called after each piece of a page is rendered. `run --watch` sets one that raises, to abandon a page
# whose game has been edited meanwhile.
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


def study_page(result: StudyResult, **values: Any) -> str:
    """Return a study's page, from the template that is named for its kind, with any further `values`.

    The template lies in the same package as the study's wording, which is its module `text`.
    """
    wording = wording_of(result)
    package = wording.__name__.removesuffix(".text")
    return render_template(
        package, f"{result.kind}.html", title=result.title, result=result, wording=wording, **values
    )


def showable(text: str) -> str:
    """Return the text with a space for each character that HTML or SVG forbids, or that would reverse it."""
    return _UNSHOWABLE.sub(" ", text)


@cache
def _environment(package: str) -> jinja2.Environment:
    """Return the environment for one package's templates, with all that every template may use."""
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package), jinja2.PackageLoader(__package__)]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update({function.__name__: function for function in _FILTERS})
    environment.globals.update({function.__name__: function for function in _FUNCTIONS})
    environment.globals.update(
        catalogue=CATALOGUE,
        row_from=Row.from_json,
        rules_from=Rules.model_validate,
        verdict_words=VERDICT_WORDS,
        verdicts=verdicts,
        version=__version__,
    )
    environment.globals["parts"] = environment.get_template("parts.html").module
    return environment
