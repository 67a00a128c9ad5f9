"""Who played, and what holds of the game whichever of them plays."""

from ...analysis.figures.catalogue import FIGURE_OF
from ...analysis.figures.conclusions import Conclusion
from ...analysis.figures.model import Figures
from ...analysis.run.result import Result
from ..text.numbers import brief, figure, number
from ..text.statements import tone_of
from ..text.verdicts import Answer, answer, bots_described, games_played, play_label

DEPENDS = "how well people play"


def who_played(result: Result) -> str:
    """The run's own bots, and each that played it again."""
    said = [bots_described(result.results[0].bots)]
    for bot in dict.fromkeys(check.bot for check in result.bot_checks):
        checks = list(result.under(bot).values())
        said += [f"Also played: {bot}, for {games_played(checks)}."]
        said += [bots_described([bot])] * (bot not in result.results[0].bots)
        if aim := checks[0].aim_rate:
            said += [
                f"It scores {number(checks[0].score[0].value)} and meets the aim in {brief(aim)} of games."
            ]
    if result.conclusions and all(one.is_unanimous for one in result.conclusions):
        said += ["Each verdict holds whichever of them plays."]
    if {one.bot for one in (*result.results, *result.bot_checks)} == {"random"}:
        said += ["People do better, and the verdicts may then differ."]
    return " ".join(said)


def concluded(result: Result, found: Conclusion) -> Answer:
    said = _answer(result, found)
    if "mixed-bots" in found.by_bot.values() and found.word != "mixed-bots":
        lead = "This run's own bots differ by seat, so its wins show skill too. Among equal players:"
        return said._replace(sentence=f"{lead} {said.sentence}")
    return said


def _answer(result: Result, found: Conclusion) -> Answer:
    """In the words of a bot that bears it out. Where they differ, every bot's."""
    played = result.by_bot(found.players)
    witness = next((one for one in played if found.by_bot[one.bot] == found.word), played[0])
    own = answer(found.question, witness)
    assert own
    if len(played) == 1:
        return own
    each = {one.bot: _under(found, one) for one in played if found.by_bot[one.bot] != "mixed-bots"}
    if found.word == "depends-on-play":
        return Answer(tone_of(found.word), "Depends", f"It depends on {DEPENDS}.", " ".join(each.values()))
    if found.word == "undecided" or found.by_bot[witness.bot] != found.word:
        return Answer(tone_of(found.word), found.word.capitalize(), " ".join(each.values()))
    lead = f"With {play_label(witness.bots)}: " * (witness is not played[0])
    others = [text for bot, text in each.items() if found.by_bot[bot] != found.word]
    return own._replace(sentence=lead + own.sentence, detail=" ".join([own.detail, *others]).strip())


def _under(found: Conclusion, figures: Figures) -> str:
    """'Unfair with greedy play: a gap of 3.2 percentage points, in favour of seat 2.'"""
    name, word = FIGURE_OF[found.question], found.by_bot[figures.bot]
    size = figure(name, getattr(figures, name)).value
    size = f"a gap of {size}" if found.question != "early_deadlocks" else size
    favour = f", in favour of seat {figures.best_seat}" * (found.question == "seats" and word == "unfair")
    return f"{word.capitalize()} with {play_label(figures.bots)}{f': {size}' * (word != 'stuck')}{favour}."
