import json

import pytest

from tilebalance import InputError, compare, load_game, simulate
from tilebalance.games.files.writing import deck_bytes

KNOTS = load_game("knots")
FEW = {"players": 2, "games": 2000, "bots": "random"}
HANDFUL = {"players": 2, "games": 10, "bots": "random"}


def test_runs_are_independent_and_each_can_be_repeated():
    result = compare(KNOTS, KNOTS, seed=7, **FEW)
    assert [run.seed for run in result.runs] == [7, 8] and len(set(result.labels)) == 2
    assert result.runs[1][2].turns == simulate(KNOTS, seed=8, **FEW)[2].turns
    assert result.runs[1][2].turns != result.runs[0][2].turns
    assert not any(change.real for change in result.differences[0].everything)


def test_it_says_what_changed_and_what_that_did():
    result = compare(KNOTS, KNOTS.with_settings({"bonus.1": 2, "count.red bend": "+1"}), **FEW)
    assert result.tiles.values.tolist() == [[1, "red bend", 4, 5]]
    assert [(edit.rule, edit.before, edit.after) for edit in result.edits[0].rules] == [("bonus.1", "", "2")]
    saved = result.to_json()["differences"][0]
    gaps = [run[2].seat_gap.value for run in result.runs]
    assert (saved["run"], saved["players"], saved["seat_gap"]["verdict"]) == (1, 2, "up")
    assert saved["seat_gap"]["value"] == pytest.approx(gaps[1] - gaps[0])
    shares = result.summary.query("figure == 'win_share'")
    assert shares[["of", "verdict"]].values.tolist() == [["seat 1", "up"], ["seat 2", "down"]]


def test_renaming_splitting_and_turning_rows_is_no_change(game_of):
    first = game_of("bend,20,a,a,,\nline,9,a,,a,\n")
    other = game_of("line,9,,a,,a\nleft,12,,a,a,\nright,8,a,,,a\n")
    assert compare(first, other, **HANDFUL).edits[0].tiles == []


@pytest.mark.parametrize("first", ["name", "game", "saved"])
def test_a_later_deck_list_takes_the_firsts_rules(first, tmp_path):
    (tmp_path / "new.csv").write_bytes(deck_bytes(KNOTS.with_settings({"count.red fork": 3}).deck))
    (tmp_path / "summary.json").write_text(json.dumps(simulate(KNOTS, **FEW).to_json()), encoding="utf-8")
    result = compare({"name": "knots", "game": KNOTS, "saved": tmp_path}[first], tmp_path / "new.csv", **FEW)
    assert result.runs[1].rules == KNOTS.rules.to_json() and result.runs[1].seed == 2
    assert (result.tiles.values.tolist(), result.edits[0].rules) == ([[1, "red fork", 1, 3]], [])


def test_saved_runs_fix_the_player_counts_and_their_differences_are_pointed_out():
    first = simulate(KNOTS, players="2,3", games=200, bots="random")
    other = simulate(KNOTS, players=3, games=200, bots="greedy")
    result = compare(first, other, KNOTS, games=200, bots="random")
    assert [(difference.run, difference.players) for difference in result.differences] == [(1, 3), (2, 3)]
    assert {notice.code for notice in result.warnings} == {"players-skipped", "other-bots", "shared-seed"}
    with pytest.raises(InputError, match="same number of players"):
        compare(first, other, players=2)


def test_only_the_later_runs_must_meet_the_requirements():
    unfair = KNOTS.with_settings({"bonus.1": 3})
    asked = {"require": ["seat_gap<0.2"], **FEW}
    assert compare(unfair, KNOTS, **asked).met
    assert not compare(KNOTS, unfair, **asked).met


@pytest.mark.parametrize(
    ("games", "mend"), [(["knots"], "two or more"), (["knots", "carcassonne"], "same number")]
)
def test_what_cannot_be_compared(games, mend):
    with pytest.raises(InputError, match=mend):
        compare(*games)


@pytest.mark.parametrize("first", ["game", "result"])
def test_a_later_deck_list_is_read_as_the_firsts_own_was(first, tmp_path):
    deck = "name,count,north,east,south,west\nhub,1,a,a,a,a\nbend,bends,a,a,grass,sand\n"
    toml = 'deck = "tiles.csv"\n[parameters]\nbends = 20\n[reading]\nstart = "hub"\n'
    for name, text in {"tiles.csv": deck, "copy.csv": deck, "game.toml": toml}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    game = load_game(
        tmp_path / "game.toml", settings={"bends": 30, "hand": 3}, reading={"blank": "grass,sand"}
    )
    given = game if first == "game" else simulate(game, **HANDFUL)
    (tmp_path / "game.toml").write_text(f"{toml}[rules]\nrotations = 2\n", encoding="utf-8")
    result = compare(given, tmp_path / "copy.csv", **HANDFUL)
    assert (result.edits[0].tiles, result.edits[0].rules) == ([], [])
    assert result.runs[1].deck == result.runs[0].deck
    (tmp_path / "game.toml").unlink()
    with pytest.raises(InputError, match="says how to read"):
        compare(given, tmp_path / "copy.csv")


def test_reading_options_that_a_later_list_cannot_take_are_left_out(tmp_path):
    (tmp_path / "old.csv").write_text("name,Amt,north,east,south,west\nbend,30,a,a,grass,\n", "utf-8")
    (tmp_path / "new.csv").write_text("name,count,north,east,south,west\nbend,30,a,a,grass,\n", "utf-8")
    old = load_game(tmp_path / "old.csv", reading={"columns": "count=Amt", "blank": "grass"})
    assert compare(old, tmp_path / "new.csv", **HANDFUL).edits[0].tiles == []


def test_column_numbers_of_the_first_list_are_not_forced_on_a_later_one(tmp_path):
    rows = [("bend", 20, "a", "a", "", ""), ("line", 10, "a", "", "a", "")]
    (tmp_path / "clean.csv").write_text(
        "name,count,north,east,south,west\n" + "".join(",".join(map(str, row)) + "\n" for row in rows),
        "utf-8",
    )
    (tmp_path / "own.csv").write_text("kuva,kpl,p,q,r,t\nbend,20,a,,,a\nline,10,a,a,,\n", "utf-8")
    columns = "name=1,count=2,north=3,south=4,west=5,east=6"
    saved = simulate(
        load_game(tmp_path / "own.csv", reading={"columns": columns}), players=2, games=50, bots="random"
    )
    assert compare(saved, tmp_path / "clean.csv", **HANDFUL).edits[0].tiles == []


def test_the_assessment_names_what_got_worse_and_what_is_now_unfair():
    (assessment,) = compare(KNOTS, KNOTS.with_settings({"count.red*": "+2"}), **FEW).to_json()["assessments"]
    assert ("colour_gap", "worse") in [(shift["figure"], shift["worth"]) for shift in assessment["shifts"]]
    assert {"question": "colours", "verdict": "unfair", "players": [2], "is_new": True} in assessment[
        "faults"
    ]


def test_a_gap_that_is_closed_by_ties_is_not_better(game_of):
    game = game_of("cross,61,a,a,a,a\n")
    (assessment,) = compare(game, game.with_settings({"equal_turns": True}), **FEW).assessments
    assert {shift.figure: shift.worth for shift in assessment.shifts}["seat_gap"] == "by-ties"


def test_too_few_games_are_not_called_the_same():
    (assessment,) = compare("knots", "rivers-roads-rails", **HANDFUL).assessments
    assert not (assessment.same or assessment.shifts)
