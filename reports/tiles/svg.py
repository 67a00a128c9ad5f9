"""SVG elements, with plain attributes. An underscore in an attribute's name stands for a hyphen."""

import cmath
import math
from collections.abc import Iterable
from typing import TypeAlias

from markupsafe import Markup

Box: TypeAlias = tuple[complex, complex]  # its top left corner, and its size

FONT = {"font_family": "Helvetica, Arial, sans-serif", "font_weight": "bold", "text_anchor": "middle"}


def xy(point: complex) -> str:
    return f"{round(point.real, 1) + 0:.8g} {round(point.imag, 1) + 0:.8g}"


def element(name: str, inside: str = "", /, **attributes: object) -> str:
    """Neither `inside` nor any attribute may hold text of the designer's."""
    written = "".join(
        f' {key.replace("_", "-")}="{round(value, 1) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
        if value != ""
    )
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def polyline(points: Iterable[complex]) -> str:
    return "M" + "L".join(map(xy, points))


def filled(path: str, colour: str) -> str:
    return element("path", d=f"{path}z", fill=colour)


def stroked(path: str, colour: str, width: float, **others: object) -> str:
    return element("path", d=path, stroke=colour, stroke_width=width, **others)


def moved(inside: str, at: complex, scale: float = 1, way: complex = 1, **others: object) -> str:
    return element("g", inside, transform=_transform(at, way, scale), **others)


def use(name: str, at: complex = 0, way: complex = 1) -> str:
    return element("use", href=f"#{name}", transform=_transform(at, way))


def _transform(at: complex, way: complex, scale: float = 1) -> str:
    angle = round(math.degrees(cmath.phase(way)))
    steps = (
        at and f"translate({xy(at)})",
        angle and f"rotate({angle})",
        scale != 1 and f"scale({scale:.2f})",
    )
    return " ".join(step for step in steps if isinstance(step, str))


def bounds(points: Iterable[complex], margin: float = 0) -> Box:
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    corner = complex(min(xs) - margin, min(ys) - margin)
    return corner, complex(max(xs) + margin, max(ys) + margin) - corner


def view_box(corner: complex, size: complex) -> str:
    return f"{xy(corner)} {xy(size)}"


def standalone(svg: str) -> str:
    """An inline image as a file of its own."""
    return str(svg).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)


def picture(style: str, box: Box, alt: str, shapes: str, pixels: float = 0) -> Markup:
    """An image on a page, with so many `pixels` to a unit, if any. Only `alt` may be the designer's text."""
    size = f' width="{box[1].real * pixels:.0f}" height="{box[1].imag * pixels:.0f}"' * bool(pixels)
    image = Markup('<svg class="{}" viewBox="{}" role="img" aria-label="{}"{}>{}</svg>')
    return image.format(style, view_box(*box), alt, Markup(size), Markup(shapes))
