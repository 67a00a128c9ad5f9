"""The encoding of a text file: which ones it may be in, and what is said of a guess."""

import codecs
import locale
import re
from collections.abc import Sequence

from ...errors import Notice, listed, quoted
from ..options import PLACEHOLDER, how_to_set

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Spreadsheet programs save plain CSV in one of these, by the language of the computer.
CODE_PAGES = (*(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949)), "gb18030", "big5", "mac-roman")
_MOST_WORDS_SHOWN = 30  # A list in Russian or Japanese has no word that is ASCII.


def likely_encodings() -> tuple[str, ...]:
    """Return the encodings that a deck list may be in on this computer.

    Its spreadsheet program saves in its own code page, if it has one, as Windows does. A few words are too
    little to tell code pages apart, so the others are then left out.
    """
    # Unlike the preferred encoding, this one ignores Python's UTF-8 mode.
    own = codecs.lookup(locale.getencoding()).name
    return UNICODE + (CODE_PAGES if own in UNICODE else (own,))


def guess_encoding(data: bytes, among: Sequence[str]) -> str:
    """Return the library's guess, or UTF-8 if it has none, as for a list that begins BMBM like a picture."""
    from chardet import detect

    guess = detect(
        data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding="utf-8", compat_names=False
    )
    return guess["encoding"] or "utf-8"


def guess_warning(text: str, source: str, encoding: str) -> Notice:
    """Return the warning that a code page was guessed. It shows the words that a wrong guess would spoil."""
    words = dict.fromkeys(re.findall(r"[0-9A-Za-z\x80-\U0010ffff]+", text))
    doubtful = _new_letters_first([word for word in words if not word.isascii()])
    return Notice(
        "assumed-encoding",
        f"{source} is not UTF-8, and was read as {encoding}, which gives "
        f"{listed(map(quoted, doubtful), _MOST_WORDS_SHOWN)}. Check the spelling. To end this warning, save "
        f"it as CSV UTF-8, or name its encoding, in this form: {how_to_set('encoding', PLACEHOLDER)}.",
    )


def _new_letters_first(words: list[str]) -> list[str]:
    """Return the words so ordered that the first few show every letter that is not ASCII."""
    shown_letters = set(map(chr, range(0x80)))
    with_new_letter: list[str] = []
    others: list[str] = []
    for word in words:
        if shown_letters.issuperset(word):
            others.append(word)
        else:
            with_new_letter.append(word)
        shown_letters.update(word)
    return with_new_letter + others
