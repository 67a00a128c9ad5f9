"""This writes the sum behind a payment: its goal's formula, with the numbers put in.

So `tiles * crowns` becomes "8 squares × 2 crowns". A word that is no noun follows its number in brackets, as
in "2 × 3 [next_to(heron)]".
"""

import ast
import re
from collections.abc import Mapping

from ...games.formulas.goal_formulas import Formula
from ...games.formulas.parser import formula_name, parse_expression
from ...games.formulas.translation import parse_formula
from ...games.formulas.words import WORDS
from ...games.setup import Setup
from ...games.tiles.shapes import DOMINO
from ..text.numbers import counted, number

# Each of our words that counts things has their name, for one and for several.
_NOUNS = {
    "tiles": ("tile", "tiles"),
    "open_ends": ("open end", "open ends"),
    "touching": ("touching side", "touching sides"),
    "matches": ("match", "matches"),
    "players": ("player", "players"),
}
_SIGNS = {" * ": " × ", " == ": " = ", " != ": " ≠ ", " <= ": " ≤ ", " >= ": " ≥ "}
# This matches the s of a plural such as "crowns". After a vowel it may be no plural, as in "bonus".
_PLURAL_ENDING = re.compile(r"(?<=[b-df-hj-np-rtv-z])s$")


def working(formula: Formula, values: Mapping[str, int], setup: Setup) -> str:
    """Return a formula with its numbers put in. `values` are a payment's, by the text of each word."""
    tree = parse_expression(formula.text, signs="<>=!\"'")
    assert tree  # it has been parsed before
    text = ast.unparse(_Numbers(formula, values, setup).visit(tree))
    for sign, printed in _SIGNS.items():
        text = text.replace(sign, printed)
    return text


class _Numbers(ast.NodeTransformer):
    """This replaces each name, word and sum of a formula's syntax tree by a name that spells its value."""

    def __init__(self, formula: Formula, values: Mapping[str, int], setup: Setup) -> None:
        self._own_names = formula.names  # the parameters and symbols
        self._values = values
        self._setup = setup

    def visit_Name(self, node: ast.Name) -> ast.AST:
        """Put in the value of a parameter, a symbol or a plain word."""
        return ast.Name(self._plain(formula_name(node.id)))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Put in the value of a word with brackets. `min`, `max` and `steps` get those of their arguments."""
        word = WORDS.get(ast.unparse(node.func))
        if not word:
            return ast.Call(node.func, [self.visit(argument) for argument in node.args], [])
        text = ast.unparse(node)
        if word.takes != "formula":  # a kind has several spellings, and a payment uses the parser's
            [term] = parse_formula(text).words
            text = term.text
        return ast.Name(self._labelled(text))

    def _plain(self, name: str) -> str:
        """Return the value of a name that has no brackets, with its noun. A parameter is only a number."""
        parameters = self._setup.rules.parameters
        if name in self._own_names and name in parameters:
            return number(parameters[name])
        if name in self._own_names:
            symbol = name.replace("_", " ")
            return counted(self._values[name], _PLURAL_ENDING.sub("", symbol), symbol)
        if name == "tiles" and self._setup.deck.shape == DOMINO:  # it counts each half
            return counted(self._values[name], "square")
        return counted(self._values[name], *_NOUNS[name]) if name in _NOUNS else self._labelled(name)

    def _labelled(self, text: str) -> str:
        """Return the value of the word that is written as `text`, followed by that in brackets."""
        return f"{number(self._values[text])} [{text}]"
