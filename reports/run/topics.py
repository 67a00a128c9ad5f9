"""What a run found on each topic, over all its player counts. The terminal and the page both say these.

The figures are the *featured* bot's, unless a sentence names another: the skilled bot's, or those of `--bot`.
*Careless* play is the random bot's. A topic that is too long to tell for every player count is told for the
largest. A `where` is such as " with 3 players", or "" if it would name all the run's counts.
"""

from collections.abc import Sequence
from typing import TypeAlias

from ...analysis.figures.catalogue import FIGURE_OF
from ...analysis.figures.conclusions import Conclusion
from ...analysis.figures.model import Figures
from ...analysis.run.result import Result
from ...games.errors import listed
from ..text.conclusions import DEPENDS, concluded, disagreement
from ..text.numbers import brief, counted, ends, minutes, number, percent, with_players, with_unit, written
from ..text.statements import Statement, Tone, tone_of
from ..text.verdicts import WordedAnswer, average_score, score_answer, usual_range
from . import scoring
from .bots import beside_featured, careless_figures
from .ranges import conclusions_by_word, range_of, range_of_rates, where_in

POINT_SOURCES = {"matches": "matched edges", "closes": "closed routes", "hands": "tiles in hand"}

_WORDS = {"depends-on-play": f"it depends on {DEPENDS}", "unconfirmed": "awaits skilled play"}
_MOST_DISCARDS_NAMED = 3

# What is said on one topic, with its tone unless that is plain. It is nothing where the rules lack the topic.
Remark: TypeAlias = tuple[str, Tone] | str | None


def topics(result: Result) -> dict[str, Statement]:
    """Return a statement on each topic that the game has, by its label, in the order to read them."""
    last = result.featured[-1]
    where = where_in(result, [last])
    by_label: dict[str, Remark] = {
        "Seats": _fairness(result, "seats"),
        "Ties": _ties(result),
        "Colours": _fairness(result, "colours"),
        "Guesses": _guesses(result),
        "Scores": _scores(result),
        "Alone": _alone(result),
        "Points": _points(result),
        "Goals": scoring.goals(result, last, where),
        "Cards": scoring.cards(last, where),
        "Followers": scoring.followers(last, where),
        "On offer": scoring.demand(result, last, where),
        "Draft": scoring.places(last, where),
        "Length": _length(result),
        "Extra turns": _extra_turns(result),
        "Early jams": _early_jams(result),
        "Late ends": _late_ends(result),
        "Discards": _discards(result),
    }
    return {
        label: Statement(label, remark) if isinstance(remark, str) else Statement(label, *remark)
        for label, remark in by_label.items()
        if remark
    }


def answer_to(result: Result, conclusion: Conclusion) -> WordedAnswer:
    """Word one of the run's conclusions, leading with the featured bot."""
    featured = result.featured[result.counts.index(conclusion.players)]
    # False sorts first, and the others keep their order.
    played = sorted(result.by_bot(conclusion.players), key=lambda figures: figures is not featured)
    return concluded(conclusion, played)


def mostly_tied(result: Result) -> tuple[list[Figures], str]:
    """Return the figures in which most games tie, and words for where that is, such as ' with 2 players'.

    They are the featured bot's if it has any such, and otherwise those of the first other bot that has.
    """
    for bot, played in {"": result.featured, **beside_featured(result)}.items():
        if tied := [figures for figures in played if figures.judgement.ties == "most"]:
            whose = f" in {bot} play" if bot else ""
            return tied, whose + where_in(result, tied)
    return [], ""


def _verdicts(groups: dict[str, list[Conclusion]]) -> str:
    """Return the like of 'Unfair with 2 players; fair with 3 and 4 players.', or just one word for all.

    `groups` are the conclusions on one question, by their word.
    """
    if len(groups) == 1:
        (word,) = groups
        return f"{_WORDS.get(word, word).capitalize()}."
    clauses = []
    for word, conclusions in groups.items():
        where = with_players(conclusion.players for conclusion in conclusions)
        if word == "depends-on-play":  # or it would read as "play with 2 players"
            clauses.append(f"{where} {_WORDS[word]}")
        else:
            clauses.append(f"{_WORDS.get(word, word)} {where}")
    return "; ".join(clauses).capitalize() + "."


def _worst(result: Result, conclusions: Sequence[Conclusion]) -> Conclusion:
    """Return the conclusion, of several on one question, at whose player count the figure is highest."""
    name = FIGURE_OF[conclusions[0].question]

    def highest(conclusion: Conclusion) -> float:
        return float(max(getattr(figures, name).value for figures in result.by_bot(conclusion.players)))

    return max(conclusions, key=highest)


