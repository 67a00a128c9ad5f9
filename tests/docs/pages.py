"""The manual's pages, and their parts."""

import re
from typing import NamedTuple

from docs.tables import PAGES as DOCS
from tests.process import ROOT

PAGES = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in (ROOT / "README.md", *DOCS)}

_BLOCK = re.compile(r"^```(\w*) ?(.*)\n((?s:.*?))^```$", re.MULTILINE)


class Block(NamedTuple):
    """A block of code in a page. If its opening line names a `file`, the reader is to save it there."""

    language: str
    file: str
    text: str


def blocks(page):
    """Return the blocks of code in a page."""
    return [Block(*parts) for parts in _BLOCK.findall(PAGES[page])]


def prose(page):
    """Return a page without its blocks of code."""
    return _BLOCK.sub("", PAGES[page])


def headings(page):
    """Return the text of each heading in a page."""
    return re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
