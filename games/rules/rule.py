"""The parts of a rule's declaration. They are generic, so that this file need not import `Rules`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from ..errors import listed
from ..limits import MAX_KINDS
from ..tiles.edges import EMPTY_LANE, EVERY_EDGE

RulesT = TypeVar("RulesT")  # The class that holds a value for every rule.
Topic: TypeAlias = Literal["Deal", "Turn", "Laying", "End", "Score", "Report"]
# The families of the engine's code, each of which includes those before it. "core" deals, lays tiles and ends
# a race. "networks" keeps track of what is connected, and scores. "extras" has goals, followers, markets and
# the like. "formulas" has the words that see the table, and groups, records, cards, boards and conditions.
Family: TypeAlias = Literal["core", "networks", "extras", "formulas"]

ANY = ...  # As a key of a rule's table, this stands for every value that has no entry of its own.
_EDGE_WORDS = {EVERY_EDGE: "any edge but a blank one", EMPTY_LANE: "a blank edge"}


@dataclass(frozen=True)
class Needs(Generic[RulesT]):
    """A rule matters only while the other rules meet this condition.

    Attributes:
        text: The condition in words, such as "draw = draft".
        holds: A function of all the rules, whose result is true if they meet the condition.
        warns: Whether `check` warns of a value that is set in vain.
    """

    text: str
    holds: Callable[[RulesT], object]
    warns: bool = True


@dataclass(frozen=True, eq=False)
class Rule(Generic[RulesT]):
    """A rule is described here for `init`, `check`, the rule sheet, the studio's forms and the manual.

    Attributes:
        topic: The heading under which it is listed.
        about: What it decides, in a few words.
        family: The engine's code that it needs, if it applies and is not at its default. Where that depends
            on its value this is a table by value, with ANY for all the others, or a function of the rules.
        says: Its sentence for each value, or for each entry of a table such as `bonus`. An empty one goes
            without saying. In a sentence, {} is the value, {s} a plural's ending and {key} the entry's key.
            If the rule's type has no `Takes`, these values are its only choices. It may instead be a
            function that words the whole rule.
        needs: What the other rules must be for it to matter.
        example: One entry, if its value is a table, or a whole value, if its default is an empty text.
        lever: Whether `suggest` tries other values unasked. A table must then be one of points by seat.
        tacit: The sentence that goes without saying, which a form must show all the same.
    """

    topic: Topic
    about: str
    family: Family | Mapping[Any, Family] | Callable[[RulesT], Family]
    says: Mapping[Any, str] | Callable[[RulesT], str]
    needs: Needs[RulesT] | None = None
    example: str = ""
    lever: bool = False
    tacit: str = ""

    def family_for(self, value: object, rules: RulesT) -> Family:
        """Return the family of the engine's code that it needs when it has `value` among `rules`."""
        if callable(self.family):
            return self.family(rules)
        if isinstance(self.family, str):
            return self.family
        return self.family.get(value, self.family[ANY])

    def sentences(self, value: object, rules: RulesT) -> str:
        """Return what a rule sheet says of this rule when it has `value` among `rules`."""
        if callable(self.says):
            return self.says(rules)
        entries = value.items() if isinstance(value, Mapping) else [(value, value)]
        usual_sentence = self.says.get(ANY, "")
        return " ".join(_filled(self.says.get(key, usual_sentence), key, entry) for key, entry in entries)


def _filled(sentence: str, key: object, value: object) -> str:
    """Return the sentence with its {}, {s} and {key} filled in. A tuple of words is written as a list."""
    if isinstance(value, tuple):
        value = listed((_EDGE_WORDS.get(word, word) for word in value), most=MAX_KINDS) or "nothing"
    return sentence.format(value, s="" if value == 1 else "s", key=key)
