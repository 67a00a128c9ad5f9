"""What a run found, over all its player counts, in plain words. The terminal and the page both say these."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ...analysis.figures.applicability import is_scored
from ...analysis.figures.catalogue import FAIR_GAP, FIGURE_OF, RARE_JAMS, STANDARDS
from ...analysis.figures.conclusions import Conclusion
from ...analysis.figures.model import Figures
from ...analysis.run.result import Result
from ...analysis.skill.matches import CARELESS
from ...analysis.stats.estimates import Estimate, spread
from ...games.errors import listed
from ..text.conclusions import DEPENDS, concluded, disagreement
from ..text.numbers import brief, ends, minutes, number, percent, with_players, written
from ..text.skill import skill_statement
from ..text.statements import Statement, TextTable, Tone, requirement_statements, tone_of
from ..text.verdicts import SUBJECTS, Answer, games_played, score_answer, usual_range
from . import scoring
from .advice import next_steps, remedy_statements
from .bots import beside_featured, featured_play, who_played
from .table import figures_table

POINT_SOURCES = {"matches": "matched edges", "closes": "closed routes", "hands": "tiles in hand"}
FAIR_MEANS = f"Fair means that the shares of wins are all within {100 * FAIR_GAP:g} percentage points."
RARE_MEANS = f"The line between rare and common is {RARE_JAMS:.0%}."

_WORST_FIRST: tuple[str, ...] = (
    "unfair",
    "common",
    "depends-on-play",
    "stuck",
    "tied",
    "mixed-bots",
    "undecided",
    "unconfirmed",
)
_WORST_FIRST += ("fair", "rare", "impossible")
_WORDS = {"depends-on-play": f"depends on {DEPENDS}", "unconfirmed": "awaits skilled play"}
_HEADLINES = {
    "mixed-bots": "The bots differ by seat, so wins show skill as well as fairness",
    "stuck": "Players are often stuck",
    "unconfirmed": "Skilled play has yet to judge {subject}",
}

Said = tuple[str, Tone] | str | None  # on one topic; nothing where these rules lack it


def facts(result: Result) -> str:
    return f"{games_played(result.featured)}, {featured_play(result)}, seed {result.seed}"


def table(result: Result) -> TextTable:
    return figures_table(result.featured, result.conclusions, _careless(result))


def statements(result: Result) -> Iterator[Statement]:
    yield from topics(result).values()
    yield from requirement_statements(result.requirements)
    yield Statement("How sure", margins(result))
    yield from filter(None, [skill(result)])
    yield Statement("Players", who_played(result))
    yield from remedy_statements(result)
    yield from next_steps(result)[:3]


def skill(result: Result) -> Statement | None:
    """Say how the skilled bot does against weaker play, if one played."""
    return skill_statement(result.skilled_bots, result.skill)


def answer_to(result: Result, conclusion: Conclusion) -> Answer:
    """Word one of the run's conclusions, leading with the featured bot."""
    return concluded(conclusion, _featured_first(result, conclusion.players))


def _featured_first(result: Result, players: int) -> list[Figures]:
    featured = result.featured[result.counts.index(players)]
    return sorted(result.by_bot(players), key=lambda figures: figures is not featured)


def _careless(result: Result) -> list[Figures]:
    """Return the figures of careless play at each player count where they stand beside the featured ones."""
    return [careless for figures in result.featured if (careless := result.careless_beside(figures))]


def topics(result: Result) -> dict[str, Statement]:
    """By their labels, in the order in which to read them."""
    last = result.featured[-1]
    where = _where(result, [last])
    said: dict[str, Said] = {
        "Seats": _fairness(result, "seats"),
        "Ties": _ties(result),
        "Colours": _fairness(result, "colours"),
        "Guesses": _guesses(result),
        "Scores": _scores(result),
        "Points": _points(result),
        "Goals": scoring.goals(result, last, where),
        "Followers": scoring.followers(last, where),
        "On offer": scoring.demand(last, where),
        "Draft": scoring.places(last, where),
        "Length": _length(result),
        "Early jams": _early_jams(result),
        "Late ends": _late_ends(result),
        "Discards": _discards(result),
    }
    return {
        label: Statement(label, one) if isinstance(one, str) else Statement(label, *one)
        for label, one in said.items()
        if one
    }


