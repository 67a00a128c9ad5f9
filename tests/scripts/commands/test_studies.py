"""Every study but `run`, as a designer or a script uses them."""

import csv
import json
import shlex
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from tilebalance.analysis.search import budget
from tilebalance.analysis.simulation import checkpoint
from tilebalance.analysis.simulation.runner import Runner, _Underway
from tilebalance.scripts.cli import exit_status

DECK = "name,count,north,east,south,west,artist\n"
DECK += "=Łuk,14,a,a,,,Ola\nline,14,a,,a,,Bo\nfork,0,a,a,,a,\nend,8,a,,,,Ola\n"
TUNE = "tune deck.csv --players 2 --target early_deadlock_rate<0.1"
COMMANDS = {
    "compare": "compare knots deck.csv --set scoring=fewest-tiles --players 2 --games 3000",
    "sweep": "sweep deck.csv --vary hand=0..3 --players 2 --games 3000",
    "sensitivity": "sensitivity deck.csv --players 2 --games 1000",
    "tune": f"{TUNE} --budget 60k",
    "suggest": "suggest deck.csv --players 2 --target early_deadlock_rate<0.6 --lock hand,bonus --budget 40k",
    "ladder": "ladder deck.csv --players 2,3 --bot casual,greedy --games 600",
}


@pytest.fixture(autouse=True)
def deck_list(in_a_folder):
    """Work in a folder that has DECK, which often jams."""
    Path("deck.csv").write_text(DECK, encoding="utf-8")


def status(command, out="out"):
    """Run a command line with no report, into the folder `out`, and return its exit status."""
    return exit_status([*shlex.split(command), "--no-report", "--out", out])


def saved(folder="out"):
    """Return the summary that a study wrote in this folder."""
    return json.loads(Path(folder, "summary.json").read_bytes())


def interrupt_after(chunks, monkeypatch):
    """Press Ctrl-C after so many chunks. They get a fixed size, so that the machine's speed has no say."""
    monkeypatch.setattr(_Underway, "next_size", lambda job, _: min(job.job.games - job.handed_out, 1000))
    hand_out = Runner._hand_out
    calls = count(1)

    def counting(runner, *arguments, **options):
        hand_out(runner, *arguments, **options)
        if next(calls) >= chunks:
            runner.interrupted = True

    monkeypatch.setattr(Runner, "_hand_out", counting)


@pytest.mark.parametrize("kind", COMMANDS)
def test_json_is_all_that_is_printed_and_the_command_in_it_repeats_the_figures(kind, capsys):
    assert status(f"{COMMANDS[kind]} --json") == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == saved()
    assert (printed["format"], printed["kind"], printed["partial"]) == (1, kind, False)
    assert status(shlex.join([*printed["command"], "--threads", "1"])) == 0
    assert saved() == printed
    assert len(Path("out/summary.csv").read_bytes().splitlines()) > 2


@pytest.mark.parametrize("chunks", [1, 6])
@pytest.mark.parametrize("kind", COMMANDS)
def test_an_interrupted_command_is_partial_and_resumes_to_the_same_figures(kind, chunks, monkeypatch):
    command = f"{COMMANDS[kind]} --threads 1".replace("3000", "20k")
    with monkeypatch.context() as patched:
        interrupt_after(chunks, patched)
        assert status(command) == 130
    if chunks == 1:  # before any game
        assert not Path("out/summary.json").exists() or saved()["partial"]
        return
    assert saved()["partial"]
    assert exit_status(["report", "out"]) == 0
    assert status(f"{command} --resume") == 0
    resumed = saved()
    assert status(command) == 0
    assert saved() == resumed


