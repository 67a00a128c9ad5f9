"""How the skilled bot does against weaker play, in words.

At each player count, short matches among CARELESS (`random`), QUICK (`greedy`) and TRAINED pick the skilled
bot (`analysis/skill/matches.py`). Several players meet in a `SeatMatch`; a lone player's scores are compared
in a `ScoreMatch`.
"""

from collections.abc import Mapping, Sequence

from ...analysis.skill.matches import CARELESS, QUICK, TRAINED, ScoreMatch, SeatMatch, SkillMatch, beats
from ...games.errors import listed
from .numbers import percent, with_players, written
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

    sentences = []
    for (bot, is_able), counts in groups.items():
        where = f" {with_players(counts)}" if len(groups) > 1 else ""
        if is_able is None:
            sentences.append(
                f"Nothing is scored{where}, so no bot can show skill. The {bot} bot plays with care."
            )
        elif is_able:
            players = next((count for count in counts if count > 1), 1)  # a contest says more than a score
            trial = f"In a short trial {with_players([players])}" if len(counts) > 1 else "In a short trial"
            sentences.append(f"The {bot} bot is the skilled one{where}.")
            sentences.append(f"{trial} it {_record(bot, _at(players, matches))}")
        else:
            sentences.append(
                f"Neither {TRAINED} nor {QUICK} is shown to beat {CARELESS} play{where}. "
                "Either choices matter little, or the bots have not found out how to play, and people who do "
                "may get other results."
            )
    is_doubtful = any(is_able is False for _, is_able in groups)
    return Statement("Skill", " ".join(sentences), "unsure" if is_doubtful else "plain")


def _at(players: int, matches: Sequence[SkillMatch]) -> list[SkillMatch]:
    """Return the matches that were played at this player count."""
    return [match for match in matches if match.players == players]


def _record(bot: str, matches: Sequence[SkillMatch]) -> str:
    """Return how the bot did in these matches at one player count, to follow the word 'it'."""
    own = [match for match in matches if match.bot == bot]
    contests = [match for match in own if isinstance(match, SeatMatch)]
    solos = [match for match in own if isinstance(match, ScoreMatch)]
    record = _wins(contests) if contests else _scores(solos)
    if bot == QUICK:
        return f"{record} The {TRAINED} bot was not shown to be better."
    if not beats(matches, QUICK, CARELESS):
        return f"{record} The {QUICK} bot is not shown to beat {CARELESS} play here."
    return record


def _wins(matches: Sequence[SeatMatch]) -> str:
    """Return a bot's share of the wins against each kind of rival."""
    first, *others = matches
    wins = [f"{percent(first.win_share.value)} of games against {first.against} players"]
    wins += [f"{percent(match.win_share.value)} against {match.against} players" for match in others]
    return f"wins {listed(wins)}, where an even share is {percent(1 / first.players)}."


def _scores(matches: Sequence[ScoreMatch]) -> str:
    """Return a bot's score beside each other bot's, and how often each meets any aim."""
    rivals = listed(f"{written(match.against_score).number} for {match.against}" for match in matches)
    record = f"scores {written(matches[0].score).number} on average, against {rivals}."
    aim_rate = matches[0].aim_rate
    if not (aim_rate and aim_rate.value):
        return record
    rates = [
        f"{percent(match.against_aim_rate.value)} for {match.against}"
        for match in matches
        if match.against_aim_rate
    ]
    return f"{record} It meets the aim in {percent(aim_rate.value)} of games, against {listed(rates)}."
