"""Candidates and deck spaces keep to the designer's limits."""

import random

import pytest

from tilebalance import load_game
from tilebalance.analysis.search.candidates import ORIGINAL, Candidates
from tilebalance.analysis.search.limits import Limits
from tilebalance.analysis.search.space import DeckSpace
from tilebalance.games.files.init import game_file_text


def test_rules_by_player_count_are_written_as_sections(tmp_path):
    game = load_game("caravans")
    candidates = Candidates(game, [2, 3, 4], Limits().groups(game))
    by_players = {2: {"hand": 7, "ties": "later-seat"}, 3: {"hand": 7}, 4: {"hand": 7}}
    candidate = candidates.with_rules(ORIGINAL, by_players)
    assert candidates.settings(candidate) == {"hand": 7, "players.2.ties": "later-seat"}

    deck = game.files[-1].as_posix()
    (tmp_path / "new.toml").write_text(game_file_text(candidates.game(candidate), "new", deck), "utf-8")
    written = [load_game(tmp_path / "new.toml").rules_for(players) for players in (2, 3, 4)]
    assert [(rules.hand, rules.ties) for rules in written] == [
        (7, "later-seat"),
        (7, "shared"),
        (7, "shared"),
    ]


@pytest.mark.parametrize(
    ("name", "settings"),
    [("rivers-roads-rails", {"size": 70}), ("knots", {"draw": "before"})],
    ids=["eight players could not be dealt", "jams would only go unseen"],
)
def test_changes_that_are_never_proposed(name, settings):
    game = load_game(name)
    candidates = Candidates(game, [2], Limits().groups(game))
    assert candidates.game(candidates.changed(ORIGINAL, settings)) is None


def test_a_change_of_rules_also_brings_a_deck_within_its_bounds():
    game = load_game("knots")
    candidates = Candidates(game, [2], Limits(bounds=["red bend=..2"]).groups(game))
    candidate = candidates.changed(ORIGINAL, {"hand": 3})
    counts = {row.name: row.count for row in candidates.game(candidate).deck.rows}
    assert counts["red bend"] == 2 and sum(counts.values()) == 49
    assert candidates.swaps(candidate) == 2
    assert candidates.game(ORIGINAL).deck == game.deck


def test_every_neighbour_keeps_to_the_limits():
    skew = {"count.red bend": "+4", "count.blue bend": "-2", "count.green bend": "-2"}
    game = load_game("knots", settings=skew)
    limits = Limits(lock=["four knots"], bounds=["*fork=1..2"], alike=["red,green,blue,yellow"])
    space = DeckSpace(game, {}, limits.groups(game), [2])
    assert space.deck(space.start) == load_game("knots").deck
    assert space.swaps(space.start) == 4

    chance = random.Random(1)
    visited = set()
    centre = space.start
    for _ in range(200):
        centre = space.neighbour(centre, 3, chance, stride=1)
        counts = {row.name: row.count for row in space.deck(centre).rows}
        assert sum(counts.values()) == 49 and min(counts.values()) >= 0
        assert (counts["start"], counts["four knots"]) == (1, 2)
        assert 1 <= counts["red fork"] <= 2
        assert counts["red bend"] == counts["blue bend"]
        assert counts["red over blue"] == counts["yellow over green"]
        visited.add(centre)
    assert len(visited) > 50


def test_a_rule_reaches_from_the_designers_value_at_the_count_where_it_changes(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "knots"\n[rules]\nhand = 2\n[players.3]\nhand = 6\n', "utf-8")
    game = load_game(tmp_path / "a.toml")
    candidates = Candidates(game, [2, 3], Limits().groups(game))
    near, far = (candidates.with_rules(ORIGINAL, {3: {"hand": hand}}) for hand in (5, 3))
    assert candidates.size(near) < candidates.size(far)
