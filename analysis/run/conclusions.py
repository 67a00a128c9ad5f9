"""What holds of the game, whichever of the bots plays it."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal

from ..figures.catalogue import STANDARDS, Question, Standard
from ..figures.differences import favours_another_seat
from ..figures.model import Figures
from ..stats.estimates import Frozen


class Conclusion(Frozen):
    players: int
    question: Question
    verdict: Literal["fair", "unfair", "rare", "common", "undecided", "depends-on-play"]
    by_bot: dict[str, str]  # each bot's `judgement`; the run's own comes first
    caveat: Literal["tied", "stuck", "mixed-bots", "impossible"] | None  # what to say in the verdict's place

    @property
    def word(self) -> str:
        return self.caveat or self.verdict

    @property
    def is_unanimous(self) -> bool:
        """Whether every bot reached this verdict, at least two of them."""
        return len(self.by_bot) > 1 and set(self.by_bot.values()) == {self.word}

    @property
    def is_wanting(self) -> bool:
        """Whether some kind of player finds fault."""
        return self.word in ("unfair", "common", "depends-on-play", "tied", "stuck")


def conclusions_of(played: Sequence[Figures]) -> Iterator[Conclusion]:
    """`played` are one player count's figures under each bot. A question that has no meaning gets none."""
    for standard in STANDARDS.values():
        if getattr(played[0].verdicts, standard.question):
            yield _conclusion(standard, played)


def _conclusion(standard: Standard, played: Sequence[Figures]) -> Conclusion:
    question, _, good, bad = standard
    by_bot = {figures.bot: getattr(figures.judgement, question) for figures in played}
    words = set(by_bot.values()) - {"mixed-bots"} or {"mixed-bots"}  # skill in one seat says nothing of seats
    other_seat = question == "seats" and any(favours_another_seat(*two) for two in combinations(played, 2))
    if other_seat or {good, bad} <= words:
        verdict, caveat = "depends-on-play", None
    elif bad in words:
        verdict, caveat = bad, None
    else:
        verdict = good if words <= {good, "impossible"} else "undecided"
        caveat = next((word for word in ("tied", "stuck", "mixed-bots", "impossible") if word in words), None)
    found = {"question": question, "verdict": verdict, "by_bot": by_bot, "caveat": caveat}
    return Conclusion.model_validate({"players": played[0].players, **found})