def headline(result: Result) -> Iterator[str]:
    """Yield the whole run in a few short sentences."""
    results = result.featured
    unsure = []
    for figures in results:
        if figures.aim_rate:
            yield f"The aim is met in {brief(figures.aim_rate)} of games."
    for question, subject in SUBJECTS.items():
        groups = _grouped(result, question)
        wanting = [word for word, conclusions in groups.items() if conclusions[0].is_wanting]
        for word in wanting or list(groups)[:1]:
            counts = with_players(conclusion.players for conclusion in groups[word])
            where = f" {counts}" if len(groups) > 1 else ""
            if word == "undecided":
                if any(conclusion.trained_players_disagree for conclusion in groups[word]):
                    yield f"The trained players disagree on {subject.lower()}{where}."
                else:
                    unsure.append(subject.lower() + where)
            elif word == "depends-on-play":
                yield _how_it_depends(result, groups[word], where)
            elif word != "tied":
                yield (
                    _HEADLINES.get(word, f"{subject} are {word}").format(subject=subject.lower())
                    + f"{where}."
                )
    if tied := [one for one in results if one.judgement.ties == "most"]:
        yield f"Most games are tied{_where(result, tied)}."
    length = _range(results, lambda one: one.minutes.value, minutes)
    yield f"A game takes {length} minute{'s' * (length != '1')}."
    if all(one.judgement.mostly_ends_late for one in results):
        yield "Most games end late, with nothing to lay."
    if unsure:
        yield f"It takes more games to judge {listed(unsure)}."


def _how_it_depends(result: Result, conclusions: Sequence[Conclusion], where: str) -> str:
    """Return the headline for conclusions on one question that depend on play, as plainly as all allow."""
    subject = SUBJECTS[conclusions[0].question]
    standard = STANDARDS[FIGURE_OF[conclusions[0].question]]
    skilled_words = {
        conclusion.by_bot.get(result.skilled_bots.get(conclusion.players, "")) for conclusion in conclusions
    }
    careless_words = {conclusion.by_bot.get(CARELESS) for conclusion in conclusions}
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
    """The widest margin of any win share, deadlock or discard rate, of the seat gap, and of length."""
    results = result.featured
    if min(one.games for one in results) < 2:
        return "One game says nothing sure."
    rates = [share for one in results for share in one.win_share]
    rates += [rate for one in results for rate in (one.early_deadlock_rate, one.late_deadlock_rate)]
    rates += [one.discard_rate for one in results if one.discard_rate]
    rates += [share for one in results if one.verdicts.colours for share in one.shares_behind("colours")]
    said = [f"rates are right to within {_margin(rates, 100, 'percentage point')}"]
    if gaps := [one.seat_gap for one in results if one.verdicts.seats]:
        said.append(f"seat gaps within {_margin(gaps, 100)}")
    said.append(f"mean lengths within {_margin([one.turns for one in results], 1, 'turn')}")
    return f"With 95% confidence, {listed(said)}."


def _where(result: Result, some: Sequence[Figures]) -> str:
    """' with 2 players', unless that is all of the run."""
    return f" {with_players(one.players for one in some)}" if len(some) < len(result.results) else ""


def _range(
    results: Sequence[Figures], value: Callable[[Figures], float], write: Callable[[float], str] = number
) -> str:
    return ends(map(write, sorted(map(value, results))))


