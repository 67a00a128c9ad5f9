"""People and bots at one table."""

import json
from pathlib import Path

import pytest

from tests.process import tilebalance
from tilebalance import load_game, new_game
from tilebalance.scripts.cli import exit_status


def deal(tab, *seats):
    """Begin deal number 7, with "person" or a bot's name in each seat."""
    tab.click("#view-play", f"#seats-{len(seats)}")
    for seat, who in enumerate(seats, 1):
        tab(f"#seat-{seat}").select_option(who)
    tab.type("#deal-number", "7")
    tab.shows("#prompt")


def choice(tab):
    """Return the kind of choice that the page waits for, such as "lay"."""
    return tab("#prompt").get_attribute("data-choice")


def step(tab):
    """Make the first choice on offer, by keyboard. A cell takes one press to try, and one to lay the tile."""
    if choice(tab) == "lay":
        tab(".target").first.focus()
        tab.press("Enter", "Enter")
    else:
        tab("[data-first]").first.focus()
        tab.press("Enter")


def test_a_tile_is_turned_and_laid_with_a_follower_and_taken_back(studio):
    tab = studio("carcassonne-full", games=10)
    state = new_game("carcassonne-full", 7)
    deal(tab, "person", "greedy")
    cells = [f"{move['x']},{move['y']}" for move in state.legal_actions()]
    assert {target.get_attribute("id") for target in tab(".target").all()} == {
        f"cell-{cell}" for cell in cells
    }
    tab.click(f'[id="cell-{max(cells, key=cells.count)}"]')
    first = tab("#lay").get_attribute("data-with")
    tab.press("r")
    turned = json.loads(tab("#lay").get_attribute("data-with"))["choice"]
    assert turned in state.legal_actions()
    assert turned["rotation"] != json.loads(first)["choice"]["rotation"]
    tab.click("#lay", ".spot")
    assert "6 followers" in tab.text("#seat-panel-1")
    assert "Seat 2 draws" in tab.text("#story")
    tab.click("#take-back")
    assert (choice(tab), tab(".followers-layer").count()) == ("claim", 0)
    tab.click("#take-back")
    assert (choice(tab), tab(".tiles-layer > use").count()) == ("lay", 1)


def test_hidden_things_never_reach_the_page(studio):
    tab = studio("knots", games=10)
    dealt = new_game("knots", 7).replay()
    deal(tab, "person", "person")

    def secrets():
        """Return the tiles that the page's HTML names, and how many seats' colours it shows."""
        html = tab.page.content()
        named = {row.name for row in load_game("knots").deck.rows if f'"{row.name}"' in html}
        return named - {"start"}, tab(".seat-panel .swatch").count()

    assert secrets() == (set(), 0)
    tab.click("text=Show my tiles")
    assert secrets() == (set(dealt["hands"][0]), 1)
    while choice(tab) != "reveal":
        step(tab)
    assert secrets() == (set(), 0)
    assert "draws a tile" in tab.text("#story")
    for _ in range(2):  # before the next player has looked, and after
        tab.click("#take-back")
        assert (choice(tab), secrets()) == ("reveal", (set(), 0))
        step(tab)
        while choice(tab) != "reveal":
            step(tab)
        step(tab)
    tab.page.goto(tab.page.url.partition("#")[0] + "replay")
    assert "must be finished first" in tab.text("main")


@pytest.mark.parametrize(
    ("game", "rule"),
    [("kingdomino", "set_aside = 42"), ("orchards", "rounds = 1"), ("ribbons", "rounds = 1")],
)
def test_a_finished_game_is_saved_for_replay(studio, tmp_path, game, rule):
    (tmp_path / "short.toml").write_text(f'extends = "{game}"\n[rules]\nplayers = 3\n{rule}')
    tab = studio("short.toml", games=10)
    deal(tab, "greedy", "person", "random")
    while choice(tab) != "over":
        step(tab)
    tab.click("#save-played")
    again = tilebalance(*tab.text("#ending .command").split()[1:], "--json", cwd=tmp_path)
    scores = json.loads(again.communicate()[0])["result"]["scores"]
    assert list(map(int, tab(".score").all_inner_texts())) == scores
    tab.opens("text=Step through it").shows("#slider")


def test_control_z_takes_back_the_move_and_a_new_game_is_asked_about(studio, canals):
    tab = studio("canals.toml", games=10)
    tab.click('[aria-label="One more bend"]')
    deal(tab, "person", "random")
    step(tab)
    tab.press("Control+z", "Control+z")
    assert tab("#prompt").get_attribute("data-made") == "0"
    step(tab)
    tab.click("#leave")
    assert "moves will be lost" in tab.text("#asked")
    tab.press("Escape")
    assert (tab("#asked").count(), tab("#prompt").get_attribute("data-made")) == (0, "1")
    tab.click("#open-another", "[data-do=open_game]", "#cancel", "text=Back to the open game", "#view-play")
    tab.click("#leave", "text=End it")
    tab.shows("#deal")
    tab.click("#view-tiles")
    assert tab.text("#deck-size") == "35 tiles"


def test_saved_games_keep_their_versions_and_their_pages(canals, drive, capsys):
    do = drive("canals.toml")
    results = {}
    for name in ("played", "played-2"):
        do("deal", seats=["person", "random"], number="7")
        while not (state := do.desk.playtest.state).is_over:
            do.desk.playtest.act(state.legal_actions()[0])
        do("count", tile=1, step=-5)  # before the game is saved
        do("save_played")
        do("save")
        results[name] = state.replay()["result"]
    for name, result in results.items():
        command = ["replay", "canals.toml", "--from", f"{name}.jsonl", "--json", "--out", "out"]
        assert exit_status(command) == 0
        out, err = capsys.readouterr()
        assert json.loads(out)["result"] == result
        assert "played under" in " ".join(err.split())
    assert len({path.read_bytes() for path in Path("out").glob("*.html")}) == 2
    assert len({path.read_bytes() for path in Path("played-games").glob("*/replay.html")}) == 2
    assert exit_status(["replay", "canals.toml", "--from", "played.jsonl", "--set", "hand=2"]) == 2
