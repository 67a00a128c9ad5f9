"""The fixture `desk`, which saves deck lists and game files as a designer would, and loads them."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pytest

from tilebalance.games.errors import InputError
from tilebalance.games.files.loading import load_game

ODS = (
    '<office:document-content xmlns:office="{0}office:1.0" xmlns:table="{0}table:1.0"'
    ' xmlns:text="{0}text:1.0"'
    ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">'
    "<office:body><office:spreadsheet>{1}</office:spreadsheet></office:body></office:document-content>"
)


class Desk:
    """A designer's folder, which is the current one. Keyword arguments are settings under [reading]."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, content, name="tiles.csv"):
        """Save text or bytes under this name, and return the name."""
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def game(self, content, name="tiles.csv", settings=None, **reading):
        """Save the content, and return the game that it loads as."""
        return load_game(self.write(content, name), settings=settings, reading=reading)

    def deck(self, content, name="tiles.csv", **reading):
        """Save the content, and return the deck that it loads as."""
        return self.game(content, name, **reading).deck

    def refusal(self, content, name="tiles.csv", **reading):
        """Save the content, and return the message with which loading it must fail."""
        with pytest.raises(InputError) as error:
            self.game(content, name, **reading)
        return str(error.value)

    @staticmethod
    def csv(rows, separator=",", **dialect):
        """Return the rows as the text of a CSV file."""
        text = io.StringIO()
        csv.writer(text, delimiter=separator, **dialect).writerows(rows)
        return text.getvalue()

    @staticmethod
    def xlsx(rows, change=lambda sheet: None, **other_sheets):
        """Return a workbook with `rows` on the sheet Tiles, which `change` may alter, and any others."""
        book = openpyxl.Workbook()
        book.active.title = "Tiles"
        for title, cells in {"Tiles": rows, **other_sheets}.items():
            sheet = book[title] if title in book else book.create_sheet(title)
            for row in cells:
                sheet.append([None if cell == "" else cell for cell in row])
        change(book.active)
        data = io.BytesIO()
        book.save(data)
        return data.getvalue()

    @staticmethod
    def ods(rows, **other_sheets):
        """Return an ODS workbook, as `xlsx` does. A cell or row that begins with <table: is taken as XML."""

        def cell(value):
            if isinstance(value, int | float):
                return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
            text = f"<table:table-cell><text:p>{escape(value)}</text:p></table:table-cell>"
            return value if value.startswith("<table:") else text

        def row(cells):
            if isinstance(cells, str):
                return cells
            return f"<table:table-row>{''.join(map(cell, cells))}</table:table-row>"

        tables = "".join(
            f'<table:table table:name="{title}">{"".join(map(row, cells))}</table:table>'
            for title, cells in {"Tiles": rows, **other_sheets}.items()
        )
        return Desk.zip({"content.xml": ODS.format("urn:oasis:names:tc:opendocument:xmlns:", tables)})

    @staticmethod
    def zip(parts):
        """Return the archive of these parts, which are by name."""
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return data.getvalue()

    @staticmethod
    def unzip(data):
        """Return the parts of an archive, by name."""
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """Return an empty desk, and make its folder the current one."""
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path)
