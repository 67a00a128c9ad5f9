"""From the text of a goal's formula or of a condition to its steps (see goal_formulas.py)."""

import ast
import re
from functools import lru_cache
from itertools import pairwise

from ..errors import InputError, did_you_mean, quoted
from ..limits import MAX_FORMULA_LENGTH, MAX_POINTS
from .goal_formulas import Formula, Name, Operand, Step, StepValue, Sum, Word
from .parser import formula_name, name_in_brackets, parse_expression
from .words import WORDS, YIELDING_WORDS

# This has an example of all that takes brackets.
FUNCTIONS = {
    "min": "min(tiles, 5)",
    "max": "max(tiles, 5)",
    "steps": "steps(tiles, 1, 3, 6)",
    **{name: word.example for name, word in WORDS.items() if word.takes},
}
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!=", ast.Gt: ">", ast.GtE: ">="}
_KEYWORD = r"\b(if|else|and|or|not)\b"
# For a text that is no formula, the advice is that of the first pattern that it has. Every text has the last.
# The patterns see each keyword as a ~.
_MENDS = {
    r"(?<!/)/(?!/)": "Divide with //, which rounds down.",
    r"\d\.|\.\d": "Use whole numbers: for a half, write // 2.",
    r"\*\*|\^": "There are no powers: write tiles * tiles.",
    r"[&|]|!(?!=)": "Write the words and, or and not.",
    r"(?<![<>=!])=(?!=)": "Compare with ==.",
    r"\( *[^\W\d]\w*( +[^\W\d]\w*)+ *[,)]": "Write _ for a space in a name, as in has(old_town), and "
    "a comma between names.",
    r"\b\d+[^\W\d]|[\w)] +[\w(]|\b\d+\(": "Write every sign: 2 * tiles.",
    r"[-+*%<>=] *~": "After a sign, put not in brackets: 2 * (not closed).",
    "": "It may have whole numbers, words, + - * // %, comparisons, and, or, not, min, max, steps and "
    "A if C else B.",
}


@lru_cache(maxsize=1024)
def parse_formula(text: str, free_words: frozenset[str] = frozenset()) -> Formula:
    """Return the formula that `text` spells, or raise an InputError, to which the caller adds the place.

    `free_words` are those of YIELDING_WORDS that no parameter or column has taken. The others are read as
    names of the designer's own.
    """
    if len(text) > MAX_FORMULA_LENGTH:
        raise InputError(
            f"the formula {quoted(text)} is past the limit of {MAX_FORMULA_LENGTH} characters. Shorten it."
        )
    return _Translator(text, free_words).formula(parse_expression(text, signs="<>=!\"'"), text)


