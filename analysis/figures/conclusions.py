"""What holds of the game, whichever of the bots plays it.

A *question* is about the seats, the colours or early jams. Each bot has a *finding* on it (`verdicts.py`):
the good or the bad word of the question's `Standard`, "undecided", or a caveat. The trained bot is several
*trained players*, who may disagree (`trained_players.py`).
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal

from ..stats.estimates import Frozen
from .catalogue import STANDARDS, Question, Standard
from .differences import favours_another_seat, rank_seats_apart
from .model import Figures
from .verdicts import TrainedPlayer

# Words that stand in the place of a verdict which would mislead: most games tie, players are often stuck, the
# seats have different bots, or the rules cannot deadlock. The first that any bot gives is used.
_CAVEATS = ("tied", "stuck", "mixed-bots", "impossible")


class Conclusion(Frozen):
    """A conclusion answers one question at one player count, over all the bots that played."""

    players: int
    question: Question
    verdict: Literal["fair", "unfair", "rare", "common", "undecided", "depends-on-play"]
    by_bot: dict[str, str]  # each bot's `judgement`; the run's own comes first
    # What to say in the verdict's place. "unconfirmed" is a good verdict that skilled play has yet to share.
    caveat: Literal["tied", "stuck", "mixed-bots", "impossible", "unconfirmed"] | None
    trained_players_disagree: bool = False

    @property
    def word(self) -> str:
        """The word to show: the caveat if there is one, and otherwise the verdict."""
        return self.caveat or self.verdict

    @property
    def is_unanimous(self) -> bool:
        """Whether every bot reached this verdict, at least two of them, and it is a decided one."""
        is_decided = self.word != "undecided" and not self.trained_players_disagree
        return is_decided and len(self.by_bot) > 1 and set(self.by_bot.values()) == {self.word}

    @property
    def is_wanting(self) -> bool:
        """Whether some kind of player finds fault."""
        return self.word in ("unfair", "common", "depends-on-play", "tied", "stuck")


def conclusions_of(played: Sequence[Figures], awaits_skill: bool = False) -> list[Conclusion]:
    """Answer each question that has a meaning for the game.

    `played` are one player count's figures under each bot. With `awaits_skill`, the skilled bot has not
    had its say, so a fault may be found but nothing is called fair or rare.
    """
    return [
        _conclusion(standard, played, awaits_skill)
        for standard in STANDARDS.values()
        # Whether a question arises depends on the rules alone, so any bot can say.
        if played[0].finding(standard.question).plain
    ]


def _conclusion(standard: Standard, played: Sequence[Figures], awaits_skill: bool) -> Conclusion:
    """Combine the bots' findings on one question. A fault needs only one of them, and a good verdict all."""
    question = standard.question
    by_bot = {figures.bot: figures.finding(question).worded for figures in played}
    # With different bots in the seats, wins show skill too. Such figures count only if there are no others.
    counted = [figures for figures in played if by_bot[figures.bot] != "mixed-bots"]
    words = {by_bot[figures.bot] for figures in counted or played}
    disputes = [figures.dissenters(question) for figures in counted]
    depends_on_play = (
        {standard.good, standard.bad} <= words
        or (question == "seats" and _favour_different_seats(played))
        or any(_are_opposed(trained_players, standard) for trained_players in disputes)
    )

    caveat = None
    if depends_on_play:
        verdict = "depends-on-play"
    elif standard.bad in words:
        verdict = standard.bad
    else:
        verdict = standard.good if words <= {standard.good, "impossible"} else "undecided"
        caveat = next((word for word in _CAVEATS if word in words), None)
        if awaits_skill and verdict == standard.good and not caveat:
            verdict = "undecided"
            caveat = "unconfirmed"
    return Conclusion.model_validate(
        {
            "players": played[0].players,
            "question": question,
            "verdict": verdict,
            "by_bot": by_bot,
            "caveat": caveat,
            "trained_players_disagree": any(disputes),
        }
    )


def _favour_different_seats(played: Sequence[Figures]) -> bool:
    """Return whether any two bots find the seats unfair, and clearly in favour of different ones."""
    return any(favours_another_seat(first, second) for first, second in combinations(played, 2))


def _are_opposed(trained_players: Sequence[TrainedPlayer], standard: Standard) -> bool:
    """Return whether the trained players reach opposite verdicts, or clearly favour different seats."""
    verdicts = {getattr(player.verdicts, standard.question) for player in trained_players}
    if {standard.good, standard.bad} <= verdicts:
        return True
    unfair = [player for player in trained_players if player.verdicts.seats == "unfair"]
    return standard.question == "seats" and any(
        rank_seats_apart(first.win_share, second.win_share) for first, second in combinations(unfair, 2)
    )