def _grouped(result: Result, question: str) -> dict[str, list[Conclusion]]:
    said = [one for one in result.conclusions if one.question == question]
    groups = {word: [one for one in said if one.word == word] for word in _WORST_FIRST}
    return {word: some for word, some in groups.items() if some}


def _verdicts(groups: dict[str, list[Conclusion]]) -> str:
    """'Unfair with 2 players; fair with 3 and 4 players.'"""
    said = (
        f"{_WORDS.get(word, word)} {with_players(one.players for one in some)}"
        for word, some in groups.items()
    )
    return "; ".join(said).capitalize() + "."


def _worst(result: Result, some: Sequence[Conclusion]) -> Conclusion:
    name = FIGURE_OF[some[0].question]
    return max(some, key=lambda one: max(getattr(own, name).value for own in result.by_bot(one.players)))


def _fairness(result: Result, question: str) -> tuple[str, Tone] | None:
    if not (groups := _grouped(result, question)):
        return None
    word, some = next(iter(groups.items()))
    worst = _worst(result, some)
    found = answer_to(result, worst)
    if word == "mixed-bots":
        return f"The bots differ by seat, so skill counts here as well. {found.sentence}", "plain"
    where = f"With {worst.players}: " * (len(some) > 1 or len(groups) > 1)
    said = found.detail if word == "depends-on-play" else f"{found.sentence} {found.detail}"
    disputed = [
        conclusion.players
        for conclusion in result.conclusions
        if conclusion.question == question and conclusion.trained_players_disagree and conclusion != worst
    ]
    more = f"The trained players disagree {with_players(disputed)}." if disputed else ""
    return f"{_verdicts(groups)} {where}{said.strip()} {more}".rstrip(), found.tone


def _ties(result: Result) -> Said:
    tied = [one for one in result.featured if one.judgement.ties == "most"]
    rates = _rates(one.tie_rate for one in tied)
    text = f"The rules seldom pick one winner: {rates} of games are tied{_where(result, tied)}."
    return (text, "bad") if tied else None


def _guesses(result: Result) -> Said:
    right = _rates(one.right_guess_rate for one in result.featured)
    decide = _rates(one.guesses_decide_rate for one in result.featured)
    return right and f"Guesses are right {right} of the time, and change who wins in {decide} of games."


def _scores(result: Result) -> Said:
    """Only where scores are the point: a solo run, or a points game."""
    figures = result.featured[-1]
    is_solo = figures.players == 1 and len(figures.score_histogram) > 1
    if not (is_scored(result.rules_for(figures.players)) and (figures.points or is_solo or figures.aim_rate)):
        return None
    return score_words(result, figures, _where(result, [figures]))


def score_words(result: Result, figures: Figures, where: str) -> str:
    """Describe the scores at one player count, which `where` names if there are several."""
    said, typical = score_answer(figures), number(spread(figures.score_histogram).p50)
    margin = f"The winner is usually {usual_range(figures.winning_margin)} ahead." * (figures.players > 1)
    careless = result.careless_beside(figures)
    if careless and (careless_typical := number(spread(careless.score_histogram).p50)) != typical:
        typical += f", against {careless_typical} with random play"
    parts = f"A typical score{where} is {typical}.", said.sentence, said.detail, margin
    return " ".join(filter(None, parts))


def _points(result: Result) -> Said:
    figures = result.featured[-1]
    sources = sorted((figures.points or {}).items(), key=lambda source: -source[1].value)
    parts = listed(
        f"{written(one).value} from {POINT_SOURCES.get(name, name)}" for name, one in sources if one.value
    )
    if [name for name, one in sources if one.value] == ["goals"]:
        return None
    return parts and f"The points of an average game{_where(result, [figures])}: {parts}."


