"""This words a prototype's first page: the pieces needed, the rules, and what their formulas mean.

It words the goal cards too.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...analysis.edits import rule_edits
from ...games.errors import listed
from ...games.formulas.words import WORDS, words_in
from ...games.game import Game
from ...games.rules.declarations import RULES, Rules
from ...games.rules.rule_types import players_in_words
from ...games.setup import Setup
from ...games.tiles.deck import Row
from ...games.tiles.shapes import DOMINO, HEX
from ..text.changes import rule_words
from ..text.numbers import counted
from .boards import boards_of
from .sizes import PrintSize, tile_box
from .stacks import copies_in

_SIGNS = {
    "steps(": "steps(n, …): the nth of the numbers after n; the last for a larger n, and 0 for none",
    "//": "//: divided by, and rounded down",
    "%": "%: the remainder after dividing",
}


class Card(NamedTuple):
    """A card has one goal on it."""

    title: str
    text: str
    players: str  # the counts that use it, or nothing if all do


def cards(game: Game) -> list[Card]:
    """Return the goals that are cards. One that reads differently at some player counts is several cards."""
    counts_by_text: dict[tuple[str, str], list[int]] = {}
    for players in game.rules.players:
        rules = game.rules_for(players)
        for goal in rules.cards:
            text = goal.description(rules.parameters)
            counts_by_text.setdefault((goal.title, text[0].upper() + text[1:]), []).append(players)
    return [
        Card(title, text, "" if len(counts) == len(game.rules.players) else players_in_words(counts))
        for (title, text), counts in counts_by_text.items()
    ]


def pieces(game: Game, setups: Sequence[Setup], stacks: Sequence[Row], cell: PrintSize) -> Iterator[str]:
    """Yield all that the players must have at hand, at any of the player counts.

    `stacks` are the tiles to cut out, and `cell` their size. `setups` is empty for a game that cannot be
    played.
    """
    shape = game.deck.shape
    start = game.deck.start
    size = f"{cell} from side to side" if shape == HEX else tile_box(cell, shape)
    # The start row gets more copies than it has only when every player needs one to open their table.
    has_more_openers = start and any(row.start and row.count > start.count for row in stacks)
    copies = f", with a copy of “{start.name}” for each player" if start and has_more_openers else ""
    yield f"{counted(copies_in(stacks), 'tile')}, {size}{copies}"
    for board in boards_of(game):
        yield board.title + (f": one for each player, {board.copies} in all" if board.copies > 1 else "")
    if goal_cards := cards(game):
        yield counted(len(goal_cards), "goal card")
    rule_sets = [setup.rules for setup in setups] or [game.rules]
    players = max((setup.players for setup in setups), default=max(game.rules.players))
    if followers := max(rules.followers if rules.applies("followers") else 0 for rules in rule_sets):
        yield f"{counted(followers, 'follower')} in a colour for each player: {followers * players} in all"
    if picks := max(rules.picks if rules.draw == "draft" else 0 for rules in rule_sets):
        yield f"{counted(picks, 'marker')} in a colour for each player, to show the tiles that they picked"
    if colours := sorted({colour for setup in setups for colour in setup.colours}):
        yield f"A slip of paper to draw for each colour: {listed(colours, most=len(colours))}"
    # Under fewest-tiles the scores can be read off the hands.
    if any(rules.scoring not in ("none", "fewest-tiles") for rules in rule_sets):
        yield "Pencil and paper for the scores"


def rule_sections(game: Game) -> Iterator[tuple[str, list[str]]]:
    """Yield each heading with its paragraphs: the rules by topic, and then those of some player counts.

    A topic's rules run on in one paragraph, except that each goal has its own. RULES is in order of topic.
    """
    rules = game.rules
    before, after = _unsaid(game)
    for topic, names in groupby(RULES, lambda name: RULES[name].topic):
        paragraphs = [[before.get(topic, "")]]
        for name in names:
            if name == "goals" and rules.scored_goals:
                paragraphs += [[goal.sentence(rules.parameters)] for goal in rules.scored_goals]
                paragraphs.append([])  # for the topic's later rules
            else:
                paragraphs[-1].append(rules.sentences(name))
        paragraphs[-1].append(after.get(topic, ""))
        if texts := [" ".join(filter(None, sentences)) for sentences in paragraphs if any(sentences)]:
            yield topic, texts
    counts_by_edits: dict[str, list[int]] = {}
    for players in rules.players:
        if edits := " ".join(dict.fromkeys(map(rule_words, rule_edits(rules, game.rules_for(players))))):
            counts_by_edits.setdefault(edits, []).append(players)
    for edits, counts in counts_by_edits.items():
        yield players_in_words(counts), [f"As above, but: {edits}"]


def glossary(game: Game) -> Iterator[str]:
    """Yield what the words and signs in this game's formulas mean."""
    goals = [goal for rules in _all_rules(game) for goal in rules.scored_goals]
    if any(goal.of for goal in goals):
        yield "A network is all of one kind that is joined up. It is closed once none of its ends is open."
        if game.deck.sites:
            yield "A site lies on its own tile and those around it, and is closed once it is surrounded."
    formulas = [placed.formula for rules in _all_rules(game) for placed in rules.formulas]
    used = {term.name for formula in formulas for term, _ in words_in(formula)}
    for name, word in WORDS.items():
        if name in used:
            halves = ", with a domino as two" if name == "tiles" and game.deck.shape == DOMINO else ""
            yield f"{name}: {word.sentence}{halves}."
    board = game.rules.board_layout
    if used & {"x", "y"} and board and not board.has_opening:
        yield "There is no opening tile, so x and y count from the board’s first printed tile, as one reads."
    if any(goal.selector for goal in goals) or any(rules.conditions for rules in _all_rules(game)):
        yield "What stands in “quotes” holds unless it comes to 0."
    # A name in a formula that is neither one of our words nor a parameter is a symbol.
    if symbols := sorted(
        {name for formula in formulas for name in formula.names} - set(game.rules.parameters)
    ):
        yield f"{', '.join(symbols)}: how many are on it."
    for sign, meaning in _SIGNS.items():
        if any(sign in formula.text for formula in formulas):
            yield f"{meaning}."


