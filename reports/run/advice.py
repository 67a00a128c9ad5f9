"""What to do after a run, with the command that does it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...analysis.figures.conditions import games_to_settle
from ...analysis.figures.model import JAM_TOLERANCE, SEAT_TOLERANCE, Figures
from ...analysis.figures.tables import bots_label
from ...analysis.run.result import Result
from ...games.arguments import arguments_with, settings_in
from ...games.errors import listed
from ...games.rules import write_players
from ..text.verdicts import OFTEN_STUCK, is_mostly_tied, jams_unseen, with_players
from .text import has_mixed_bots, remedies

TRIAL_FOLDER = "out/trial"  # so that a run of something else does not replace the game's own report

_LIMITS = {
    "seats": ("seat_gap", SEAT_TOLERANCE),
    "colours": ("colour_gap", SEAT_TOLERANCE),
    "early_deadlocks": ("early_deadlock_rate", JAM_TOLERANCE),
}
_FEWEST_ADVISED, _MOST_ADVISED = 2000, 20_000_000  # games
_MOST_TIMES_MORE = 100


class Step(NamedTuple):
    text: str
    command: list[str]  # the words after `tilebalance`; none for a game that no command loads


def next_steps(result: Result) -> list[Step]:
    """The most useful first. There is always one."""
    # Tiles come before seats, since a new deck moves the seats again.
    finders = _own_rules, _requirements, _flips, _tiles, _seats, _more_games, _puzzle
    steps = [step for find in finders for step in find(result)]
    if check := bot_check_step(result):
        steps.append(check)
    return steps or [Step("These figures call for no change. Take the game to a table of people.", [])]


def bot_check_step(result: Result) -> Step | None:
    """None once the strongest bot has played."""
    if any(one.bots[0].startswith("lookahead") for one in (*result.results, *result.bot_checks)):
        return None
    words = again(result, "run", (one.players for one in result.results), "--check-bots", "all")
    return Step("See whether the verdicts hold for every kind of player. It takes some minutes.", words)


def again(
    result: Result,
    command: str,
    counts: Iterable[int],
    *options: object,
    bot: str = "",
    settings: Sequence[str] = (),
    trial: bool = False,
) -> list[str]:
    """A command on the same game, with the same seed and, unless `bot` is given, the same bots.

    `settings` are KEY=VALUE texts. A run of anything but the same games is a `trial`.
    """
    counts = tuple(sorted(set(counts)))
    words = [command, *arguments_with(result.arguments, dict(text.split("=") for text in settings))]
    bots = bot or bots_label(result.results[0].bots)
    words += ["--players", write_players(counts)] if write_players(counts) != result.rules["players"] else []
    words += ["--seed", str(result.seed)] if result.seed != 1 else []
    words += ["--bot", bots] if bots != "random" and command != "ladder" else []
    words += map(str, options)
    if command == "run" and (trial or bot or settings or len(counts) < len(result.results)):
        words += ["--out", TRIAL_FOLDER]
    return words if result.arguments else []


def _own_rules(result: Result) -> Iterator[Step]:
    if result.arguments and any(notice.code == "assumed-rules" for notice in result.warnings):
        yield Step(
            "These figures are for the default rules. Write down your own in a game file, and run that.",
            ["init", "my-game", "--from", *result.arguments],
        )


def _requirements(result: Result) -> Iterator[Step]:
    if failed := [one for one in result.requirements if one.status == "failed"]:
        texts = dict.fromkeys(one.text for one in result.requirements)
        targets = [word for text in texts for word in ("--target", text)]
        counts = (one.players for one in result.results)
        text = f"Search for tile counts that meet the requirement {failed[0].text}."
        yield Step(text, again(result, "tune", counts, *targets))
    elif unsettled := [one for one in result.requirements if one.games_needed]:
        texts = dict.fromkeys(one.text for one in unsettled)
        options = [word for text in texts for word in ("--require", text)]
        games = max(one.games_needed or 0 for one in unsettled)
        words = again(result, "run", (one.players for one in unsettled), "--games", games, *options)
        yield Step("Play more games, to settle the undecided requirements.", words)


def _flips(result: Result) -> Iterator[Step]:
    if result.flips:
        bot = result.flips[0].bot
        counts = (flip.players for flip in result.flips if flip.bot == bot)
        text = (
            f"A verdict depends on who plays. Get the full figures for {bot} play before changing the game."
        )
        yield Step(text, again(result, "run", counts, bot=bot))


def _seats(result: Result) -> Iterator[Step]:
    if has_mixed_bots(result):
        text = "Rotate the bots through the seats, to tell skill from seat."
        yield Step(text, again(result, "ladder", (one.players for one in result.results)))
        return
    if tied := [one.players for one in result.results if is_mostly_tied(one)]:
        text = "Give players more to win by, such as points for tiles and closed routes."
        yield Step(f"Most games {with_players(tied)} are tied. {text}", [])
    unfair = [one for one in result.results if one.verdicts.seats == "unfair" and one.players not in tied]
    # Remedies come from a game that is played to its end, and do little for one that mostly is not.
    finishing = {one.players for one in unfair if one.deadlock_rate.value < 0.5}
    for counts, settings in remedies(result):
        if counts := [count for count in counts if count in finishing]:
            text = (
                "The rules, not the tiles, pick the favoured seat. "
                f"See how much of the gap these settings remove {with_players(counts)}."
            )
            yield Step(text, again(result, "run", counts, settings=settings))
            return
    if unfair:
        yield levelling_step(result, max(unfair, key=lambda one: one.seat_gap.value))


def levelling_step(result: Result, figures: Figures) -> Step:
    """A bonus is in whole points, and so is advised only where it would bring the mean scores closer."""
    players, seat, rules = figures.players, figures.worst_seat, result.rules_for(figures.players)
    scores = [score.value for score in figures.score]
    behind, helped = max(scores) - scores[seat - 1], [one + (at == seat) for at, one in enumerate(scores, 1)]
    if behind > 1.5 or max(helped) - min(helped) < 0.75 * behind:
        had, step = rules.bonus.get(str(seat), 0), max(round(behind / 3), 1)
        bonuses = ",".join(str(had + step * times) for times in range(5))
        text = f"Find the head start that seat {seat} needs {with_players([players])}."
        return Step(text, again(result, "sweep", [players], "--vary", f"bonus.{seat}={bonuses}"))
    tiles, given = result.parsed_deck.tiles, settings_in(result.arguments)
    levers = {
        "size": ("deck size", f"{tiles - (players - 1) // 2}..{tiles + players // 2}"),
        "ties": ("tie rule", "shared,earlier-seat,later-seat"),
    }
    untried = {key: lever for key, lever in levers.items() if key not in given}
    lead = f"{with_players([players]).capitalize()} a bonus is too coarse to level the seats."
    if not untried:
        return Step(f"{lead} Have players take turns to go first, over several games.", [])
    options = [word for key, (_, values) in untried.items() for word in ("--vary", f"{key}={values}")]
    text = f"{lead} Look for the fairest {listed(name for name, _ in untried.values())} instead."
    return Step(text, again(result, "sweep", [players], *options))


def _tiles(result: Result) -> Iterator[Step]:
    if stuck := [one for one in result.results if jams_unseen(one)]:
        most = math.ceil(OFTEN_STUCK / 2 * min(one.turns.value for one in stuck))
        words = again(result, "tune", (one.players for one in stuck), "--target", f"stuck_turns<{most}")
        yield Step("Search for tile counts that leave players stuck less often.", words)
    for question, verdict, aim in (
        ("colours", "unfair", "treat the colours alike"),
        ("early_deadlocks", "common", "make early jams rare"),
    ):
        counts = [one.players for one in result.results if getattr(one.verdicts, question) == verdict]
        if counts:
            name, limit = _LIMITS[question]
            words = again(result, "tune", counts, "--target", f"{name}<{limit}")
            yield Step(f"Search for tile counts that {aim}.", words)


def _puzzle(result: Result) -> Iterator[Step]:
    if result.results[0].aim_rate and result.results[0].bots == ["random"]:
        text = "Random play does not try for the score or the aim. See what a player who does can reach."
        yield Step(text, again(result, "run", [1], bot="greedy"))


def _more_games(result: Result) -> Iterator[Step]:
    needed = {one.players: games for one in result.results if (games := _games_to_decide(one))}
    if needed:
        text = f"Play more games, to judge what is undecided {with_players(needed)}."
        yield Step(text, again(result, "run", needed, "--games", max(_FEWEST_ADVISED, *needed.values())))


def _games_to_decide(figures: Figures) -> int:
    """0 if all is decided. It is capped, since a figure on its very limit would need games without end."""
    most = min(_MOST_ADVISED, _MOST_TIMES_MORE * figures.games)
    needed = [
        min(games_to_settle(figures.estimates()[name], figures.games, limit) or most, most)
        for question, (name, limit) in _LIMITS.items()
        if getattr(figures.verdicts, question) == "undecided"
    ]
    return max((games for games in needed if games > figures.games), default=0)
