import random
import threading
from collections import Counter

import numpy as np
import pytest

from tilebalance import load_game, new_game, replays, simulate
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.kernels.codes import DEALING, GUESS

POINTS = {"scoring": "points", "close_points.city": 2, "close_points.road": 1, "players": 2}
SECRETIVE = {
    "knots": ("knots", {"guessing": True, "set_aside": 4}, 3),
    "discards": ("knots", {"stuck": "discard", "hand": 2, "rope": "from-start"}, 2),
    "closed hands": ("rivers-roads-rails", {"open_hands": False, "size": 60, "set_aside": 9}, 3),
    "open hands": ("rivers-roads-rails", {"size": 60, "set_aside": 9}, 2),
    "points": ("carcassonne", POINTS | {"hand": 2, "open_hands": False, "size": 30, "set_aside": 5}, 2),
    "goals for colours": ("guilds", {"set_aside": 5}, 3),
    "followers": ("carcassonne-full", {"hand": 1, "open_hands": False, "size": 40, "set_aside": 5}, 2),
    "a market": ("orchards", {"hand": 1, "set_aside": 5}, 2),
    "a draft": ("kingdomino", {}, 3),
}


def win_share(name, bot, against, games, **settings):
    """The estimates' lower ends, with seats rotated."""
    game = load_game(name, settings=settings)
    first = simulate(game, bots=[bot, against], games=games, seed=1)[2].win_share[0]
    second = simulate(game, bots=[against, bot], games=games, seed=2)[2].win_share[1]
    return (first.low + second.low) / 2


@pytest.mark.parametrize(
    ("name", "settings", "least"),
    [("rivers-roads-rails", {}, 0.82), ("knots", {}, 0.67), ("carcassonne", POINTS, 0.9)],
)
def test_greedy_beats_random(name, settings, least):
    assert win_share(name, "greedy", "random", 5000, **settings) > least


@pytest.mark.parametrize("name", ["guilds", "ribbons", "valleys", "orchards"])
def test_greedy_plays_to_any_goals(name):
    assert win_share(name, "greedy", "random", 1000) > 0.75


def test_greedy_scores_as_people_do_in_carcassonne():
    scores = simulate("carcassonne-full", players=2, bots="greedy", games=300)[2].score
    assert min(score.low for score in scores) > 90


def test_greedy_beats_three_random_players_at_kingdomino():
    bots = ["random", "random", "random", "greedy"]
    assert simulate("kingdomino", bots=bots, games=3000)[4].win_share[3].low > 0.96


@pytest.mark.parametrize(("gem", "laid"), [(3, "bend"), (5, "gem")])
def test_a_network_that_a_tile_meets_twice_counts_once(game_of, gem, laid):
    """The last bend closes a ring of four for 4 points. Counted twice, the ring would outbid either gem."""
    rules = {"players": 1, "hand": 4, "scoring": "points", "close_points.a": 1, "ending": "all-laid"}
    game = new_game(game_of(f"start,1,a,a,b,,,yes,0\nbend,3,a,a,,,,,0\ngem,1,b,,,,,,{gem}\n", **rules))
    game.apply({"lay": "bend", "x": 1, "y": 0, "rotation": 3})
    game.apply({"lay": "bend", "x": 1, "y": -1, "rotation": 2})
    assert game.ask("greedy")["lay"] == laid


@pytest.mark.parametrize(
    ("name", "bot"),
    [
        ("rivers-roads-rails", "lookahead"),
        ("knots", "lookahead:48"),
        ("carcassonne-full", "lookahead:32"),
    ],
)
def test_lookahead_beats_greedy(name, bot):
    assert win_share(name, bot, "greedy", 50) > 0.5


def test_casual_stands_between_random_and_greedy():
    assert win_share("knots", "casual", "random", 5000) > 0.5
    assert win_share("knots", "greedy", "casual", 5000) > 0.5


def test_greedy_infers_colours_and_random_cannot():
    game = load_game("knots", settings={"guessing": True})
    blind, sharp = (simulate(game, players=3, bots=bot, games=5000)[3] for bot in ("random", "greedy"))
    assert blind.right_guess_rate.value == pytest.approx(1 / 3, abs=4 * (2 / 9 / 30_000) ** 0.5)
    assert sharp.right_guess_rate.low > 0.5


def test_alone_greedy_works_towards_the_score_and_the_aim(game_of):
    near_aim = game_of(
        "start,1,red,blue,,,,yes\nred,8,red,red,,\nblue,8,blue,blue,,\nknots,4,blue,red,,,N:knot E:knot\n",
        "knots-solo",
    )
    aimless, aiming = (simulate(near_aim, bots=bot, games=3000)[1] for bot in ("random", "greedy"))
    assert aiming.aim_rate.low > aimless.aim_rate.high
    careless, careful = (simulate("knots-solo", bots=bot, games=3000)[1] for bot in ("random", "greedy"))
    assert careful.score[0].low > careless.score[0].high