def _fairness(result: Result, question: str) -> Remark:
    """Give the verdicts on the "seats" or "colours", and the figures where they are worst."""
    groups = conclusions_by_word(result, question)
    if not groups:
        return None
    # The groups have the worst word first.
    word, conclusions = next(iter(groups.items()))
    worst = _worst(result, conclusions)
    answer = answer_to(result, worst)
    if word == "mixed-bots":
        return f"The bots differ by seat, so skill counts here as well. {answer.sentence}", "plain"

    sentences = [_verdicts(groups)]
    if len(conclusions) > 1 or len(groups) > 1:
        sentences.append(f"With {worst.players} players:")
    if word != "depends-on-play":  # whose sentence only repeats the verdict
        sentences.append(answer.sentence)
    sentences.append(answer.detail)
    disputed = [
        conclusion.players
        for conclusion in result.conclusions
        if conclusion.question == question and conclusion.trained_players_disagree and conclusion != worst
    ]
    if disputed:
        sentences.append(f"The trained players disagree {with_players(disputed)}.")
    return " ".join(filter(None, sentences)), answer.tone


def _ties(result: Result) -> Remark:
    """Say where most games are tied, if anywhere."""
    tied, where = mostly_tied(result)
    if not tied:
        return None
    rates = range_of_rates(figures.tie_rate for figures in tied)
    return f"The rules seldom pick one winner: {rates} of games are tied{where}.", "bad"


def _guesses(result: Result) -> Remark:
    """Say how well players guess each other's colours, and how much that matters."""
    right = range_of_rates(figures.right_guess_rate for figures in result.featured)
    decide = range_of_rates(figures.guesses_decide_rate for figures in result.featured)
    if not right:
        return None
    return f"Guesses are right {right} of the time, and change who wins in {decide} of games."


def _scores(result: Result) -> Remark:
    """Describe the scores only where they are the point: in a solo run, or a points game."""
    figures = result.featured[-1]
    is_solo = figures.solo_score is not None and len(figures.score_histogram) > 1
    if not (figures.points or is_solo or figures.aim_rate):
        return None
    return score_words(result, figures, where_in(result, [figures]))


def _alone(result: Result) -> Remark:
    """Describe a lone player's scores, where the other topics are about more players."""
    figures = result.featured[0]
    if not figures.solo_score or len(result.counts) == 1:
        return None
    return score_words(result, figures, where_in(result, [figures]))


def score_words(result: Result, figures: Figures, where: str) -> str:
    """Describe the scores at one player count, which `where` names if there are several."""
    answer = score_answer(figures)
    sentences = [
        average_score_words(result, figures, where),
        answer.sentence,
        answer.detail,
        margin_words(figures),
    ]
    return " ".join(filter(None, sentences))


def average_score_words(result: Result, figures: Figures, where: str) -> str:
    """Return a sentence with the mean score at one player count, beside that of careless play."""
    average = average_score(figures)
    careless = result.careless_beside(figures)
    if careless and average_score(careless) != average:
        average += f", against {average_score(careless)} with random play"
    return f"The average score{where} is {average}."


def margin_words(figures: Figures) -> str:
    """Return a sentence on how far ahead the winner ends, or nothing without a contest."""
    return (
        f"The winner is usually {usual_range(figures.winning_margin)} ahead." if figures.has_contest else ""
    )


def _points(result: Result) -> Remark:
    """Say where the points come from, if they have several sources. All goals count as one."""
    figures = result.featured[-1]
    sources = {name: points for name, points in (figures.points or {}).items() if points.value}
    if len(sources) < 2:
        return None
    largest_first = sorted(sources, key=lambda name: -sources[name].value)
    parts = listed(
        f"{written(sources[name]).value} from {POINT_SOURCES.get(name, name)}" for name in largest_first
    )
    whose = "All players' points" if figures.players > 1 else "The points"
    return f"{whose} in an average game{where_in(result, [figures])}: {parts}."


def _length(result: Result) -> Remark:
    """Say how long games last."""
    results = result.featured
    turns = range_of(results, lambda figures: figures.turns.value)
    time = range_of(results, lambda figures: figures.minutes.value, minutes)
    # A single game cannot vary, and says nothing of every game.
    always = not any(figures.turns.varies or figures.games == 1 for figures in results)
    lead = "Every game had" if always else "On average"
    sentences = [f"{lead} {with_unit(turns, 'turn')}, or {with_unit(time, 'minute')} at {pace(result)}."]
    fewest = min(figures.turns.p10 for figures in results)
    most = max(figures.turns.p90 for figures in results)
    if (usual := ends([number(fewest), number(most)])) != turns:
        sentences.append(f"Most games take {usual} turns.")
    careless_turns = range_of(careless_figures(result), lambda figures: figures.turns.value)
    if careless_turns not in ("", turns):
        sentences.append(f"With random play, the average is {careless_turns}.")
    return " ".join(sentences)


