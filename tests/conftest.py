import csv
import os
import shutil

import pytest

from tilebalance import load_game

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does; NumPy is not loaded yet

HEADER = "name,count,north,east,south,west,strands,start,points\n"
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not program:
        pytest.skip("needs Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        launched = driver.chromium.launch(executable_path=program)
        yield launched
        launched.close()


@pytest.fixture
def game_of(tmp_path):
    """Loads rows of a clean deck list under a built-in game's rules, or the default ones."""

    def load(rows, rules=None, **settings):
        path = tmp_path / "deck.csv"
        path.write_text(HEADER + rows, encoding="utf-8")
        return load_game(rules, deck=path, settings=settings) if rules else load_game(path, settings=settings)

    return load


@pytest.fixture(scope="session")
def hostile_game(tmp_path_factory):
    """Its names would be markup, formulas or mathtext, if anything took them for more than text."""
    one, two, three = "<i>$x^$", "河川 שלום", "</script>&amp;"
    folder = tmp_path_factory.mktemp("hostile")
    with (folder / "tiles.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [
                ["name", "count", "north", "east", "south", "west"],
                ["<img src=x onerror=alert(1)>", 8, one, one, "", ""],
                ["$\\frac$ [bold]x[/]", 6, one, two, one, two],
                ["=1+1", 6, two, two, three, three],
                ["</script><!-- {{7*7}}", 6, three, "", three, one],
                ["\"河\" 'مرحبا'", 4, two, "", "", ""],
                ["x" * 150, 2, three, "", "", ""],
            ]
        )
    (folder / "it's $HOME.toml").write_text(
        'title = "</title><i>Ropes</i>"\norigin = "<i>Ours</i>"\ndeck = "tiles.csv"\n'
        '[rules]\nplayers = "2-3"\nscoring = "longest-rope"\nguessing = true\nstuck = "discard"\n',
        encoding="utf-8",
    )
    return load_game(folder / "it's $HOME.toml")