def test_greedy_sometimes_stops_laying():
    turns = [
        turn for game in replays("knots", range(20), bots="greedy", legal=True) for turn in game["turns"]
    ]
    laid = [sum("lay" in event for event in turn["events"]) for turn in turns]
    assert any(0 < count < len(turn["choices"]) for count, turn in zip(laid, turns, strict=True))


def test_random_is_uniform_where_one_tile_meets_a_wide_table():
    """There it tries placements at random in place of counting them."""
    machine = Plan().job(load_game("carcassonne").setup(1)).machine()
    chosen, tries = Counter(), 3000
    for dice in range(tries):
        pauses = machine.journal(0, 1, pause_at=0)
        while next(pauses) is not None and machine.tables[0].tiles < 12:
            pass
        legal = {machine.placement(move) for move in machine.legal_moves()}
        assert machine.tables[0].open_count >= 8
        machine.state.bot_stream = random.Random(dice).getrandbits(63)
        next(pauses)
        chosen[int(machine.tables[0].tile_orientation[12]), int(machine.tables[0].tile_cell[12])] += 1
    assert set(chosen) == legal
    expected, freedom = tries / len(legal), len(legal) - 1
    assert sum((n - expected) ** 2 / expected for n in chosen.values()) < freedom + 5 * (2 * freedom) ** 0.5


def redeal_secrets(machine, setup, shuffler):
    """Change all that the chooser cannot see. Returns whether any other hand or colour did change."""
    state, seats = machine.state, range(setup.players)
    me = state.guesser if state.choice == GUESS else state.seat
    closed = [seat for seat in seats if seat != me and not setup.rules.open_hands]
    before = state.copies.copy(), state.colour.copy()
    unseen = Counter(machine.game.pile[: machine.game.pile_size].tolist())
    hidden, lanes = state.pile_size - state.market_size, machine.game.sizes.lanes
    unseen -= Counter(
        [*state.pile[hidden : state.pile_size].tolist(), *state.drafted[: state.shown].tolist()]
    )
    for table in [] if setup.line else machine.tables:
        unseen -= Counter(
            (table.tile_orientation[int(bool(setup.deck.start)) : table.tiles] // lanes).tolist()
        )
    for seat in [] if setup.line else set(seats) - set(closed):
        unseen -= Counter(dict(enumerate(state.copies[seat].tolist())))
    if not closed and not setup.line:
        unseen -= Counter(state.discarded[: state.discards].tolist())
    tiles = list(unseen.elements())
    shuffler.shuffle(tiles)
    state.pile[:hidden] = [tiles.pop() for _ in range(hidden)]
    for seat in closed:
        hand = [tiles.pop() for _ in range(state.hand_size[seat])]
        state.copies[seat] = np.bincount(hand, minlength=len(state.copies[seat]))
        state.holds[0, seat] = sum(1 << design for design in set(hand))
    if closed:
        state.discarded[: state.discards] = [tiles.pop() for _ in range(state.discards)]
    if setup.colours and not state.final_round_turns:
        others = [colour for colour in range(len(setup.colours)) if colour != state.colour[me]]
        state.colour[[seat for seat in seats if seat != me]] = shuffler.sample(others, setup.players - 1)
    state.pile_stream = shuffler.getrandbits(63)
    return (before[0] != state.copies).any() or (before[1] != state.colour).any()


def decision_at(job, number, choices, meddle):
    """What the bot does at a game's choice number `choices`, or None if the game is over by then."""
    machine = job.machine()
    pauses = machine.journal(number, 1, pause_at=0)
    for _ in range(choices + 1):
        next(pauses)
        if machine.state.choice == DEALING:
            return None
    meddle(machine)
    return machine.ask()


@pytest.mark.parametrize("bot", ["random", "casual", "greedy", "lookahead:8"])
@pytest.mark.parametrize("case", SECRETIVE)
def test_no_bot_cheats(case, bot):
    name, settings, players = SECRETIVE[case]
    job = Plan(bots=bot).job(load_game(name, settings=settings).setup(players))
    shuffler, changes = random.Random(1), []

    def meddle(machine):
        changes.append(redeal_secrets(machine, job.setup, shuffler))

    for choices in range(48):
        honest = decision_at(job, choices % 3, choices, lambda machine: None)
        assert decision_at(job, choices % 3, choices, meddle) == honest
    assert len(changes) > 10 and any(changes) == (case not in ("open hands", "a draft"))


def test_greedy_does_use_an_open_hand():
    """So the test above would notice a bot that looks."""
    job = Plan(bots="greedy").job(load_game("rivers-roads-rails").setup(2))

    def change_the_next_hand(machine):
        machine.state.holds[0, 1 - machine.state.seat] ^= (1 << 52) - 1

    moves = [[decision_at(job, 0, n, meddle) for n in range(30)] for meddle in (id, change_the_next_hand)]
    assert moves[0] != moves[1]


def test_a_slow_bot_can_be_halted_in_the_middle_of_a_choice():
    machine = Plan(bots="lookahead:1000000").job(load_game("rivers-roads-rails").setup(2)).machine()
    threading.Timer(0.2, machine.halt).start()
    assert [rows.played for rows in machine.batches(0, 1)] == [0]
