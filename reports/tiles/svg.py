"""These functions write SVG elements, with plain attributes. A point is a complex number, x + yi."""

import cmath
import math
from collections.abc import Iterable
from typing import TypeAlias

from markupsafe import Markup

Rectangle: TypeAlias = tuple[complex, complex]  # its top left corner, and its size

FONT = {"font_family": "Helvetica, Arial, sans-serif", "font_weight": "bold", "text_anchor": "middle"}


def xy(point: complex) -> str:
    """Return a point as "x y", to a tenth of a unit. Adding 0 turns -0.0 into 0.0."""
    return f"{round(point.real, 1) + 0:.8g} {round(point.imag, 1) + 0:.8g}"


def element(name: str, inside: str = "", /, **attributes: object) -> str:
    """Return an element with `inside` as its content.

    Nothing is escaped, so never pass the designer's text. An underscore in an attribute's name stands for a
    hyphen, an empty attribute is left out, and a float is rounded to a tenth.
    """
    written = "".join(
        f' {key.replace("_", "-")}="{round(value, 1) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
        if value != ""
    )
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def polyline(points: Iterable[complex]) -> str:
    """Return the path data of straight lines through these points."""
    return "M" + "L".join(map(xy, points))


def filled(path: str, colour: str) -> str:
    """Return an element that closes this path and fills it."""
    return element("path", d=f"{path}z", fill=colour)


def stroked(path: str, colour: str, width: float, **others: object) -> str:
    """Return an element that draws along this path. `others` are further attributes."""
    return element("path", d=path, stroke=colour, stroke_width=width, **others)


def moved(inside: str, at: complex, scale: float = 1, way: complex = 1, **others: object) -> str:
    """Return a group that scales `inside`, turns its east to face `way`, and moves its origin to `at`."""
    return element("g", inside, transform=_transform(at, way, scale), **others)


def use(name: str, at: complex = 0, way: complex = 1) -> str:
    """Return a copy of the element whose id is `name`, turned and moved as by `moved`."""
    return element("use", href=f"#{name}", transform=_transform(at, way))


def _transform(at: complex, way: complex, scale: float = 1) -> str:
    """Return the value of a transform attribute, without the steps that would do nothing."""
    steps = []
    if at:
        steps.append(f"translate({xy(at)})")
    if angle := round(math.degrees(cmath.phase(way))):
        steps.append(f"rotate({angle})")
    if scale != 1:
        steps.append(f"scale({scale:.2f})")
    return " ".join(steps)


def bounds(points: Iterable[complex], margin: float = 0) -> Rectangle:
    """Return the smallest box round these points, with a margin on every side."""
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    corner = complex(min(xs) - margin, min(ys) - margin)
    return corner, complex(max(xs) + margin, max(ys) + margin) - corner


def view_box(corner: complex, size: complex) -> str:
    """Return a box as the value of a viewBox attribute."""
    return f"{xy(corner)} {xy(size)}"


def standalone(svg: str) -> str:
    """Return an inline image as a file of its own, which must name its namespace."""
    return str(svg).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)


def picture(style: str, box: Rectangle, alt: str, shapes: str, pixels: float = 0) -> Markup:
    """Return an inline image of the `shapes` within `box`. Only its text alternative, `alt`, is escaped.

    `style` is its CSS class. `pixels` gives it a default size, in pixels for each unit of the drawing.
    """
    _, size = box
    dimensions = f' width="{size.real * pixels:.0f}" height="{size.imag * pixels:.0f}"' if pixels else ""
    image = Markup('<svg class="{}" viewBox="{}" role="img" aria-label="{}"{}>{}</svg>')
    return image.format(style, view_box(*box), alt, Markup(dimensions), Markup(shapes))
