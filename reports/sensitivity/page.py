"""The page of a sensitivity."""

from collections.abc import Sequence

from markupsafe import Markup

from ...analysis.sensitivity.result import Effect, Sensitivity
from ..html.study_page import finding_page
from ..plots.estimates import in_words, unit_axis
from ..plots.style import BAD, BLUE, GOOD, GREY, INK, WIDE, plot, shortened
from ..text.lines import tone_of
from ..text.numbers import label_of, unit_of
from ..tiles.drawing import TileArt
from .text import sensitivity_facts, sensitivity_lines, shown_figures, swap_words

_MOST_BARS = 12
_MOST_ROWS = 600  # over all player counts


def sensitivity_page(found: Sensitivity) -> str:
    by_players: dict[int, list[Effect]] = {}  # the count with the largest effect first
    for effect in found.designs:
        by_players.setdefault(effect.players, []).append(effect)
    names, charted = shown_figures(found), next(iter(by_players.values()), [])
    return finding_page(
        found,
        sensitivity_facts(found),
        sensitivity_lines(found),
        art=TileArt(found.baseline.parsed_deck),
        names=names,
        by_players=by_players,
        most_rows=_MOST_ROWS // max(len(by_players), 1),
        swap_words=swap_words,
        plots=[
            (
                _chart(charted, name),
                label_of(name),
                "In points" * (unit_of(name) != "number"),
            )
            for name in names
            if any(name in one.figures and one.figures[name].value for one in charted)
        ],
    )


def _extremes(effects: Sequence[Effect], name: str) -> list[Effect]:
    """From the most raising to the most lowering. Both ends are shown, since either may be the culprit's."""
    ranked = sorted(effects, key=lambda one: -one.figures[name].value)
    half = _MOST_BARS // 2
    return ranked if len(ranked) <= _MOST_BARS else [*ranked[:half], *ranked[-half:]]


def _chart(effects: Sequence[Effect], name: str) -> Markup:
    largest = _extremes(effects, name)
    changes = [one.figures[name] for one in largest]
    alt = in_words({"": {one.name: one.figures[name] for one in largest}}, unit_of(name), signed=True)
    with plot(alt, (WIDE[0] - 40, 20 * len(largest) + 36), (4, 14, 26, 190)) as drawn:
        axes, places = drawn.axes, range(len(largest))
        colours = [
            {"good": GOOD, "bad": BAD}.get(tone_of(name, one), BLUE) if one.real else GREY for one in changes
        ]
        axes.barh(places, [one.value for one in changes], 0.7, color=colours)
        axes.hlines(
            places, [one.low for one in changes], [one.high for one in changes], color=INK, linewidth=1
        )
        axes.axvline(0, color=INK, linewidth=1)
        axes.set_yticks(places, [shortened(one.name, 29) for one in largest])
        axes.set_ylim(len(largest) - 0.5, -0.5)
        axes.grid(False, axis="y")
        axes.grid(True, axis="x")
        unit_axis(axes.xaxis, unit_of(name), signed=True)
    return drawn.image
