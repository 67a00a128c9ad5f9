"""This module words what `suggest` finds, for the terminal, its page and the studio.

A *target* is a condition such as seat_gap<0.03, and a *requirement* says how one stands at one player count.
It is *unconfirmed*, and its proposal only *screened*, if it is met so far but the skilled bot, which stands
for good players, has yet to agree. `before` and `after` are runs without and with a proposal.
"""

from collections.abc import Iterator, Sequence

from ...analysis.figures.catalogue import AT_A_GLANCE, FIGURE_OF
from ...analysis.figures.conditions import Condition, Requirement, overall_status
from ...analysis.figures.model import Figures
from ...analysis.run.result import Result
from ...analysis.suggest.result import Proposal, Suggestions
from ...games.errors import listed
from ...games.rules.rule_types import parse_players
from ..text.commands import follow_up
from ..text.numbers import counted, ends, figure, number, with_players
from ..text.proposals import OUT_OF_TIME, change_statements, effect_statements
from ..text.statements import Statement, TextTable, TonedCell, column_heading, condition_words, tone_of

_STANDINGS = {
    "met": "Meets every target.",
    "screened": "Comes nearer, and misses no target so far. But the skilled bot has yet to agree.",
    "undecided": "Comes nearer, but was not shown to meet every target.",
    "failed": "Comes nearer, but misses a target.",
    "stopped": "Looked promising, but is not confirmed.",
}


def facts(result: Suggestions) -> str:
    """Return one line on what was played."""
    played = f"{listed(_bots(result.before))} play {with_players(result.before.counts)}"
    if not result.changes_tried:
        return played
    screened = f"{counted(result.changes_tried, 'change')} screened in {counted(result.games_played, 'game')}"
    return f"{screened}; judged by {played}"


def telling_targets(result: Suggestions) -> list[str]:
    """Return the targets, but none on early jams where play never stalled, in the game or any proposal."""
    runs = [result.before, *(proposal.after for proposal in result.proposals)]
    if any(figures.deadlock_rate.value for run in runs for figures in (*run.results, *run.bot_checks)):
        return result.targets
    early_jams = FIGURE_OF["early_deadlocks"]
    return [text for text in result.targets if Condition.parse(text).figure != early_jams] or result.targets


def table(result: Suggestions) -> TextTable:
    """Return a row for the designer's game and each proposal, under each bot.

    A target's figure is that of the player count where it is worst, with its interval. Any other figure is
    its range over the player counts.
    """
    targets = {target.figure: target for target in map(Condition.parse, telling_targets(result))}
    names = [
        name for name in dict.fromkeys([*targets, *AT_A_GLANCE]) if result.before.results[-1].tells(name)
    ]
    runs = [("Yours", result.before, result.requirements)]
    runs += [
        (str(place), proposal.after, proposal.requirements)
        for place, proposal in enumerate(result.proposals, 1)
    ]
    rows: list[list[str | TonedCell]] = []
    for label, run, requirements in runs:
        for bot in _bots(run):
            results = list(run.under(bot).values())
            games = ends(number(games) for games in sorted(figures.games for figures in results))
            cells = [
                _target_cell(targets[name], results, requirements)
                if name in targets
                else _range_cell(name, results)
                for name in names
            ]
            rows.append([label, bot, TonedCell(games, "plain"), *cells])
    return TextTable(["Game", "Bot", "Games", *map(column_heading, names)], rows)


def statements(result: Suggestions) -> Iterator[Statement]:
    """Yield the outcome, each proposal, and what to do next."""
    yield from outcome(result)
    for place, proposal in enumerate(result.proposals, 1):
        yield from proposal_statements(result, place, proposal)
    yield from next_step(result)


def outcome(result: Suggestions) -> Iterator[Statement]:
    """Yield the targets, and whether anything meets them."""
    targets = listed((condition_words(text).lower() for text in telling_targets(result)), most=20)
    where = ", at every player count that was played" if len(result.before.counts) > 1 else ""
    yield Statement("Targets", f"{targets.capitalize()}{where}.")
    yield _result(result)
    if not (result.proposals or result.met):
        yield from _unmet(result.requirements)
    untried = set(parse_players(result.before.rules["players"])) - set(result.before.counts)
    if untried and result.proposals:
        yield Statement(
            "Not played", f"The changes also apply {with_players(untried)}, where they were not tried."
        )


def proposal_statements(result: Suggestions, place: int, proposal: Proposal) -> Iterator[Statement]:
    """Yield all that is said of the proposal at this place in the list, which counts from 1."""
    yield Statement(f"Proposal {place}", _standing(proposal), tone_of(_status(proposal)), opens=True)
    yield from change_statements(proposal, result.before.counts)
    yield from _unmet(proposal.requirements)
    aims = [Condition.parse(text).figure for text in result.targets]
    yield from effect_statements(proposal.assessments, result.before.counts, aims)
    # At these player counts only one bot has figures.
    lacking_skill = proposal.after.counts_only_screened()
    if lacking_skill and proposal.standing != "stopped":
        yield Statement("Screened", f"The skilled bot did not play it {with_players(lacking_skill)}.")
    yield from _other_skilled_bots(result.before, proposal.after)
    if proposal.game_file:
        yield Statement("Files", f"{proposal.game_file} and {proposal.deck_file}")


