"""What a run found, over all its player counts, in plain words. The terminal and the page both say these."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ...analysis.figures.model import JAM_TOLERANCE, SEAT_TOLERANCE, Figures
from ...analysis.run.result import Result
from ...analysis.stats.estimates import Estimate, spread
from ...games.arguments import options_in
from ...games.errors import listed
from ..text.numbers import brief, number, percent, written
from ..text.verdicts import (
    TONES,
    Answer,
    Tone,
    colour_answer,
    ends,
    first_seat_effect,
    is_mostly_tied,
    jams_unseen,
    minutes,
    score_answer,
    seat_answer,
    usual_range,
    with_players,
)

POINT_SOURCES = {
    "tiles": "tiles",
    "matches": "matched edges",
    "closes": "closed routes",
    "hands": "tiles in hand",
}
FAIR_MEANS = (
    "A tie is a shared win. Fair means that the highest and lowest shares of wins are within "
    f"{100 * SEAT_TOLERANCE:g} percentage points."
)
RARE_MEANS = f"The line between rare and common is {JAM_TOLERANCE:.0%}."

_WORST_FIRST = ("unfair", "common", "undecided", "fair", "rare", "impossible")


class Finding(NamedTuple):
    tone: Tone
    text: str


def findings(result: Result) -> dict[str, Finding]:
    """By topic, in the order in which to read them. A topic that these rules lack is left out."""
    topics = {
        "Seats": _seats,
        "Why": _rules_decide,
        "Ties": _ties,
        "Colours": _colours,
        "Guesses": _guesses,
        "Scores": _scores,
        "Points": _points,
        "Length": _length,
        "Early jams": _early_jams,
        "Late ends": _late_ends,
        "Discards": _discards,
    }
    return {topic: found for topic, find in topics.items() if (found := find(result))}


def headline(result: Result) -> list[str]:
    """The whole run in a few short sentences."""
    results, mixed = result.results, has_mixed_bots(result)
    said, unsure = {}, []
    for subject, question in (("seats", "seats"), ("colours", "colours"), ("early jams", "early_deadlocks")):
        if groups := _grouped(results, question):
            verdict, some = next(iter(groups.items()))
            where = f" {with_players(one.players for one in some)}" if len(groups) > 1 else ""
            if mixed and subject == "seats":
                said[subject] = "The bots differ by seat, so wins show skill as well as fairness."
            elif verdict == "undecided":
                unsure.append(subject + where)
            else:
                said[subject] = f"{subject.capitalize()} are {verdict}{where}."
    length = ends(minutes(value) for value in sorted(one.minutes.value for one in results))
    if stuck := [one for one in results if jams_unseen(one)]:
        said["early jams"] = f"Players are often stuck{_where(result, stuck)}."
    tied = [one for one in results if is_mostly_tied(one)]
    end_late = all(one.late_deadlock_rate.low > 0.5 for one in results)
    sentences = [
        *(f"The aim is met in {brief(one.aim_rate)} of games." for one in results if one.aim_rate),
        said.get("seats"),
        f"Most games are tied{_where(result, tied)}." if tied else None,
        said.get("colours"),
        f"A game takes {length} minute{'' if length == '1' else 's'}.",
        said.get("early jams"),
        "Most games end late, with nothing to lay." if end_late else None,
        f"It takes more games to judge {listed(unsure)}." if unsure else None,
    ]
    return [sentence for sentence in sentences if sentence]


def changes_made(result: Result) -> str:
    """What the command line changed of the named game, so that nobody takes the verdicts for that game's."""
    given = [
        f"the deck {value}" if option == "--deck" else value
        for option, value in options_in(result.arguments)
        if option in ("--deck", "--set")
    ]
    return f"With {listed(given, most=8)}" if given else ""


def sureness(result: Result) -> str:
    """The widest margin of any win share or deadlock rate, of the seat gap, and of length."""
    rates = [
        rate
        for one in result.results
        for rate in (*one.win_share, one.early_deadlock_rate, one.late_deadlock_rate)
    ]
    rates += [
        colour.win_share for one in result.results if one.verdicts.colours for colour in one.colours or []
    ]
    if min(one.games for one in result.results) < 2:
        return "One game says nothing sure."
    points, turns = 100 * max(map(_margin, rates)), max(_margin(one.turns) for one in result.results)
    margins = [f"rates are right to within {_up(points, 'percentage point')}"]
    if gaps := [_margin(one.seat_gap) for one in result.results if one.verdicts.seats]:
        margins.append(f"seat gaps within {_up(100 * max(gaps))}")
    margins.append(f"mean lengths within {_up(turns, 'turn')}")
    return f"With 95% confidence, {listed(margins)}."


