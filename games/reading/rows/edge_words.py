"""Edge cells, read through the `blank` and `same` settings.

`blank` lists the words that mean an empty side, and `same` gives words another meaning, such as shield=city.
A word that has either setting is never warned of as a word for nothing.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ...errors import InputError, Notice, did_you_mean, listed, quoted
from ...formulas.parser import formula_name
from ...tiles.amounts import plain_word, read_amount
from ...tiles.deck import Row
from ...tiles.edges import EMPTY_LANE, kind_name, padding_of, parse_edge, spelling, write_edge
from ..cells import words_for_nothing
from ..options import ReadingOptions, how_to_confirm, how_to_equate, how_to_set, toml_text
from .raw_rows import RawRow

# This matches a ditto mark, an edge that is yet to be decided, or a comment.
_NO_KIND = re.compile(r"""["“”„″〃]+|''|ditto|same|\?+|tb[acd]|to ?do|(# |//).*""")
_LOOSE_PLUS = re.compile(r"(^|[|+])[ _-]*\+|\+[ _-]*($|\|)")  # This + lacks a kind on one side, as in A+.


class EdgeWords:
    """This reads edges, and remembers the words that it met so as to say which are doubtful."""

    def __init__(self, reading: ReadingOptions, raw_rows: Sequence[RawRow]) -> None:
        self.reading = reading
        self.raw_rows = raw_rows
        self.meanings = {**dict.fromkeys(reading.blank, EMPTY_LANE), **reading.same}
        self.blanks = set(reading.blank) - reading.same.keys()
        # These are the words, in small letters, to which `same` gives a meaning for each letter case.
        self.told_by_case = {kind_name(word) for word in reading.same if word != kind_name(word)}
        self.met: set[str] = set()  # These are in the letter case of the list.
        self.edges: dict[str, str] = {}  # This has the answer for each cell that has been read.
        self.sites = {plain_word(cell) for raw in raw_rows for cell in _site_cells(raw.extra)}

    def edge(self, cell: str) -> str:
        """Return an edge cell as a clean list would have it."""
        if cell not in self.edges:
            is_named_whole = self._key(cell) in self.meanings
            text = self._meaning(cell) if is_named_whole else "|".join(map(self._lane, cell.split("|")))
            try:
                self.edges[cell] = write_edge(parse_edge(text), padding_of(text))
            except InputError as error:
                cells = (raw.cells.get(side, "") for raw in self.raw_rows for side in raw.shape.columns)
                with_loose_plus = (cell, *filter(_LOOSE_PLUS.search, cells))
                renamed = how_to_equate({word: word.replace("+", "plus") for word in with_loose_plus})
                raise InputError(f"{error} If the + is part of a name, rename it: {renamed}.") from None
        return self.edges[cell]

    def site(self, cell: str) -> str:
        """Return a site cell as a clean list would have it. A site is a kind too, so settings apply."""
        if self._key(cell) in self.meanings:
            return self._meaning(cell)
        return "no" if plain_word(cell) == "n" and self._sites_are_yes_or_no else cell

    @cached_property
    def _sites_are_yes_or_no(self) -> bool:
        """Return whether the site column has N beside a Y or a yes, and names no other site."""
        others = [read_amount(word) for word in self.sites - {"n"}]
        return 1 in others and set(others) <= {0, 1}

    def _lane(self, lane: str) -> str:
        """Return one lane with its kinds replaced by their meanings, and without those that are blank."""
        kinds = [(kind, self._meaning(kind)) for kind in lane.split("+")]
        return "+".join(meant for kind, meant in kinds if plain_word(kind) not in self.blanks)

    def _meaning(self, text: str) -> str:
        """Return what the settings say that a word means, or else the word, and remember having met it."""
        self.met.add(spelling(text))
        return self.meanings.get(self._key(text), plain_word(text))

    def _key(self, text: str) -> str:
        """Return the word's key in `meanings`. Letter case counts only if `same` gives it in several."""
        if plain_word(text) not in self.told_by_case:
            return plain_word(text)
        if spelling(text) not in self.meanings:
            raise InputError(f"same tells this word's letter cases apart, but lacks {quoted(text)}. Add it.")
        return spelling(text)

    def notices(self, rows: Sequence[Row], reads_sites: bool) -> list[Notice]:
        """Return the warnings about doubtful words, once every row has been read."""
        source = self.raw_rows[0].source
        notices = [*self._no_kinds(rows), *self._both_cases(source), *self._unused(source)]
        if reads_sites:
            notices += self._no_sites(rows)
        return sorted(notices, key=lambda notice: notice.code + notice.text)

    def _no_kinds(self, rows: Sequence[Row]) -> Iterator[Notice]:
        """Yield a warning for each kind that looks like a word for nothing, or like a remark."""
        last_first = zip(rows[::-1], self.raw_rows[::-1], strict=True)  # So the earliest row is stored last.
        first_use = {kind: raw for row, raw in last_first for kind in row.face.kinds}
        for kind in words_for_nothing(first_use.keys()) - self.meanings.keys():
            text = f"{first_use[kind].where()}: '{kind}' is read as a kind, and makes routes like any other."
            blank = how_to_set("blank", kind, toml_text([kind]))
            mend = f"If it means no route, the figures will be wrong: give {blank}. {how_to_confirm(kind)}"
            yield Notice("nothing-word", f"{text} {mend}", word=kind)
        for kind in filter(_NO_KIND.fullmatch, first_use.keys() - self.meanings.keys()):
            text = f"{quoted(kind)} is read as a kind of its own, but looks like a remark."
            mend = f"Write the edge itself. {how_to_confirm(kind)}"
            first = first_use[kind]
            yield Notice("remark-as-kind", f"{first.where()}: {text} {mend}", rows=(first.place,), word=kind)

    def _no_sites(self, rows: Sequence[Row]) -> Iterator[Notice]:
        """Yield a warning for each site that looks like a no, as the F of T/F does."""
        first_use: dict[str, RawRow] = {}
        for row, raw in zip(rows, self.raw_rows, strict=True):
            for cell in _site_cells(row.extra):
                if read_amount(cell) != 0:
                    first_use.setdefault(kind_name(cell), raw)
        doubtful = words_for_nothing(first_use.keys())
        if [site for site in first_use if len(site) == 1] == ["n"]:  # Among whole words, it is no initial.
            doubtful.add("n")
        for site in doubtful - self.meanings.keys():
            if read_amount(site) is None:
                text = (
                    f"{first_use[site].where()}: {quoted(site)} is read as a site, which goals may pay for."
                )
                blank = how_to_set("blank", site, toml_text([site]))
                mend = f"If it means no site, the figures will be wrong: give {blank}. {how_to_confirm(site)}"
                yield Notice("nothing-word", f"{text} {mend}", word=site)

    def _both_cases(self, source: str) -> Iterator[Notice]:
        """Yield a warning if a letter is met in both cases, since A and a are often a head and its tail."""
        capitals = [word for word in self.met if len(word) == 1 and word != word.lower()]
        capitals = [capital for capital in capitals if capital.lower() in self.met]
        if merged := sorted(capital for capital in capitals if not self._is_settled(capital)):
            capital = merged[0]
            small = capital.lower()
            names = how_to_equate({capital: f"{small}-head", small: f"{small}-tail"})
            pairs = listed(f"{letter}/{letter.lower()}" for letter in merged)
            yield Notice(
                "letter-case",
                f"{source}: capital and small letters are read as one kind ({pairs}). If they are one, write "
                f"them alike. If not, name both of each pair, as in {names}, and say what fits what, as in "
                f"--set match.{small}-head={small}-tail --set match.{small}-tail={small}-head.",
            )

    def _is_settled(self, capital: str) -> bool:
        """Return whether the settings say what both cases mean. `A=A,a=a` does not, as those are one kind."""
        small = capital.lower()
        if small not in self.told_by_case:
            return small in self.blanks
        return any(kind_name(self.meanings[letter]) != small for letter in (capital, small))

    def _unused(self, source: str) -> Iterator[Notice]:
        """Yield a warning for each word of `blank` or `same` that no edge has."""
        met = set(map(self._key, self.met))
        for key in ("blank", "same"):
            for word in set(getattr(self.reading, key)) - met:
                if f"{key}.{word}" not in self.reading.optional:
                    text = f"{key} names {quoted(word)}, which no edge in {source} has."
                    yield Notice("unused-word", text + did_you_mean(word, met))


def _site_cells(own_cells: Iterable[tuple[str, str]]) -> list[str]:
    """Return those of a row's own cells whose column is the site."""
    return [cell for heading, cell in own_cells if formula_name(heading) == "site"]
