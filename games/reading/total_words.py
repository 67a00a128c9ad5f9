"""The words by which a row says that it is a total, and the number that it states."""

import re
from functools import lru_cache

from ..limits import MAX_CELL_LETTERS
from .sheet import SheetRow

# This matches a word for what is counted, as in "4 copies" or "72 tiles".
UNIT = (
    r"(?:cop(?:y|ies|ias?|ie)|tiles?|cards?|pieces?|pcs?|off|st[uü]ck|stk|karten?|plättchen|exemplaires?|"
    r"tuiles?|cartes?|losetas?|fichas?|cartas?|tessere|peças?|stuks?|tegels?|kaarten|szt(?:uk[ai]?)?)\b\.?"
)
_TOTAL = (
    r"(grand |sub-? ?|in |sous-)?(totals?|sum|somme|totaal|totale|"
    r"(zwischen)?summe|insgesamt|gesamt(anzahl|zahl|summe|menge)?|razem|suma|łącznie|ogółem|totalt|summa|"
    r"i alt|yhteensä|celkem|összesen|toplam|итого|всего|合计|总计|合計|합계)"
    r"( ?(of |number of )?(tiles|cards|count))?\W*"
)
_TOTAL_LABEL = r"(altogether|all tiles|all cards|deck size)\W*"  # Within a sentence, these are no total.
_TOTAL_LINE = rf"({_TOTAL}|{_TOTAL_LABEL})(of )?(?<!\w)\d+( ?{UNIT})?\W*|\d+ ?({UNIT} )?{_TOTAL}"


@lru_cache(maxsize=4096)
def is_total(cell: str) -> bool:
    """Return whether the whole cell is a word for a total, such as "Total:" or "All tiles"."""
    return bool(re.fullmatch(f"{_TOTAL}|{_TOTAL_LABEL}", cell.lower()))


def is_total_line(row: SheetRow) -> bool:
    """Return whether a row says no more than "Total: 72" or "72 tiles in total", however it was split."""
    text = row.text
    return len(text) <= MAX_CELL_LETTERS and bool(re.fullmatch(_TOTAL_LINE, text.lower()))


def is_called_total(row: SheetRow) -> bool:
    """Return whether some whole cell of the row is a word for a total.

    A label such as "All tiles" counts only in the first cell, since elsewhere it may be an edge or a note.
    """
    first, *others = (row[column] for column in row.filled)
    return is_total(first) or any(is_total(cell) and re.fullmatch(_TOTAL, cell.lower()) for cell in others)


def mentions_total(row: SheetRow) -> bool:
    """Return whether a word for a total stands anywhere in the row, as in "Roads total"."""
    cells = (cell[:MAX_CELL_LETTERS].lower() for cell in row.cells)
    return is_called_total(row) or any(re.search(rf"\b{_TOTAL}(?!\w)", cell) for cell in cells)


def stated_total(text: str) -> int | None:
    """Return the tiles that a total states: its only number, or the only one before a word like "tiles"."""
    if text.startswith("=") or "=SUM" in text.upper():  # A formula's digits are those of its cells' names.
        return None
    numbers_and_units = re.findall(rf"(\d[\d.,]*) ?({UNIT})?", text[:MAX_CELL_LETTERS].lower())
    numbers = [number for number, unit in numbers_and_units if unit]
    numbers = numbers or [number for number, _ in numbers_and_units]
    if len(numbers) != 1:
        return None
    return int(re.sub(r"[.,]0{0,2}$|[.,]", "", numbers[0]))  # 72.0 is 72, and 1,000 is a thousand.
