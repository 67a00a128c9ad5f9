"""From a file's bytes to its text."""

from collections.abc import Sequence

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheet programs save as plain CSV, by the language of the computer.
CODE_PAGES = (*(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949)), "gb18030", "big5", "mac-roman")


def guess_encoding(data: bytes, among: Sequence[str]) -> str:
    """UTF-8 where the library names none, as for a list that begins BMBM and so looks like a picture."""
    from chardet import detect

    found = detect(
        data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding="utf-8", compat_names=False
    )
    return found["encoding"] or "utf-8"
