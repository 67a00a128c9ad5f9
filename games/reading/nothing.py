"""The words for yes, no and nothing. Read as a kind, a word for nothing makes routes where there are none."""

import re
from collections.abc import Set

YES = {
    *("yes", "y", "true", "1", "x", "*", "✓", "✔", "☑", "✅", "ja", "wahr", "waar", "oui", "vrai", "si"),
    *("sí", "sì", "sim", "vero", "verdadero", "verdadeiro", "tak", "prawda"),
}
NO = {
    *("no", "false", "0", "✗", "✘", "❌", "☐", "nein", "falsch", "nee", "onwaar", "non", "faux", "falso"),
    *("não", "nao", "nie", "fałsz", "nej", "нет", "ложь", "否", "いいえ"),
}
_NOTHING = NO | {
    *("none", "null", "nil", "nan", "na", "n/a", "n.a.", "blank", "empty", "nothing"),
    *("void", "nul", "undefined", "unused", "n.a", "n/d", "n.d.", "k.a.", "n.v.t.", "00"),
    *("kein", "keine", "keiner", "keins", "leer", "nichts", "geen", "leeg", "niets", "niks"),
    *("rien", "vide", "aucun", "aucune", "néant", "nessuno", "nessuna", "niente", "nulla", "vuoto", "vuota"),
    *("nada", "ninguno", "ninguna", "vacío", "vacio", "vacía", "nenhum", "nenhuma", "vazio", "vazia"),
    *("brak", "nic", "pusty", "pusta", "puste", "пусто", "なし", "無し", "無", "无", "没有", "없음"),
    *("x", "×", "✕", "✖", "ø", "∅", "/", "\\", "·"),
}
_DASHES = r"[.…_–—−-]+"
_WITHOUT = r"(no|without|keine?|ohne|geen|sans|pas de|sin|senza|sem|brak|bez)[ _-]\w+"  # as in 'no road'
_YES_AND_NO_INITIALS = (("t", "f"), ("j", "n"), ("o", "n"), ("s", "n"), ("t", "n"))


def words_for_nothing(kinds: Set[str]) -> set[str]:
    """Those of a deck's kinds that probably mean a blank side."""
    found = {kind for kind in kinds if kind.strip("()[]<>") in _NOTHING or kind in ("()", "[]")}
    found |= {kind for kind in kinds if re.fullmatch(f"{_DASHES}|{_WITHOUT}", kind)}
    negative = {kind for kind in kinds if re.fullmatch(r"[-−–] ?\d+", kind)}
    found |= negative if len(negative) == 1 else set()  # -1 and -2 together are the mates of 1 and 2
    # A letter is usually an initial, as F is of field, so it is a no only beside its yes.
    letters = {kind for kind in kinds if len(kind) == 1 and kind.isascii() and kind.isalpha()}
    found |= {no for yes, no in _YES_AND_NO_INITIALS if letters == {yes, no}}
    return found | ({"n"} if letters >= {"y", "n"} else set())
