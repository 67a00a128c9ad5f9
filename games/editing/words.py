"""What the words in a list's sides mean, as `blank` and `same` under [reading] say."""

from contextlib import suppress

from ..errors import InputError
from ..reading.options import ReadingOptions
from ..tiles.edges import kind_name
from .draft import Draft
from .toml_text import TomlKey, value_at


def meanings_of(draft: Draft) -> dict[str, str]:
    """Return the edge that each word with a stated meaning stands for. A blank side is the empty string."""
    with suppress(InputError, AttributeError):  # A game file that cannot be read states none.
        reading = ReadingOptions.parse(draft.content.get("reading", {}))
        return {**reading.same, **dict.fromkeys(reading.blank, "")}
    return {}


def with_meaning(draft: Draft, word: str, edge: str | None) -> Draft:
    """Return the draft in which `word` stands for `edge`, or with None has no stated meaning."""
    reading = ReadingOptions.parse(draft.content.get("reading", {}))
    blank = [other for other in reading.blank if other != kind_name(word)]
    values: dict[TomlKey, object] = {}
    if edge == "":
        values["reading", "blank"] = [*blank, word]
    elif len(blank) < len(reading.blank):
        values["reading", "blank"] = blank or None
    if edge or value_at(draft.content, ("reading", "same", word)):
        values["reading", "same", word] = edge or None
    return draft.with_values(values)


def with_doubts_settled(draft: Draft, meanings: dict[str, str]) -> tuple[Draft, list[str]]:
    """Return the draft with those `meanings` that answer a warning of the reader's, and the words concerned.

    `meanings` is as `meanings_of` returns it. A word is in doubt if, with no meaning, it gets a warning, as 0
    does. Any other meaning, such as one kind made another for a trial, changes the game, and is left out.
    Raises InputError if the draft cannot be read with them.
    """
    stated = meanings_of(draft)
    differing = [word for word, edge in meanings.items() if stated.get(word, word) != edge]
    if not differing:
        return draft, []
    unanswered = draft
    for word in differing:
        unanswered = with_meaning(unanswered, word, None)
    doubts = {notice.word for notice in unanswered.load().deck.notices if notice.word}
    words = [word for word in differing if word in doubts]
    for word in words:
        draft = with_meaning(draft, word, meanings[word])
    if words:
        draft.load()  # This is only to raise the error.
    return draft, words
