import csv
import shutil
from itertools import count

import pytest

from tilebalance import load_game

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
def open_page(browser, tmp_path):
    """Opens HTML in Chromium. The test fails if a page logs anything, or asks for anything but itself."""
    contexts, faults, numbers = [], [], count()

    def opened(html, width=1280, **options):
        file = tmp_path / f"page-{next(numbers)}.html"
        file.write_text(html, encoding="utf-8")
        contexts.append(
            browser.new_context(viewport={"width": width, "height": 800}, offline=True, **options)
        )
        page = contexts[-1].new_page()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on(
            "request", lambda asked: asked.url.startswith((file.as_uri(), "data:")) or faults.append(asked)
        )
        page.goto(file.as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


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
