"""This draws matplotlib figures in the pages' look, as images that need no other file.

    with plot("Seat 1 wins 60% of games and seat 2 wins 40%.") as drawn:
        drawn.axes.bar([1, 2], [0.6, 0.4], color=BLUE)
    render_template(__package__, "page.html", picture=drawn.image)

The images are SVG with the text left as text, so the browser finds a font for any script's letters.
"""

import base64
import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..html.render import showable

# These are the same as in html/templates/base.css. Blue against orange holds for colour-blind readers.
INK = "#1f2733"
MUTED = "#5a6472"
RULE = "#dfdcd4"
BLUE = "#2a6496"
PALE_BLUE = "#a9c6de"
GREY = "#aab1bb"
GOOD = "#1d7049"
BAD = "#bf4318"
UNSURE = "#8a6100"
SERIES = (BLUE, "#d9782d", "#2c8c6b", "#9a5aa6", "#b8952a", "#4fa8cf", "#c2506e", MUTED)
MARKERS = "osD^vP*X"  # to go with SERIES, so that no line is told by colour alone

# In CSS pixels. A narrow plot fills a phone, or a third of a desktop page; a wide one, half of that page.
NARROW = (340, 210)
WIDE = (480, 270)

_DRAWING = threading.RLock()  # matplotlib's settings and the filters on warnings belong to the whole process
_DPI = 72  # the points in an inch, so that a point of type or of line is one CSS pixel
ROUND_STEPS = [1, 2, 5, 10]  # ticks lie one of these times a power of ten apart
_LABEL_BELOW = 24  # pixels from the axes to their label, past one line of tick labels
_FONTS = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "tilebalance",  # the same figures give the same page
    "text.parse_math": False,
    "text.color": INK,
    "font.family": "DejaVu Sans",  # comes with matplotlib, and is wider than the font that the browser picks
    "font.size": 12,
    "axes.prop_cycle": f"cycler(color={list(SERIES)})",
    "axes.edgecolor": GREY,
    "axes.labelcolor": MUTED,
    "axes.titlesize": 13,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.formatter.useoffset": False,
    "grid.color": RULE,
    "xtick.color": GREY,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "ytick.left": False,
    "legend.frameon": False,
    "legend.borderaxespad": 0.1,
    "legend.columnspacing": 1,
    "legend.handlelength": 1.2,
    "legend.handletextpad": 0.4,
    "lines.linewidth": 2,
    "lines.markersize": 5,
}


@dataclass
class Plot:
    """A plot is a figure to draw on, and afterwards its image."""

    figure: Figure
    alt: str
    image: Markup = field(default_factory=Markup)  # an <img>, once the `with` block has ended

    @property
    def axes(self) -> Axes:
        """Return the only axes. For several, call `figure.subplots` instead."""
        return self.figure.gca()


@contextmanager
def plot(
    alt: str, size: tuple[float, float] = NARROW, margins: tuple[int, int, int, int] | None = None
) -> Iterator[Plot]:
    """Yield a figure to draw on, of this `size` in CSS pixels. Its image is made when the block ends.

    `alt` tells a reader who cannot see it what it shows. `margins` (top, right, bottom, left) are in pixels
    too. Without them matplotlib fits the labels itself, which takes about half of the time.
    """
    width, height = size
    with _DRAWING, matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # whatever a notebook or a matplotlibrc has set
        matplotlib.rcParams.update(_STYLE)
        # matplotlib only measures the text. The browser draws it, so a letter that DejaVu lacks is no fault.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure((width / _DPI, height / _DPI), dpi=_DPI, layout=None if margins else "constrained")
        if margins:
            top, right, bottom, left = margins
            figure.subplots_adjust(left / width, bottom / height, 1 - right / width, 1 - top / height)
        drawn = Plot(figure, alt)
        yield drawn
        if margins:
            _pin_labels(figure)
        drawn.image = Markup('<img class="plot" width="{}" height="{}" alt="{}" src="{}">').format(
            round(width), round(height), drawn.alt, _data_uri(figure)
        )


def percent_axis(axis: Axis, ticks: int = 4) -> None:
    """Label an axis of shares as percentages, with about this many ticks."""
    axis.set_major_locator(MaxNLocator(ticks, steps=ROUND_STEPS))
    axis.set_major_formatter(lambda share, _: f"{100 * share:.6g}%".replace("-", "−"))


def whole_axis(axis: Axis, ticks: int = 6) -> None:
    """Put an axis's ticks on whole numbers only."""
    axis.set_major_locator(MaxNLocator(ticks, steps=ROUND_STEPS, integer=True, min_n_ticks=1))


def shortened(name: str, most: int = 24) -> str:
    """Return a designer's name on one line, cut to `most` letters, ellipsis included, to fit a label."""
    line = " ".join(showable(name).split())
    return line if len(line) <= most else line[: most - 1] + "…"


def _pin_labels(figure: Figure) -> None:
    """Fix where titles and labels go, or matplotlib measures every tick to place even the empty ones."""
    for axes in figure.axes:
        axes.set_title(axes.get_title("left"), y=1)
        if not axes.get_ylabel():
            axes.yaxis.set_label_coords(0, 0)
        axes.xaxis.set_label_coords(0.5, -_LABEL_BELOW / axes.bbox.height)


def _data_uri(figure: Figure) -> str:
    """Return the figure as a data URI of compact SVG, in the page's own fonts."""
    text = io.StringIO()
    figure.savefig(text, format="svg", transparent=True, metadata={"Date": None})
    svg = showable(text.getvalue())
    svg = re.sub(r"(?s)<metadata>.*?</metadata>|(?<=>)\s+(?=<)", "", svg[svg.index("<svg") :])
    svg = svg.replace("'DejaVu Sans'", _FONTS)
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
