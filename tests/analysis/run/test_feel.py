"""The sampled figures, worked out again from replays in the plainest way."""

from collections import Counter
from itertools import groupby
from types import SimpleNamespace

import numpy as np
import pytest

from tests.reference.deck import Deck, read_tile
from tests.reference.table import Table
from tilebalance import load_game, replays, simulate
from tilebalance.analysis.run import feel
from tilebalance.games.files.writing import deck_csv

GAMES = 60
CASES = {
    "rivers": ("rivers-roads-rails", {}),
    "knots": ("knots", {"size": 80}),
    "rim": ("knots", {"table": "6x5", "rotations": 2, "keep_open": "one-end", "match.red": "red _"}),
}


@pytest.fixture(scope="module", params=CASES)
def played(request):
    """Give a game, the figures of a few games of it, and the replays of the same games."""
    name, settings = CASES[request.param]
    game = load_game(name, settings=settings)
    figures = simulate(game, players=3, games=GAMES, bots="random")[3]
    return game, figures, list(replays(game, range(GAMES), players=3, legal=True))


def lays(turns):
    return [event for turn in turns for event in turn["events"] if "lay" in event]


def test_choices_passes_and_waits(played):
    _, figures, games = played
    turns = [turn for game in games for turn in game["turns"]]
    choices = [len(turn["choices"][0]) for turn in turns if turn["choices"]]
    assert figures.feel.choices.value == pytest.approx(sum(choices) / len(choices))
    assert figures.feel.forced_rate.value == pytest.approx(choices.count(1) / len(turns))
    assert figures.feel.pass_rate.value == pytest.approx(sum(not lays([turn]) for turn in turns) / len(turns))
    opening = [turn for game in games for n, turn in enumerate(game["turns"]) if 10 * n < len(game["turns"])]
    assert figures.feel.stages[0].pass_rate.value == pytest.approx(
        sum(not lays([turn]) for turn in opening) / len(opening)
    )

    def longest_wait(game):
        runs = (groupby(not lays([turn]) for turn in game["turns"][seat::3]) for seat in range(3))
        return max((len(list(run)) for seat in runs for passed, run in seat if passed), default=0)

    assert figures.feel.longest_wait.histogram == Counter(map(longest_wait, games))


def test_a_wait_is_one_players_in_one_game_whatever_the_order_of_play():
    # As in a draft with two picks, seat 0 has both of the first turns.
    game = np.repeat([0, 1], 4)
    seat = np.tile([0, 0, 1, 1], 2)
    is_pass = np.array([True, True, False, True, False, False, True, False])
    turns = feel._Turns(game, seat, np.tile(np.arange(4), 2), np.zeros(8, int), is_pass)
    sample = SimpleNamespace(games=2, setup=SimpleNamespace(players=2))
    assert feel._longest_waits(sample, turns).tolist() == [2, 1]


def test_the_table_and_each_design(played):
    _, figures, games = played
    sides = [sorted(len({0, *(lay[axis] for lay in lays(game["turns"]))}) for axis in "xy") for game in games]
    assert figures.feel.table_width.histogram == Counter(width for width, _ in sides)
    assert figures.feel.table_length.histogram == Counter(length for _, length in sides)
    laid = Counter(lay["lay"] for game in games for lay in lays(game["turns"]))
    laid.update(game["start"] for game in games)
    jams = [game for game in games if game["result"]["deadlock"]]
    last = Counter([game["start"], *(lay["lay"] for lay in lays(game["turns"]))][-1] for game in jams)
    for design in figures.feel.designs:
        assert design.laid.value == pytest.approx(laid[design.name] / design.copies / GAMES)
        assert design.last_before_jam.value == last[design.name] / len(jams)


def test_leads_and_hands_where_the_score_is_the_hand():
    figures = simulate("rivers-roads-rails", players=2, games=GAMES, bots="random")[2]
    changes = Counter()
    for game in replays("rivers-roads-rails", range(GAMES), players=2):
        hands = [10, 10]
        leads = []
        for turn in game["turns"]:
            if turn["seat"] == 1:
                leads.append(hands[0] - hands[1])
            hands[turn["seat"] - 1] += sum(1 if "draw" in event else -1 for event in turn["events"])
        leaders = [lead > 0 for lead in [*leads, hands[0] - hands[1]] if lead]
        changes[max(len(list(groupby(leaders))) - 1, 0)] += 1
    assert figures.feel.lead_changes.histogram == changes
    held = sum(design.left_in_hand.value * design.copies for design in figures.feel.designs)
    assert held == pytest.approx(-sum(score.value for score in figures.score))


def final_table(deck, rules, replay):
    """Lay a replay's tiles out on the reference engine's table."""
    table = Table(deck, rules | {"frame": None}, deck.tiles[replay["start"]])
    for lay in lays(replay["turns"]):
        table.lay((lay["x"], lay["y"]), deck.tiles[lay["lay"]].turned(lay["rotation"]))
    return table


def test_the_jams_that_only_keep_open_causes(played):
    game, figures, games = played
    deck = Deck(deck_csv(game.deck), game.rules.rotations)
    free = game.rules.to_json() | {"keep_open": "off"}
    tables = [
        final_table(deck, free, replay) for replay in games if replay["result"]["deadlock"] == "trapped"
    ]
    barred = sum(table.has_move(table.any_design) for table in tables)
    if game.rules.keep_open == "off":
        assert figures.feel.jams.barred is None and not barred
    else:
        assert figures.feel.jams.barred.value == barred / figures.feel.jams.games > 0


def test_a_rescuing_tile_opens_as_many_jams_as_the_reference_says(played):
    game, figures, games = played
    deck = Deck(deck_csv(game.deck), game.rules.rotations)
    tables = [
        final_table(deck, game.rules.to_json(), replay) for replay in games if replay["result"]["deadlock"]
    ]
    assert figures.feel.jams.games == len(tables) and figures.feel.jams.rescues
    for rescue in figures.feel.jams.rescues:
        tile = read_tile(dict(zip(("north", "east", "south", "west"), rescue.edges, strict=True)))
        looks = {tile.turned(quarters) for quarters in deck.rotations}
        assert rescue.rate.value == sum(table.has_move(looks) for table in tables) / len(tables)


def test_the_games_to_look_at(played):
    _, figures, games = played
    examples = {example.label: example for example in figures.examples}
    lengths = [(game["result"]["turns"], game["result"]["tiles_laid"]) for game in games]
    assert examples["shortest"].number == lengths.index(min(lengths))
    assert examples["early jam"].number == next(game["number"] for game in games if game["result"]["early"])
    assert len(examples["typical"].table) == games[examples["typical"].number]["result"]["tiles_laid"] + 1
