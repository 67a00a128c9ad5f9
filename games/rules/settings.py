"""`KEY=VALUE` settings: the one syntax that changes a rule, a parameter, a count or the deck's size."""

from collections.abc import Iterable, Mapping

from ..errors import InputError, did_you_mean, quoted
from .declarations import RULES, Rules, check_rule
from .mechanisms import mechanism_hint
from .rule_types import LINE_BREAK


def split_setting(text: str) -> tuple[str, str]:
    """Return the KEY and the VALUE of a setting.

    Where the key has a row's or a kind's name, that may have an = in it while the value is a number, so the
    last = parts them. Elsewhere the first does.
    """
    takes_a_name = text.lstrip().startswith(("count.", "match_points.", "close_points."))
    key, _, value = text.rpartition("=") if takes_a_name else text.partition("=")
    return key.strip(), value.strip()


def parse_settings(texts: Iterable[str]) -> dict[str, object]:
    """Read the values of `--set` options, in order. Of two that give one key a value, the later holds."""
    settings: dict[str, object] = {}
    for text in texts:
        key, value = split_setting(text)
        if not key or "=" not in text:
            raise InputError(f"--set {quoted(text)} is not KEY=VALUE. Write it like --set hand=7.")
        if value.startswith("+") and "." not in key:  # Otherwise hand=+1 would deal one tile.
            raise InputError(f"--set {quoted(text)}: only count. takes a change. Give the new value itself.")
        earlier = settings.pop(key, None)  # The key moves to the end, since counts apply in order.
        # A second change might be meant to add to the first or to replace it.
        if earlier is not None and key.startswith("count.") and value.startswith(("+", "-")):
            raise InputError(f"--set {key} is given twice, as {earlier} and {value}. Give it once.")
        settings[key] = value
    return settings


def write_value(value: object) -> str:
    """Return a setting's value as it is typed on the command line."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple | range):
        words = [str(item) for item in value]
        # Words are read as parted by commas if there is any, so even a lone "red head" needs one.
        if any(" " in word for word in words):
            return ",".join(words) + ","
        separator = " " if all(isinstance(item, str) for item in value) else ","
        return separator.join(words)
    text = str(value)
    if "\n" in text:  # A board's columns need not line up here.
        return LINE_BREAK.join(" ".join(line.split()) for line in text.splitlines())
    return text


def dotted(settings: Mapping[str, object]) -> dict[str, object]:
    """Return nested settings with flat keys: `{"bonus": {"last": 1}}` gives `{"bonus.last": 1}`."""
    flat: dict[str, object] = {}
    for key, value in settings.items():
        if isinstance(value, Mapping):
            flat |= {f"{key}.{entry}": item for entry, item in dotted(value).items()}
        else:
            flat[key] = value
    return flat


def checked_rules(changes: Mapping[str, object], where: str) -> dict[str, object]:
    """Return changes to rules with dotted keys in one spelling, so that two for one entry have equal keys.

    Any that is not valid raises an InputError that begins with `where`.
    """
    names = dict.fromkeys(key.partition(".")[0] for key in changes)
    for name in names:
        check_rule(name, where)
    goals = changes.get("goals")
    if isinstance(goals, Mapping):  # They are set key by key, so that an error names its place.
        if empty := [name for name, keys in goals.items() if keys == {}]:
            raise InputError(f'{where}: goals.{empty[0]} is empty. Give it keys, such as points = "tiles".')
        changes = {**changes, "goals": {}, **dotted({"goals": goals})}
    # The default tables are empty, so each table comes back with only the entries that were given.
    rules = Rules().changed(changes, where)
    return dotted({name: getattr(rules, name) for name in names})


def check_key(key: str, parameters: Iterable[str], option: str) -> None:
    """Raise an InputError, naming `option`, unless the key is a rule's. Its hint may name a parameter."""
    name, dot, entry = key.partition(".")
    if name not in RULES:
        known = [*RULES, *parameters, "size", f"count.{entry if dot else 'PATTERN'}"]
        hint = mechanism_hint(name) or did_you_mean(name, known) or f" You can set {', '.join(known)}."
        raise InputError(f"{option}: there is no rule or parameter {quoted(key)}.{hint}")
