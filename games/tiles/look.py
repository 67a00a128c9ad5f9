"""A game file's [look]: how kinds are drawn. It never changes a game."""

import re
from collections.abc import Collection, Mapping
from typing import TypeAlias

from ..errors import InputError, Notice, at, did_you_mean, listed, quoted
from .edges import kind_name

Look: TypeAlias = Mapping[str, Mapping[str, str]]  # Each kind has a colour as #rrggbb, a style, or both.

STYLES = ("route", "area")
COLOURS = {
    "red": "#cf3b32",
    "blue": "#2b66bd",
    "green": "#2f9150",
    "yellow": "#efbb24",
    "orange": "#ea8428",
    "purple": "#8551b0",
    "pink": "#e377ad",
    "brown": "#8a5a35",
    "black": "#26282c",
    "white": "#ffffff",
    "grey": "#90969e",
    "teal": "#22a5ad",
}
EXAMPLE = '{ colour = "#b5651d", style = "area" }'


def read_look(section: Mapping[str, object], source: str, rule_names: Collection[str] = ()) -> Look:
    """Return the looks in a [look] section. A key among `rule_names` is probably a misplaced rule."""
    look: dict[str, dict[str, str]] = {}
    for written, keys in section.items():
        with at(f"{source}, [look], {quoted(written)}"):
            if not isinstance(keys, Mapping):
                moved = " If it is the rule, move it under [rules]." if written in rule_names else ""
                raise InputError(f"a kind's look goes in braces, as in village = {EXAMPLE}.{moved}")
            if kind_name(written) in look:
                raise InputError("this kind is given twice, since letter case does not count. Keep one.")
            look[kind_name(written)] = dict(_read_key(key, value) for key, value in keys.items())
    return look


def merged_look(old: Look, new: Look) -> Look:
    """Return `old` overridden by `new` key by key, so that a new colour keeps the old style."""
    return {kind: {**old.get(kind, {}), **new.get(kind, {})} for kind in {**old, **new}}


def idle_looks(sources: Mapping[str, str], kinds: Collection[str]) -> list[Notice]:
    """Return a warning for each look whose kind is not among `kinds`. `sources` has the file of each."""
    return [
        Notice(
            "no-effect",
            f"{source}, [look]: no tile has the kind {quoted(kind)}."
            + (did_you_mean(kind, kinds) or f" The kinds are {listed(sorted(kinds), most=12) or 'none'}."),
        )
        for kind, source in sources.items()
        if kind not in kinds
    ]


def _read_key(key: str, value: object) -> tuple[str, str]:
    """Return one spelling of a look's key and of its value."""
    word = str(value).strip().lower()
    if key in ("colour", "color"):
        return "colour", _read_colour(word)
    if key != "style":
        hint = did_you_mean(key, ("colour", "style")) or " Its keys are colour and style."
        raise InputError(f"a look has no key {quoted(key)}.{hint}")
    if word not in STYLES:
        raise InputError(f"{quoted(word)} will not do: style takes {listed(STYLES, last='or')}.")
    return key, word


def _read_colour(word: str) -> str:
    """Return a colour as #rrggbb, from its name or a code of three or six digits."""
    word = COLOURS.get(word.replace("gray", "grey"), word)
    if not re.fullmatch(r"#([0-9a-f]{3}){1,2}", word):
        raise InputError(
            f'{quoted(word)} is not a colour. Write a code such as "#b5651d", '
            f"or {listed(COLOURS, most=len(COLOURS), last='or')}."
        )
    return word if len(word) == len("#rrggbb") else re.sub(r"\w", r"\g<0>\g<0>", word)
