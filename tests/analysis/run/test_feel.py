"""The sampled figures, worked out again from replays in the plainest way."""

from collections import Counter
from itertools import groupby

import pytest

from tests.reference.deck import Deck, read_tile
from tests.reference.table import Table
from tilebalance import load_game, replays, simulate
from tilebalance.games.files.writing import deck_csv

GAMES = 60
CASES = {
    "rivers": ("rivers-roads-rails", {}),
    "knots": ("knots", {"size": 80}),
    "rim": ("knots", {"table": "6x5", "rotations": 2, "keep_open": "one-end", "match.red": "red _"}),
}


@pytest.fixture(scope="module", params=CASES)
def played(request):
    name, settings = CASES[request.param]
    game = load_game(name, settings=settings)
    return (
        game,
        simulate(game, players=3, games=GAMES, bots="random")[3],
        list(replays(game, range(GAMES), players=3, legal=True)),
    )


def lays(turns):
    return [event for turn in turns for event in turn["events"] if "lay" in event]


def test_choices_passes_and_waits(played):
    _, found, games = played
    turns = [turn for game in games for turn in game["turns"]]
    choices = [len(turn["choices"][0]) for turn in turns if turn["choices"]]
    assert found.feel.choices.value == pytest.approx(sum(choices) / len(choices))
    assert found.feel.forced_rate.value == pytest.approx(choices.count(1) / len(turns))
    assert found.feel.pass_rate.value == pytest.approx(sum(not lays([turn]) for turn in turns) / len(turns))
    opening = [turn for game in games for n, turn in enumerate(game["turns"]) if 10 * n < len(game["turns"])]
    assert found.feel.stages[0].pass_rate.value == pytest.approx(
        sum(not lays([t]) for t in opening) / len(opening)
    )

    def longest_wait(game):
        runs = (groupby(not lays([turn]) for turn in game["turns"][seat::3]) for seat in range(3))
        return max((len(list(run)) for seat in runs for passed, run in seat if passed), default=0)

    assert found.feel.longest_wait.histogram == Counter(map(longest_wait, games))


def test_the_table_and_each_design(played):
    _, found, games = played
    sides = [sorted(len({0, *(lay[axis] for lay in lays(game["turns"]))}) for axis in "xy") for game in games]
    assert found.feel.table_width.histogram == Counter(width for width, _ in sides)
    assert found.feel.table_length.histogram == Counter(length for _, length in sides)
    laid = Counter(lay["lay"] for game in games for lay in lays(game["turns"]))
    laid.update(game["start"] for game in games)
    jams = [game for game in games if game["result"]["deadlock"]]
    last = Counter([game["start"], *(lay["lay"] for lay in lays(game["turns"]))][-1] for game in jams)
    for design in found.feel.designs:
        assert design.laid.value == pytest.approx(laid[design.name] / design.copies / GAMES)
        assert design.last_before_jam.value == last[design.name] / len(jams)


def test_leads_and_hands_where_the_score_is_the_hand():
    found = simulate("rivers-roads-rails", players=2, games=GAMES, bots="random")[2]
    changes = Counter()
    for game in replays("rivers-roads-rails", range(GAMES), players=2):
        hands, leads = [10, 10], []
        for turn in game["turns"]:
            leads += [hands[0] - hands[1]] * (turn["seat"] == 1)
            hands[turn["seat"] - 1] += sum(1 if "draw" in event else -1 for event in turn["events"])
        leaders = [lead > 0 for lead in [*leads, hands[0] - hands[1]] if lead]
        changes[max(len(list(groupby(leaders))) - 1, 0)] += 1
    assert found.feel.lead_changes.histogram == changes
    held = sum(design.left_in_hand.value * design.copies for design in found.feel.designs)
    assert held == pytest.approx(-sum(score.value for score in found.score))


def final_table(deck, rules, replay):
    table = Table(deck, rules | {"frame": None}, deck.tiles[replay["start"]])
    for lay in lays(replay["turns"]):
        table.lay((lay["x"], lay["y"]), deck.tiles[lay["lay"]].turned(lay["rotation"]))
    return table


def test_the_jams_that_only_keep_open_causes(played):
    game, found, games = played
    deck, free = Deck(deck_csv(game.deck), game.rules.rotations), game.rules.to_json() | {"keep_open": "off"}
    tables = [final_table(deck, free, one) for one in games if one["result"]["deadlock"] == "trapped"]
    barred = sum(table.has_move(table.any_design) for table in tables)
    if game.rules.keep_open == "off":
        assert found.feel.jams.barred is None and not barred
    else:
        assert found.feel.jams.barred.value == barred / found.feel.jams.games > 0


def test_a_rescuing_tile_opens_as_many_jams_as_the_reference_says(played):
    game, found, games = played
    deck = Deck(deck_csv(game.deck), game.rules.rotations)
    tables = [final_table(deck, game.rules.to_json(), one) for one in games if one["result"]["deadlock"]]
    assert found.feel.jams.games == len(tables) and found.feel.jams.rescues
    for rescue in found.feel.jams.rescues:
        tile = read_tile(dict(zip(("north", "east", "south", "west"), rescue.edges, strict=True)))
        looks = {tile.turned(quarters) for quarters in deck.rotations}
        assert rescue.rate.value == sum(table.has_move(looks) for table in tables) / len(tables)


def test_the_games_to_look_at(played):
    _, found, games = played
    examples = {example.label: example for example in found.examples}
    lengths = [(game["result"]["turns"], game["result"]["tiles_laid"]) for game in games]
    assert examples["shortest"].number == lengths.index(min(lengths))
    assert examples["early jam"].number == next(game["number"] for game in games if game["result"]["early"])
    assert len(examples["typical"].table) == games[examples["typical"].number]["result"]["tiles_laid"] + 1