def next_step(result: Suggestions) -> Iterator[Statement]:
    """Yield what to do next, if anything."""
    command: Sequence[str] = ()
    if result.next_step == "read-proposal":
        text = "Read the first proposal's own report."
        # The search derived its own seeds. The suggested command takes the default one instead.
        command = follow_up(result.proposals[0].after.model_copy(update={"seed": 1}), "run")
    elif result.next_step == "write-rules":
        text = "These are the default rules. Write down your own, with their scoring, and search again."
        command = ["init", "my-game", "--from", *result.before.arguments]
    elif result.next_step in ("search-longer", "search-wider"):
        text = f"Search again with {listed(_ways_to_search_again(result), last='or')}."
    else:
        return
    yield Statement("Next", text, "plain", command, opens=True)


def _ways_to_search_again(result: Suggestions) -> Iterator[str]:
    """Yield the changes to the command that might find more, as far as they apply to it."""
    yield "a larger --budget"
    if len(result.before.counts) > 1:
        yield "fewer --players"
    if result.next_step == "search-wider":
        if "--lock" in result.command:
            yield "fewer locks"
        yield "more rules to --vary"


def _bots(run: Result) -> list[str]:
    return list(dict.fromkeys(figures.bot for figures in (*run.results, *run.bot_checks)))


def _other_skilled_bots(before: Result, after: Result) -> Iterator[Statement]:
    """Yield where the changed game's skilled bot is not that of the designer's game."""
    counts_by_bot: dict[str, list[int]] = {}
    for players, bot in after.skilled_bots.items():
        if before.skilled_bots.get(players, bot) != bot:
            counts_by_bot.setdefault(bot, []).append(players)
    for bot, counts in counts_by_bot.items():
        yield Statement("Skill", f"Its own match picked {bot} as the skilled bot {with_players(counts)}.")


def _result(result: Suggestions) -> Statement:
    """Return the search's answer in a sentence or two."""
    if result.partial:
        return Statement("Stopped", "The search did not come to its end.", "unsure", opens=True)
    if result.met:
        met = sum(proposal.met for proposal in result.proposals)
        text = "Your game already meets every target."
        if met:
            text = f"{counted(met, 'proposal meets', 'proposals meet')} every target."
        return Statement("Result", text, "good", opens=True)
    text = "No change was shown to meet every target"
    text += "." if result.proposals else ", or to come nearer."
    if result.ran_out_of_time:
        text += f" {OUT_OF_TIME}"
    elif result.is_budget_too_small:
        text = "The budget was too small to try any change."
    return Statement("Result", text, "bad", opens=True)


def _standing(proposal: Proposal) -> str:
    """Return whether it meets the targets. Only one that is shown to come nearer is said to."""
    if proposal.is_nearer or proposal.standing == "stopped":
        return _STANDINGS[proposal.standing]
    if proposal.met:
        return "Meets every target, though these games do not show that it does better than yours."
    return "Was not shown to meet every target."


def _status(proposal: Proposal) -> str:
    return "undecided" if proposal.standing == "screened" else proposal.standing


def _unmet(requirements: Sequence[Requirement]) -> Iterator[Statement]:
    """Yield the targets that fail or, if none does, those that more games would have to settle."""
    status = overall_status(requirements)
    groups: dict[tuple[str, str], list[Requirement]] = {}
    for requirement in sorted(requirements, key=lambda requirement: requirement.estimate.value):
        if status != "met" and requirement.status == status and not requirement.is_unconfirmed:
            groups.setdefault((requirement.text, requirement.bot), []).append(requirement)
    for (text, bot), group in groups.items():
        estimates = [figure(requirement.figure, requirement.estimate) for requirement in group]
        values = str(estimates[0])
        if len(group) > 1:
            values = ends(estimate.number for estimate in estimates) + estimates[-1].noun
        where = f"{with_players(requirement.players for requirement in group)} and {bot} play"
        yield Statement(
            status.capitalize(), f"{condition_words(text)}: it is {values} {where}.", tone_of(status)
        )


def _target_cell(
    target: Condition, results: Sequence[Figures], requirements: Sequence[Requirement]
) -> TonedCell:
    """Return one bot's worst figure for a target. It is green only if no bot is still awaited."""
    name = target.figure
    estimates = [getattr(figures, name) for figures in results if figures.tells(name)]
    if not estimates:
        return TonedCell("", "plain")
    # `room` is how far a value lies inside the target's limits, so the worst has the least.
    worst = figure(name, min(estimates, key=lambda estimate: target.room(estimate.value)))
    text = f"{worst.number} ({worst.interval})" if worst.interval else worst.number

    bot = results[0].bot
    judged = [requirement for requirement in requirements if requirement.figure == name]
    statuses = {
        (requirement.by_bot or {requirement.bot: requirement.status}).get(bot) for requirement in judged
    }
    for status in ("failed", "undecided"):
        if status in statuses:
            return TonedCell(text, tone_of(status))
    return TonedCell(text, "plain" if any(requirement.is_unconfirmed for requirement in judged) else "good")


def _range_cell(name: str, results: Sequence[Figures]) -> TonedCell:
    """Return a figure's range over the player counts."""
    estimates = [getattr(figures, name) for figures in results if figures.tells(name)]
    estimates.sort(key=lambda estimate: estimate.value)
    return TonedCell(ends(figure(name, estimate).number for estimate in estimates), "plain")
