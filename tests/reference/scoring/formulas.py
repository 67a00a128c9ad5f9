"""A goal's formula, worked out by walking Python's own parse of it."""

import ast
import itertools
import operator

LIMIT = 1_000_000  # the rules hold every value within this, at each step of a formula
BORDERS = ("beside", "beside_closed")
WORDS = {  # what may be said of each subject, besides its symbols
    "network": ("tiles", "closed", "open_ends", "loop", *BORDERS),
    "tile": ("tiles", "touching", "matches"),
    "player": ("tiles",),
}


def steps(place, *numbers):
    """Return the number at this place, from 1. Past the end that is the last, and below 1 it is 0."""
    return numbers[min(place, len(numbers)) - 1] if place >= 1 else 0


FUNCTIONS = {"min": lambda *values: min(values), "max": lambda *values: max(values), "steps": steps}
SIGNS = {ast.UAdd: operator.pos, ast.USub: operator.neg}
ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: lambda dividend, divisor: dividend // divisor if divisor else 0,
    ast.Mod: lambda dividend, divisor: dividend % divisor if divisor else 0,
}
COMPARISONS = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def names_in(node):
    """Return the words, parameters and symbols of a parsed formula."""
    match node:
        case ast.Name(name):
            return {name}
        case ast.Call(ast.Name(name), arguments):
            return {name} if name in BORDERS else set().union(*map(names_in, arguments))
    return set().union(*map(names_in, ast.iter_child_nodes(node)))


class Formula:
    """A parsed formula, with the `words` and the `symbols` that it names."""

    def __init__(self, text, parameters):
        self.tree = ast.parse(text.strip(), mode="eval").body
        self.parameters = parameters
        names = names_in(self.tree)
        self.words = names & set().union(*WORDS.values())
        self.symbols = {name.lower() for name in names - self.words - set(parameters)}

    def value(self, word):
        """Return the formula's value.

        `word(name)` gives the value of a word or symbol, and `word(name, kind)` that of a border.
        """

        def clamped(node):
            """Return the value of a part of the formula, held within LIMIT."""
            return max(-LIMIT, min(LIMIT, int(exact(node))))

        def exact(node):
            """Return the value of a part of the formula, whose own parts are held within LIMIT."""
            match node:
                case ast.Constant(int(number)):
                    return number
                case ast.Name(name) if name in self.parameters and name not in self.words:
                    return self.parameters[name]
                case ast.Name(name):
                    return word(name.lower())
                case ast.Call(ast.Name(name), [ast.Name(kind)]) if name in BORDERS:
                    return word(name, kind)
                case ast.Call(ast.Name(name), arguments):
                    return FUNCTIONS[name](*map(clamped, arguments))
                case ast.UnaryOp(sign, operand):
                    return SIGNS[type(sign)](clamped(operand))
                case ast.BinOp(left, sign, right):
                    return ARITHMETIC[type(sign)](clamped(left), clamped(right))
                case ast.Compare(first, signs, others):
                    pairs = itertools.pairwise(map(clamped, [first, *others]))
                    return all(
                        COMPARISONS[type(sign)](*pair) for sign, pair in zip(signs, pairs, strict=True)
                    )
                case ast.IfExp(condition, then, otherwise):
                    return clamped(then if clamped(condition) else otherwise)
            raise ValueError(f"not a formula: {ast.unparse(node)}")

        return clamped(self.tree)
