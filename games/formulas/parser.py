"""The one parser of formulas, for counts, goals and conditions. Its syntax tree is never executed."""

import ast
import re
import threading
import unicodedata
from functools import lru_cache

_PLAIN_SIGNS = str.maketrans({"×": "*", "−": "-", "≤": "<=", "≥": ">=", "≠": "!="})
# A letter straight after a digit would let in Python's 1e99, 0x10 and 1_000.
_LETTER_AFTER_DIGIT = re.compile(r"\b\d+\.?[^\W\d]")
_SPACES_AND_PUNCTUATION = re.compile(r"[\s!-/:-@\[-^`{-~]+")  # All of ASCII's punctuation but the underscore.
# Before Python 3.11.8, `ast.parse` can fail when two threads call it at once.
_parser_lock = threading.Lock()


def parse_expression(formula: str, signs: str = "") -> ast.expr | None:
    """Return the syntax tree of a formula in small letters, or None if it is not well formed.

    Args:
        formula: The text, which may hold words, plain numbers, brackets, commas and arithmetic.
        signs: Any further characters that it may hold.
    """
    text = " ".join(formula.lower().translate(_PLAIN_SIGNS).split())
    # What is left may only be parts of words that \w does not match, such as the vowel signs of Hindi.
    other_characters = re.sub(rf"[\w\s.,+\-*/%(){signs}]", "", text)
    if not f"_{other_characters}".isidentifier() or _LETTER_AFTER_DIGIT.search(text):
        return None
    try:
        with _parser_lock:
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, MemoryError):
        return None


@lru_cache(maxsize=4096)
def formula_name(text: str) -> str:
    """Return a header or a kind as a formula names it: 'Gold coins' is gold_coins, and 'Crowns 1' crowns1.

    A last 1 or 2 joins its word, since that is how a symbol's columns for a domino's halves are named.
    """
    words = _SPACES_AND_PUNCTUATION.split(unicodedata.normalize("NFKC", text).lower())
    name = "_".join(word for word in words if word)
    return re.sub(r"_(?=[12]$)", "", name)


def name_in_brackets(text: str) -> str:
    """Return a kind, mark or goal as brackets name it. A mark such as * has no letters, so it is kept."""
    return formula_name(text) or text
