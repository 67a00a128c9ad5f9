"""Kinds that are probably not what their designer meant: slips, second spellings and undeclared jokers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from ..errors import Notice, listed, quoted, shell_word
from ..reading.cells import words_for_nothing
from ..reading.options import how_to_confirm
from ..rules.declarations import Rules
from ..tiles.deck import Deck, Row, named, names_of
from ..tiles.edges import EVERY_EDGE, plain_kind

_JOKERS = {EVERY_EDGE, "any", "wild", "wildcard", "joker", "jolly", "comodín"}
MOST_ROWS_OF_A_SLIP = 3


def odd_kinds(deck: Deck, by_players: Sequence[Rules]) -> Iterator[Notice]:
    """A kind that has a match list, or that `same` confirms, is taken to be meant."""
    with_lists = {kind for rules in by_players for kind in rules.match}
    meant = with_lists | deck.confirmed
    rows = Counter(kind for row in deck.rows if row.count for kind in sorted(row.face.kinds))
    together = dict(_run_together(deck, sorted(rows)))
    typos = dict(_typos(deck, rows, meant | together.keys()))
    yield from typos.values()
    yield from _spellings(deck, sorted(rows.keys() - meant - typos.keys()))
    yield from together.values()
    yield from _jokers(deck, with_lists)


def _typos(deck: Deck, rows: Counter[str], meant: set[str]) -> Iterator[tuple[str, Notice]]:
    for kind in sorted(kind for kind in rows if rows[kind] <= MOST_ROWS_OF_A_SLIP and kind not in meant):
        own = [row for row in deck.rows if row.count and kind in row.face.kinds]
        if likely := _slip_for(kind, own, rows):
            yield (
                kind,
                Notice(
                    "possible-typo",
                    f"{deck.source}: {quoted(kind)} is only on {named(own)}, and looks like a slip for "
                    f"{quoted(likely)}. The two do not match. Correct it if they are one kind. "
                    f"{how_to_confirm(kind)}",
                    rows=names_of(own),
                    word=kind,
                ),
            )


def _slip_for(kind: str, own: Sequence[Row], rows: Counter[str]) -> str | None:
    """The commoner kind that was probably meant. On several rows it takes more: lake and lane may both be."""
    others = (other for other, _ in rows.most_common() if other != kind)
    if len(own) > 1:
        return next((other for other in others if rows[other] > len(own) and _mistyped(kind, other)), None)
    once = sum(kind in lane for edge in own[0].face.edges for lane in edge) == 1
    return next((other for other in others if (once or rows[other] > 1) and _alike(kind, other)), None)


def _mistyped(word: str, other: str) -> bool:
    """With two neighbouring letters swapped, or one typed twice. Short codes differ so on purpose."""
    if len(other) < 4 or not other.isalpha() or len(set(other)) < 3:
        return False
    swaps = (other[:at] + other[at + 1] + other[at] + other[at + 2 :] for at in range(len(other) - 1))
    doubles = (other[: at + 1] + other[at:] for at in range(len(other)))
    return word in (*swaps, *doubles)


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
    """A word without its Latin accents, the gaps between its letters, leading zeros or a plural s.

    British spellings become American ones.
    """
    word = unicodedata.normalize("NFD", kind.upper().lower()).replace("ł", "l").lstrip("'")  # ß is ss
    word = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", word)
    word = re.sub(r"(?<=[^\W\d])[ _-](?=\w)|^0+(?=\d)", "", word)
    word = re.sub(r"(?<=\w{3})our", "or", word.replace("grey", "gray"))
    return re.sub(r"(?<=\w{3})s$", "", word)


def _run_together(deck: Deck, kinds: Sequence[str]) -> Iterator[tuple[str, Notice]]:
    """Gaps and & are common inside names, so there the deck must have the parts too, or their reverse."""
    parts_of = {kind: re.split(r"\s*[,;/\\&]\s*|\s+", kind) for kind in kinds}
    for kind in sorted(set(kinds) - deck.confirmed - words_for_nothing(set(kinds))):
        parts = parts_of[kind]
        listed_words = re.fullmatch(r"([^\W\d]\w*|-)( ?[,;/\\] ?([^\W\d]\w*|-))+", kind)
        mirrored = parts != parts[::-1] and parts[::-1] in parts_of.values()
        if len(parts) > 1 and (listed_words or mirrored or set(parts) <= set(kinds)):
            yield (
                kind,
                Notice(
                    "kinds-run-together",
                    f"{deck.source}: {quoted(kind)} is read as one kind of its own. For two lanes, write "
                    f"{quoted('|'.join(parts))}; for one lane that carries both, {quoted('+'.join(parts))}. "
                    f"{how_to_confirm(kind)}",
                    rows=names_of(row for row in deck.rows if kind in row.face.kinds),
                    word=kind,
                ),
            )


def _jokers(deck: Deck, meant: set[str]) -> Iterator[Notice]:
    for kind in sorted(_JOKERS.intersection(map(plain_kind, deck.edges)) - meant):
        yield Notice(
            "joker-word",
            f"{deck.source}: {quoted(kind)} is read as a kind that fits only itself. If it is a joker, set "
            f"{shell_word(f'match.{kind}=*')}. If not, give it another name.",
        )
