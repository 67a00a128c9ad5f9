"""The result of a run: its JSON, and the same figures as DataFrames.

The run's *own* bots are those of `--bot`, or else the game file's. The *careless* bot is `random`, and the
*skilled* one is whichever of `greedy` and `trained` proved best (`skill/matches.py`). A *standard* is the
product's own limit on a figure.
"""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import PureWindowsPath
from typing import Any, Literal

from pydantic import Field, computed_field

from ...games.errors import InputError
from ...games.rules.declarations import Rules
from ...games.tiles.deck import Deck, Design, Row
from ..figures import tables
from ..figures.conclusions import Conclusion, conclusions_of
from ..figures.conditions import Requirement, overall_status
from ..figures.model import Figures
from ..figures.verdicts import MOST_ADVISED
from ..search.result import TriedChange
from ..skill.matches import CARELESS, SkillMatch, beats
from ..storage.saved import read_summary, validated
from ..study import StudyResult


class Remedy(TriedChange):
    """A remedy is the most promising single change, judged on every figure under careless and skilled play.

    It is played where the faults are worst and, if it helps there, at every other player count.
    """

    tried: int  # changes from which it was picked
    is_careless_gain_only: bool = False  # it eases only faults that the skilled bot has, and keeps

    @computed_field
    @property
    def helps(self) -> bool:
        """Whether it is a gain that harms no standard, or a trade-off. It never brings a new fault."""
        return (self.is_clear_gain or self.is_trade_off) and not self.is_careless_gain_only


