"""The amount that a cell states: a whole number, or a word for yes, no or nothing in many languages."""

import re
from functools import lru_cache

from ..limits import MAX_POINTS
from .edges import kind_name

YES_WORDS = {
    *("yes", "y", "true", "1", "x", "*", "✓", "✔", "☑", "✅", "ja", "wahr", "waar", "oui", "vrai", "si"),
    *("sí", "sì", "sim", "vero", "verdadero", "verdadeiro", "tak", "prawda"),
}
NO_WORDS = {
    *("no", "false", "0", "✗", "✘", "❌", "☐", "nein", "falsch", "nee", "onwaar", "non", "faux", "falso"),
    *("não", "nao", "nie", "fałsz", "nej", "нет", "ложь", "否", "いいえ"),
}
# An x is in both sets: as an amount it is a tick, but as an edge it may mean a blank side.
NOTHING_WORDS = NO_WORDS | {
    *("none", "null", "nil", "nan", "na", "n/a", "n.a.", "blank", "empty", "nothing"),
    *("void", "nul", "undefined", "unused", "n.a", "n/d", "n.d.", "k.a.", "n.v.t.", "00"),
    *("kein", "keine", "keiner", "keins", "leer", "nichts", "geen", "leeg", "niets", "niks"),
    *("rien", "vide", "aucun", "aucune", "néant", "nessuno", "nessuna", "niente", "nulla", "vuoto", "vuota"),
    *("nada", "ninguno", "ninguna", "vacío", "vacio", "vacía", "nenhum", "nenhuma", "vazio", "vazia"),
    *("brak", "nic", "pusty", "pusta", "puste", "пусто", "なし", "無し", "無", "无", "没有", "없음"),
    *("x", "×", "✕", "✖", "ø", "∅", "/", "\\", "·"),
}
_EMPTY_CELLS = ("", "-", "_")


def read_amount(cell: str) -> int | None:
    """Return the whole number in `cell`, 1 for a yes, 0 for a no or nothing, and None for any other text."""
    word = plain_word(cell).replace("−", "-")
    if word in YES_WORDS:
        return 1
    if word in NOTHING_WORDS or word in _EMPTY_CELLS:
        return 0
    if re.fullmatch(r"[+-]?\d{1,9}", word) and abs(int(word)) <= MAX_POINTS:
        return int(word)
    return None


@lru_cache(maxsize=4096)
def plain_word(cell: str) -> str:
    """Return `cell` spelt as a kind is, with 1.0 turned back into the 1 that it was before it was saved."""
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", kind_name(cell))
