"""These fixtures run `print`, and read its PDF back."""

import json
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from scipy import ndimage

from tilebalance.scripts.cli import exit_status

PIXELS = 4  # to a millimetre
PAPER_LEVEL = 225  # a pixel with every channel above this is bare paper
LEAST_TILE = 12  # millimetres; a smaller shape is a letter or a mark


class Printed(dict):
    """This is the JSON of `print`, and its PDF as a reader sees it."""

    def __init__(self, summary):
        super().__init__(summary)
        self.document = pypdfium2.PdfDocument(Path(summary["pdf"]).read_bytes())

    def text(self, page=0):
        """Return the text of a page, from 0, with single spaces."""
        return " ".join(self.document[page].get_textpage().get_text_range().split())

    def pixels(self, page, scale=PIXELS):
        """Return a page as an RGB array, at `scale` pixels to a millimetre."""
        return np.asarray(self.document[page].render(scale * 25.4 / 72).to_pil().convert("RGB"))

    def boxes(self, page, scale=PIXELS):
        """Return the rows and columns of each closed shape that could be a tile, in reading order."""
        paper, _ = ndimage.label(self.pixels(page, scale).min(axis=2) > PAPER_LEVEL)
        shapes, _ = ndimage.label(paper != paper[0, 0])  # all but the paper that reaches the page's corner
        boxes = ndimage.find_objects(shapes)
        return [
            box for box in boxes if min(extent.stop - extent.start for extent in box) > LEAST_TILE * scale
        ]

    def tiles(self, first=1, scale=PIXELS):
        """Return the pixels of every tile, from the page numbered `first` on."""
        pages = ((self.pixels(page, scale), page) for page in range(first, len(self.document)))
        return [pixels[box] for pixels, page in pages for box in self.boxes(page, scale)]


@pytest.fixture
def printed(tmp_path, monkeypatch, capsys):
    """Return a function that runs `print` in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = exit_status(["print", *arguments, "--json"])
        out, err = capsys.readouterr()
        assert status == 0, err
        return Printed(json.loads(out))

    return run


@pytest.fixture
def refusal(printed, capsys):
    """Return a function that runs `print`, which must refuse, and gives its message."""

    def run(*arguments):
        assert exit_status(["print", *arguments]) == 2
        return capsys.readouterr().err

    return run


@pytest.fixture
def deck(printed):
    """Return a function that writes a deck list of squares, with any further columns."""

    def write(rows, name="deck.csv", more=""):
        Path(name).write_text(f"name,count,north,east,south,west{more}\n{rows}\n", encoding="utf-8")
        return name

    return write
