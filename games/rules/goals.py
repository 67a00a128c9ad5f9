"""Goals: what is paid for, when, to whom and how much.

A *network* is a connected piece of one kind, such as a road, and a *symbol* is a column of the deck list that
a formula counts. docs/rules.md has the full account, under Goals.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..errors import InputError, did_you_mean, listed, quoted
from ..formulas.goal_formulas import BORDER_WORDS, Formula, parse_formula
from ..formulas.parser import formula_name
from ..limits import MAX_GOALS, MAX_KINDS, MAX_PLAYERS, MAX_POINTS
from .rule_types import read_words, write_words

WrittenGoals: TypeAlias = dict[str, dict[str, Any]]  # Each goal's name has the keys that were given.

EVERY_KIND = "*"
# Each key that is a choice has its values here, the default first, with their words on a rule sheet.
CHOICES = {
    "when": {
        "end": "at the end, each {} earns",
        "laid": "whenever a tile is laid, each {} on it earns",
        "closed": "each {} that is closed earns",
    },
    "to": {
        "player": "",
        "followers": " for those with the most followers on it",
        "builders": " for those who laid the most of its tiles",
        "colour": " for the player of its colour",
    },
    "take": {
        "each": "",
        "best": " Only a player's best counts.",
        "best-of-each-kind": " Only a player's best of each kind counts.",
    },
}
KEYS = ("of", "when", "to", "points", "take", "prizes")
# These words measure each thing that a goal may be about. Symbols measure them all.
MEASURES = {
    "a network": ("tiles", "closed", "open_ends", "loop", *BORDER_WORDS),
    "the tile just laid": ("tiles", "touching", "matches"),
    "a player's tiles": ("tiles",),
}
# Each word of formulas has its line in the manual.
WORDS = {
    "tiles": "how many tiles it has",
    "closed": "1 if it has no open end, else 0",
    "open_ends": "its ends that face an empty cell",
    "loop": "1 if each of its strands has two ends and both are joined, else 0",
    "beside": "how many networks of that kind it borders",
    "beside_closed": "how many closed ones it borders",
    "touching": "its sides that touch a tile",
    "matches": "those of them where the two edges agree",
}

_EXAMPLE = '{ of = "city", when = "closed", points = "2 * tiles" }'
_MOST_LETTERS_IN_A_NAME = 60  # Names head columns of tables and plots.


@dataclass(frozen=True)
class Goal:
    """One way to earn points.

    Attributes:
        points: The formula for what each thing that it is about is worth.
        of: The kinds whose networks it is about. With none, it is about tiles.
        when: When it pays. This, `to` and `take` each have one of their CHOICES.
        to: Who is paid.
        take: Which of a player's networks count.
        prizes: If there are any, the points only rank the players, who get these in order.
        breaks_ties: Whether it only breaks ties, and so earns no points.
    """

    name: str
    points: Formula
    of: tuple[str, ...] = ()
    when: str = "end"
    to: str = "player"
    take: str = "each"
    prizes: tuple[int, ...] = ()
    breaks_ties: bool = False

    @classmethod
    def written(cls, name: str, keys: Mapping[str, Any], breaks_ties: bool = False) -> "Goal":
        """Return the goal with all the `keys` that it was given, or raise InputError if they clash."""
        if "points" not in keys:
            raise InputError(f'goals.{name} has no points. Give it a formula, as in points = "2 * tiles".')
        fields = dict(keys)
        fields["of"] = read_words(keys.get("of", ""))
        fields["prizes"] = tuple(keys.get("prizes", ()))
        fields["points"] = parse_formula(keys["points"])
        goal = cls(name, **fields, breaks_ties=breaks_ties)
        if problem := goal._problem():
            raise InputError(f"goals.{name}: {problem}")
        return goal

    @property
    def subject(self) -> str:
        """Return what the goal is about, as a key of MEASURES."""
        if self.of:
            return "a network"
        return "the tile just laid" if self.when == "laid" else "a player's tiles"

    @property
    def names(self) -> list[str]:
        """Return the names in its formula that must be parameters or columns."""
        return [word.name for word in self.points.words if word.name not in WORDS]

    def covers(self, kind: str) -> bool:
        """Return whether the goal is about networks of this kind."""
        return kind in self.of or EVERY_KIND in self.of

    def bordered(self, kinds: Iterable[str]) -> list[str]:
        """Return those of these kinds that its formula asks `beside` about.

        A formula spells a kind as `formula_name` does. A word that takes no kind has an empty one.
        """
        asked = {word.kind for word in self.points.words}
        return [kind for kind in kinds if formula_name(kind) in asked - {""}]

    def sentence(self, parameters: Mapping[str, float]) -> str:
        """Return the goal in words for a rule sheet, with the values of these parameters written in."""
        formula = re.sub(r"\w+", lambda name: str(parameters.get(name[0].lower(), name[0])), self.points.text)
        # An operator gets a space on each side, but a leading minus does not.
        amount = re.sub(r"(?<=[\w)]) *(//|[-+*%]) *", r" \1 ", formula).replace("*", "×")
        if self.of:
            kinds = "network" if EVERY_KIND in self.of else listed(self.of, most=MAX_KINDS, last="or")
            payee = CHOICES["to"][self.to] or (" for its owner" if self.when == "end" else " for the player")
            text = f"{CHOICES['when'][self.when].format(kinds)} {amount}{payee}."
        elif self.when == "laid":
            text = f"each tile laid earns {amount}."
        else:
            text = f"at the end, a player's tiles earn {amount}."
        if self.prizes:
            text += f" These only rank the players, who then get {listed(self.prizes, most=MAX_PLAYERS)}."
        aside = " (only to break ties)" if self.breaks_ties else ""
        return f"{self.name.replace('_', ' ').capitalize()}{aside}: {text}{CHOICES['take'][self.take]}"

    def _problem(self) -> str:
        """Return why its keys do not go together, with the mend, or an empty text if they do."""
        if not self.of and self.when == "closed":
            return 'when = closed is about networks, but it has no of. Name their kinds, as in of = "city".'
        if not self.of and self.to != "player":
            return f'to = {self.to} is about networks, but it has no of. Name their kinds, as in of = "city".'
        if self.when != "end" and (self.take != "each" or self.prizes):
            return (
                f"{'prizes' if self.prizes else 'take'} goes only with when = end, not {self.when}. Change "
                "one."
            )
        for name, _ in self.points.words:
            if name in WORDS and name not in MEASURES[self.subject]:
                home = next(subject for subject, words in MEASURES.items() if name in words)
                mend = "Give the goal an of" if home == "a network" else "Give it when = laid and no of"
                usable = (*MEASURES[self.subject], "a symbol")
                return (
                    f"the word {name} measures {home}, and this goal is about {self.subject}. "
                    f"{mend}, or use {listed(usable, most=len(usable), last='or')}."
                )
        return ""


def read_goals(value: object) -> WrittenGoals:
    """Return the goals in a table, with each key checked.

    An entry is a goal's name with a table of its keys, or a dotted name such as "cities.points" with one
    value.
    """
    if not isinstance(value, Mapping):
        raise InputError(f"this takes goals by name, such as goals.cities = {_EXAMPLE}.")
    goals: WrittenGoals = {}
    for name, keys in value.items():
        if not isinstance(keys, Mapping):
            given = name
            name, _, key = given.rpartition(".")
            if not name:
                raise InputError(
                    f"a goal has keys. Write goals.{given}.points, or goals.{given} = {_EXAMPLE}."
                )
            keys = {key: keys}
        if not name.strip() or not name.isprintable() or len(name) > _MOST_LETTERS_IN_A_NAME:
            raise InputError(f"{quoted(name)} cannot name a goal. Use a few words, such as long_roads.")
        goals.setdefault(name, {}).update({key: _read_key(key, item) for key, item in keys.items()})
    return goals


def merged_goals(old: WrittenGoals, new: WrittenGoals) -> WrittenGoals:
    """Return the goals of both, where `new` overrides `old` key by key."""
    goals = {name: old.get(name, {}) | new.get(name, {}) for name in old | new}
    if len(goals) > MAX_GOALS:
        raise InputError(f"that is past the limit of {MAX_GOALS} goals. One goal may name several kinds.")
    return goals


def _read_key(key: str, value: object) -> object:
    """Return one spelling of the value of a goal's key, or raise InputError."""
    if key not in KEYS:
        hint = did_you_mean(key, KEYS) or f" Its keys are {', '.join(KEYS)}."
        raise InputError(f"a goal has no key {quoted(key)}.{hint}")
    if key == "of":
        return write_words(read_words(value if isinstance(value, list | tuple) else str(value)))
    text = str(value).strip()
    if key == "points":
        return parse_formula(text).text
    if key == "prizes":
        return _read_prizes(text)
    word = text.lower().replace("color", "colour")
    if word not in CHOICES[key]:
        raise InputError(f"{quoted(text)} will not do: {key} takes {listed(CHOICES[key], last='or')}.")
    return word


def _read_prizes(text: str) -> list[int]:
    """Return the whole numbers in a list of prizes, with or without its brackets."""
    words = re.findall(r"[^\s,;\[\]()]+", text)
    if not all(re.fullmatch(r"[+-]?\d{1,9}", word) and abs(int(word)) <= MAX_POINTS for word in words):
        raise InputError(
            f"{quoted(text)} will not do: prizes takes whole numbers up to {MAX_POINTS:,}: [5, 2]."
        )
    return [int(word) for word in words]