def test_a_budget_in_seconds_goes_on_with_the_time_left(monkeypatch, chunks_played):
    """On this clock 10,000 games take a second, and the first, which would compile, a minute."""

    def games():
        """Return how many games have been played so far."""
        return sum(map(len, chunks_played))

    clock = SimpleNamespace(monotonic=lambda: 60 + games() / 10_000 if chunks_played else 0)
    monkeypatch.setattr(budget, "time", clock)
    monkeypatch.setattr(checkpoint, "time", clock)
    command = (
        "tune deck.csv --players 2 --target turns>500 --budget 20s --games 5000 --bot random --threads 1"
    )
    with monkeypatch.context() as patched:
        interrupt_after(130, patched)
        assert status(command) == 130
    before = games()
    assert 50_000 < before < 150_000
    assert status(f"{command} --resume") == 1
    assert before + 30_000 < games() <= 200_000 + 10_000  # chunks under way at the interruption are lost


def test_tune_keeps_the_designers_names_and_columns_and_never_touches_the_original(capsys):
    assert status(COMMANDS["tune"]) == 0
    assert Path(saved()["deck_file"]) == Path("out/tuned.csv")
    assert "Every target is met" in capsys.readouterr().out
    with open("out/tuned.csv", encoding="utf-8-sig") as file:
        assert [row["artist"] for row in csv.DictReader(file)] == ["Ola", "Bo", "", "Ola"]
    after = saved()["after"]
    assert status(shlex.join(after["command"]), "again") == 0
    assert saved("again")["deck"] == after["deck"]
    assert after["deck"][0]["name"] == "=Łuk"
    assert saved("again")["results"][0]["turns"] == after["results"][0]["turns"]

    first = Path("out/tuned.csv").read_bytes()
    assert status("tune out/tuned.csv --players 2 --target early_deadlock_rate<0.03 --budget 60k") == 0
    assert Path("out/tuned.csv").read_bytes() == first != Path(saved()["deck_file"]).read_bytes()
    assert Path("deck.csv").read_text(encoding="utf-8") == DECK


def test_tune_exits_1_with_the_nearest_deck(capsys):
    assert status("tune deck.csv --players 2 --target turns>500 --budget 30k") == 1
    assert not saved()["met"]
    assert Path(saved()["deck_file"]).exists()
    assert "swaps comes nearer" in " ".join(capsys.readouterr().out.split())


def test_tune_also_meets_the_game_files_requirements():
    Path("game.toml").write_text(
        'deck = "deck.csv"\nrequire = ["early_deadlock_rate<0.1"]\n', encoding="utf-8"
    )
    assert status("tune game.toml --players 2 --budget 60k") == 0
    assert saved()["targets"] == ["early_deadlock_rate<0.1"]
    assert saved()["swaps"]


@pytest.mark.parametrize("kind", ["compare", "sweep"])
def test_requirements_set_the_exit_status(kind):
    assert status(f"{COMMANDS[kind]} --require turns>1") == 0
    assert status(f"{COMMANDS[kind]} --require turns>500") == 1


@pytest.mark.parametrize("kind", ["compare", "sweep", "sensitivity", "ladder"])
def test_precision_sets_the_games(kind):
    assert status(COMMANDS[kind].partition("--games")[0] + "--precision 0.05") == 0
    summary = saved()
    share = {
        "compare": lambda: summary["runs"][1]["results"][0]["win_share"][0],
        "sweep": lambda: summary["points"][1]["results"][0]["win_share"][0],
        "sensitivity": lambda: summary["designs"][0]["early_deadlock_rate"],
        "ladder": lambda: summary["matches"][0]["win_share"],
    }[kind]()
    assert 0.005 < share["high"] - share["value"] < 0.05


def test_compare_says_no_real_change_and_spares_the_saved_run(capsys):
    assert status("run knots --players 2 --games 2000", "old") == 0
    assert status("compare old knots --games 2000") == 0
    assert "No real change was found" in capsys.readouterr().out
    assert status("compare old knots", "old") == 2
    assert "kind" not in saved("old")
    assert status("compare old old/summary.json") == 0
    assert status("compare old old --set hand=3") == 2


