"""The deck, the rules and the figures that follow them."""

import itertools
import shutil
import threading
from pathlib import Path

import pytest

from tilebalance import load_game, simulate
from tilebalance.analysis.run.live import LiveRun
from tilebalance.reports.text.numbers import figure


def test_tiles_are_edited_and_saved_among_the_designers_own_lines(studio, canals):
    before = canals.with_name("tiles.csv").read_text()
    tab = studio("canals.toml")
    tab.click('[aria-label="One more straight"]')
    tab.type("#count-1", "many")
    assert "'many'" in tab.text("#row-1 + .refusal")
    assert tab("#count-1").input_value() == "12"
    tab.click("#tile-2", "#side-2")
    tab.type("#other-edge", "canel")
    assert "looks like a slip for 'canal'" in tab.text("#row-2")
    tab.click("#edges button:has-text('blank')", "#tile-3", "text=Part N", "text=Part S", "text=Join to S")
    tab.type("#symbol-name", "boats")
    tab.type("#cells label:has-text('boats') input", "N")
    tab.click("#tile-lock", "#copy-tile")
    tab.type("#tile-name", "lock")
    tab.click("#tile-start", "#add-tile", "#tile-1", "#remove-tile")
    assert canals.with_name("tiles.csv").read_text() == before
    tab.click("#save")
    assert canals.with_name("tiles.csv").read_text().splitlines() == [
        "# Canals, first prototype",
        "name,count,north,east,south,west,artist,strands,boats,tags,start",
        "straight,13,canal,,canal,,Ola",
        "# these two are rarer",
        "fork,6,canal,canal,,canal,Jan",
        "cross,4,canal,canal,canal,canal,Jan,NS EW,N,locked",
        "lock,4,canal,canal,canal,canal,Jan,NS EW,N,locked,yes",
        "new tile,1,canal,canal,canal,canal,,,,,",
    ]
    assert tab.text("#deck-size") == f"{load_game(canals).deck.tiles} tiles"


def test_the_figures_are_those_of_run_and_stand_beside_the_baseline(studio, canals):
    tab = studio("canals.toml", games=40_000)
    tab.measured()
    first = tab.figure("turns")
    tab.click("#view-rules")
    tab.type("#rule-seconds_per_turn", "30")
    tab.measured()
    assert tab.figure("turns", "verdict") == "No real change"
    assert tab.figure("minutes", "verdict") == "Higher"
    tab.type("#rule-hand", "7")
    tab.click("#save", "#players-3")
    tab.measured()
    figures = simulate(canals, games=40_000, players=3, bots="random")[3]
    for name in ("seat_gap", "turns", "deadlock_rate"):
        written = figure(name, getattr(figures, name))
        assert tab.figure(name) == f"{written.number} {written.interval}".strip()
    tab.click("#players-2", "#pin", "#view-versions")
    pinned = tab.figure("turns")
    assert first in tab.text("#version-1")
    assert pinned in tab.text("#version-3")
    tab.click("#version-1 >> text=Go back")
    tab.measured()
    assert (tab.figure("turns", "then"), tab.figure("turns")) == (pinned, first)
    assert pinned != first


def test_a_run_that_would_never_end_shows_figures_without_verdicts_and_gives_way(studio, canals):
    tab = studio("canals.toml", games="1e11")
    tab.shows("#played", "of 100,000,000,000 games")
    assert not tab("#figures .badge").count()
    tab.click('[aria-label="One more bend"]')
    tab.shows('#run[data-version="2"][data-state=playing]')
    tab.choose("#games", "10000")
    tab.measured()
    assert tab("#verdicts .badge").count() == 4


