"""A run in plain words: its headline, its table, and all its statements in their order.

The *featured* figures are those that a report leads with: the skilled bot's, unless `--bot` named another.
*Careless* play is the random bot's. A conclusion's *word* is its verdict, or a caveat in its place
(`analysis/figures/conclusions.py`).
"""

import math
from collections.abc import Iterator, Sequence

from ...analysis.figures.catalogue import FAIR_GAP, FIGURE_OF, RARE_JAMS, STANDARDS
from ...analysis.figures.conclusions import Conclusion
from ...analysis.run.result import Result
from ...analysis.skill.matches import CARELESS
from ...analysis.stats.estimates import Estimate
from ...games.errors import listed
from ..text.conclusions import DEPENDS
from ..text.numbers import brief, minutes, with_players, with_unit
from ..text.skill import skill_statement
from ..text.statements import Statement, TextTable, requirement_statements
from ..text.verdicts import SUBJECTS, games_played
from .advice import next_steps, remedy_statements
from .bots import careless_figures, featured_play, who_played
from .ranges import conclusions_by_word, range_of, where_in
from .table import figures_table
from .topics import mostly_tied, topics

FAIR_MEANS = (
    f"A game counts as fair if the shares of wins are all within {100 * FAIR_GAP:g} percentage points."
)
RARE_MEANS = f"The line between rare and common is {RARE_JAMS:.0%}."

_MOST_STEPS = 3  # that the terminal shows
_HEADLINES = {
    "mixed-bots": "The bots differ by seat, so wins show skill as well as fairness",
    "stuck": "Players are often stuck",
    "unconfirmed": "Skilled play has yet to judge {subject}",
}


def facts(result: Result) -> str:
    """Return the line under the title, which says whose games the figures are."""
    return f"{games_played(result.featured)}, {featured_play(result)}, seed {result.seed}"


def table(result: Result) -> TextTable:
    """Return the terminal's table, with a row for each player count."""
    return figures_table(result.featured, result.conclusions, careless_figures(result))


def statements(result: Result) -> Iterator[Statement]:
    """Yield all that the terminal says below the table."""
    yield from topics(result).values()
    yield from requirement_statements(result.requirements)
    if how_sure := margins(result):
        yield Statement("How sure", how_sure)
    if shown_skill := skill(result):
        yield shown_skill
    yield Statement("Players", who_played(result))
    yield from remedy_statements(result)
    yield from next_steps(result)[:_MOST_STEPS]


def skill(result: Result) -> Statement | None:
    """Say how the skilled bot does against weaker play, if one played."""
    return skill_statement(result.skilled_bots, result.skill)


def headline(result: Result) -> Iterator[str]:
    """Yield the whole run in a few short sentences."""
    results = result.featured
    for figures in results:
        if figures.aim_rate:
            yield f"The aim is met in {brief(figures.aim_rate)} of games{where_in(result, [figures])}."

    unsure = []
    for question, subject in SUBJECTS.items():
        groups = conclusions_by_word(result, question)
        wanting = [word for word, conclusions in groups.items() if conclusions[0].is_wanting]
        sentences = []
        # Every fault is told. Without any, only the worst word is.
        for word in wanting or list(groups)[:1]:
            counts = with_players(conclusion.players for conclusion in groups[word])
            where = f" {counts}" if len(groups) > 1 else ""
            is_disputed = any(conclusion.trained_players_disagree for conclusion in groups[word])
            if word == "undecided" and is_disputed:
                sentences.append(f"The trained players disagree on {subject.lower()}{where}.")
            elif word == "undecided":
                unsure.append(subject.lower() + where)
            elif word == "depends-on-play":
                sentences.append(_how_it_depends(result, groups[word], where))
            # Ties get their own sentence below, and that jams cannot happen is no news.
            elif word not in ("tied", "impossible"):
                sentence = _HEADLINES.get(word, f"{subject} are {word}").format(subject=subject.lower())
                sentences.append(f"{sentence}{where}.")
        yield from _without_repeats(sentences)

    tied, where_tied = mostly_tied(result)
    if tied:
        yield f"Most games are tied{where_tied}."
    length = range_of(results, lambda figures: figures.minutes.value, minutes)
    yield f"A game takes {with_unit(length, 'minute')}."
    if all(figures.judgement.mostly_ends_late for figures in results):
        yield "Most games end late, with nothing to lay."
    if unsure:
        # Commas keep one subject's player counts from being read as another's.
        subjects = ", and ".join(unsure) if any(" with " in subject for subject in unsure) else listed(unsure)
        yield f"It takes more games to judge {subjects}."


