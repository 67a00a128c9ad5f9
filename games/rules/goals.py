"""Goals: what is paid for, when, to whom and how much.

A *network* is a connected piece of one kind, such as a road, and a *symbol* is a column of the deck list that
a formula counts. docs/rules.md has the full account, under Goals.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..errors import InputError, did_you_mean, listed, quoted
from ..formulas.goal_formulas import BORDER_WORDS, Formula
from ..formulas.parser import formula_name
from ..formulas.scopes import WORDS_OF_THE_GAME, PlacedFormula
from ..formulas.sentences import in_print
from ..formulas.translation import parse_formula
from ..formulas.words import GROUP, NETWORK, ONE_TILE, PLAYERS_TILES, TILE_LAID, is_basic, words_of
from ..limits import MAX_GOALS, MAX_KINDS, MAX_PLAYERS, MAX_POINTS
from .rule_types import read_condition, read_switch, read_words, with_line_breaks, write_words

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
# Each key that picks tiles by a condition has the subject that it gives a goal, and its rule sheet's words.
SELECTORS = {
    "each": (ONE_TILE, "tile with {}"),
    "groups": (GROUP, "group of joined tiles with {}"),
    "lines": (GROUP, "straight line of two or more tiles with {}"),
}
KEYS = ("of", *SELECTORS, "when", "to", "points", "take", "prizes", "card")
# These words measure each thing that a goal may be about. Symbols measure them all.
MEASURES = {subject: words_of(subject) for subject in (NETWORK, TILE_LAID, PLAYERS_TILES, ONE_TILE, GROUP)}

_EXAMPLE = '{ of = "city", when = "closed", points = "2 * tiles" }'
_MOST_LETTERS_IN_A_NAME = 60  # Names head columns of tables and plots.


@dataclass(frozen=True)
class Goal:
    """One way to earn points.

    Attributes:
        points: The formula for what each thing that it is about is worth.
        of: The kinds whose networks it is about. With none, it is about tiles.
        selector: The key of SELECTORS that picks the tiles that it is about, if it has one.
        condition: What that key asks of each tile.
        when: When it pays. This, `to` and `take` each have one of their CHOICES.
        to: Who is paid.
        take: Which of a player's networks count.
        prizes: If there are any, the points only rank the players, who get these in order.
        card: Whether it is a card, which pays only in the games in which it is turned up or dealt.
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
    selector: str = ""
    condition: Formula | None = None
    card: bool = False

    @classmethod
    def written(
        cls,
        name: str,
        keys: Mapping[str, Any],
        breaks_ties: bool = False,
        free_words: frozenset[str] = frozenset(),
    ) -> "Goal":
        """Return the goal with all the `keys` that it was given, or raise InputError if they clash.

        `free_words` is as `parse_formula` takes it.
        """
        if "points" not in keys:
            raise InputError(f'goals.{name} has no points. Give it a formula, as in points = "2 * tiles".')
        subject_keys = [key for key in ("of", *SELECTORS) if keys.get(key)]
        if len(subject_keys) > 1:
            raise InputError(
                f"goals.{name}: {listed(subject_keys)} each say what it is about, and do not go together. "
                "Keep one."
            )
        fields = {key: value for key, value in keys.items() if key not in SELECTORS}
        fields["of"] = read_words(keys.get("of", ""))
        fields["prizes"] = tuple(keys.get("prizes", ()))
        fields["points"] = parse_formula(keys["points"], free_words)
        for selector in SELECTORS.keys() & subject_keys:
            fields["selector"] = selector
            fields["condition"] = parse_formula(keys[selector], free_words)
        goal = cls(name, **fields, breaks_ties=breaks_ties)
        if problem := goal._subject_problem() or goal._card_problem():
            raise InputError(f"goals.{name}: {problem}")
        for placed in goal.formulas:
            placed.check_words()
        return goal

    @property
    def subject(self) -> str:
        """Return what the goal's points are about, as a key of MEASURES."""
        if self.selector:
            return SELECTORS[self.selector][0]
        if self.of:
            return NETWORK
        return TILE_LAID if self.when == "laid" else PLAYERS_TILES

    @property
    def formulas(self) -> list[PlacedFormula]:
        """Return its points, and then any condition that picks its tiles."""
        formulas = [PlacedFormula(f"goals.{self.name}.points", self.points, self.subject)]
        if self.condition:
            formulas.append(
                PlacedFormula(
                    f"goals.{self.name}.{self.selector}",
                    self.condition,
                    ONE_TILE,
                    barred=WORDS_OF_THE_GAME | {"yours", "closes"},
                    why_barred=f"{self.selector} picks tiles by the table alone, the same for every player",
                )
            )
        return formulas

    @property
    def names(self) -> list[str]:
        """Return the names in its formulas that must be parameters or columns."""
        return list(dict.fromkeys(name for placed in self.formulas for name in placed.formula.names))

    @property
    def is_record(self) -> bool:
        """Return whether its payments are worked out during play, but kept and settled at the end."""
        return self.when != "end" and (self.take != "each" or bool(self.prizes))

    @property
    def is_basic(self) -> bool:
        """Return whether the engine's family "extras" is enough to pay it."""
        return not (self.selector or self.card or self.is_record) and is_basic(self.points)

    def covers(self, kind: str) -> bool:
        """Return whether the goal is about networks of this kind."""
        return kind in self.of or EVERY_KIND in self.of

    def bordered(self, kinds: Iterable[str]) -> list[str]:
        """Return those of these kinds that its formula asks `beside` about."""
        asked = {kind for term in self.points.words if term.name in BORDER_WORDS for kind in term.arguments}
        return [kind for kind in kinds if formula_name(kind) in asked]

    @property
    def title(self) -> str:
        """Return its name as a heading."""
        return self.name.replace("_", " ").capitalize()

    def sentence(self, parameters: Mapping[str, float]) -> str:
        """Return its title and its `description`, as a rule sheet has them."""
        aside = " (only to break ties)" if self.breaks_ties else " (a card)" if self.card else ""
        return f"{self.title}{aside}: {self.description(parameters)}"

    def description(self, parameters: Mapping[str, float]) -> str:
        """Return what it pays in words that follow a colon, with these parameters' values written in."""
        sentences = [self._payment_sentence(parameters)]
        if self.prizes:
            prizes = listed(self.prizes, most=MAX_PLAYERS)
            sentences.append(f" These only rank the players, who then get {prizes}.")
        sentences.append(CHOICES["take"][self.take])
        if self.is_record:
            sentences.append(" Note these as you play: they are paid only at the end.")
        return "".join(sentences)

    def _payment_sentence(self, parameters: Mapping[str, float]) -> str:
        """Return the sentence that says when it pays what, for what and to whom."""
        amount = in_print(self.points, parameters)
        payee = CHOICES["to"][self.to] or (" for its owner" if self.when == "end" else " for the player")
        if self.condition:
            tiles = SELECTORS[self.selector][1].format(f"“{in_print(self.condition, parameters)}”")
            if self.when == "end":
                return f"at the end, each {tiles} earns {amount}{payee}."
            if self.selector == "each":
                return f"each {tiles} earns {amount}{payee} when it is laid."
            return f"whenever a tile is laid, each {tiles} that it is part of earns {amount}{payee}."
        if self.of:
            kinds = "network" if EVERY_KIND in self.of else listed(self.of, most=MAX_KINDS, last="or")
            return f"{CHOICES['when'][self.when].format(kinds)} {amount}{payee}."
        if self.when == "laid":
            return f"each tile laid earns {amount}."
        return f"at the end, a player's tiles earn {amount}."

    def _subject_problem(self) -> str:
        """Return why a key does not go with what it is about, with the mend, or else an empty text."""
        if self.of:
            return ""
        for_networks = {
            "when": self.when == "closed",
            "to": self.to not in (("player", "builders") if self.selector else ("player",)),
            # At the end, a goal about a player's tiles pays once, so any `take` is harmless.
            "take": self.take == "best-of-each-kind" and (bool(self.selector) or self.is_record),
        }
        for key, is_for_networks in for_networks.items():
            if not is_for_networks:
                continue
            setting = f"{key} = {getattr(self, key)}"
            if self.selector:
                return f"{setting} is about networks, and does not go with {self.selector}. Change one."
            return f'{setting} is about networks, but it has no of. Name their kinds, as in of = "city".'
        return ""

    def _card_problem(self) -> str:
        """Return why it cannot be a card, with the mend, or an empty text if it can or is none."""
        if self.card and self.breaks_ties:
            return "card = true does not go with tie_break, which names it. Change one."
        if self.card and self.to in ("followers", "colour"):
            return f"card = true does not go with to = {self.to}. Let it pay player or builders."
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
    text = str(with_line_breaks(value)).strip()
    if key == "points":
        return parse_formula(text).text
    if key in SELECTORS:
        return read_condition(value)
    if key == "card":
        return read_switch(value, key)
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