def _all_rules(game: Game) -> list[Rules]:
    """Return the usual rules, and those at each player count."""
    return [game.rules, *map(game.rules_for, game.rules.players)]


def _unsaid(game: Game) -> tuple[dict[str, str], dict[str, str]]:
    """Return the sentences that a player needs and that no rule's declaration has.

    Both results are by topic. The first goes before that topic's rules, and the second after them.
    """
    rules = game.rules
    start = game.deck.start
    table = "each table" if rules.tables == "own" else "the table"
    deal = f"Shuffle the tiles into a pile, and open {table} with one from its top."
    if start:
        spare = ", put any spare ones away" if rules.tables == "own" else ""
        deal = f"Open {table} with “{start.name}”{spare}, and shuffle the other tiles into a pile."
    board = rules.board_layout
    if board and not board.has_opening:
        deal = "Shuffle the tiles into a pile. Play begins from what is printed on the board."
    laying = "Lay a tile against an open end: an edge that is not blank and faces an empty place."
    if rules.must_match == "all":
        exceptions = ", except as said here" if rules.loose or rules.match else ""
        laying += f" Edges that touch must match{exceptions}."
    after = {}
    if rules.draw == "draft":
        after["Turn"] = (
            "A line has a tile for each pick. Before the first turn, pick from a first line in seat order, "
            "and make any second picks in the reverse order."
        )
    if rules.can_deadlock:
        after["End"] = "It also ends if no more tiles can be laid."
    return {"Deal": deal, "Laying": laying}, after
