"""From a text file's bytes to its text."""

import codecs
import re

from ..errors import InputError, Notice
from .options import how_to_set

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# What spreadsheet programs save as plain CSV, by the language of the computer.
_ALPHABETS = (*(f"cp{page}" for page in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 874)), "mac-roman")
_EAST_ASIAN = ("cp932", "cp949", "gb18030", "big5")


def decode(data: bytes, source: str, encoding: str) -> tuple[str, list[Notice]]:
    """The text, with a notice if its encoding was a guess. A byte-order mark outranks `encoding`."""
    known = next((name for mark, name in _MARKS if data.startswith(mark)), encoding) or _unmarked_utf16(data)
    if not known and b"\0" in data:
        raise InputError(f"{source} is not text or a workbook. Save the deck list as CSV, XLSX or ODS.")
    if known or _is_utf8(data):
        return _decoded(data, source, known or "utf-8"), []
    guess = _guess(data)
    text = _decoded(data, source, guess)
    example = re.search(r"\w{0,12}[^\x00-\xa0]\w{0,12}", text)
    shown = f", which gives words such as '{example[0]}'" if example else ""
    mend = f"If that is wrong, save it as CSV UTF-8, or name the encoding: {how_to_set('encoding', guess)}."
    return text, [
        Notice("assumed-encoding", f"{source} is not UTF-8, and was read as {guess}{shown}. {mend}")
    ]


def _decoded(data: bytes, source: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        row = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{source}, row {row}: this is not {encoding.removesuffix('-sig')} text. "
            f"Save the file as CSV UTF-8, or name its encoding: {how_to_set('encoding', 'cp1252')}."
        ) from None


def _unmarked_utf16(data: bytes) -> str:
    """Separators and digits leave a zero in every other byte."""
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) <= max(min(len(data), 4096) // 8, 4 * min(even, odd)):
        return ""
    return "utf-16-be" if even > odd else "utf-16-le"


def _is_utf8(data: bytes) -> bool:
    """True also where only a few bytes are not, which a guess would spread over the whole file."""
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - data.count("\ufffd".encode())
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return sound >= 2 * damaged


def _guess(data: bytes) -> str:
    """A word or two is thin evidence, so two of the library's usual slips are put right."""
    import chardet

    def likeliest(*encodings: str) -> str:
        return codecs.lookup(chardet.detect(data, include_encodings=encodings)["encoding"] or "cp1252").name

    guess = likeliest(*_ALPHABETS, *_EAST_ASIAN)
    if guess in _EAST_ASIAN and re.search(r"[a-z][^\0-\x7f]|[^\0-\x7f][a-z]", data.decode(guess, "ignore")):
        guess = likeliest(*_ALPHABETS)  # those scripts do not run into Latin words
    if guess == "mac-roman" and not re.search(rb"[\x80-\x84\x86-\x90\x98-\x9f]", data):
        guess = "cp1252"  # the old Mac's accented letters are these bytes
    return guess
