"""A formula as a rule sheet prints it."""

import re
from collections.abc import Mapping

from .goal_formulas import Formula
from .words import WORDS

_TAKE_NAMES = "|".join(name for name, word in WORDS.items() if word.takes not in ("", "formula"))
# This matches a word with the names in its brackets, or a word before a bracket, or else a name by itself.
_WORD_OR_NAME = re.compile(rf"(?:{_TAKE_NAMES}) *\([^()]*\)|\w+ *\(|\w+", re.IGNORECASE)
# An operator gets a space on each side. A leading minus does not, and one after a keyword is such.
_OPERATOR = re.compile(r"(?<=[\w)])(?<!\bif)(?<!\belse)(?<!\band)(?<!\bor)(?<!\bnot) *(//|[-+*%]) *")


def in_print(formula: Formula, parameters: Mapping[str, float]) -> str:
    """Return a formula's text with the values of these parameters written in, and with × for *.

    A kind, a mark or a word that merely has a parameter's name is left as it is.
    """
    values = {name: str(value) for name, value in parameters.items() if name in formula.names}
    text = " ".join(formula.text.split())
    text = _WORD_OR_NAME.sub(lambda name: values.get(name[0].lower(), name[0]), text)
    return _OPERATOR.sub(r" \1 ", text).replace("*", "×")