def remedies(result: Result) -> list[tuple[list[int], list[str]]]:
    """Player counts, with the smallest settings that stop the rules from picking a seat; the widest first."""
    counts: dict[tuple[str, ...], list[int]] = {}
    for figures in result.results:
        if figures.rules_decide and figures.rules_decide.levelled_by and not has_mixed_bots(result):
            counts.setdefault(tuple(figures.rules_decide.levelled_by[0]), []).append(figures.players)
    return sorted(((some, list(settings)) for settings, some in counts.items()), key=lambda one: -len(one[0]))


def has_mixed_bots(result: Result) -> bool:
    return len(set(result.results[0].bots)) > 1


def _where(result: Result, some: Sequence[Figures]) -> str:
    """' with 2 players', unless that is all of the run."""
    return f" {with_players(one.players for one in some)}" if len(some) < len(result.results) else ""


def _grouped(results: Sequence[Figures], question: str) -> dict[str, list[Figures]]:
    groups = {
        verdict: [one for one in results if getattr(one.verdicts, question) == verdict]
        for verdict in _WORST_FIRST
    }
    return {verdict: some for verdict, some in groups.items() if some}


def _verdicts(groups: dict[str, list[Figures]]) -> str:
    """'Unfair with 2 players; fair with 3 and 4 players.'"""
    said = (f"{verdict} {with_players(one.players for one in some)}" for verdict, some in groups.items())
    return "; ".join(said).capitalize() + "."


def _fairness(
    result: Result, question: str, gap: str, answer: Callable[[Figures], Answer | None]
) -> Finding | None:
    groups = _grouped(result.results, question)
    if not groups:
        return None
    verdict, some = next(iter(groups.items()))
    widest = max(some, key=lambda one: one.estimates()[gap].value)
    found = answer(widest)
    assert found
    at = with_players([widest.players])
    where = f"{at.capitalize()}, " if len(groups) > 1 else ""
    if len(some) > 1:
        where = f"The gap is widest {at}, where " if verdict == "unfair" else f"{at.capitalize()}, "
    sentence = found.sentence[0].lower() + found.sentence[1:] if where else found.sentence
    doubt = f" {found.detail}" if verdict == "undecided" else ""
    if question == "seats" and has_mixed_bots(result):
        return Finding("plain", f"The bots differ by seat, so skill counts here as well. {found.sentence}")
    return Finding(TONES[verdict], f"{_verdicts(groups)} {where}{sentence}{doubt}")


def _seats(result: Result) -> Finding | None:
    found = _fairness(result, "seats", "seat_gap", seat_answer)
    if not found or has_mixed_bots(result):
        return found
    effects = []
    for effect, sign in (("an advantage", 1), ("a handicap", -1)):
        counts = [
            one.players
            for one in result.results
            if one.verdicts.seats == "unfair" and first_seat_effect(one) == sign
        ]
        effects += [f"{effect} {with_players(counts)}"] if counts else []
    return found._replace(text=f"{found.text} Going first is {', and '.join(effects)}.") if effects else found


def _rules_decide(result: Result) -> Finding | None:
    counts = [one.players for one in result.results if one.rules_decide]
    if not counts or has_mixed_bots(result):
        return None
    text = (
        f"{with_players(counts).capitalize()} the rules, not the tiles, pick the favoured seat: "
        "it would also win if every tile fitted everywhere. "
    )
    if remedies(result):
        return Finding(
            "unsure", text + "These settings make such a game a draw. Run them to see what gap is left:"
        )
    return Finding("unsure", text + "Try equal_turns, a bonus for the other seats, or another size of deck.")


def _ties(result: Result) -> Finding | None:
    tied = [one for one in result.results if is_mostly_tied(one)]
    text = f"{_rates(one.tie_rate for one in tied)} of games are tied{_where(result, tied)}"
    return (
        Finding("bad", f"{text[0].upper()}{text[1:]}, so the rules seldom pick one winner.") if tied else None
    )


def _colours(result: Result) -> Finding | None:
    return _fairness(result, "colours", "colour_gap", colour_answer)


def _guesses(result: Result) -> Finding | None:
    right = _rates(one.right_guess_rate for one in result.results)
    decide = _rates(one.guesses_decide_rate for one in result.results)
    text = f"Guesses are right {right} of the time, and change who wins in {decide} of games."
    return Finding("plain", text) if right else None