class Result(StudyResult):
    """A run's result holds a game's figures at each player count."""

    kind: Literal["run"] = Field("run", exclude=True)  # a run's JSON names no kind
    engine: int  # its version
    bot_versions: dict[str, int] = {}  # 1 for a bot that is not named
    rules: dict[str, Any]
    rules_by_players: dict[int, dict[str, Any]]  # all the rules, for each player count at which they differ
    deck: list[dict[str, Any]]
    requirements: list[Requirement]
    results: list[Figures]  # under the run's own bots, one for each player count
    bot_checks: list[Figures] = []  # the same games under other bots
    is_bot_given: bool = False  # whether `--bot` named the bots of `results`
    skill: list[SkillMatch] = []  # the matches that picked the skilled bot
    skilled_bots: dict[int, str] = {}  # by player count, wherever one played
    awaits_skill: list[int] = []  # player counts at which the run was stopped before the skilled bot was done
    remedy: Remedy | None = None  # only for a run with a report, and a fault

    @computed_field
    @property
    def conclusions(self) -> list[Conclusion]:
        """The answer at each player count to each question, over all the bots that played."""
        return [
            conclusion
            for players in self.counts
            for conclusion in conclusions_of(self.by_bot(players), players in self.awaits_skill)
        ]

    @property
    def is_wanting(self) -> bool:
        """Whether there is anything for `suggest` to mend."""
        has_fault = any(conclusion.is_wanting for conclusion in self.conclusions)
        return has_fault or overall_status(self.requirements) == "failed"

    @computed_field
    @property
    def games_needed(self) -> dict[int, int]:
        """Roughly how many games of the run's own bots would settle its conclusions, by player count.

        A count at which the trained players disagree is left out, since more games do not settle that.
        """
        undecided = [
            conclusion.players
            for conclusion in self.conclusions
            if conclusion.word == "undecided" and not conclusion.trained_players_disagree
        ]
        needed = {players: self._games_to_settle(players) for players in undecided}
        return {players: games for players, games in needed.items() if games > self[players].games}

    def _games_to_settle(self, players: int) -> int:
        """Return the size of run that would give every bot the games that it needs at this player count.

        A slow bot plays only a part of a run's games. That part goes by its `thinning`, or else by the part
        that it played this time, whichever asks for more.
        """
        own_games = self[players].games
        sizes = [
            max(figures.run_size_for(games), games * (own_games // figures.games))
            for figures in self.by_bot(players)
            if (games := figures.judgement.games_needed)
        ]
        return min(max(sizes, default=0), MOST_ADVISED)

    @property
    def played(self) -> list[Figures]:
        """The figures under every bot at every player count, with the run's own bots first."""
        return [*self.results, *self.bot_checks]

    @property
    def featured(self) -> list[Figures]:
        """The figures that a report leads with: the skilled bot's, unless `--bot` asked for another's."""
        return [
            figures if self.is_bot_given else self.skilled(figures.players) or figures
            for figures in self.results
        ]

    def skilled(self, players: int) -> Figures | None:
        """Return the figures under the skilled bot at one player count, if it played."""
        return self.under(self.skilled_bots.get(players, "")).get(players)

    def has_shown_skill(self, players: int) -> bool:
        """Return whether a skilled bot played at this count, and is shown to beat careless play."""
        matches = [match for match in self.skill if match.players == players]
        return beats(matches, self.skilled_bots.get(players, ""), CARELESS)

    def careless_beside(self, figures: Figures) -> Figures | None:
        """Return the careless bot's figures at the same player count, if it played and is not this bot."""
        return None if figures.bot == CARELESS else self.under(CARELESS).get(figures.players)

    def counts_only_screened(self) -> list[int]:
        """Return the player counts at which just one quick bot has played, though a skilled one should."""
        return [players for players in self.awaits_skill if len(self.by_bot(players)) == 1]

    def by_bot(self, players: int) -> list[Figures]:
        """Return one player count's figures under the run's own bots, and then under each other one."""
        return [figures for figures in self.played if figures.players == players]

    def under(self, bot: str) -> dict[int, Figures]:
        """Return one bot's figures, by player count."""
        return {figures.players: figures for figures in self.played if figures.bot == bot}

    def __getitem__(self, players: int) -> Figures:
        """Return the figures of the run's own bots for one player count."""
        return {figures.players: figures for figures in self.results}[players]

    def rows(self) -> tables.Records:
        """Yield a row of summary.csv for every estimate under every bot."""
        return tables.summary(self.played)

    @property
    def has_figures(self) -> bool:
        """Whether any game was played."""
        return bool(self.results)

    @property
    def counts(self) -> list[int]:
        """The player counts."""
        return [figures.players for figures in self.results]

    @property
    def met(self) -> bool:
        """Whether every requirement is met."""
        return overall_status(self.requirements) == "met"

    def rules_for(self, players: int) -> Rules:
        """Return the rules that were played at this player count."""
        return Rules.model_validate(self.rules_by_players.get(players, self.rules))

    def designs_at(self, players: int) -> Sequence[Design]:
        """Return the designs at one player count, since `rotations`, and so the designs, may differ by it."""
        return self.parsed_deck.designs(self.rules_for(players).rotations)

    @property
    def size(self) -> int:
        """The deck's tiles as the setting `size` counts them: without the rows that a board prints."""
        printed = set().union(*map(self.printed_at, self.counts))
        return sum(row.count for row in self.parsed_deck.rows if row.name not in printed)

    def printed_at(self, players: int) -> set[str]:
        """Return the names of the rows that the board prints at one player count."""
        return {row.name for row in filter(self.rules_for(players).is_printed, self.parsed_deck.rows)}

    def usual_names(self, players: int) -> dict[str, str]:
        """Return the name that most copies of each design have, by the name of its first row.

        A design is all the rows that play alike. Its figures go by the first row's name, but sentences by the
        usual one.
        """
        return {design.name: design.usual_row.name for design in self.designs_at(players)}

    @cached_property
    def parsed_deck(self) -> Deck:
        """The deck that was played."""
        return Deck(tuple(map(Row.from_json, self.deck)))

    @property
    def summary(self) -> tables.Frame:
        """A row for every estimate: players, bots, games, figure, of, value, low, high."""
        return tables.frame(tables.summary(self.results), tables.SUMMARY)

    @property
    def seats(self) -> tables.Frame:
        """A row for each player count and seat, with win share and score."""
        return tables.frame(tables.seats(self.results))

    @property
    def colours(self) -> tables.Frame:
        """A row for each player count and colour, with win share and rope. Empty unless ropes are scored."""
        return tables.frame(tables.colours(self.results))

    @property
    def designs(self) -> tables.Frame:
        """A row for each player count and design: how often it is laid, left in hand or last before a jam."""
        return tables.frame(tables.designs(self.results))

    @property
    def histograms(self) -> tables.Frame:
        """How game length, scores and the like vary: players, figure, value, count."""
        return tables.frame(tables.histograms(self.results))


def load_result(path: str | os.PathLike[str]) -> Result:
    """Open a saved run, from its folder or its summary.json."""
    file, saved = read_summary(path)
    if (kind := saved.get("kind", "run")) != "run":
        mend = "Name the --out folder of a run, or the game itself."
        if deck := saved.get("deck_file"):
            # A Windows path splits at either slash, so this works wherever the file was saved.
            mend = f"For the tuned deck, name {file.with_name(PureWindowsPath(str(deck)).name)}."
        raise InputError(f"{path} holds the findings of `tilebalance {kind}`, and is not a saved run. {mend}")
    return validated(Result, file, saved)
