"""Studies of a game whose board prints a row of its deck list, and whose conditions have parameters."""

from tests.marsh import marsh
from tilebalance import compare, sweep
from tilebalance.analysis.search.candidates import ORIGINAL, Candidates
from tilebalance.analysis.search.limits import Limits, RowGroup
from tilebalance.analysis.search.space import DeckSpace
from tilebalance.analysis.sensitivity.ablation import Ablation
from tilebalance.analysis.simulation.plan import Plan

MILL = 6  # the printed row's place in the deck list. It is of one design with "strait", in place 4.


def test_no_limit_or_size_moves_a_printed_row():
    game = marsh()
    groups = Limits(bounds=["*=2.."], equal=["strait,old mill,cove"]).groups(game)
    assert RowGroup((MILL,), 1, 1) in groups
    space = DeckSpace(game, {"size": 70}, groups, [2])
    counts = [row.count for row in space.deck(space.start).rows]
    assert (space.size, sum(counts[:MILL]), counts[MILL]) == (70, 70, 1)

    candidates = Candidates(game, [2], Limits().groups(game))
    assert candidates.changed(ORIGINAL, {"size": 35}) == ORIGINAL
    assert candidates.game(candidates.changed(ORIGINAL, {"count.old mill": 2})) is None


def test_a_design_loses_only_the_copies_that_are_in_the_pile():
    ablation = Ablation(Plan(2).one_job(marsh()))
    assert ablation.counts_with({4: -5})[4:] == [0, 3, 1]


def test_a_parameter_of_a_condition_is_varied_and_told():
    points = sweep(marsh(), "apart=0,9", players=2, games=20, bots="random").points
    assert [point.tiles for point in points] == [35, 35]
    assert points[0].results[0].tiles_laid.value == 0 < points[1].results[0].tiles_laid.value
    [edit] = compare(marsh(), marsh(apart=2), players=2, games=20, bots="random").edits[0].rules
    assert "next_to(heron) < 2" in edit.sentence


def test_a_comma_in_a_condition_parts_no_values():
    result = sweep(marsh(), "again=has(lake, meadow),0", players=2, games=20, bots="random")
    assert [point.settings["again"] for point in result.points] == ["has(lake, meadow)", 0]
