"""A goal's formula, worked out by walking Python's own parse of it."""

import ast
import itertools
import operator

LIMIT = 1_000_000
BORDERS = ("beside", "beside_closed")
WORDS = {  # what may be said of each subject, besides its symbols
    "network": ("tiles", "closed", "open_ends", "loop", *BORDERS),
    "tile": ("tiles", "touching", "matches"),
    "player": ("tiles",),
}


def steps(n, *numbers):
    return numbers[min(n, len(numbers)) - 1] if n >= 1 else 0


FUNCTIONS = {"min": lambda *values: min(values), "max": lambda *values: max(values), "steps": steps}
SIGNS = {ast.UAdd: operator.pos, ast.USub: operator.neg}
ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: lambda one, other: one // other if other else 0,
    ast.Mod: lambda one, other: one % other if other else 0,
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
    """The words, parameters and symbols of a parsed formula."""
    match node:
        case ast.Name(name):
            return {name}
        case ast.Call(ast.Name(name), arguments):
            return {name} if name in BORDERS else set().union(*map(names_in, arguments))
    return set().union(*map(names_in, ast.iter_child_nodes(node)))


class Formula:
    def __init__(self, text, parameters):
        self.tree = ast.parse(text.strip(), mode="eval").body
        self.parameters = parameters
        names = names_in(self.tree)
        self.words = names & set().union(*WORDS.values())
        self.symbols = {name.lower() for name in names - self.words - set(parameters)}

    def value(self, word):
        """`word(name)` gives the value of a word or symbol, and `word(name, kind)` that of a border."""

        def held(node):
            return max(-LIMIT, min(LIMIT, int(exact(node))))

        def exact(node):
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
                    return FUNCTIONS[name](*map(held, arguments))
                case ast.UnaryOp(sign, operand):
                    return SIGNS[type(sign)](held(operand))
                case ast.BinOp(left, sign, right):
                    return ARITHMETIC[type(sign)](held(left), held(right))
                case ast.Compare(first, signs, others):
                    pairs = itertools.pairwise(map(held, [first, *others]))
                    return all(
                        COMPARISONS[type(sign)](*pair) for sign, pair in zip(signs, pairs, strict=True)
                    )
                case ast.IfExp(condition, then, otherwise):
                    return held(then if held(condition) else otherwise)
            raise ValueError(f"not a formula: {ast.unparse(node)}")

        return held(self.tree)
