"""Kinds that are probably not what their designer meant: slips, second spellings and undeclared jokers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from .deck import Deck, named
from .edges import EVERY_EDGE, plain_kind
from .errors import Notice, listed, quoted, shell_word
from .rules import Rules

_JOKERS = {EVERY_EDGE, "any", "wild", "wildcard", "joker", "jolly", "comodín"}


def odd_kinds(deck: Deck, by_players: Sequence[Rules]) -> Iterator[Notice]:
    """A kind with a match list is taken to be meant."""
    meant = {kind for rules in by_players for kind in rules.match}
    rows = Counter(kind for row in deck.rows if row.count for kind in sorted(row.face.kinds))
    typos = dict(_typos(deck, rows, meant))
    yield from typos.values()
    yield from _spellings(deck, sorted(rows.keys() - meant - typos.keys()))
    yield from _run_together(deck, sorted(rows))
    yield from _jokers(deck, meant)


def _typos(deck: Deck, rows: Counter[str], meant: set[str]) -> Iterator[tuple[str, Notice]]:
    for kind in sorted(kind for kind in rows if rows[kind] == 1 and kind not in meant):
        row = next(row for row in deck.rows if row.count and kind in row.face.kinds)
        once = sum(kind in lane for edge in row.face.edges for lane in edge) == 1
        usual = (other for other, _ in rows.most_common() if rows[other] > 1 or (once and other != kind))
        if likely := next((other for other in usual if _alike(kind, other)), None):
            yield (
                kind,
                Notice(
                    "possible-typo",
                    f"{deck.source}: {quoted(kind)} is only on {named([row])}, and looks like a slip for "
                    f"{quoted(likely)}. The two do not match. Correct it if they are one kind.",
                ),
            )


def _alike(word: str, other: str) -> bool:
    """Apart by a slip of the hand, and not by a number, as road1 and road2 are."""
    if min(len(word), len(other)) < 2 or re.sub(r"\d+", "#", word) == re.sub(r"\d+", "#", other):
        return False
    one_letter = len(word) == len(other) > 2 and sum(map(str.__ne__, word, other)) == 1
    swapped = len(word) > 2 and sorted(word) == sorted(other)
    remark = re.match(rf"{re.escape(other)} ?[(\[?]", word)  # road (dirt)
    return bool(remark) or one_letter or swapped or SequenceMatcher(None, word, other).ratio() >= 0.8


def _spellings(deck: Deck, kinds: Sequence[str]) -> Iterator[Notice]:
    """However many rows use each: a list that grew over months may have both road and roads."""
    alike: dict[str, list[str]] = {}
    for kind in kinds:
        alike.setdefault(_bare(kind), []).append(kind)
    for spellings in alike.values():
        if len(spellings) > 1:
            yield Notice(
                "possible-typo",
                f"{deck.source}: {listed(map(quoted, spellings))} are read as different kinds, which do not "
                "match. If they are one kind, spell them alike.",
            )


def _bare(kind: str) -> str:
    """A word without its Latin accents, the gaps between its letters, leading zeros or a plural s."""
    word = unicodedata.normalize("NFD", kind.upper().lower()).replace("ł", "l").lstrip("'")  # ß is ss
    word = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", word)
    word = re.sub(r"(?<=[^\W\d])[ _-](?=\w)|^0+(?=\d)", "", word)
    return re.sub(r"(?<=\w{3})s$", "", word)


def _run_together(deck: Deck, kinds: Sequence[str]) -> Iterator[Notice]:
    for kind in kinds:
        parts = re.split(r"\s*[,;/&]\s*|\s+", kind)
        if len(parts) > 1 and set(parts) <= set(kinds):
            yield Notice(
                "kinds-run-together",
                f"{deck.source}: {quoted(kind)} is read as one kind of its own. For two lanes, write "
                f"{quoted('|'.join(parts))}; for one lane that carries both, {quoted('+'.join(parts))}.",
            )


def _jokers(deck: Deck, meant: set[str]) -> Iterator[Notice]:
    for kind in sorted(_JOKERS.intersection(map(plain_kind, deck.edges)) - meant):
        yield Notice(
            "joker-word",
            f"{deck.source}: {quoted(kind)} is read as a kind that fits only itself. If it is a joker, set "
            f"{shell_word(f'match.{kind}=*')}. If not, give it another name.",
        )
