"""This module gives the settings that a search tries next: of each rule that is a lever, and of the deck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...games.game import Game
from ...games.rules.declarations import RULES, Rules, choices_of
from ..figures.model import Figures
from ..simulation.variations import SettingsGrid, Value
from .candidates import Settings

# A number is tried a little and a lot higher and lower, since there is no telling how much it matters.
_DECK_SCALES = (0.5, 0.6, 0.7, 0.8, 0.9, 1.1, 1.25, 1.5)
_FRACTION_SCALES = (0.5, 0.8, 1.25, 2)
_WHOLE_SCALES = (0.5, 0.7, 1.5, 2)
_WHOLE_STEPS = (-2, -1, 1, 2)
_TILES_FOR_EACH_FROM_ZERO = 10  # a rule that is 0, such as `set_aside`, is also tried at a tenth of the deck


@dataclass(frozen=True)
class Levers:
    """Levers are the settings that a search may move."""

    locked: frozenset[str] = frozenset()  # rules, entries such as "bonus.1", parameters, or "size"
    asked: SettingsGrid = field(default_factory=lambda: SettingsGrid({}))  # in place of our own values

    def moves(self, game: Game, wanting: Sequence[Figures]) -> list[Settings]:
        """Return the steps from `game`. `wanting` are its figures where it misses a target, worst first."""
        own_moves = [*_rule_moves(game, wanting), *_deck_moves(game, wanting[0].players)]
        moves = [move for move in own_moves if self.asked.values.keys().isdisjoint(move)]
        moves += [{key: value} for key, values in self.asked.values.items() for value in values]
        return [move for move in moves if not any(map(self._is_locked, move))]

    def _is_locked(self, key: str) -> bool:
        return key in self.locked or key.partition(".")[0] in self.locked


def _rule_moves(game: Game, wanting: Sequence[Figures]) -> Iterator[Settings]:
    """Yield other values of each lever that applies at the player counts of these figures."""
    for figures in wanting:
        rules = game.rules_for(figures.players)
        for name, rule in RULES.items():
            if not (rule.lever and rules.applies(name)):
                continue
            value = getattr(rules, name)
            if isinstance(value, dict):
                yield from _seat_moves(name, rules, figures)
            else:
                yield from ({name: other} for other in choices_of(name) or _near(value, game.size))


def _deck_moves(game: Game, players: int) -> Iterator[Settings]:
    """Yield other sizes of the deck, and other values of its parameters.

    One tile more or fewer can move the favoured seat, and a different scale moves jams and length.
    """
    tiles = game.size
    reach = players // 2 + 1  # so that the last tile can fall to any seat
    sizes = [*range(tiles - reach, tiles + reach + 1), *(round(tiles * scale) for scale in _DECK_SCALES)]
    yield from ({"size": size} for size in sizes)
    for name, value in game.parameters.items():
        number = int(value) if value == int(value) else float(value)
        yield from ({name: other} for other in _near(number, tiles=0))


def _near(value: object, tiles: int) -> list[Value]:
    """Return other values for a switch or a number. From 0 there is no scale but the deck's `tiles`."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, float):
        return [round(value * scale, 3) for scale in _FRACTION_SCALES]
    if not isinstance(value, int):
        return []
    steps = [value + step for step in _WHOLE_STEPS if value < 0 or value + step >= 0]
    if value == 0:
        return [*steps, tiles // _TILES_FOR_EACH_FROM_ZERO]
    return [*steps, *(round(value * scale) for scale in _WHOLE_SCALES)]


def _seat_moves(name: str, rules: Rules, figures: Figures) -> Iterator[Settings]:
    """Yield moves of a table of points by seat: more for the worst, less for the best, and level scores."""
    if not figures.verdicts.seats:  # there is no contest
        return
    points = getattr(rules, name)
    scores = [score.value for score in figures.score]
    long_step = max(round(max(scores) - min(scores)), 2)
    for seat, sign in ((figures.worst_seat, 1), (figures.best_seat, -1)):
        # "last" also serves the other player counts, where that seat has another number.
        keys = [str(seat), "last"] if seat == figures.players else [str(seat)]
        for key in keys:
            for step in (1, long_step):
                yield {f"{name}.{key}": points.get(key, 0) + sign * step}
    behind = {str(seat): round(max(scores) - score) for seat, score in enumerate(scores, 1)}
    yield {f"{name}.{seat}": points.get(seat, 0) + step for seat, step in behind.items() if step}
