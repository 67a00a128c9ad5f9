"""A formula, worked out by walking Python's own parse of it. `words` says what its words mean."""

import ast
import itertools
import operator

LIMIT = 1_000_000  # the rules hold every value within this, at each step of a formula
SUBJECT_WORDS = ("tiles", "total", "most", "least", "next_to", "around", "on_table")  # of any subject
NETWORK_WORDS = ("closed", "open_ends", "loop", "beside", "beside_closed")
TILE_WORDS = ("has", "sides", "touching", "matches", "x", "y", "on", "yours", "in_row", "in_column")
GAME_WORDS = ("players", "pile", "round", "score", "paid", "in_hand")
SUMS = ("total", "most", "least", "next_to", "around", "on_table", "in_row", "in_column", "in_hand")
# A name without a bracket is a symbol or a parameter, unless it is one of these.
RESERVED_WORDS = ("tiles", "closed", "open_ends", "loop", "touching", "matches")
YIELDING_WORDS = ("x", "y", "yours", "players", "pile", "round", "score")  # a designer's own name wins


def steps(place, *numbers):
    """Return the number at this place, from 1. Past the end that is the last, and below 1 it is 0."""
    return numbers[min(place, len(numbers)) - 1] if place >= 1 else 0


FUNCTIONS = {"min": lambda *values: min(values), "max": lambda *values: max(values), "steps": steps}
SIGNS = {ast.UAdd: operator.pos, ast.USub: operator.neg, ast.Not: operator.not_}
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


class Formula:
    """A parsed formula. `columns` are the symbols that the deck list could give it, in lower case."""

    def __init__(self, text, parameters, columns=()):
        self.text = text
        self.tree = ast.parse(text.strip(), mode="eval").body
        self.parameters = parameters
        self.columns = columns
        self.words = set()  # without those inside its sums
        self.terms = {}  # the node of each of its outermost sums -> the F of that sum, as a Formula
        self.symbols = set()  # with those inside its sums
        self.read_names(self.tree)

    def read_names(self, node):
        """Add the names in this part of the formula to `words`, `terms` and `symbols`."""
        match node:
            case ast.Name(name):
                is_designers = name in self.parameters or name in self.columns
                if name in RESERVED_WORDS or (name in YIELDING_WORDS and not is_designers):
                    self.words.add(name)
                elif name not in self.parameters:
                    self.symbols.add(name.lower())
            case ast.Call(ast.Name(name), arguments) if name in FUNCTIONS:
                for argument in arguments:
                    self.read_names(argument)
            case ast.Call(ast.Name(name), [term]) if name in SUMS:
                self.words.add(name)
                self.terms[node] = Formula(ast.unparse(term), self.parameters, self.columns)
                self.symbols |= self.terms[node].symbols
            case ast.Call(ast.Name(name)):  # its brackets hold kinds, a mark or a goal
                self.words.add(name)
            case _:
                for child in ast.iter_child_nodes(node):
                    self.read_names(child)

    def sums(self):
        """Return the name and the F of each of its outermost sums."""
        return [(node.func.id, term) for node, term in self.terms.items()]

    def value(self, word):
        """Return the formula's value.

        `word(name)` gives the value of a plain word or symbol, `word(name, F)` that of a sum, and
        `word(name, *names)` that of a word with other names in its brackets.
        """

        def clamped(node):
            """Return the value of a part of the formula, held within LIMIT."""
            return max(-LIMIT, min(LIMIT, int(exact(node))))

        def exact(node):
            """Return the value of a part of the formula, whose own parts are held within LIMIT."""
            match node:
                case ast.Constant(int(number)):
                    return number
                case ast.Name(name) if name in self.parameters and name not in RESERVED_WORDS:
                    return self.parameters[name]
                case ast.Name(name):
                    return word(name.lower())
                case ast.Call(ast.Name(name), arguments) if name in FUNCTIONS:
                    return FUNCTIONS[name](*map(clamped, arguments))
                case ast.Call(ast.Name(name)) if name in SUMS:
                    return word(name, self.terms[node])
                case ast.Call(ast.Name(name), arguments):
                    return word(name, *(argument.id for argument in arguments))
                case ast.BoolOp(ast.And(), operands):
                    return all(map(clamped, operands))
                case ast.BoolOp(ast.Or(), operands):
                    return any(map(clamped, operands))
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
