"""Kinds that are probably not what their designer meant: slips, second spellings and undeclared jokers.

A *kind* is a word on an edge, such as road. A *slip* is a typing mistake, which makes a kind that matches
nothing else.
"""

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
MOST_ROWS_OF_A_SLIP = 3  # A kind on more rows than this is taken to be meant.
_LIKENESS_OF_A_SLIP = 0.8  # By difflib's ratio, this lets a word of three letters lose one.


def odd_kinds(deck: Deck, by_players: Sequence[Rules]) -> Iterator[Notice]:
    """Yield a warning for each doubtful kind, given the rules at each player count.

    A kind that has a match list, or that `same` confirms, is taken to be meant.
    """
    with_lists = {kind for rules in by_players for kind in rules.match}
    meant = with_lists | deck.confirmed
    rows_with = Counter(kind for row in deck.rows if row.count for kind in sorted(row.face.kinds))
    run_together = list(_run_together(deck, sorted(rows_with)))
    typos = list(_typos(deck, rows_with, meant | {warning.word for warning in run_together}))
    yield from typos
    yield from _spellings(deck, sorted(rows_with.keys() - meant - {warning.word for warning in typos}))
    yield from run_together
    yield from _jokers(deck, with_lists)


def _typos(deck: Deck, rows_with: Counter[str], meant: set[str]) -> Iterator[Notice]:
    """Yield a warning for each rare kind that is nearly another. `rows_with` counts each kind's rows."""
    for kind in sorted(rows_with.keys() - meant):
        if rows_with[kind] > MOST_ROWS_OF_A_SLIP:
            continue
        rows = [row for row in deck.rows if row.count and kind in row.face.kinds]
        if likely := _slip_for(kind, rows, rows_with):
            yield Notice(
                "possible-typo",
                f"{deck.source}: {quoted(kind)} is only on {named(rows)}, and looks like a slip for "
                f"{quoted(likely)}. The two do not match. Correct it if they are one kind. "
                f"{how_to_confirm(kind)}",
                rows=names_of(rows),
                word=kind,
            )


def _slip_for(kind: str, rows: Sequence[Row], rows_with: Counter[str]) -> str | None:
    """Return the commoner kind that was probably meant on these rows, if there is one.

    A kind on several rows takes more proof, since lake and lane may both be meant. A kind on one row may be
    any near miss, but if that row repeats it, the other kind must be on more rows than one.
    """
    others = [other for other, _ in rows_with.most_common() if other != kind]
    if len(rows) > 1:
        slips = (other for other in others if rows_with[other] > len(rows) and _mistyped(kind, other))
    else:
        is_typed_once = sum(kind in lane for edge in rows[0].face.edges for lane in edge) == 1
        slips = (other for other in others if (is_typed_once or rows_with[other] > 1) and _alike(kind, other))
    return next(slips, None)


def _mistyped(word: str, other: str) -> bool:
    """Return whether `word` is `other` with two neighbouring letters swapped, or with one typed twice."""
    if len(other) < 4 or not other.isalpha() or len(set(other)) < 3:  # Short codes differ so on purpose.
        return False
    swaps = (other[:at] + other[at + 1] + other[at] + other[at + 2 :] for at in range(len(other) - 1))
    doubles = (other[: at + 1] + other[at:] for at in range(len(other)))
    return word in (*swaps, *doubles)


def _alike(word: str, other: str) -> bool:
    """Return whether two words differ by a slip of the hand, and not by a number as road1 and road2 do."""
    if min(len(word), len(other)) < 2 or re.sub(r"\d+", "#", word) == re.sub(r"\d+", "#", other):
        return False
    one_letter = len(word) == len(other) > 2 and sum(map(str.__ne__, word, other)) == 1
    swapped = len(word) > 2 and sorted(word) == sorted(other)
    remark = re.match(rf"{re.escape(other)} ?[(\[?]", word)  # as in "road (dirt)"
    return (
        bool(remark)
        or one_letter
        or swapped
        or SequenceMatcher(None, word, other).ratio() >= _LIKENESS_OF_A_SLIP
    )


def _spellings(deck: Deck, kinds: Sequence[str]) -> Iterator[Notice]:
    """Yield a warning for each kind with several spellings, however many rows use each.

    A list that grew over months may have both road and roads.
    """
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
    """Return a word without its Latin accents, the gaps between its letters, leading zeros or a plural s.

    British spellings become American ones.
    """
    word = kind.upper().lower().lstrip("'")  # Going through capitals turns ß into ss.
    word = unicodedata.normalize("NFD", word).replace("ł", "l")  # This parts accents from their letters.
    word = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", word)
    word = re.sub(r"(?<=[^\W\d])[ _-](?=\w)|^0+(?=\d)", "", word)
    word = re.sub(r"(?<=\w{3})our", "or", word.replace("grey", "gray"))
    return re.sub(r"(?<=\w{3})s$", "", word)


def _run_together(deck: Deck, kinds: Sequence[str]) -> Iterator[Notice]:
    """Yield a warning for each kind that looks like several, as road/river does.

    Words with a comma, a semicolon or a slash between them always do. Gaps and & are common inside names, so
    there the deck must also have each part as a kind, or the same parts in reverse, as facing lanes would be.
    """
    parts_of = {kind: re.split(r"\s*[,;/\\&]\s*|\s+", kind) for kind in kinds}
    for kind in sorted(set(kinds) - deck.confirmed - words_for_nothing(set(kinds))):
        parts = parts_of[kind]
        is_list_of_words = re.fullmatch(r"([^\W\d]\w*|-)( ?[,;/\\] ?([^\W\d]\w*|-))+", kind)
        is_mirrored = parts != parts[::-1] and parts[::-1] in parts_of.values()
        if len(parts) > 1 and (is_list_of_words or is_mirrored or set(parts) <= set(kinds)):
            yield Notice(
                "kinds-run-together",
                f"{deck.source}: {quoted(kind)} is read as one kind of its own. For two lanes, write "
                f"{quoted('|'.join(parts))}; for one lane that carries both, {quoted('+'.join(parts))}. "
                f"{how_to_confirm(kind)}",
                rows=names_of(row for row in deck.rows if kind in row.face.kinds),
                word=kind,
            )


def _jokers(deck: Deck, meant: set[str]) -> Iterator[Notice]:
    """Yield a warning for each kind that is named like a joker, unless it is among those `meant`."""
    for kind in sorted(_JOKERS.intersection(map(plain_kind, deck.edges)) - meant):
        yield Notice(
            "joker-word",
            f"{deck.source}: {quoted(kind)} is read as a kind that fits only itself. If it is a joker, set "
            f"{shell_word(f'match.{kind}=*')}. If not, give it another name.",
        )
