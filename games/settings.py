"""`KEY=VALUE` settings: the one syntax that changes a rule, a parameter, a count or the deck's size."""

from collections.abc import Iterable, Mapping

from .errors import InputError, did_you_mean, quoted
from .rules import Rules


def split_setting(text: str) -> tuple[str, str]:
    """KEY and VALUE. A row's or kind's name may have an = in it, and the number that it takes has none."""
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
        if value.startswith("+") and "." not in key:  # or hand=+1 would deal one tile
            raise InputError(f"--set {quoted(text)}: only count. takes a change. Give the new value itself.")
        earlier = settings.pop(key, None)
        if earlier is not None and key.startswith("count.") and value.startswith(("+", "-")):
            raise InputError(f"--set {key} is given twice, as {earlier} and {value}. Give it once.")
        settings[key] = value
    return settings


def write_value(value: object) -> str:
    """A setting's value as it is typed on the command line."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple | range):
        words = [str(item) for item in value]
        if any(" " in word for word in words):
            return ",".join(words) + ","
        return (" " if all(isinstance(item, str) for item in value) else ",").join(words)
    return str(value)


def dotted(settings: Mapping[str, object]) -> dict[str, object]:
    """`{"bonus": {"last": 1}}` as `{"bonus.last": 1}`."""
    flat: dict[str, object] = {}
    for key, value in settings.items():
        if isinstance(value, Mapping):
            flat |= {f"{key}.{entry}": item for entry, item in value.items()}
        else:
            flat[key] = value
    return flat


def checked_rules(changes: Mapping[str, object], where: str) -> dict[str, object]:
    """Valid changes to rules, with one spelling for each key, so that two for the same entry meet."""
    rules = Rules().changed(changes, where)
    names = dict.fromkeys(key.partition(".")[0] for key in changes)
    return dotted({name: getattr(rules, name) for name in names})


def check_key(key: str, parameters: Iterable[str], option: str) -> None:
    """Refuse a key that is neither a rule nor anything else that can be set."""
    name, dot, entry = key.partition(".")
    if name not in Rules.model_fields:
        known = [*Rules.model_fields, *parameters, "size", f"count.{entry if dot else 'PATTERN'}"]
        hint = did_you_mean(name, known) or f" You can set {', '.join(known)}."
        raise InputError(f"{option}: there is no rule or parameter {quoted(key)}.{hint}")
