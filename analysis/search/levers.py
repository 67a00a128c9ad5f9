"""The settings that a search tries next: those of each rule that is declared a lever, and of the deck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...games.game import Game
from ...games.rules.declarations import RULES, Rules, choices_of
from ..figures.model import Figures
from ..simulation.variations import SettingsGrid, Value
from .candidates import Settings

_SIZES = (0.5, 0.6, 0.7, 0.8, 0.9, 1.1, 1.25, 1.5)  # times the deck's own


@dataclass(frozen=True)
class Levers:
    locked: frozenset[str] = frozenset()  # rules, entries such as "bonus.1", parameters, or "size"
    asked: SettingsGrid = field(default_factory=lambda: SettingsGrid({}))  # in place of our own values

    def moves(self, game: Game, wanting: Sequence[Figures]) -> list[Settings]:
        """The steps from `game`. `wanting` are its figures wherever it misses a target, the worst first."""
        own = [*self._rule_moves(game, wanting), *self._deck_moves(game, wanting[0].players)]
        own = [move for move in own if self.asked.values.keys().isdisjoint(move)]
        own += [{key: value} for key, values in self.asked.values.items() for value in values]
        return [move for move in own if not any({key, key.partition(".")[0]} & self.locked for key in move)]

    def _rule_moves(self, game: Game, wanting: Sequence[Figures]) -> Iterator[Settings]:
        for figures in wanting:
            rules = game.rules_for(figures.players)
            for name in (name for name, rule in RULES.items() if rule.lever and rules.applies(name)):
                value = getattr(rules, name)
                if isinstance(value, dict):
                    yield from _seat_moves(name, rules, figures)
                else:
                    yield from ({name: other} for other in choices_of(name) or _near(value, game.deck.tiles))

    def _deck_moves(self, game: Game, players: int) -> Iterator[Settings]:
        """One tile more or fewer can move the favoured seat, and a different scale moves jams and length."""
        tiles, reach = game.deck.tiles, players // 2 + 1
        sizes = [*range(tiles - reach, tiles + reach + 1), *(round(tiles * scale) for scale in _SIZES)]
        yield from ({"size": size} for size in sizes)
        for name, value in game.parameters.items():
            number = int(value) if value == int(value) else float(value)
            yield from ({name: other} for other in _near(number, 0))


def _near(value: object, tiles: int) -> list[Value]:
    """Other values for a switch or a number. From 0 there is no scale to go by but the deck's."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, float):
        return [round(value * scale, 3) for scale in (0.5, 0.8, 1.25, 2)]
    if not isinstance(value, int):
        return []
    steps = [value + step for step in (-2, -1, 1, 2) if value < 0 or value + step >= 0]
    return [
        *steps,
        *(round(value * scale) for scale in (0.5, 0.7, 1.5, 2) if value),
        *[tiles // 10] * (not value),
    ]


def _seat_moves(name: str, rules: Rules, figures: Figures) -> Iterator[Settings]:
    """For points by seat: more for the worst, less for the best, and whatever levels the mean scores."""
    if not figures.verdicts.seats:
        return
    had, scores = getattr(rules, name), [score.value for score in figures.score]
    far = max(round(max(scores) - min(scores)), 2)
    for seat, steps in ((figures.worst_seat, (1, far)), (figures.best_seat, (-1, -far))):
        for key in [str(seat), *["last"] * (seat == figures.players)]:
            yield from ({f"{name}.{key}": had.get(key, 0) + step} for step in steps)
    behind = {str(seat): round(max(scores) - score) for seat, score in enumerate(scores, 1)}
    yield {f"{name}.{seat}": had.get(seat, 0) + step for seat, step in behind.items() if step}
