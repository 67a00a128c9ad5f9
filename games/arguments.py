"""A game's `arguments`: GAME, then the options that load it again, each with one value."""

from collections.abc import Iterable, Mapping, Sequence

from .rules.settings import split_setting, write_value


def options_in(arguments: Sequence[str]) -> list[tuple[str, str]]:
    """Return each option, such as "--deck", with its value."""
    return list(zip(arguments[1::2], arguments[2::2], strict=True))


def settings_in(arguments: Sequence[str]) -> dict[str, str]:
    """Return the value of each key that a `--set` option gives."""
    return dict(split_setting(text) for name, text in options_in(arguments) if name == "--set")


def set_options(settings: Iterable[str]) -> list[str]:
    """Return the options that give these KEY=VALUE texts."""
    return [word for setting in settings for word in ("--set", setting)]


def arguments_with(arguments: Sequence[str], settings: Mapping[str, object]) -> list[str]:
    """Return the arguments with a `--set` option for each of these settings too.

    A command takes each key once, so two changes such as count.bend=+1 are added up, in the place of the
    first. That would be wrong if a count was given outright between them, as its pattern may fit the same
    rows. No command then says the same, and the result is empty.
    """
    merged = settings_in(arguments)
    for key, value in settings.items():
        text = write_value(value)
        if key in merged and is_change(key, text):
            keys = list(merged)
            since = keys[keys.index(key) + 1 :]
            if any(other.startswith("count.") and not is_change(other, merged[other]) for other in since):
                return []
            total = round(float(merged[key]) + float(text))
            merged[key] = format(total, "+" if is_change(key, merged[key]) else "")
        else:
            merged.pop(key, None)  # It moves to the end, since counts apply in order.
            merged[key] = text
    others = [word for option in options_in(arguments) if option[0] != "--set" for word in option]
    return [*arguments[:1], *others, *set_options(f"{key}={text}" for key, text in merged.items())]


def is_change(key: str, word: str) -> bool:
    """Return whether a setting adds to a count, as count.bend=+1 does."""
    return key.startswith("count.") and word.startswith(("+", "-"))