def _length(result: Result) -> Said:
    results = result.featured
    turns = _range(results, lambda one: one.turns.value)
    time = _range(results, lambda one: one.minutes.value, minutes)
    pace = _range(results, lambda one: result.rules_for(one.players).seconds_per_turn, "{:g}".format)
    usual = ends(map(number, (min(one.turns.p10 for one in results), max(one.turns.p90 for one in results))))
    most = f" Most games take {usual} turns." if usual != turns else ""
    clock = f"{time} minute{'s' * (time != '1')} at {pace} seconds a turn (the seconds_per_turn setting)"
    careless_turns = _range(_careless(result), lambda figures: figures.turns.value)
    if careless_turns not in ("", turns):
        most += f" With random play, the average is {careless_turns}."
    return f"On average {turns} turn{'s' * (turns != '1')}, or {clock}.{most}"


def _early_jams(result: Result) -> Said:
    results, groups = result.featured, _grouped(result, "early_deadlocks")
    verdict = next(iter(groups))
    if not (possible := [one for one in results if one.verdicts.early_deadlocks != "impossible"]):
        turns = _range(results, lambda one: one.stuck_turns.value, lambda value: number(value, 1))
        share = _range(results, lambda one: one.stuck_share, percent)
        why = "players draw until the pile is empty, and the last round ends the game"
        if result.rules_for(results[0].players).draw == "draft":
            why = "every tile of the draft is laid or thrown away"
        text = f"These rules cannot deadlock: {why}. A jam shows only as stuck turns, of which a game has"
        text += f" {turns}: {share} of all."
        return text, tone_of(verdict)
    limit = _range(possible, lambda one: one.early_limit)
    tiles = _range(possible, lambda one: one.tiles_in_play)
    verdicts = _verdicts(groups) if len(groups) > 1 else f"{_WORDS.get(verdict, verdict).capitalize()}."
    rates = _rates(one.early_deadlock_rate for one in possible)
    text = f"{verdicts} Play stalls before {limit} of the {tiles} tiles are laid in {rates} of games."
    for bot, played in beside_featured(result).items():
        text += f" With {bot} play, in {_rates(figures.early_deadlock_rate for figures in played)}."
    for conclusion in result.conclusions:
        if conclusion.question == "early_deadlocks" and conclusion.trained_players_disagree:
            where = f"With {conclusion.players}: " if len(results) > 1 else ""
            text += f" {where}{disagreement(conclusion, result.by_bot(conclusion.players))}"
            break
    return text, tone_of(verdict)


def _late_ends(result: Result) -> Said:
    if not any(one.late_deadlock_rate.value for one in result.featured):
        return None
    rates = _rates(one.late_deadlock_rate for one in result.featured)
    text = f"Apart from those, {rates} of games end later because nothing more can be laid."
    return f"{text} Many rule sheets make that an ordinary ending, so it does not count as a jam."


def _discards(result: Result) -> Said:
    rates = _rates(one.discard_rate for one in result.featured)
    figures = max(result.featured, key=lambda one: one.discard_rate.value if one.discard_rate else -1)
    names = listed(f"{one.name} ({brief(one.rate)})" for one in (figures.discards or [])[:3])
    which = f" The commonest{_where(result, [figures])}: {names}." if names else ""
    return rates and f"A tile fits nowhere and is discarded in {rates} of games.{which}"


def _rates(rates: Iterable[Estimate | None]) -> str:
    """The lowest to the highest of those that exist."""
    found = sorted(filter(None, rates), key=lambda rate: rate.value)
    if found and not found[0].value:
        return (
            f"up to {percent(found[-1].value)}"
            if found[-1].value
            else brief(max(found, key=lambda rate: rate.high))
        )
    return ends(map(brief, found))


def _margin(estimates: Sequence[Estimate], scale: float, unit: str = "") -> str:
    """The widest, rounded up so as to promise no more than is so."""
    margin = scale * max(max(one.high - one.value, one.value - one.low) for one in estimates)
    step = 0.1 if margin < 3 else 1
    size = f"{step * max(-(-margin // step), 1):g}"
    return f"{size} {unit}{'s' * (size != '1')}" if unit else size
