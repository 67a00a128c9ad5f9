"""What the pages of compare, sweep, sensitivity, tune and ladder have in common."""

from collections.abc import Iterable
from typing import Any

from ...analysis.compare.result import side_by_side
from ...analysis.study import Finding
from ...games.deck import Row
from ..text.lines import VERDICT_WORDS, Line, tone_of
from .render import render


def finding_page(found: Finding, facts: str, lines: Iterable[Line], **values: Any) -> str:
    """Fills in the template that is named for the finding's kind, which extends finding.html."""
    helpers = {"side_by_side": side_by_side, "tone_of": tone_of, "verdict_words": VERDICT_WORDS}
    return render(
        f"{found.kind}.html",
        title=found.title,
        found=found,
        facts=facts,
        lines=list(lines),
        row_from=Row.from_json,
        **helpers,
        **values,
    )
