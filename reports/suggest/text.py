"""What `suggest` says."""

from collections.abc import Iterator, Sequence

from ...analysis.figures.catalogue import AT_A_GLANCE
from ...analysis.figures.conditions import Condition, Requirement, overall_status
from ...analysis.run.result import Result
from ...analysis.suggest.result import Proposal, Suggestions
from ...games.errors import listed
from ...games.rules.rule_types import parse_players
from ..text.commands import follow_up
from ..text.numbers import counted, ends, figure, with_players
from ..text.proposals import change_statements, effect_statements
from ..text.statements import (
    Statement,
    TextTable,
    TonedCell,
    column_heading,
    condition_words,
    tone_of,
)


def facts(found: Suggestions) -> str:
    bots = listed(dict.fromkeys(figures.bot for figures in found.before.by_bot(found.before.counts[0])))
    search = f"{counted(found.changes_tried, 'change')} tried in {counted(found.games_played, 'game')}; "
    return f"{search * bool(found.changes_tried)}{bots} play {with_players(found.before.counts)}"


def table(found: Suggestions) -> TextTable:
    """Each figure's range over the player counts, under each bot."""
    names = [
        name for name in dict.fromkeys([*_aims(found), *AT_A_GLANCE]) if found.before.results[-1].tells(name)
    ]
    runs = [("Yours", found.before, found.requirements)]
    runs += [(str(number), one.after, one.requirements) for number, one in enumerate(found.proposals, 1)]
    rows: list[list[str | TonedCell]] = [
        [label, bot, *(_range(name, run, bot, judged) for name in names)]
        for label, run, judged in runs
        for bot in dict.fromkeys(figures.bot for figures in (*run.results, *run.bot_checks))
    ]
    return TextTable(["Game", "Bot", *map(column_heading, names)], rows)


def statements(found: Suggestions) -> Iterator[Statement]:
    yield from outcome(found)
    for number, proposal in enumerate(found.proposals, 1):
        yield from proposal_statements(found, number, proposal)
    yield from next_step(found)


def outcome(found: Suggestions) -> Iterator[Statement]:
    targets = listed((condition_words(text).lower() for text in found.targets), most=20)
    yield Statement(
        "Targets", f"{targets.capitalize()}, for both bots at every player count that was played."
    )
    met = sum(proposal.met for proposal in found.proposals)
    if found.partial:
        yield Statement("Stopped", "The search did not come to its end.", "unsure", opens=True)
    elif found.met:
        text = f"{counted(met, 'proposal')} meet{'s' * (met == 1)} every target."
        yield Statement(
            "Result", text if met else "Your game already meets every target.", "good", opens=True
        )
    else:
        nearest = "These came nearest." if found.proposals else "None that was tried came clearly nearer."
        yield Statement("Result", f"No change was shown to meet every target. {nearest}", "bad", opens=True)
    if not (found.proposals or found.met):
        yield from _unmet(found.requirements)
    untried = set(parse_players(found.before.rules["players"])) - set(found.before.counts)
    if untried and found.proposals:
        yield Statement(
            "Not played", f"The changes also apply {with_players(untried)}, where they were not tried."
        )


def proposal_statements(found: Suggestions, number: int, proposal: Proposal) -> Iterator[Statement]:
    status = overall_status(proposal.requirements) if proposal.after.results else "stopped"
    text = {
        "met": "Meets every target.",
        "failed": "Comes nearer, but misses a target.",
        "undecided": "Comes close, but was not shown to meet every target.",
        "stopped": "Looked promising, but is not confirmed.",
    }[status]
    yield Statement(f"Proposal {number}", text, tone_of(status), opens=True)
    yield from change_statements(proposal, found.before.counts)
    yield from _unmet(proposal.requirements)
    yield from effect_statements(proposal, _aims(found))
    if proposal.game_file:
        yield Statement("Files", f"{proposal.game_file} and {proposal.deck_file}")


def next_step(found: Suggestions) -> Iterator[Statement]:
    if found.met and found.proposals:
        after = found.proposals[0].after.model_copy(update={"seed": 1})
        yield Statement(
            "Next", "Read the first proposal's own report.", "plain", follow_up(after, "run"), opens=True
        )
    elif found.before.arguments and any(notice.code == "assumed-rules" for notice in found.warnings):
        text = "These are the default rules. Write down your own, with their scoring, and search again."
        yield Statement(
            "Next", text, "plain", ["init", "my-game", "--from", *found.before.arguments], opens=True
        )
    elif not (found.met or found.partial):
        text = "Search again with a larger --budget, fewer --players, fewer locks, or more rules to --vary."
        yield Statement("Next", text, opens=True)


def _aims(found: Suggestions) -> list[str]:
    return [Condition.parse(text).figure for text in found.targets]


def _unmet(requirements: Sequence[Requirement]) -> Iterator[Statement]:
    """The targets that fail or, if none does, those that are undecided."""
    status, groups = overall_status(requirements), dict[tuple[str, str], list[Requirement]]()
    for one in sorted(requirements, key=lambda one: one.estimate.value):
        if one.status == status != "met":
            groups.setdefault((one.text, one.bot), []).append(one)
    for (text, bot), some in groups.items():
        found = [figure(one.figure, one.estimate) for one in some]
        values = str(found[0]) if len(some) == 1 else ends(one.number for one in found) + found[-1].noun
        where = f"{with_players(one.players for one in some)} and {bot} play"
        yield Statement(
            status.capitalize(), f"{condition_words(text)}: it is {values} {where}.", tone_of(status)
        )


def _range(name: str, run: Result, bot: str, judged: Sequence[Requirement]) -> TonedCell:
    found = sorted(
        (getattr(one, name) for one in run.under(bot).values() if one.tells(name)), key=lambda one: one.value
    )
    own = [one for one in judged if (one.bot, one.figure) == (bot, name)]
    return TonedCell(
        ends(figure(name, one).number for one in found), tone_of(overall_status(own) if own else None)
    )