def test_a_run_saved_by_an_older_engine_can_be_compared():
    old = Path(__file__).parents[2] / "saved" / "run-format-1"
    assert status(shlex.join(["compare", str(old), "knots", "--games", "100"])) == 0
    assert saved()["differences"]


def test_options_apply_to_a_deck_list_that_follows_a_saved_run():
    assert status("run deck.csv --players 2 --games 50", "old") == 0
    assert status("compare old deck.csv --games 50 --set hand=7 --set count.end=1") == 0
    (edits,) = saved()["edits"]
    assert [(edit["rule"], edit["after"]) for edit in edits["rules"]] == [("hand", "7")]
    assert [(edit["before"], edit["after"]) for edit in edits["tiles"]] == [(8, 1)]
    assert status("compare old deck.csv --deck deck.csv") == 2


@pytest.mark.parametrize(("kind", "mend"), [("tune", "tuned.csv"), ("sweep", "folder of a run")])
def test_compare_says_what_kind_of_folder_it_was_given(kind, mend, capsys):
    folder = Path(__file__).parents[2] / "saved" / f"{kind}-format-1"
    assert status(shlex.join(["compare", str(folder), "knots"])) == 2
    error = " ".join(capsys.readouterr().err.split())
    assert f"`tilebalance {kind}`" in error
    assert mend in error


@pytest.mark.parametrize(
    ("command", "chunks"),
    [
        *((command, 1) for command in COMMANDS.values()),
        (COMMANDS["tune"], 9),  # the deck as it is has been played
        ("run deck.csv --players 2 --games 50 --save-games out/games.csv", 1),
    ],
)
def test_an_early_interruption_keeps_the_files_of_a_finished_run(command, chunks, monkeypatch, capsys):
    Path("out").mkdir()
    old = [
        Path("out", name) for name in ("summary.json", "summary.csv", "report.html", "tuned.csv", "games.csv")
    ]
    for path in old:
        path.write_bytes(b"finished")
    if chunks == 1:  # however quick the first games are, they come too late
        monkeypatch.setattr(Runner, "_take_in", lambda *_: 0)
    interrupt_after(chunks, monkeypatch)
    assert status(f"{command} --threads 1 --force") == 130
    assert all(path.read_bytes() == b"finished" for path in old)
    assert ("--resume" in capsys.readouterr().err) == Path("out/progress.json").exists() == (chunks > 1)


def test_a_stopped_search_does_not_replace_a_confirmed_deck_list(monkeypatch):
    assert status(COMMANDS["tune"]) == 0
    confirmed = Path("out/tuned.csv").read_bytes()
    interrupt_after(70, monkeypatch)
    assert status(f"{COMMANDS['tune']} --seed 2 --threads 1") == 130
    so_far = Path(json.loads(Path("out/summary.partial.json").read_bytes())["deck_file"])
    assert so_far == Path("out/tuned-so-far.csv")
    assert so_far.exists()
    assert Path("out/tuned.csv").read_bytes() == confirmed


def test_a_proposal_runs_as_it_is_and_is_the_designers_once_edited(capsys):
    assert status(COMMANDS["suggest"]) == 0
    assert "Meets every target" in capsys.readouterr().out
    game = Path(saved()["proposals"][0]["game_file"])
    assert status(f"run {game} --players 2 --games 3000 --require early_deadlock_rate<0.6", "again") == 0
    assert "Ola" in game.with_suffix(".csv").read_text("utf-8-sig")

    text = game.read_text("utf-8")
    assert status(f"suggest {game} --players 2 --target turns>1 --budget 5k") == 0
    assert game.read_text("utf-8") == text
    assert not saved()["proposals"]
    game.write_text(f"{text}# Mine\n", "utf-8")
    assert status(COMMANDS["suggest"]) == 2
    assert game.read_text("utf-8").endswith("# Mine\n")