class _Translator:
    """This walks the syntax tree of one formula, or of what is in one sum's brackets, and gathers steps."""

    def __init__(self, text: str, free_words: frozenset[str]) -> None:
        self.text = text  # Errors quote the whole formula, even from inside a sum.
        self.free_words = free_words
        self.steps: list[Step] = []

    def formula(self, node: ast.expr | None, text: str) -> Formula:
        """Return the formula that works out `node`, which is written as `text`."""
        result = self.operand(node)
        return Formula(text, tuple(self.steps), result)

    def operand(self, node: ast.expr | None) -> Operand:
        """Add the steps that work out `node`, and return the operand that holds its value.

        Raise InputError for anything that a formula may not have, and for None, which is a text that did not
        parse.
        """
        match node:
            case ast.Constant(int(number)) if not isinstance(number, bool):
                return min(number, MAX_POINTS)  # The engine holds every operand within this limit.
            case ast.Name(name):
                return self._plain(formula_name(name))
            case ast.UnaryOp(ast.USub(), operand):
                return self._add_step("-", 0, self.operand(operand))
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._add_step("+", 0, self.operand(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return self._add_step("==", self.operand(operand), 0)
            case ast.BoolOp(joint, parts):
                truths = [self._add_step("!=", self.operand(part), 0) for part in parts]
                return self._fold("min" if isinstance(joint, ast.And) else "max", truths)
            case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
                return self._add_step(_ARITHMETIC[type(sign)], self.operand(left), self.operand(right))
            case ast.Compare(first, signs, rest) if all(type(sign) in _COMPARISONS for sign in signs):
                return self._comparison([first, *rest], signs)
            case ast.IfExp(test, if_true, if_false):
                return self._add_step("if", self.operand(if_true), self.operand(if_false), self.operand(test))
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments)
        symptoms = re.sub(_KEYWORD, "~", self.text.lower())
        mend = next(mend for symptom, mend in _MENDS.items() if re.search(symptom, symptoms))
        raise InputError(f"{quoted(self.text)} is not a formula. {mend}")

    def _plain(self, name: str) -> Operand:
        """Translate a name with no brackets. Only a basic word is ours whatever the designer has named."""
        if name in self.free_words & YIELDING_WORDS:
            return Word(name)
        if name not in WORDS or not WORDS[name].is_basic:
            return Name(name)
        if WORDS[name].takes == "kind":
            raise InputError(f"in {quoted(self.text)}, {name} needs a kind: {FUNCTIONS[name]}.")
        return Word(name)

    def _call(self, name: str, arguments: list[ast.expr]) -> Operand:
        """Translate a name that is followed by brackets."""
        takes = WORDS[name].takes if name in WORDS else ""
        names = tuple(map(_name_in, arguments))
        match name, takes, arguments:
            case "min" | "max", _, [_, *_]:
                return self._fold(name, [self.operand(argument) for argument in arguments])
            case "steps", _, [number, *values] if values:
                return self._look_up(self.operand(number), values)
            case _, "formula", [body]:
                inner = _Translator(self.text, self.free_words)
                return Sum(name, body=inner.formula(body, ast.unparse(body)))
            case (_, "kind" | "goal", [_]) | (_, "kinds" | "any kinds" | "marks", [_, *_]) if all(names):
                return Word(name, tuple(dict.fromkeys(names)))
        if name in FUNCTIONS:
            raise InputError(f"in {quoted(self.text)}, write {name} like this: {FUNCTIONS[name]}.")
        if name in WORDS:
            raise InputError(f"in {quoted(self.text)}, {name} takes no brackets. Write it alone.")
        hint = did_you_mean(name, FUNCTIONS) or f" The functions are {', '.join(FUNCTIONS)}."
        raise InputError(f"in {quoted(self.text)}, there is no function '{name}'.{hint}")

    def _look_up(self, number: Operand, values: list[ast.expr]) -> Operand:
        """Translate `steps(number, ...)`, which gives the value at that place among `values`, from 1.

        It gives the last value for any greater number, and 0 for a number below 1.
        """
        chosen: Operand = 0
        for place, node in enumerate(values, 1):
            value = self.operand(node)
            is_reached = self._add_step("<=", place, number)
            chosen = self._add_step("if", value, chosen, is_reached)
        return chosen

    def _comparison(self, nodes: list[ast.expr], signs: list[ast.cmpop]) -> Operand:
        """Translate a chain such as `1 < tiles <= 4` into the product of its links, which are each 1 or 0."""
        operands = [self.operand(node) for node in nodes]
        links = []
        for sign, (left, right) in zip(signs, pairwise(operands), strict=True):
            operation = _COMPARISONS[type(sign)]
            if ">" in operation:
                links.append(self._add_step(operation.replace(">", "<"), right, left))
            else:
                links.append(self._add_step(operation, left, right))
        return self._fold("*", links)

    def _fold(self, operation: str, operands: list[Operand]) -> Operand:
        """Apply an operation to the operands, from left to right."""
        result = operands[0]
        for operand in operands[1:]:
            result = self._add_step(operation, result, operand)
        return result

    def _add_step(self, operation: str, left: Operand, right: Operand, condition: Operand = 0) -> Operand:
        """Add a step, and return the operand that stands for its value."""
        self.steps.append(Step(operation, left, right, condition))
        return StepValue(len(self.steps) - 1)


def _name_in(argument: ast.expr) -> str:
    """Return the kind, mark or goal that stands in brackets, bare or in quotes, or else an empty text."""
    match argument:
        case ast.Name(name) | ast.Constant(str(name) | int(name)):
            return name_in_brackets(str(name))
    return ""
