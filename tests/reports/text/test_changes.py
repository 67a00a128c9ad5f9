from itertools import permutations

from tilebalance import compare, load_game
from tilebalance.analysis.edits import edits_of
from tilebalance.reports.compare import text as compare_text
from tilebalance.reports.text.changes import assessment_statements, from_to, rule_statements
from tilebalance.reports.text.numbers import figure
from tilebalance.reports.text.proposals import effect_statements


def test_a_new_rule_shows_a_setting_only_if_that_one_says_all_of_it():
    def codes(settings):
        edits = edits_of(load_game("guilds"), load_game("guilds", settings=settings), [2])
        return [statement.code for statement in rule_statements(edits.rules, [2])]

    assert codes({"street_worth": 3}) == ["street_worth=3"]
    assert codes({"street_worth": 3, "goals.streets.points": "tiles"}) == [""]


def test_a_changed_design_goes_by_the_name_of_most_of_its_copies(tmp_path):
    deck = tmp_path / "tiles.csv"
    deck.write_text("name,count,north,east,south,west,start\nvillage,1,a,,a,,yes\nbridge,30,a,,a,,\n")
    edits = edits_of(load_game(deck), load_game(deck, settings={"count.bridge": "+2"}), [2])
    assert [(edit.name, edit.gain) for edit in edits.tiles] == [("bridge", 2)]


def test_games_of_two_shapes_share_no_tile():
    for first, second in permutations(map(load_game, ("ribbons", "guilds", "kingdomino")), 2):
        tiles = edits_of(first, second, [2]).tiles
        assert sum(abs(edit.gain) for edit in tiles) == first.deck.tiles + second.deck.tiles


def test_a_symbol_that_only_one_game_scores_changes_no_tile():
    plain = load_game("orchards", settings={"goals.harvest.points": "tiles"})
    for first, second in permutations((load_game("orchards"), plain)):
        edits = edits_of(first, second, [2])
        assert not edits.tiles and [edit.rule for edit in edits.rules] == ["goals.harvest.points"]


def test_a_smaller_deck_is_not_called_better_because_its_line_for_early_jams_is_lower():
    smaller = load_game("rivers-roads-rails", settings={"size": 70})
    comparison = compare("rivers-roads-rails", smaller, players=4, games=3000, bots="greedy")
    before, after = (run[4] for run in comparison.runs)
    statements = assessment_statements(comparison.assessments[0], [after])
    (jams,) = (statement for statement in statements if statement.text.startswith("Stalls before 35 "))
    assert after.early_deadlock_rate.high < before.early_deadlock_rate.low and jams.label != "Better"
    assert from_to("early_deadlock_rate", before.stalls_before(35), after.stalls_before(35)) in jams.text

    by_bot = dict.fromkeys(["greedy", "casual"], comparison.assessments[0])
    for said in (compare_text.statements(comparison), effect_statements(by_bot, [4])):
        assert " ".join(statement.text for statement in said).count("moves from 70 to 35 tiles") == 1


def test_a_change_between_two_fixed_lengths_has_no_interval(game_of):
    rows = "start,1,a,a,a,a,,yes\ncross,{},a,a,a,a,\n"
    rules = {"hand": 0, "draw": "before", "ending": "all-laid", "scoring": "none"}
    longer, shorter = (game_of(rows.format(copies), **rules) for copies in (20, 12))
    (difference,) = compare(longer, shorter, players=2, games=300, bots="random").differences
    assert str(figure("turns", difference.turns, change=True)) == "−8"
    assert difference.minutes.is_exact and difference.tiles_laid.is_exact