def _extra_turns(result: Result) -> Remark:
    """Say how often a player has an extra turn, at the player counts whose rules give any."""
    results = [figures for figures in result.featured if figures.extra_turns]
    if not results:
        return None
    where = where_in(result, results)
    per_game = [figures.extra_turns.value for figures in results if figures.extra_turns]
    if not any(per_game):
        return f"Nobody earned one in any game{where}.", "unsure"
    usual = ends([number(min(per_game), 1), number(max(per_game), 1)])
    rates = range_of_rates(figures.extra_turn_rate for figures in results)
    return f"An average game{where} has {usual}, for all players together. That is {rates} of the turns."


def pace(result: Result) -> str:
    """Return the time that a turn is taken to last, with the setting that says so."""
    seconds = range_of(
        result.featured, lambda figures: result.rules_for(figures.players).seconds_per_turn, "{:g}".format
    )
    return f"{seconds} seconds a turn (the seconds_per_turn setting)"


def _early_jams(result: Result) -> Remark:
    """Give the verdicts on early jams, and how often each bot has them."""
    groups = conclusions_by_word(result, "early_deadlocks")
    word = next(iter(groups))
    possible = [figures for figures in result.featured if figures.verdicts.early_deadlocks != "impossible"]
    if not possible:
        return _stuck_turns(result), tone_of(word)

    limit = range_of(possible, lambda figures: figures.early_limit)
    tiles = range_of(possible, lambda figures: figures.tiles_in_play)
    rates = range_of_rates(figures.early_deadlock_rate for figures in possible)
    sentences = [
        _verdicts(groups),
        f"Play stalls before {limit} of the {tiles} tiles are laid in {rates} of games.",
    ]
    for bot, played in beside_featured(result).items():
        # If neither bot ever jammed early, a second bound would add nothing.
        if any(figures.early_deadlock_rate.value for figures in (*possible, *played)):
            rates = range_of_rates(figures.early_deadlock_rate for figures in played)
            sentences.append(f"With {bot} play, in {rates}.")
    disputed = [
        conclusion
        for conclusions in groups.values()
        for conclusion in conclusions
        if conclusion.trained_players_disagree
    ]
    if disputed:
        worst = _worst(result, disputed)
        where = f"With {counted(worst.players, 'player')}: " if len(result.counts) > 1 else ""
        sentences.append(where + disagreement(worst, result.by_bot(worst.players)))
    return " ".join(sentences), tone_of(word)


def _stuck_turns(result: Result) -> str:
    """Say how often players are stuck, under rules that cannot deadlock.

    Those are a draft, and rules under which stuck players go on drawing until a last round begins.
    """
    results = result.featured
    share = range_of(results, lambda figures: figures.stuck_share, percent)
    why = "players draw until the pile is empty, and the last round ends the game"
    if result.rules_for(results[0].players).draw == "draft":
        why = "every tile of the draft is laid or thrown away"
    text = f"No deadlock is possible: {why}. Players are stuck in {share} of turns."
    careless_share = range_of(careless_figures(result), lambda figures: figures.stuck_share, percent)
    return text if careless_share in ("", share) else f"{text} With random play, in {careless_share}."


def _late_ends(result: Result) -> Remark:
    """Say how often play stalls late, if it ever does."""
    if not any(figures.late_deadlock_rate.value for figures in result.featured):
        return None
    rates = range_of_rates(figures.late_deadlock_rate for figures in result.featured)
    text = f"Apart from those, {rates} of games end later because nothing more can be laid."
    return f"{text} Many rule sheets make that an ordinary ending, so it does not count as a jam."


def _discards(result: Result) -> Remark:
    """Say how often a tile is thrown away, and which most often, if any ever is."""
    if not any(figures.discard_rate and figures.discard_rate.value for figures in result.featured):
        return None
    rates = range_of_rates(figures.discard_rate for figures in result.featured)
    worst = max(
        result.featured, key=lambda figures: figures.discard_rate.value if figures.discard_rate else -1
    )
    usual_names = result.usual_names(worst.players)
    commonest = (worst.discards or [])[:_MOST_DISCARDS_NAMED]
    names = listed(f"{usual_names[discard.name]} ({brief(discard.rate)})" for discard in commonest)
    which = f" The commonest{where_in(result, [worst])}: {names}." if names else ""
    return f"A tile cannot be laid and is discarded in {rates} of games.{which}"
