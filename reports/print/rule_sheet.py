"""The words of a prototype's first page: the pieces needed, the rules, and what their formulas mean."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ...analysis.edits import rule_edits
from ...games.errors import listed
from ...games.game import Game
from ...games.rules.declarations import RULES, Rules
from ...games.rules.rule_types import write_players
from ...games.setup import Setup
from ...games.tiles.shapes import DOMINO, HEX
from ..text.changes import rule_words
from ..text.numbers import counted
from .sizes import Size, tile_box

_MEANINGS = {  # of the words in formulas, and then of their signs
    "tiles": "how many tiles it lies on",
    "closed": "1 if it is closed, or else 0",
    "open_ends": "its ends that face an empty place",
    "loop": "1 if it is a ring with no branch, or else 0",
    "touching": "the tile’s sides that touch another",
    "matches": "the tile’s sides that touch another and share a kind with it; "
    "but a kind that has its own rule of what it meets counts only against those",
    "beside": "how many networks of that kind it borders",
    "beside_closed": "how many closed networks of that kind it borders",
}
_SIGNS = {
    "steps(": "steps(n, …): the nth of the numbers after n; the last for a larger n, and 0 for none",
    "//": "//: divided by, and rounded down",
    "%": "%: the remainder after dividing",
}


def pieces(game: Game, setups: Sequence[Setup], tiles: int, cell: Size) -> Iterator[str]:
    """All that the players must have at hand, at any of the player counts."""
    shape, start = game.deck.shape, game.deck.start
    size = f"{cell} from side to side" if shape == HEX else tile_box(cell, shape)
    more = tiles - game.deck.tiles
    copies = f", with a copy of “{start.name}” for each player" if start and more > 0 else ""
    yield f"{counted(tiles, 'tile')}, {size}{copies}"
    rules = [setup.rules for setup in setups] or [game.rules]
    players = max((setup.players for setup in setups), default=max(game.rules.players))
    if followers := max(one.followers * one.applies("followers") for one in rules):
        yield f"{counted(followers, 'follower')} in a colour for each player: {followers * players} in all"
    if picks := max(one.picks * (one.draw == "draft") for one in rules):
        yield f"{counted(picks, 'marker')} in a colour for each player, to show the tiles that they picked"
    if colours := sorted({colour for setup in setups for colour in setup.colours}):
        yield f"A slip of paper to draw for each colour: {listed(colours, most=len(colours))}"
    if any(one.scoring not in ("none", "fewest-tiles") for one in rules):
        yield "Pencil and paper for the scores"


def rule_sections(game: Game) -> Iterator[tuple[str, list[str]]]:
    """Each heading with its paragraphs: the rules by topic, and then those of some player counts."""
    rules = game.rules
    before, after = _unsaid(game)
    for topic, names in groupby(RULES, lambda name: RULES[name].topic):
        paragraphs = [[before.get(topic, "")]]
        for name in names:
            if name == "goals" and rules.scored_goals:
                paragraphs += [*([goal.sentence(rules.parameters)] for goal in rules.scored_goals), []]
            else:
                paragraphs[-1].append(rules.sentences(name))
        paragraphs[-1].append(after.get(topic, ""))
        if texts := [" ".join(filter(None, sentences)) for sentences in paragraphs if any(sentences)]:
            yield topic, texts
    counts: dict[str, list[int]] = {}
    for players in rules.players:
        if edits := " ".join(dict.fromkeys(map(rule_words, rule_edits(rules, game.rules_for(players))))):
            counts.setdefault(edits, []).append(players)
    for edits, some in counts.items():
        yield players_in_words(some), [f"As above, but: {edits}"]


def players_in_words(counts: Sequence[int]) -> str:
    written = write_players(tuple(counts))
    return f"{written} player{'s' * (written != '1')}"


def glossary(game: Game) -> Iterator[str]:
    """What the words in this game's goals mean."""
    goals = [goal for rules in _all_rules(game) for goal in rules.scored_goals]
    if any(goal.of for goal in goals):
        yield "A network is all of one kind that is joined up. It is closed once none of its ends is open."
        if game.deck.sites:
            yield "A site lies on its own tile and those around it, and is closed once it is surrounded."
    used = {word.name for goal in goals for word in goal.points.words}
    halves = ", with a domino as two" * (game.deck.shape == DOMINO)
    yield from (
        f"{word}: {text}{halves * (word == 'tiles')}." for word, text in _MEANINGS.items() if word in used
    )
    if symbols := sorted({name for goal in goals for name in goal.names} - set(game.rules.parameters)):
        yield f"{', '.join(symbols)}: how many are on it."
    yield from (f"{text}." for sign, text in _SIGNS.items() if any(sign in one.points.text for one in goals))


def _all_rules(game: Game) -> list[Rules]:
    return [game.rules, *map(game.rules_for, game.rules.players)]


def _unsaid(game: Game) -> tuple[dict[str, str], dict[str, str]]:
    """What no setting says but a player must be told, by topic: before its rules, and after them."""
    rules, start = game.rules, game.deck.start
    table = "each table" if rules.tables == "own" else "the table"
    deal = f"Shuffle the tiles into a pile, and open {table} with one from its top."
    if start:
        spare = ", put any spare ones away" * (rules.tables == "own")
        deal = f"Open {table} with “{start.name}”{spare}, and shuffle the other tiles into a pile."
    laying = "Lay a tile against an open end: an edge that is not blank and faces an empty place."
    if rules.must_match == "all":
        laying += f" Edges that touch must match{', except as said here' * bool(rules.loose or rules.match)}."
    line = (
        "A line has a tile for each pick. Before the first turn, pick from a first line in seat order, and "
        "make any second picks in the reverse order."
    )
    after = {
        "Turn": line * (rules.draw == "draft"),
        "End": "It also ends if no more tiles can be laid." * rules.can_deadlock,
    }
    return {"Deal": deal, "Laying": laying}, after
