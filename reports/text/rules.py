"""A game's rules as the sentences of a rule sheet, each with the settings behind it."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from ...games.rules.declarations import RULES, Rules
from ...games.rules.settings import dotted, write_value


class RuleLine(NamedTuple):
    """This is all that the rules say on one topic."""

    topic: str
    text: str
    settings: list[str]  # as --set takes them


def rule_lines(rules: Rules) -> list[RuleLine]:
    """Return a line for each topic, without rules that have no effect, like `rope` where none is scored."""
    sentences = {name: text for name in RULES if (text := rules.sentences(name))}
    if rules.frame_size and not (rules.table_size or rules.table_radius):
        sentences.pop("table", None)  # the frame bounds the table, so that it has no rim says nothing
    if not rules.hand and rules.discards:
        sentences.pop("open_hands", None)  # each tile is laid or thrown away, so nobody has a hand to show
    if "goals" in sentences:  # each stands on a line of its own
        sentences["goals"] = (
            "".join(f"\n{goal.sentence(rules.parameters)}" for goal in rules.scored_goals) + "\n"
        )
    values = rules.to_json()
    lines = []
    for topic, group in groupby(sentences, lambda name: RULES[name].topic):
        names = list(group)
        # Against no rules at all, every setting is a difference.
        settings = differences({}, {name: values[name] for name in names})
        lines.append(RuleLine(topic, " ".join(sentences[name] for name in names).strip(), settings))
    return lines


def differences(rules: Mapping[str, object], other: Mapping[str, object]) -> list[str]:
    """Return the settings that turn one set of rules, as JSON, into the other, and the entries it lacks."""
    old = dotted(rules)
    new = dotted(other)
    changed = [
        f"{key.removeprefix('parameters.')}={write_value(value)}"
        for key, value in new.items()
        if old.get(key) != value
    ]
    return changed + [f"{key} removed" for key in old if key not in new]
