"""The verdicts in words, on the page and in the terminal, and the advice that goes with them."""

import pytest
from tilebalance.reports.run.changes import edits, moves
from tilebalance.reports.text.requirements import standings
from tilebalance.scripts.terminal.run import show_run

from tilebalance import load_game, simulate
from tilebalance.analysis.run.result import Flip
from tilebalance.reports.run.advice import next_steps
from tilebalance.reports.run.bots import bot_findings
from tilebalance.reports.run.text import findings, headline
from tilebalance.reports.text.verdicts import with_players
from tilebalance.scripts.cli import exit_status
from tilebalance.scripts.terminal.console import out


@pytest.fixture
def always_fits(tmp_path):
    """With two players, the second goes out first in every game."""
    (tmp_path / "cross.csv").write_text(
        "name,count,north,east,south,west\ncross,30,a,a,a,a\n", encoding="utf-8"
    )
    return load_game("rivers-roads-rails", deck=tmp_path / "cross.csv")


@pytest.fixture
def terminal(capsys, monkeypatch):
    monkeypatch.setattr(out, "_width", 80)

    def shown(result):
        show_run(result)
        return capsys.readouterr().out

    return shown


def test_player_counts_read_as_ranges():
    said = [with_players(counts) for counts in ([1], [3, 2], [2, 3, 4, 8])]
    assert said == ["with 1 player", "with 2 and 3 players", "with 2–4 and 8 players"]


def test_where_the_rules_decide_the_advice_levels_the_game(always_fits, tmp_path, capsys):
    result = simulate(always_fits, players=2, games=200)
    found = findings(result)
    assert "Seat 2 takes 100% of wins, seat 1 none. Going first is a handicap" in found["Seats"].text
    assert "the rules, not the tiles" in found["Why"].text
    options = ["--games", "2000", "--no-report", "--out", str(tmp_path / "out")]
    assert exit_status([*next_steps(result)[0].command, *options]) == 0
    assert "Fair with 2 players" in capsys.readouterr().out


def test_a_skewed_deck_names_its_colour():
    result = simulate(load_game("knots", settings={"count.red*": "+2"}), players=2, games=1000)
    assert findings(result)["Colours"].text.startswith("Unfair with 2 players. Colour red wins")
    assert "Colours are unfair." in headline(result)


def test_a_jam_never_seen_is_not_called_impossible():
    text = findings(simulate("carcassonne", games=300))["Early jams"].text
    assert text.endswith("in under 1% of games.")


def test_different_bots_are_not_taken_for_unfair_seats():
    result = simulate("knots", bots="greedy,random", games=300)
    assert result[2].verdicts.seats == "unfair"
    assert "unfair" not in (headline(result)[0] + findings(result)["Seats"].text).lower()
    assert next_steps(result)[0].command[0] == "ladder"


def test_each_requirement_says_how_it_stands():
    result = simulate("knots", players="2,3", games=300, require=["turns>5", "turns<5", "seat_gap<0.06"])
    lines = list(standings(result.requirements))
    assert [line.status for line in lines] == ["met", "failed", "failed", "undecided", "undecided"]
    assert lines[0].where == "with 2 and 3 players"
    assert f"about {result.requirements[-1].games_needed:,} games" in lines[-1].found


def test_a_check_says_whether_it_confirmed_or_flipped_a_verdict(always_fits):
    result = simulate(always_fits, players=2, games=1000, check_bots="greedy")
    assert "every firm verdict held" in next(bot_findings(result)).text

    few = simulate(always_fits, players=2, games=2, bots="greedy").results
    assert "too few to confirm any" in next(bot_findings(result.model_copy(update={"bot_checks": few}))).text

    flip = Flip(players=2, bot="greedy", question="seats", before="unfair", after="fair")
    flipped = result.model_copy(update={"flips": [flip]})
    assert "seats are fair, not unfair, with 2 players" in next(bot_findings(flipped)).text
    assert next_steps(flipped)[0].command[-4:] == ["--bot", "greedy", "--out", "out/trial"]


def test_eight_player_counts_fit_the_terminal(terminal):
    result = simulate("rivers-roads-rails", games=300)
    text = terminal(result)
    lines = [line for line in text.splitlines() if not line.startswith("  tilebalance")]
    assert max(map(len, lines)) <= 80 and len(lines) < 55 and "…" not in text
    words = " ".join(text.split())
    assert result.origin in words and "random play" in words
    assert "tilebalance run rivers-roads-rails --check-bots all" in text


@pytest.mark.parametrize(
    ("name", "settings"),
    [("knots-solo", {}), ("rivers-roads-rails", {"players": 1}), ("knots", {"scoring": "none"})],
)
def test_the_terminal_has_no_seats_without_a_contest(terminal, name, settings):
    assert "seat" not in terminal(simulate(load_game(name, settings=settings), games=100)).lower()


def test_the_table_has_the_colours_and_breaks_no_word_on_a_narrow_screen(terminal, monkeypatch):
    result = simulate(load_game("knots", settings={"count.red*": "+3"}), players=2, games=200)
    monkeypatch.setattr(out, "_width", 50)
    row = next(line.split() for line in terminal(result).splitlines() if line.split()[:1] == ["2"])
    assert (row[1], row[4]) == ("undecided", "unfair")


def test_names_stay_text_in_the_terminal(terminal, hostile_game):
    result = simulate(hostile_game, players=2, games=300)
    text = " ".join(terminal(result.model_copy(update={"title": "[red]a\x1b[2Jb[/] :smile:"})).split())
    assert text.startswith("[red]a [2Jb[/] :smile:")
    assert result[2].discards[0].name[:60] in text


def test_only_what_is_beyond_noise_has_moved():
    knots = load_game("knots")
    larger = knots.with_settings({"count.red bend": 24, "hand": 5})
    before, reseeded, after = (
        simulate(game, players=2, games=500, seed=seed)
        for game, seed in ((knots, 1), (knots, 2), (larger, 1))
    )
    assert moves(before.results, reseeded.results) == {}
    assert moves(before.results, after.results)["Turns"] == {
        2: f"{after[2].turns.value - before[2].turns.value:+.1f}"
    }
    assert list(edits(knots, larger)) == ["red bend from 4 to 24", "hand=5"]