def _scores(result: Result) -> Finding | None:
    """Only where scores are the point: a solo run, or a points game."""
    figures = result.results[-1]
    answer = score_answer(figures, result.rules_for(figures.players))
    matters = figures.points or (figures.players == 1 and len(figures.score_histogram) > 1)
    if not (answer and (matters or figures.aim_rate)):
        return None
    where = f" {with_players([figures.players])}" if len(result.results) > 1 else ""
    text = f"A typical score{where} is {number(spread(figures.score_histogram).p50)}. {answer.sentence}"
    text = f"{text} {answer.detail}".rstrip()
    if figures.players > 1:
        text += f" The winner is usually {usual_range(figures.winning_margin)} ahead."
    return Finding("plain", text)


def _points(result: Result) -> Finding | None:
    figures = result.results[-1]
    sources = sorted((figures.points or {}).items(), key=lambda source: -source[1].value)
    parts = [
        f"{written(points).value} from {POINT_SOURCES[name]}" for name, points in sources if points.value
    ]
    where = f" {with_players([figures.players])}" if len(result.results) > 1 else ""
    return Finding("plain", f"The points of an average game{where}: {listed(parts)}.") if parts else None


def _length(result: Result) -> Finding:
    results = sorted(result.results, key=lambda one: one.turns.value)
    turns = ends(number(one.turns.value) for one in results)
    time = ends(minutes(value) for value in sorted(one.minutes.value for one in results))
    pace = ends(
        f"{pace:g}" for pace in sorted(result.rules_for(one.players).seconds_per_turn for one in results)
    )
    usual = ends(map(number, (min(one.turns.p10 for one in results), max(one.turns.p90 for one in results))))
    most = f" Most games take {usual} turns." if usual != turns else ""
    clock = f"{time} minute{'s' * (time != '1')} at {pace} seconds a turn (the seconds_per_turn setting)"
    return Finding("plain", f"On average {turns} turn{'s' * (turns != '1')}, or {clock}.{most}")


def _early_jams(result: Result) -> Finding:
    groups = _grouped(result.results, "early_deadlocks")
    verdict = next(iter(groups))
    stuck = [one for one in result.results if jams_unseen(one)]
    if verdict == "impossible":
        turns = ends(number(value, 1) for value in sorted(one.stuck_turns.value for one in result.results))
        share = ends(percent(value) for value in sorted(one.stuck_share for one in result.results))
        return Finding(
            "bad" if stuck else "good",
            "These rules cannot deadlock: players draw until the pile is empty, and the last round then ends "
            f"the game. A jam shows only as stuck turns, of which a game has {turns}: {share} of all.",
        )
    possible = [one for one in result.results if one.verdicts.early_deadlocks != "impossible"]
    limit = ends(map(number, sorted(one.early_limit for one in possible)))
    tiles = ends(map(number, sorted(one.tiles_in_play for one in possible)))
    verdicts = _verdicts(groups) if len(groups) > 1 else f"{verdict.capitalize()}."
    rates = _rates(one.early_deadlock_rate for one in possible)
    text = f"{verdicts} Play stalls before {limit} of the {tiles} tiles are laid in {rates} of games."
    return Finding(TONES[verdict], text)


def _late_ends(result: Result) -> Finding | None:
    if not any(one.late_deadlock_rate.value for one in result.results):
        return None
    rates = _rates(one.late_deadlock_rate for one in result.results)
    return Finding(
        "plain",
        f"Apart from those, {rates} of games end later because nothing more can be laid. Many rule sheets "
        "make that an ordinary ending, so it does not count as a jam.",
    )


def _discards(result: Result) -> Finding | None:
    rates = _rates(one.discard_rate for one in result.results)
    if not rates:
        return None
    figures = max(result.results, key=lambda one: one.discard_rate.value if one.discard_rate else -1)
    names = [f"{one.name} ({brief(one.rate)})" for one in (figures.discards or [])[:3]]
    where = f" {with_players([figures.players])}" if len(result.results) > 1 else ""
    which = f" Most often{where} it is {listed(names).replace(') and ', ') or ')}." if names else ""
    return Finding("plain", f"A tile fits nowhere and is discarded in {rates} of games.{which}")


def _rates(rates: Iterable[Estimate | None]) -> str:
    """The lowest to the highest of those that exist."""
    found = sorted(filter(None, rates), key=lambda rate: rate.value)
    if found and not found[0].value and found[-1].value:
        return f"up to {percent(found[-1].value)}"
    return ends(map(brief, found))


def _margin(estimate: Estimate) -> float:
    return max(estimate.high - estimate.value, estimate.value - estimate.low)


def _up(margin: float, unit: str = "") -> str:
    """Rounded up, so as to promise no more than is so."""
    step = 0.1 if margin < 3 else 1
    number = f"{step * max(-(-margin // step), 1):g}"
    return f"{number} {unit}{'s' * (number != '1')}" if unit else number
