"""Changes to the game file. Each makes a version, or raises InputError and changes nothing."""

from ....analysis.edits import edits_of
from ....analysis.simulation.bots import parse_bots
from ....games.editing import rules, tiles
from ....games.editing.draft import Draft
from ....games.editing.toml_text import Key
from ....games.errors import InputError, listed, quoted
from ....games.rules.rule_types import write_words
from ....reports.text.changes import rule_words
from ....reports.text.numbers import with_players
from ..workspace import Loaded, Workspace
from .registry import edit


def _change_rules(workspace: Workspace, draft: Draft, otherwise: str) -> None:
    """The label is the rule sheet's new sentences, where there are any."""
    old, new = workspace.game, draft.load()
    counts = [players for players in new.rules.players if players in old.rules.players]
    said = {
        rule_words(one).rstrip(".") + f" {with_players(one.players)}" * (one.players != counts): None
        for one in edits_of(old, new, counts).rules
        if one.sentence or one.old_sentence
    }
    now = Loaded(rules.with_goal_comments(draft, old, new), new)
    workspace.change(now, ". ".join(said) or otherwise, keeps_order=True)


@edit
def rule(workspace: Workspace, key: Key, value: str, players: int | None = None, entry: str = "") -> None:
    """`entry` is a new one for the table that `key` names."""
    key = (*key, entry) if entry else key
    draft = rules.with_rule(workspace.now.draft, key, value, players)
    _change_rules(workspace, draft, f"{'.'.join(key)} = {value}")


@edit
def mend_rules(workspace: Workspace, values: dict[str, str], players: int | None = None) -> None:
    draft = workspace.now.draft
    for name, value in values.items():
        draft = rules.with_rule(draft, (name,), value, players)
    _change_rules(workspace, draft, f"Set {listed(values)}")


@edit
def remove_entry(workspace: Workspace, key: Key) -> None:
    draft, ranked = rules.without_entry(workspace.now.draft, key), workspace.game.rules.tie_break
    if key[0] == "goals" and key[1].lower() in ranked:
        kept = tuple(name for name in ranked if name != key[1].lower())
        draft = rules.with_rule(draft, ("tie_break",), kept)
    _change_rules(workspace, draft, f"Removed {'.'.join(key)}")


@edit
def remove_exception(workspace: Workspace, key: Key, counts: list[int]) -> None:
    draft = workspace.now.draft
    for players in counts:
        draft = rules.without_exception(draft, key, players)
    _change_rules(workspace, draft, f"The usual {key[0]} {with_players(counts)}")


@edit
def add_goal(workspace: Workspace, name: str) -> None:
    game, draft, name = workspace.game, workspace.now.draft, tiles.typed(name)
    if name in game.rules.goals:
        raise InputError(f"There is a goal {quoted(name)} already. Give this one another name.")
    keys = {"of": write_words(tuple(game.deck.kinds[:1])) or "*", "when": "closed", "points": "tiles"}
    for key, value in keys.items():
        draft = rules.with_rule(draft, ("goals", name, key), value)
    _change_rules(workspace, draft, f"Added the goal {name}")


@edit
def parameter(workspace: Workspace, name: str, value: str) -> None:
    _change_rules(workspace, rules.with_parameter(workspace.now.draft, name, value), f"{name} = {value}")


@edit
def colour(workspace: Workspace, kind: str, value: str) -> None:
    _change_rules(workspace, rules.with_look(workspace.now.draft, kind, value), f"A new colour for {kind}")


@edit
def bot(workspace: Workspace, value: str) -> None:
    """Make this the game's own bot. A budget is written out only if the bare name means another."""
    [chosen] = parse_bots([value])
    name = chosen.name if parse_bots(chosen.name) == (chosen,) else str(chosen)
    _change_rules(workspace, workspace.now.draft.with_values({("bot",): name}), f"The {name} bot plays")
