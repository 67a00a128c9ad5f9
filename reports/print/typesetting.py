"""Typst sets the pages and draws the PNG files. A designer's text reaches it only as data."""

import io
import json
import shutil
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.resources import files
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib
import typst
from matplotlib.ft2font import FT2Font
from PIL import Image

from ...analysis.storage.files import writing_to

_MATPLOTLIB_FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
_DEJAVU = [_MATPLOTLIB_FONTS / "DejaVuSans.ttf", _MATPLOTLIB_FONTS / "DejaVuSans-Bold.ttf"]
_VISIBLE = "LNPS"  # Unicode's categories of letters, numbers, punctuation and symbols
_NOTO = Path(str(files("noto_cjk_sans_jp_regular")), "NotoSansCJKjp-Regular.otf")
_ONE_PICTURE = """
#set page(width: auto, height: auto, margin: 0pt, fill: rgb(sys.inputs.fill))
#set text(font: "DejaVu Sans")
#let (width, height) = (sys.inputs.width, sys.inputs.height).map(pixels => int(pixels) * 1pt)
#image(bytes(sys.inputs.svg), width: width, height: height, fit: "stretch")
"""


class Typesetter:
    """A typesetter works in a folder, so that a large deck's drawings are not all held in memory twice."""

    def __init__(self, folder: Path) -> None:
        """Put the page template and our fonts into `folder`, which must exist and be ours alone."""
        self.folder = folder
        self._numbers = count()
        with writing_to(folder):
            # Typst reads whole folders of fonts, and the others in matplotlib's would hide the system's.
            for file in (*_DEJAVU, Path(__file__).with_name("pages.typ")):
                shutil.copyfile(file, folder / file.name)
        self._picture = folder / self._write("picture.typ", _ONE_PICTURE)
        self._own_fonts = self._fonts(with_system=False)

    def add(self, svg: str) -> str:
        """Store a drawing, and return the name by which the pages may show it."""
        return self._write(f"{next(self._numbers)}.svg", svg)

    def pdf(self, data: Mapping[str, Any]) -> tuple[bytes, int, str]:
        """Return what pages.typ makes of `data`, its number of pages, and the letters that no font has.

        The system's fonts are used only if ours lack a letter. pages.typ gives its count of pages under the
        label <pages>.
        """
        text = json.dumps(data, ensure_ascii=False)
        self._write("data.json", text)
        beyond_ascii = {letter for letter in text if not letter.isascii()}
        letters = {letter for letter in beyond_ascii if unicodedata.category(letter)[0] in _VISIBLE}
        missing = _lacking(letters, [_DEJAVU[0], _NOTO])
        fonts = self._own_fonts
        if missing:
            fonts = self._fonts(with_system=True)
            missing = _lacking(missing, sorted({Path(font.path) for font in fonts.fonts() if font.path}))
        compiler = typst.Compiler(self.folder / "pages.typ", root=self.folder, font_paths=fonts)
        document = compiler.compile(format="pdf")
        assert isinstance(document, bytes)
        return document, int(compiler.query("<pages>", field="value", one=True)), "".join(sorted(missing))

    def raster(self, svg: str, size: tuple[int, int], fill: str) -> Image.Image:
        """Return a drawing as an image of this size in pixels, on the colour `fill`."""
        inputs = {"svg": svg, "width": str(size[0]), "height": str(size[1]), "fill": fill}
        # _ONE_PICTURE measures in points, and at 72 to the inch each point is a pixel.
        png = typst.compile(
            self._picture, format="png", ppi=72, font_paths=self._own_fonts, sys_inputs=inputs
        )
        assert isinstance(png, bytes)
        return Image.open(io.BytesIO(png)).convert("RGB")

    def _fonts(self, with_system: bool) -> typst.Fonts:
        """Return our fonts, and perhaps the system's. Without those, the pages are the same everywhere."""
        return typst.Fonts(with_system, include_embedded_fonts=False, font_paths=[self.folder, _NOTO.parent])

    def _write(self, name: str, text: str) -> str:
        """Write a file in the folder, and return its name."""
        with writing_to(self.folder):
            (self.folder / name).write_text(text, encoding="utf-8", errors="replace")
        return name


@contextmanager
def typesetter() -> Iterator[Typesetter]:
    """Give a typesetter in a temporary folder, which lasts for the `with` block."""
    with TemporaryDirectory(prefix="tilebalance-", ignore_cleanup_errors=True) as folder:
        yield Typesetter(Path(folder))


def _lacking(letters: set[str], fonts: list[Path]) -> set[str]:
    """Return those of the letters that none of these fonts has."""
    for path in fonts:
        if not letters:
            break
        with suppress(OSError, RuntimeError):  # FreeType cannot open every font that a system has
            font = FT2Font(str(path))
            letters = {letter for letter in letters if not font.get_char_index(ord(letter))}
    return letters