def test_rules_by_player_count_goals_and_a_mix_that_cannot_be_played(studio, canals):
    tab = studio("canals.toml")
    tab.measured()
    good = tab.figure("turns")
    tab.click("#view-rules")
    assert not tab("#about-rope, #about-goals, #about-picks").count()
    tab.choose("#rule-draw", "draft")
    assert "does not go with hand = 4" in tab.text("#about-draw")
    assert "still those of version 1" in tab.text("#state")
    assert tab.figure("turns") == good
    tab.click("text=Set them so")
    assert not tab(".unplayable").count()
    tab.click("#undo", "#undo", "#scope-3")
    tab.type("#rule-hand", "2")
    tab.click("text=any number")
    assert "Only with 3 players: Each player is dealt 2 tiles." in tab.text("#about-hand")
    tab.choose("#rule-scoring", "points")
    tab.type("#add-goal input", "canals")
    tab.type('[id="rule-goals.canals.points"]', "2 * tilez")
    assert "Did you mean 'tiles'?" in tab.text("#goal-canals .refusal")
    tab.type('[id="rule-goals.canals.points"]', "2 * tiles")
    tab.choose('[id="rule-goals.canals.to"]', "followers")
    tab.type("#rule-followers", "3")
    tab.click("#save")
    game = load_game(canals)
    assert [game.rules_for(players).hand for players in (2, 3)] == [4, 2]
    assert (game.rules.draw, game.rules.followers) == ("refill", 3)
    assert game.rules.sentences("goals") == tab.text("#goal-canals .said")
    assert canals.read_text().startswith("# Canals\n")
    assert "hand = 4   # five felt slow\n" in canals.read_text()


def test_hexagons_and_dominoes_are_edited_by_keyboard(studio, tmp_path):
    tab = studio("ribbons", games=100)
    tab("#tile-0").focus()
    tab.press("Enter", "Tab", "ArrowUp", "Tab", "Tab", "Tab", "Enter")
    assert tab("#side-2").get_attribute("aria-pressed") == "true"
    tab.type("#other-edge", "green")
    tab.press("Escape", "Control+s")
    assert tab("#tile-0:focus").count()
    row = load_game(tmp_path / "my-ribbons/game.toml").deck.rows[0]
    assert (row.count, row.edge_cells()["side3"]) == (load_game("ribbons").deck.rows[0].count + 1, "green")
    tab.click("#open-another", "#builtin-kingdomino", "#tile-1", "#side-1", "#edges button:has-text('lake')")
    tab.type("#cells label:has-text('crowns2') input", "2")
    tab.press("Control+s")
    assert "domino 1,1,wheat,lake,,0,2,1" in (tmp_path / "my-kingdomino/tiles.csv").read_text()


def test_a_thousand_designs_are_drawn_a_page_at_a_time(studio, tmp_path):
    sides = itertools.product("abcdefgh", repeat=4)
    designs = [tile for tile in sides if all(tile <= tile[turn:] + tile[:turn] for turn in range(4))][:1000]
    rows = (f"tile {number},1,{','.join(tile)}\n" for number, tile in enumerate(designs))
    (tmp_path / "big.csv").write_text("name,count,north,east,south,west\n" + "".join(rows))
    tab = studio("big.csv", games=10)
    tab.click("#page-on")
    assert (tab(".row").count(), tab.text(".row .name")) == (60, "tile 60")
    tab.type("#find", "tile 987")
    tab.click('[aria-label="One more tile 987"]')
    assert (tab(".row").count(), tab.text("#deck-size")) == (1, "1,001 tiles")


@pytest.mark.skill
def test_fair_is_withheld_until_skilled_play_agrees(studio, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[2] / "analysis/skill/first-pick", tmp_path, dirs_exist_ok=True)
    may_judge = threading.Event()
    judge = LiveRun.judge

    def judge_when_allowed(run, runner):
        may_judge.wait(60)
        judge(run, runner)

    monkeypatch.setattr(LiveRun, "judge", judge_when_allowed)
    tab = studio("g.toml", games=40_000)
    tab.measured()
    assert tab.figure("seat_gap")
    assert tab("#judging").count()
    assert tab("#verdicts .badge").all_inner_texts() == ["Pending", "Pending"]
    may_judge.set()
    tab.judged()
    assert tab("#verdicts .badge").all_inner_texts() == ["Depends", "Rare"]
    assert "bot is the skilled one" in tab.text("#skill")
    assert "Fair" not in tab.text("#figures")
