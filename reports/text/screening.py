"""This module words what the skilled bot added to a study that screened its variants with a quick one.

A *conclusion* is every bot's verdict on one question, such as the seats, at one player count.
"""

from collections.abc import Iterator, Sequence

from ...analysis.figures.conclusions import Conclusion
from ...analysis.figures.model import Figures
from .conclusions import concluded
from .numbers import with_players
from .statements import Statement
from .verdicts import SUBJECTS

_FAULTS = ("unfair", "common", "tied", "stuck")  # the verdicts that find fault


def verdicts_of_other_bots(conclusion: Conclusion) -> dict[str, str]:
    """Return each bot's bad verdict, unless the study's own bots, which come first, found fault too."""
    # A word is one bot's verdict. `is_wanting` says that the joint verdict of all the bots is a fault.
    own_word = next(iter(conclusion.by_bot.values()))
    if own_word in _FAULTS or not conclusion.is_wanting:
        return {}
    return {bot: word for bot, word in conclusion.by_bot.items() if word in _FAULTS}


def faults_of_other_bots(
    conclusions: Sequence[Conclusion], played: Sequence[Figures], of: str = ""
) -> Iterator[Statement]:
    """Yield a statement for each question on which other bots found a fault that the study's own did not.

    `played` are the figures behind the conclusions, with the study's own bots first. `of` goes before each
    statement, to say which game it is about. The figures quoted are from the first player count affected.
    """
    has_counts = len({figures.players for figures in played}) > 1
    by_question: dict[str, list[Conclusion]] = {}
    for conclusion in conclusions:
        if verdicts_of_other_bots(conclusion):
            by_question.setdefault(conclusion.question, []).append(conclusion)
    for question, (first, *others) in by_question.items():
        answer = concluded(first, [figures for figures in played if figures.players == first.players])
        place = f"{of}{with_players([first.players])}" if has_counts else of.strip()
        text = f"{answer.sentence} {answer.detail}".strip()
        if place:
            text = f"{place}: {text}"
        if others:
            text += f" There is a fault {with_players(other.players for other in others)} too."
        yield Statement(SUBJECTS[question], text[0].upper() + text[1:], answer.tone)
