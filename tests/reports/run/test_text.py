"""The verdicts in words, on the page and in the terminal, and the advice that goes with them."""

import pytest

from tilebalance import Estimate, load_game, simulate
from tilebalance.reports.run.advice import next_steps
from tilebalance.reports.run.text import headline, topics
from tilebalance.reports.run.watch import edits, moves
from tilebalance.reports.text.numbers import with_players
from tilebalance.reports.text.statements import requirement_statements
from tilebalance.reports.text.verdicts import length_answer
from tilebalance.scripts.terminal.console import out
from tilebalance.scripts.terminal.study import show_result


@pytest.fixture
def terminal(capsys, monkeypatch):
    """Give a function that returns what a terminal of 80 columns shows of a result."""
    monkeypatch.setattr(out, "_width", 80)

    def shown(result):
        show_result(result)
        return capsys.readouterr().out

    return shown


def test_player_counts_read_as_ranges():
    phrases = [with_players(counts) for counts in ([1], [3, 2], [2, 3, 4, 8])]
    assert phrases == ["with 1 player", "with 2 and 3 players", "with 2–4 and 8 players"]


def test_a_mean_outside_the_usual_range_is_explained(game_of):
    game = game_of("cross,55,a,a,a,a\ncap,6,a,,,\n", hand=1)
    figures = simulate(game, players=2, games=4000, bots="random")[2]
    figures = figures.model_copy(update={"turns": figures.turns.model_copy(update={"value": 50.0})})
    assert length_answer(figures).detail.endswith("a few far fewer.")


def test_a_skewed_deck_names_its_colour():
    result = simulate(load_game("knots", settings={"count.red*": "+2"}), players=2, games=1000, bots="random")
    assert topics(result)["Colours"].text.startswith("Unfair. Colour red wins")
    assert "Colours are unfair." in headline(result)


def test_a_jam_never_seen_is_not_called_impossible():
    text = topics(simulate("carcassonne", games=300, bots="random"))["Early jams"].text
    assert text.endswith("in under 1% of games.")


def test_different_bots_are_not_taken_for_unfair_seats():
    result = simulate("knots", bots="greedy,random", games=300)
    assert result[2].verdicts.seats == "unfair"
    assert "unfair" not in (next(headline(result)) + topics(result)["Seats"].text).lower()
    assert next_steps(result)[0].command[0] == "ladder"


def test_each_requirement_says_how_it_stands():
    result = simulate(
        "knots", players="2,3", games=300, require=["turns>5", "turns<5", "seat_gap<0.06"], bots="random"
    )
    lines = list(requirement_statements(result.requirements))
    assert [line.label for line in lines] == ["Met", "Failed", "Failed", "Undecided", "Undecided"]
    assert "with 2 and 3 players" in lines[0].text
    assert f"about {result.requirements[-1].games_needed:,} games" in lines[-1].text


def test_eight_player_counts_fit_the_terminal(terminal):
    result = simulate("rivers-roads-rails", games=300, bots="random")
    text = terminal(result)
    lines = [line for line in text.splitlines() if not line.startswith("  tilebalance")]
    assert max(map(len, lines)) <= 80 and len(lines) < 55 and "…" not in text
    words = " ".join(text.split())
    assert result.origin in words and "random play" in words
    assert "tilebalance run rivers-roads-rails --out out/trial" in text


@pytest.mark.parametrize(
    ("name", "settings"),
    [("knots-solo", {}), ("rivers-roads-rails", {"players": 1}), ("knots", {"scoring": "none"})],
)
def test_the_terminal_has_no_seats_without_a_contest(terminal, name, settings):
    result = simulate(load_game(name, settings=settings), games=100, bots="random")
    assert "seat" not in terminal(result).lower()


def test_the_table_has_the_colours_and_breaks_no_word_on_a_narrow_screen(terminal, monkeypatch):
    result = simulate(load_game("knots", settings={"count.red*": "+3"}), players=2, games=200, bots="random")
    monkeypatch.setattr(out, "_width", 50)
    row = next(line.split() for line in terminal(result).splitlines() if line.split()[:1] == ["2"])
    assert (row[1], row[4]) == ("undecided", "unfair")


def test_names_stay_text_in_the_terminal(terminal, hostile_game):
    result = simulate(hostile_game, players=2, games=300, bots="random")
    text = " ".join(terminal(result.model_copy(update={"title": "[red]a\x1b[2Jb[/] :smile:"})).split())
    assert text.startswith("[red]a [2Jb[/] :smile:")
    assert result[2].discards[0].name[:60] in text


def test_only_what_is_beyond_noise_has_moved():
    knots = load_game("knots")
    larger = knots.with_settings({"count.red bend": 24, "hand": 5})
    before, reseeded, after = (
        simulate(game, players=2, games=500, seed=seed, bots="random")
        for game, seed in ((knots, 1), (knots, 2), (larger, 1))
    )
    assert not moves(before.results, reseeded.results).rows
    headings, (row,) = moves(before.results, after.results)
    change = float(row[headings.index("Turns")].replace("−", "-"))
    assert change == pytest.approx(after[2].turns.value - before[2].turns.value, abs=0.5)
    assert list(edits(knots, larger)) == ["red bend from 4 to 24", "hand=5"]


def test_the_headline_names_a_fault_once_for_all_player_counts():
    result = simulate("rivers-roads-rails", players="1,2", games=1000, bots="greedy", check_bots="random")
    seldom = Estimate(value=0.02, low=0.01, high=0.03)
    alone = result[1].model_copy(update={"early_deadlock_rate": seldom})
    result = result.model_copy(update={"results": [alone, result[2]], "skilled_bots": {1: "greedy"}})
    sentence = "Early jams are common with 2 players, and with 1 player when people play carelessly."
    assert sentence in headline(result)
