"""These actions change the game file. Each makes a version, or raises InputError and changes nothing.

A key is a rule's path, such as ("hand",) or ("goals", "roads", "points"). A draft is the content of a game
file and its deck list. An exception is a rule's value at one player count.
"""

from ....analysis.edits import edits_of
from ....analysis.simulation.bots import parse_bots
from ....games.editing import rules, tiles
from ....games.editing.draft import Draft
from ....games.editing.toml_text import TomlKey
from ....games.errors import InputError, listed, quoted
from ....games.game import Game
from ....games.rules.goals import EVERY_KIND, SELECTORS
from ....games.rules.rule_types import write_words
from ....reports.text.changes import rule_words
from ....reports.text.numbers import with_players
from ..loaded import Loaded
from ..workspace import Workspace
from .registry import edit

_EVERY_TILE = "1"  # This condition always holds.


def _change_rules(workspace: Workspace, draft: Draft, otherwise: str) -> None:
    """Make a version of this draft. Its label is the rule sheet's new sentences, or `otherwise` if none."""
    old = workspace.game
    new = draft.load()
    # Rules can be compared only at the player counts that both versions have.
    counts = [players for players in new.rules.players if players in old.rules.players]
    sentences = []
    for change in edits_of(old, new, counts).rules:
        if change.sentence or change.old_sentence:
            sentence = rule_words(change).rstrip(".")
            if change.players != counts:
                sentence += f" {with_players(change.players)}"
            sentences.append(sentence)
    now = Loaded(rules.with_goal_comments(draft, old, new), new)
    workspace.change(now, ". ".join(dict.fromkeys(sentences)) or otherwise, keeps_order=True)


@edit
def rule(workspace: Workspace, key: TomlKey, value: str, players: int | None = None, entry: str = "") -> None:
    """Set the rule that `key` names, at one count of `players` or at all. `entry` is a new key within it."""
    key = (*key, entry) if entry else key
    draft = rules.with_rule(workspace.now.draft, key, value, players)
    _change_rules(workspace, draft, f"{'.'.join(key)} = {value}")


@edit
def mend_rules(workspace: Workspace, values: dict[str, str], players: int | None = None) -> None:
    """Set several rules in one version, as a refusal has proposed."""
    draft = workspace.now.draft
    for name, value in values.items():
        draft = rules.with_rule(draft, (name,), value, players)
    _change_rules(workspace, draft, f"Set {listed(values)}")


@edit
def remove_entry(workspace: Workspace, key: TomlKey) -> None:
    """Take an entry out of a rule's table. A goal that breaks ties is taken off that list too."""
    draft = rules.without_entry(workspace.now.draft, key)
    tie_breaks = workspace.game.rules.tie_break
    if key[0] == "goals" and key[1].lower() in tie_breaks:
        kept = tuple(name for name in tie_breaks if name != key[1].lower())
        draft = rules.with_rule(draft, ("tie_break",), kept)
    _change_rules(workspace, draft, f"Removed {'.'.join(key)}")


@edit
def remove_exception(workspace: Workspace, key: TomlKey, counts: list[int]) -> None:
    """Let the usual value of a rule hold at these player counts too."""
    draft = workspace.now.draft
    for players in counts:
        draft = rules.without_exception(draft, key, players)
    _change_rules(workspace, draft, f"The usual {key[0]} {with_players(counts)}")


@edit
def add_goal(workspace: Workspace, name: str) -> None:
    """Add a goal for the designer to change: a point a tile for closed networks of the first kind."""
    game = workspace.game
    draft = workspace.now.draft
    name = tiles.typed(name)
    if name in game.rules.goals:
        raise InputError(f"There is a goal {quoted(name)} already. Give this one another name.")
    keys = {"of": _first_kind(game), "when": "closed", "points": "tiles"}
    for key, value in keys.items():
        draft = rules.with_rule(draft, ("goals", name, key), value)
    _change_rules(workspace, draft, f"Added the goal {name}")


@edit
def goal_subject(workspace: Workspace, name: str, value: str, players: int | None = None) -> None:
    """Make a goal about what the key `value` picks, which is "of" or one of SELECTORS, or else about tiles.

    It keeps a condition that it had. Any other key that the new subject forbids gets the nearest value that
    it allows, since no one edit of them could be made first.
    """
    game = workspace.game
    game_rules = game.rules_for(players) if players else game.rules
    goal = next((goal for goal in game_rules.all_goals if goal.name == name), None)
    if not goal or value not in ("", "of", *SELECTORS):
        raise InputError("That goal has changed since the page was drawn. Try again.")
    keys: dict[str, object] = {key: "" for key in ("of", *SELECTORS) if game_rules.goals[name].get(key)}
    if value == "of":
        keys["of"] = write_words(goal.of) or _first_kind(game)
    else:
        if value:
            keys[value] = goal.condition.text if goal.condition else _EVERY_TILE
        if goal.when == "closed":
            keys["when"] = "laid"
        if goal.take == "best-of-each-kind":
            keys["take"] = "best"
        if goal.to != "player":
            keys["to"] = "builders" if value else "player"
    draft = workspace.now.draft
    for key, new in keys.items():
        draft = rules.with_rule(draft, ("goals", name, key), new, players)
    _change_rules(workspace, draft, f"Changed what the goal {name} is about")


def _first_kind(game: Game) -> str | list[str]:
    """Return the `of` with which a goal about networks begins."""
    return write_words(tuple(game.deck.kinds[:1])) or EVERY_KIND


@edit
def parameter(workspace: Workspace, name: str, value: str) -> None:
    """Set one of the game's parameters."""
    _change_rules(workspace, rules.with_parameter(workspace.now.draft, name, value), f"{name} = {value}")


@edit
def colour(workspace: Workspace, kind: str, value: str) -> None:
    """Set the colour in which a kind is drawn."""
    _change_rules(workspace, rules.with_look(workspace.now.draft, kind, value), f"A new colour for {kind}")


@edit
def bot(workspace: Workspace, value: str) -> None:
    """Make `value` the game's own bot. Its budget is written out only if it is not that bot's default."""
    [chosen] = parse_bots([value])
    name = chosen.name if parse_bots(chosen.name) == (chosen,) else str(chosen)
    _change_rules(workspace, workspace.now.draft.with_values({("bot",): name}), f"The {name} bot plays")