def _without_repeats(sentences: Sequence[str]) -> list[str]:
    """Join sentences that say the same of different player counts: '... with 2 players, and with 3 if ...'"""
    endings_by_claim: dict[str, list[str]] = {}
    for sentence in sentences:
        claim, joint, rest = sentence.removesuffix(".").partition(" with ")
        endings_by_claim.setdefault(claim, []).append(joint + rest)
    return [f"{claim}{', and'.join(endings)}." for claim, endings in endings_by_claim.items()]


def _how_it_depends(result: Result, conclusions: Sequence[Conclusion], where: str) -> str:
    """Return the headline for conclusions on one question that depend on play, as plainly as all allow."""
    subject = SUBJECTS[conclusions[0].question]
    standard = STANDARDS[FIGURE_OF[conclusions[0].question]]
    skilled_words = {
        conclusion.by_bot.get(result.skilled_bots.get(conclusion.players, "")) for conclusion in conclusions
    }
    careless_words = {conclusion.by_bot.get(CARELESS) for conclusion in conclusions}
    # Every bot finds the fault. So the trained players differ, or the bots favour different seats.
    if all(set(conclusion.by_bot.values()) == {standard.bad} for conclusion in conclusions):
        if any(conclusion.trained_players_disagree for conclusion in conclusions):
            return f"{subject} can be {standard.bad}{where}, but the trained players disagree."
        return f"Seats are unfair{where}, and which one gains depends on {DEPENDS}."
    if (skilled_words, careless_words) == ({standard.bad}, {standard.good}):
        return f"{subject} are {standard.bad}{where} when people play well."
    if (skilled_words, careless_words) == ({standard.good}, {standard.bad}):
        return f"{subject} are {standard.bad}{where} when people play carelessly."
    return f"Whether {subject.lower()} are {standard.good}{where} depends on {DEPENDS}."


def margins(result: Result) -> str:
    """Return a sentence with the widest margins of the featured figures that the verdicts rest on."""
    results = result.featured
    if min(figures.games for figures in results) < 2:
        return "One game says nothing sure."
    contests = [figures for figures in results if figures.has_contest]
    shares = {
        "shares of wins": [
            share
            for figures in contests
            for share in (*figures.shares_behind("seats"), *figures.shares_behind("colours"))
        ],
        "seat gaps": [figures.seat_gap for figures in contests],
        "rates of meeting the aim": [figures.aim_rate for figures in results if figures.aim_rate],
        "early jams": [figures.early_deadlock_rate for figures in results if figures.can_deadlock],
    }
    widest = {subject: _margin(estimates, 100) for subject, estimates in shares.items() if estimates}
    for subject in list(widest)[:1]:  # the others share its unit
        widest[subject] = with_unit(widest[subject], "percentage point")
    if lengths := [figures.turns for figures in results if figures.turns.varies]:
        widest["mean lengths"] = with_unit(_margin(lengths, 1), "turn")
    if not widest:
        return ""
    (first, first_margin), *others = widest.items()
    clauses = [f"{first} are right to within {first_margin}"]
    clauses += [f"{subject} within {margin}" for subject, margin in others]
    return f"With 95% confidence, {listed(clauses)}."


def _margin(estimates: Sequence[Estimate], scale: float) -> str:
    """Return the widest margin times `scale`, rounded up so as to promise no more than is so.

    It has a decimal below 3, and is never 0.
    """
    reaches = (max(estimate.high - estimate.value, estimate.value - estimate.low) for estimate in estimates)
    margin = scale * max(reaches)
    step = 0.1 if margin < 3 else 1
    return f"{step * max(math.ceil(margin / step), 1):g}"
