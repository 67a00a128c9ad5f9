"""No study calls a variant fair, or a condition met, until the skilled bot agrees on that very variant.

The game is fair under random play, and under any thought its first seat wins nearly always.
"""

import json
import shlex
from pathlib import Path

import pytest

from tests.training import short_training  # noqa: F401
from tilebalance import compare, load_game, sensitivity, simulate, suggest, sweep, tune
from tilebalance.analysis.skill import screening
from tilebalance.reports.studies import page_of, wording_of
from tilebalance.scripts.cli import exit_status

PATH = Path(__file__).parent / "first-pick/g.toml"
FIRST_PICK = load_game(PATH)
FAIR = "seat_gap<0.1"
EVERY_LEVER = "*,hand,set_aside,draw,equal_turns,bonus,ties,size"
COMMANDS = {
    "sweep": "sweep {game} --vary count.cheap=20,26 --games 3000",
    "compare": "compare {game} {game} --games 3000",
    "tune": "tune {game} --lock * --budget 40k",
    "suggest": f"suggest {{game}} --lock {EVERY_LEVER} --budget 40k",
}


def words_of(result):
    return " ".join(f"{line.label}: {line.text}" for line in wording_of(result).statements(result))


def status(command, folder, *options):
    words = shlex.split(command.format(game=shlex.quote(str(PATH))))
    return exit_status([*words, *options, "--no-report", "--out", str(folder)])


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_requirement_that_only_random_play_meets_exits_with_1(kind, tmp_path, capsys):
    assert status(COMMANDS[kind], tmp_path, "--require", FAIR) == 1
    printed = capsys.readouterr().out
    assert "Failed" in printed and "\nMet " not in printed
    assert '"status": "met"' not in (tmp_path / "summary.json").read_text("utf-8")


@pytest.mark.parametrize("kind", ["sweep", "compare", "tune"])
def test_with_a_bot_named_that_bot_alone_decides(kind, tmp_path):
    assert status(COMMANDS[kind], tmp_path, "--require", FAIR, "--bot", "random") == 0


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_requirement_that_skilled_play_meets_too_exits_with_0(kind, tmp_path):
    assert status(COMMANDS[kind], tmp_path, "--require", "turns>5") == 0


@pytest.mark.parametrize(
    "command",
    [
        "sweep {game} --vary count.cheap=20,26",
        "compare {game} {game}",
        "sensitivity {game}",
        f"tune {{game}} --target {FAIR} --budget 2000",
        f"suggest {{game}} --target {FAIR} --budget 20k",
        "ladder {game}",
    ],
    ids=lambda command: command.split()[0],
)
def test_every_study_takes_the_trained_bot(command, tmp_path):
    assert status(command, tmp_path, "--bot", "trained", "--games", "100") in (0, 1)
    summary = (tmp_path / "summary.json").read_text("utf-8")
    assert '"bots": ["trained", "trained"]' in summary or '"equal_bot": "trained"' in summary
    assert not json.loads(summary)["partial"] and exit_status(["report", str(tmp_path)]) == 0


def test_a_sweep_confirms_a_fixed_number_of_variants_and_says_that_the_rest_were_screened():
    result = sweep(FIRST_PICK, "count.cheap=20..56:6", games=1500, require=["turns>5", "turns<50"])
    assert [point.status for point in result.points].count("met") == 5
    assert [point.status for point in result.points].count("failed") == 2

    many = sweep(FIRST_PICK, "count.cheap=14..62:6", games=300, require=["turns<63"])
    statuses = [point.status for point in many.points]
    assert statuses.count("met") == screening.USUAL_SETUPS
    assert statuses.count("screened") == 2 and statuses.count("failed") == 1
    for point in many.points:
        assert point.met == bool(point.skilled_bots)
    assert "Passed with random play only" in words_of(many) and "Only screened" in page_of(many)


def test_a_sweep_without_requirements_calls_no_variant_fair_on_random_play():
    result = sweep(FIRST_PICK, "count.cheap=20..44:6", games=20_000)
    seats = [point.conclusions[0] for point in result.points]
    assert "fair" in {conclusion.by_bot["random"] for conclusion in seats}
    assert "fair" not in {conclusion.verdict for conclusion in seats}
    assert sum(bool(point.skilled_bots) for point in result.points) == 3
    assert "2 other variants were only screened, with random play" in words_of(result)
    assert result.next_step == "suggest"


def test_a_comparison_shows_a_change_that_only_skilled_play_feels_in_as_many_games():
    result = compare(FIRST_PICK, FIRST_PICK.with_settings({"count.rich": 0, "count.cheap": 24}), games=2000)
    first, later = result.runs
    assert first.conclusions[0].is_wanting
    for bot in result.other_differences:
        assert first.under(bot)[2].games == later.under(bot)[2].games
    (skilled, *_) = result.other_assessments(1).values()
    assert "seat_gap" in [shift.figure for shift in skilled.shifts]
    assert "seat_gap" not in [shift.figure for shift in result.assessments[0].shifts]


def test_a_saved_run_of_random_play_alone_meets_nothing_until_the_skilled_bot_has_played_it():
    saved = simulate(FIRST_PICK, games=3000, bots="random", require=[FAIR])
    assert saved.met and not compare(saved, saved).met


def test_a_comparison_of_games_that_are_all_unfair_spares_the_skilled_bot():
    unfair = FIRST_PICK.with_settings({"bonus.1": 30})
    result = compare(unfair, unfair, games=500)
    assert [run.awaits_skill for run in result.runs] == [[2], [2]]
    assert "the skilled bot did not play" in words_of(result)


def test_a_sensitivity_does_not_call_the_deck_fair():
    result = sensitivity(FIRST_PICK, games=10_000)
    assert result.baseline[2].verdicts.seats == "fair"
    assert result.baseline.conclusions[0].verdict == "depends-on-play"
    assert "It depends on how well people play" in words_of(result)


def test_a_search_confirms_the_changed_game_under_the_skilled_bot_beside_the_designers():
    unfair = load_game("knots", settings={"bonus.1": 3})
    suggestions = suggest(unfair, "seat_gap<0.15", players=2, budget="60k")
    tuning = tune(unfair, "seat_gap<0.15", vary="bonus.1=0,3", lock="*", players=2, budget="30k")
    for result, changed in ((suggestions, suggestions.proposals[0]), (tuning, tuning)):
        skilled = changed.after.skilled(2)
        assert changed.met and changed.is_nearer and changed.after.skill
        assert changed.after.requirements[0].by_bot == {"random": "met", skilled.bot: "met"}
        assert result.before.under(skilled.bot)[2].games >= skilled.games
        assert result.before[2].games == changed.after[2].games
