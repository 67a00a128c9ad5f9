"""Starting, saving, and losing nothing."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import openpyxl
from PIL import Image

from tilebalance import load_game, simulate
from tilebalance.scripts.studio.server import Server
from tilebalance.scripts.studio.studio import Studio


def workbook():
    """Return an XLSX file whose headers and blanks the studio must ask about."""
    book = openpyxl.Workbook()
    content = io.BytesIO()
    book.active.append(["Tile", "Batch", "Front", "Starboard", "Back", "Port"])
    for kind in ("canal", "road"):
        book.active.append([f"{kind} straight", 7, kind, 0, kind, 0])
        book.active.append([f"{kind} bend", 9, kind, kind, 0, 0])
    book.active.append(["bridge", 6, "canal", "road", "canal", "road"])
    book.save(content)
    return content.getvalue()


def test_from_a_dropped_spreadsheet_to_a_fairer_saved_game(studio, tmp_path):
    tab = studio()
    content = workbook()
    tab.drop("../My canals.xlsx", content)
    tab.shows("#question table", "Starboard")
    for letter, part in zip("BCDEF", ("count", "north", "east", "south", "west"), strict=True):
        tab(f'[aria-label="Column {letter}"]').select_option(part)
    tab.click("text=Read it so")
    assert "What does “0” mean?" in tab.text(".doubt")
    assert "bend" in tab.text(".doubt table")
    tab.click("text=No route", "#view-rules")
    tab.type("#rule-players", "2")
    tab.choose("#rule-scoring", "longest-rope")
    tab("#about-bonus [name=entry]").fill("1")
    tab.type("#about-bonus [name=value]", "6")
    tab.click("#pin")

    tab.click("#view-suggest", "#search-button")
    tab.shows("#search progress")
    tab.click("#search-button:text('Stop')")
    tab.shows("#outcome", "Stopped")
    tab.click("#search-options summary")
    tab("[name=budget]").evaluate("select => select.add(new Option('by games', '200k', true, true))")
    tab("[name=target]").fill("seat_gap<0.2")
    tab.click("#search-button", "text=Apply proposal 1", "#view-tiles")
    tab.measured()
    assert tab.figure("seat_gap", "verdict") == "Better"
    assert "never rewritten" in tab.text("#saving-note")
    tab.click("#tile-2", "#tile-lock", "#save")
    assert "saved as a CSV beside it, My canals.csv" in tab.text("#saving-note")

    folder = tmp_path / "my-canals"
    assert [path.name for path in tmp_path.iterdir()] == [folder.name]
    assert (folder / "My canals.xlsx").read_bytes() == content
    assert (folder / "My canals.csv").read_text().startswith("Tile,Batch,Front,")
    assert 'east = "Starboard"' in (folder / "game.toml").read_text()
    assert simulate(folder / "game.toml", games=5000, bots="random").results[0].seat_gap.high < 0.25
    tab.opens("#report").shows("#fairness")


def test_no_edit_is_lost_to_a_reload_a_second_tab_or_a_killed_server(serve, studio, visit, tmp_path):
    server = serve("knots")
    first_tab = visit(server)
    second_tab = visit(server)
    assert not list(tmp_path.iterdir())
    first_tab.click("#tile-1", '[aria-label="One more yellow straight"]')
    second_tab.click('[aria-label="One more yellow bend"]')
    first_tab.page.reload()
    first_tab.shows("#deck-size", "51 tiles")
    assert first_tab("#tile-name").input_value() == "yellow straight"
    for tab in (first_tab, second_tab):
        tab.page.close()
    server.kill()

    tab = studio("knots")
    assert tab.text("#deck-size") == "51 tiles"
    assert "Not yet saved" in tab.text("#saved")
    tab.click("#undo", "#save")
    assert load_game(tmp_path / "my-knots/game.toml").deck.tiles == 50


def test_another_programs_edits_show_and_a_clash_is_asked_about(studio, canals):
    tab = studio("canals.toml")
    tiles = canals.with_name("tiles.csv")

    def edit(path, old, new):
        """Change a file as many editors do, by putting another in its place."""
        draft = path.with_suffix(".tmp")
        draft.write_text(path.read_text().replace(old, new))
        draft.replace(path)

    tab.click("#view-rules")
    edit(canals, "hand = 4", "hand = ")
    tab.shows("#question", "not valid TOML")
    edit(canals, "hand = ", "hand = 6")
    tab.shows('#rule-hand[value="6"]')
    tab.click("#view-tiles", '[aria-label="One more bend"]')
    edit(canals, "[rules]", 'title = "Locks"\n[rules]')
    tab.shows("h1", "Locks")
    assert tab("#count-1").input_value() == "13"

    edit(tiles, "bend,12", "bend,20")
    tab.click("#save")
    assert "Nothing was saved" in tab.text(".refusal")
    assert "bend,20" in tiles.read_text()
    tab.click("text=Keep my edits", "#save")
    assert "bend,13" in tiles.read_text()

    tab.click('[aria-label="One more bend"]')
    edit(tiles, "bend,13", "bend,30")
    tab.click("text=Use the other program’s")
    assert (tab("#count-1").input_value(), tab.text("#save")) == ("30", "Saved")
    tab.click("#view-versions")
    assert "bend: from 13 to 14 copies" in tab.text("#versions")


def test_a_designers_text_stays_text(studio, hostile_game):
    tab = studio(hostile_game.files[0], games=100)
    tab.measured()
    assert tab.text("h1") == "</title><i>Ropes</i>"
    tab.click("#tile-0")
    assert tab("#tile-name").input_value() == tab.text("#row-0 .name") == "<img src=x onerror=alert(1)>"
    for steps in (
        [],
        ["#view-rules"],
        ["#view-versions"],
        ["#view-play", "#deal .primary", ".target", "#lay"],
    ):
        tab.click(*steps)
        assert not tab("img, body script, i:not(.lanes i)").count()


def test_pictures_in_the_games_folder_are_shown_and_printed(studio, canals, tmp_path_factory):
    stray = tmp_path_factory.mktemp("elsewhere") / "other.png"
    for picture in (canals.with_name("bend.png"), stray):
        Image.new("RGB", (600, 600), "teal").save(picture)
    rows = f"bend,12,a,a,,,bend.png\nstraight,12,a,,a,,{stray}\n"
    canals.with_name("tiles.csv").write_text(f"name,count,north,east,south,west,image\n{rows}")
    tab = studio("canals.toml", games=10)
    assert tab("#main image").count() == 1
    assert "only pictures that lie in the game's folder" in tab.text("#row-1")
    tab.click('[aria-label="One more bend"]', "#view-print", "#print-button", "text=Use our drawings")
    tab.shows("#printed.unsure", "25 tiles")
    assert "those of 'straight'" in tab.text("#main")
    served = tab.page.request.get(urljoin(tab.page.url, tab("#printed a").get_attribute("href"))).body()
    assert served.startswith(b"%PDF")
    assert served == canals.with_name("out").joinpath("canals-print", "prototype.pdf").read_bytes()


def test_the_address_is_changed_only_when_it_differs_and_even_if_the_browser_objects(studio, canals):
    tab = studio("canals.toml", games=10)
    tab.page.evaluate(
        """() => {
            window.calls = 0;
            history.replaceState = () => { window.calls += 1; throw new DOMException("", "SecurityError"); };
        }"""
    )
    tab.click('[aria-label="One more bend"]', "#undo")
    assert tab.page.evaluate("window.calls") == 0
    tab.click("#tile-1")
    assert tab("#tile-name").input_value() == "bend"


def test_the_server_uses_the_selector_loop_whatever_the_default(monkeypatch):
    loops = []

    async def serve(self, sockets):
        loops.append(asyncio.get_running_loop())
        sockets[0].close()

    monkeypatch.setattr(Server, "serve", serve)
    monkeypatch.setattr(Server, "run", None)  # uvicorn's, which picks a loop by the platform
    monkeypatch.setattr(asyncio.events, "new_event_loop", None)
    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running on this thread
        pool.submit(Server(Studio(None, None, 1)).serve_forever).result()
    assert isinstance(loops[0], asyncio.SelectorEventLoop)
