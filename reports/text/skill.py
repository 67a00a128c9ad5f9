"""How the skilled bot does against weaker play, in words."""

from collections.abc import Mapping, Sequence

from ...analysis.skill.matches import CARELESS, QUICK, TRAINED, SeatMatch, SkillMatch, beats
from ...games.errors import listed
from .numbers import counted, percent, with_players, written
from .statements import Statement


def skill_statement(skilled_bots: Mapping[int, str], matches: Sequence[SkillMatch]) -> Statement | None:
    """Say which bot is the skilled one and how it has shown that, or that none has.

    `skilled_bots` are by player count, and `matches` those that picked them. Without any, it returns None.
    """
    if not skilled_bots:
        return None
    # The counts by their skilled bot, and by whether it beats careless play: None where nothing is scored.
    groups: dict[tuple[str, bool | None], list[int]] = {}
    for players, bot in skilled_bots.items():
        own = _at(players, matches)
        groups.setdefault((bot, beats(own, bot, CARELESS) if own else None), []).append(players)

    said = []
    for (bot, is_able), counts in groups.items():
        where = f" {with_players(counts)}" if len(groups) > 1 else ""
        if is_able is None:
            said.append(f"Nothing is scored{where}, so no bot can show skill. Careful play is {bot}.")
        elif is_able:
            example = f"With {counted(counts[0], 'player')} it" if len(counts) > 1 else "It"
            record = _record(bot, _at(counts[0], matches))
            said.append(f"The skilled bot{where} is {bot}. {example} {record}")
        else:
            said.append(
                f"Neither {TRAINED} nor {QUICK} is shown to beat {CARELESS} play{where}. "
                "Either choices matter little, or the bots have not found out how to play, and people who do "
                "may get other results."
            )
    is_doubtful = any(is_able is False for _, is_able in groups)
    return Statement("Skill", " ".join(said), "unsure" if is_doubtful else "plain")


def _at(players: int, matches: Sequence[SkillMatch]) -> list[SkillMatch]:
    return [match for match in matches if match.players == players]


def _record(bot: str, matches: Sequence[SkillMatch]) -> str:
    """Return how the bot did in these matches at one player count, to follow the word 'It'."""
    own = [match for match in matches if match.bot == bot]
    if isinstance(own[0], SeatMatch):
        wins = [
            f"{percent(match.win_share.value)}{'' if place else ' of games'} against {match.against} players"
            for place, match in enumerate(own)
            if isinstance(match, SeatMatch)
        ]
        said = f"wins {listed(wins)}, where an even share is {percent(1 / own[0].players)}."
    else:
        alone = [match for match in own if not isinstance(match, SeatMatch)]
        rivals = listed(f"{written(match.against_score).number} for {match.against}" for match in alone)
        said = f"scores {written(alone[0].score).number} on average, against {rivals}."
        if (aim := alone[0].aim_rate) and aim.value:
            rates = [
                f"{percent(match.against_aim_rate.value)} for {match.against}"
                for match in alone
                if match.against_aim_rate
            ]
            said += f" It meets the aim in {percent(aim.value)} of games, against {listed(rates)}."
    if bot == QUICK:
        said += f" The {TRAINED} bot was not shown to be better."
    elif not beats(matches, QUICK, CARELESS):
        said += f" The {QUICK} bot is not shown to beat {CARELESS} play here."
    return said
