"""A game's rules as the sentences of a rule sheet, each with the settings behind it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...games.errors import listed
from ...games.rules import Rules
from ...games.settings import dotted, write_value
from .numbers import counted, number

_SENTENCES: dict[str, dict[object, str]] = {
    "draw": {
        "refill": "After a turn, draw back up to a full hand.",
        "before": "Begin each turn by drawing a tile.",
        "when-stuck": "Draw a tile when none in hand can be laid.",
        "until-playable": "Draw until a tile can be laid.",
    },
    "stuck": {
        "pass": "A player who cannot lay passes.",
        "discard": "A player who cannot lay puts a tile out of the game.",
        "swap": "A player who cannot lay may trade a tile with the pile.",
    },
    "keep_open": {
        "off": "A tile may close off the table.",
        "one-end": "A tile must leave the table an open end.",
        "every-end": "A tile must leave an open end, and each end beside it must fit some tile of the deck.",
    },
    "rotations": {
        4: "Tiles may be turned any way.",
        2: "Tiles may be given a half turn only.",
        1: "Tiles may not be turned.",
    },
    "rim": {"blank": "Its rim is a blank edge.", "any": "Routes may run off it."},
    "ending": {
        "out": "The game ends when a hand is empty.",
        "last-round": "Once the pile is empty, everyone has one more turn.",
        "all-laid": "The game ends when no tile is left to lay.",
    },
    "scoring": {
        "fewest-tiles": "Each tile left in hand costs a point.",
        "longest-rope": "Players score the rope of their secret colour, less the tiles in their hand.",
        "knots-tied": "A knot gains 1, a frayed or open end costs 2, and an unlaid tile costs 1.",
        "points": "Moves earn points.",
        "none": "Nobody scores or wins.",
    },
    "rope": {
        "piece": "A rope is the colour's longest connected piece.",
        "from-start": "A rope is the colour's longest piece that lies on the opening tile.",
        "all": "A rope is all the tiles of its colour on the table.",
    },
    "ties": {
        "shared": "Players who tie share the win.",
        "earlier-seat": "The earlier seat wins a tie.",
        "later-seat": "The later seat wins a tie.",
    },
}


class RuleLine(NamedTuple):
    topic: str
    text: str
    settings: list[str]  # as --set takes them


def rule_lines(rules: Rules) -> list[RuleLine]:
    """Leaves out the rules that have no effect, such as `rope` where no rope is scored."""
    topics = {"Deal": _deal, "Turn": _turn, "Laying": _laying, "End": _end, "Score": _score}
    values = rules.to_json()
    lines = []
    for topic, sentences in topics.items():
        said = dict(sentences(rules))
        settings = [setting for name in said for setting in _settings(name, values[name])]
        lines.append(RuleLine(topic, " ".join(said.values()), settings))
    return lines


def differences(rules: Mapping[str, object], other: Mapping[str, object]) -> list[str]:
    """The settings that turn one set of rules, as JSON, into the other, and the entries that it lacks."""
    old, new = dotted(rules), dotted(other)
    changed = [f"{key}={write_value(value)}" for key, value in new.items() if old.get(key) != value]
    return changed + [f"{key} removed" for key in old if key not in new]


def _settings(name: str, value: object) -> list[str]:
    if isinstance(value, dict):
        return [f"{name}.{key}={write_value(entry)}" for key, entry in value.items()]
    return [f"{name}={write_value(value)}"]


def _choice(rules: Rules, name: str) -> tuple[str, str]:
    return name, _SENTENCES[name][getattr(rules, name)]


def _deal(rules: Rules) -> Iterator[tuple[str, str]]:
    yield (
        "hand",
        f"Each player is dealt {counted(rules.hand, 'tile')}." if rules.hand else "No tiles are dealt.",
    )
    yield "open_hands", "Hands lie face up." if rules.open_hands else "Hands are hidden."
    if rules.set_aside:
        aside = "the rest" if rules.set_aside == "rest" else counted(rules.set_aside, "tile")
        yield "set_aside", f"Set {aside} aside unseen."


def _turn(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.draw != "refill":
        yield _choice(rules, "draw")
    several = rules.tiles_per_turn > 1
    yield "tiles_per_turn", f"Lay up to {rules.tiles_per_turn} tiles." if several else "Lay one tile."
    if several and rules.one_kind_per_turn:
        yield "one_kind_per_turn", "They must all continue one kind of route."
    yield _choice(rules, "stuck")
    if rules.draw == "refill":
        yield _choice(rules, "draw")


def _laying(rules: Rules) -> Iterator[tuple[str, str]]:
    yield _choice(rules, "rotations")
    yield _choice(rules, "keep_open")
    if rules.table_size:
        yield "table", "The table is {} by {} tiles.".format(*rules.table_size)
        yield _choice(rules, "rim")
    else:
        yield "table", "The table has no rim."
    if rules.match:
        words = {"*": "any edge but a blank one", "_": "a blank edge"}
        meets = {kind: listed(words.get(one, one) for one in met) for kind, met in rules.match.items()}
        yield "match", " ".join(f"Each {kind} edge meets {met or 'nothing'}." for kind, met in meets.items())


def _end(rules: Rules) -> Iterator[tuple[str, str]]:
    yield _choice(rules, "ending")
    if rules.ending == "out":
        yield "equal_turns", f"The round is {'' if rules.equal_turns else 'not '}played out."


def _score(rules: Rules) -> Iterator[tuple[str, str]]:
    yield _choice(rules, "scoring")
    if rules.scoring == "longest-rope":
        yield _choice(rules, "rope")
        if rules.guessing:
            yield "guessing", "Each right guess at a rival's colour gains a point."
        if rules.rope_breaks_ties:
            yield "rope_breaks_ties", "The longer rope wins between equal scores."
    if rules.scoring == "points":
        yield from _points(rules)
    if rules.scoring != "none":
        if rules.bonus:
            seats = {
                "the last seat" if seat == "last" else f"seat {seat}": n for seat, n in rules.bonus.items()
            }
            yield "bonus", f"Bonus points: {_each(seats)}."
        if max(rules.players) > 1:
            yield _choice(rules, "ties")


def _points(rules: Rules) -> Iterator[tuple[str, str]]:
    if rules.match_points:
        yield "match_points", f"Each matched edge earns {_each(rules.match_points)}."
    if rules.close_points:
        yield "close_points", f"Closing a route earns, for each of its tiles, {_each(rules.close_points)}."
    if rules.hand_penalty:
        yield "hand_penalty", f"Each tile left in hand costs {number(rules.hand_penalty)}."


def _each(points: Mapping[str, int]) -> str:
    return listed(f"{number(worth)} for {name}" for name, worth in points.items())
