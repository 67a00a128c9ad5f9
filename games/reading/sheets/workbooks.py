"""Opening a workbook, which is a ZIP archive, within limits."""

import io
import zipfile

from ...errors import InputError
from ...limits import MAX_ELEMENTS, MAX_FILE_BYTES, MAX_STYLE_ELEMENTS, MAX_TEXT_BYTES
from ..sheet import Sheet
from .ods import read_ods

_XML = (".xml", ".rels")
_SAVE_AS = "Save or export the deck list as XLSX, ODS or CSV."
_SAVE_ALONE = "Save the deck list's sheet alone, as CSV."
# These are the first bytes of formats that designers may try.
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one with a password",
    b"%PDF": "a PDF file",
    b"\x1f\x8b": "a compressed file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a rich text document",
}


def is_workbook(data: bytes, source: str) -> bool:
    """Return whether a file's content is a workbook's, whatever its name. Refuse other known formats."""
    for mark, what in _NOT_READ.items():
        if data.startswith(mark):
            raise InputError(f"{source} is {what}, which cannot be read. {_SAVE_AS}")
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))  # These begin a ZIP archive, and an empty one.


def read_workbook(data: bytes, source: str) -> list[Sheet]:
    """Return the sheets of an XLSX or ODS file, or raise an InputError that names `source`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked_size(archive, source)
            # Only the XML is read: a picture is left empty.
            parts = {name: archive.read(name) if name.endswith(_XML) else b"" for name in archive.namelist()}
        _check_elements(parts, source)
        return _read_sheets(parts, source)
    except InputError:
        raise
    except Exception as error:  # On a damaged file, zipfile, zlib, expat and openpyxl each raise their own.
        mend = "Open it in a spreadsheet program and save a fresh copy."
        raise InputError(f"{source} is a damaged workbook, or one with a password. {mend}") from error


def _read_sheets(parts: dict[str, bytes], source: str) -> list[Sheet]:
    """Return the sheets in an archive's `parts`, whose names show the format."""
    if "content.xml" in parts:
        return read_ods(parts["content.xml"], source)
    if book := next((name for name in parts if name.startswith("xl/") and name.endswith("workbook.xml")), ""):
        from .xlsx import read_xlsx  # It needs openpyxl, which is slow to import.

        return read_xlsx(parts, book, source)
    what = "a Numbers document" if any(name.endswith(".iwa") for name in parts) else "not an XLSX or ODS file"
    raise InputError(f"{source} is {what}, and cannot be read. {_SAVE_AS}")


def _check_unpacked_size(archive: zipfile.ZipFile, source: str) -> None:
    """Raise InputError if the archive states sizes past the limits.

    zipfile unpacks no more than the archive states.
    """
    parts = archive.infolist()
    xml_sizes = [part.file_size for part in parts if part.filename.endswith(_XML)]
    for size, limit, what in (
        (max(xml_sizes, default=0), MAX_TEXT_BYTES, "for one sheet"),
        (sum(xml_sizes), 2 * MAX_TEXT_BYTES, "for all sheets"),
        (sum(part.file_size for part in parts), 2 * MAX_FILE_BYTES, "with its pictures"),
    ):
        if size > limit:
            most = f"{limit // 2**20} MB {what}"
            raise InputError(f"{source} unpacks to more than the limit of {most}. {_SAVE_ALONE}")


def _check_elements(parts: dict[str, bytes], source: str) -> None:
    """Raise InputError for too many XML elements.

    Reading takes time for each, and millions of empty ones fit in the limits on size.
    """
    # Every tag but a closing one begins an element.
    elements = {name: xml.count(b"<") - xml.count(b"</") for name, xml in parts.items()}
    styles = sum(elements[name] for name in parts if name.endswith(("/styles.xml", "/workbook.xml")))
    for number, limit, what in (
        (sum(elements.values()), MAX_ELEMENTS, "cells, values and formats"),
        (styles, MAX_STYLE_ELEMENTS, "formats and names"),
    ):
        if number > limit:
            raise InputError(f"{source} is past the limit of {limit:,} {what} in a workbook. {_SAVE_ALONE}")
