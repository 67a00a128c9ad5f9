"""A game's rules as the sentences of a rule sheet, each with the settings behind it."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from ...games.rules.declarations import RULES, Rules
from ...games.rules.settings import dotted, write_value


class RuleLine(NamedTuple):
    topic: str
    text: str
    settings: list[str]  # as --set takes them


def rule_lines(rules: Rules) -> list[RuleLine]:
    """Leaves out the rules that have no effect, such as `rope` where no rope is scored."""
    said = {name: rules.sentences(name) for name in RULES}
    values, lines = rules.to_json(), []
    for topic, group in groupby(filter(said.get, said), lambda name: RULES[name].topic):
        names = list(group)
        settings = differences({}, {name: values[name] for name in names})
        lines.append(RuleLine(topic, " ".join(said[name] for name in names), settings))
    return lines


def differences(rules: Mapping[str, object], other: Mapping[str, object]) -> list[str]:
    """The settings that turn one set of rules, as JSON, into the other, and the entries that it lacks."""
    old, new = dotted(rules), dotted(other)
    changed = [
        f"{key.removeprefix('parameters.')}={write_value(value)}"
        for key, value in new.items()
        if old.get(key) != value
    ]
    return changed + [f"{key} removed" for key in old if key not in new]
