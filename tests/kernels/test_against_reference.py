"""The kernel's games, refereed move by move and score by score by the reference engine."""

import random
from pathlib import Path

import pytest
from hypothesis import strategies as st

from tests.kernels.drawn import BOTS, load, referee_drawn_games, referee_games
from tests.reference import big_decks
from tests.reference.strategies import Case
from tests.training import short_training  # noqa: F401
from tilebalance import load_game
from tilebalance.kernels.codes import DECLINE, MAY_LAY, MAY_SWAP
from tilebalance.kernels.machine import Machine

BUILT_IN = Path(__file__).parents[2] / "games" / "builtin"
SHORT_ROPES = Case(
    deck="""name,count,north,east,south,west,strands,start
start,1,red,blue,,,,yes
red bend,3,red,red,,,,
blue bend,3,blue,blue,,,,
two knots,4,blue,red,,,N:knot E:knot,
red knot,1,red,,,,N:knot,
blue knot,1,blue,,,,N:knot,
""",
    rules={"hand": 2, "tiles_per_turn": 2, "stuck": "swap", "ending": "all-laid"},
    players=2,
)


def test_random_games_under_drawn_decks_and_rules():
    seen = referee_drawn_games(st.just(["random"]), examples=200, games=2)
    endings = {"last round", "all laid", "out", "closed", "starved", "trapped"}
    events = {"draw", "lay", "swap", "discard", "pass", "several in a turn", "empty-handed turn"}
    results = {
        "early deadlock",
        "late deadlock",
        "shared win",
        "long rope",
        "points for closing",
        "aim missed",
    }
    assert not (endings | events | results) - set(seen)
    assert seen["long game"] > seen["game"] / 3


def test_thinking_bots_under_drawn_decks_and_rules():
    seen = referee_drawn_games(st.lists(st.sampled_from(BOTS), min_size=1, max_size=3), examples=50, games=1)
    assert seen["long game"] > seen["game"] / 3


def test_a_player_who_declines_half_of_what_may_be_declined(monkeypatch):
    """The bots seldom stop early or turn down a swap, so these choices are made for them."""
    step = Machine.step
    coin = random.Random(1)

    def declining(machine, **options):
        if machine.state.choice in (MAY_LAY, MAY_SWAP) and coin.random() < 0.5:
            return step(machine, DECLINE, **options)
        return step(machine, **options)

    monkeypatch.setattr(Machine, "step", declining)
    seen = referee_drawn_games(st.just(["casual"]), examples=60, games=2)
    seen += referee_games(load(SHORT_ROPES), SHORT_ROPES, ["casual"], games=50)
    assert seen["stop"] and seen["swap declined"]


def test_the_solo_aim_and_the_limit_of_an_early_deadlock():
    """Drawn games seldom come near either line, so here is a deck that often does."""
    solo = Case(SHORT_ROPES.deck, SHORT_ROPES.rules | {"scoring": "knots-tied", "set_aside": 4}, 1)
    seen = referee_games(load(solo), solo, ["random"], games=300)
    assert min(seen[what] for what in ("aim met", "aim missed", "early deadlock", "late deadlock")) >= 5


def test_knots_on_the_opening_tile_do_not_meet_the_aim():
    deck = SHORT_ROPES.deck.replace(",,,,yes", ",,,N:knot E:knot,yes")
    solo = Case(deck, SHORT_ROPES.rules | {"scoring": "knots-tied"}, 1)
    assert referee_games(load(solo), solo, ["random"], games=30)["aim missed"]


def test_a_jam_after_someone_went_out_is_no_deadlock():
    race = Case(
        SHORT_ROPES.deck, {"hand": 2, "draw": "when-stuck", "set_aside": "rest", "equal_turns": True}, 3
    )
    assert referee_games(load(race), race, ["random"], games=100)["out, then stalled"] >= 5


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("name", sorted(path.stem for path in BUILT_IN.glob("*.toml")))
def test_built_in_games(name, bot):
    game = load_game(name)
    deck = (BUILT_IN / f"{name.removesuffix('-solo').removesuffix('-bonuses')}.csv").read_text(
        encoding="utf-8"
    )
    players = game.rules.players[-1]
    case = Case(deck, game.rules_for(players).to_json(), players, parameters=dict(game.parameters))
    assert referee_games(game, case, [bot], games=1)["lay"] > 0


POINTS = {"scoring": "points", "match_points": {"a": 1, "k63": 2}, "close_points": {"b": 3, "k62": 1}}
ROPES = {"scoring": "longest-rope", "guessing": True, "tiles_per_turn": 3, "one_kind_per_turn": True}
TO_THE_END = {"ending": "all-laid", "stuck": "discard"}
EVERY_END = {"keep_open": "every-end"}
BIG = {
    "65 designs": (big_decks.many_designs(65), EVERY_END | POINTS | {"draw": "before"}, 3),
    "129 designs": (big_decks.many_designs(129), ROPES | {"stuck": "swap", "ending": "last-round"}, 3),
    "1,000 designs": (big_decks.many_designs(1000), EVERY_END | {"hand": 3, "set_aside": 900}, 12),
    "a hand of 300": (
        big_decks.many_designs(650),
        EVERY_END | {"hand": 300, "table": "5x5", "rim": "any"},
        2,
    ),
    "64 kinds as colours": (big_decks.sixty_four_kinds(), ROPES | {"hand": 2}, 12),
    "64 kinds for points": (big_decks.sixty_four_kinds(), POINTS | TO_THE_END | {"hand": 2}, 2),
    "64 kinds as open ends": (big_decks.sixty_four_kinds(), {"scoring": "knots-tied", "hand": 2}, 1),
    "250 edges": (big_decks.two_hundred_and_fifty_edges(), EVERY_END | TO_THE_END | {"hand": 2}, 4),
    "a wide frontier": (big_decks.wide_frontier(25), EVERY_END | TO_THE_END | {"hand": 1}, 2),
    "a wide frontier of 200 designs": (big_decks.many_designs(200), TO_THE_END | {"hand": 6}, 2),
    "a full board": (big_decks.crossroads(2000), {"table": "12x9", "rim": "any", "hand": 160}, 12),
    **{
        f"2,000 tiles to the {name}": (big_decks.one_way_street(side), ROPES | TO_THE_END | EVERY_END, 1)
        for side, name in enumerate(["north", "east", "south", "west"])
    },
}


@pytest.mark.parametrize("name", BIG)
def test_big_decks(name):
    case = Case(*BIG[name])
    assert referee_games(load(case), case, ["random"], games=1)["long game"] == 1
