"""These fixtures give the real server, and Chromium's view of it."""

import time
from threading import Thread
from urllib.parse import urlsplit

import pytest

from tests.process import tilebalance
from tilebalance.scripts.studio.actions import perform
from tilebalance.scripts.studio.server import Server
from tilebalance.scripts.studio.studio import Studio

PATIENCE = 180_000  # milliseconds: an engine may have to be compiled, on a busy machine
SKILLED_WORK = 2_000_000  # about a hundredth of the usual, which still gives each skilled bot some games
TILES = """\
# Canals, first prototype
name,count,north,east,south,west,artist
straight,12,canal,,canal,,Ola
bend,12,canal,canal,,,Ola
# these two are rarer
fork,6,canal,canal,,canal,Jan
cross,4,canal,canal,canal,canal,Jan
"""
GAME = """\
# Canals
deck = "tiles.csv"

[rules]
players = "2-3"
hand = 4   # five felt slow
"""


class Command:
    """This is `tilebalance studio` in a process of its own."""

    def __init__(self, folder, *arguments):
        self.process = tilebalance("studio", "--no-browser", "--threads", 1, *arguments, cwd=folder)
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()
        self.host = urlsplit(self.address).netloc

    def kill(self):
        """End the process, and return what it wrote to standard error."""
        self.process.kill()
        return self.process.communicate()[1]


class Tab:
    """A tab is a page of the studio in Chromium. Each step waits until the page shows what came of it."""

    def __init__(self, page):
        self.page = page

    def __call__(self, selector):
        """Return the locator of a selector."""
        return self.page.locator(selector)

    def settled(self):
        """Wait until the page has shown what came of every action, and return the tab."""
        self.page.wait_for_selector("body:not([aria-busy]) h1", state="attached")
        return self

    def click(self, *selectors):
        """Click the first match of each selector, in turn."""
        for selector in selectors:
            self(selector).first.click()
            self.settled()

    def press(self, *keys):
        """Press these keys, in turn."""
        for key in keys:
            self.page.keyboard.press(key)
            self.settled()

    def type(self, selector, text):
        """Replace a field's text, and press Enter."""
        self(selector).fill(text)
        self.press("Enter")

    def choose(self, selector, value):
        """Choose a value in a list."""
        self(selector).select_option(value)
        self.settled()

    def text(self, selector):
        """Return the text of a selector's first match, with single spaces."""
        return " ".join(self(selector).first.inner_text().split())

    def shows(self, selector, text=""):
        """Wait until some match of the selector has this text."""
        self(selector).filter(has_text=text).first.wait_for()

    def measured(self):
        """Wait for the quick figures."""
        self.shows("#run:is([data-state=judging], [data-state=done])")

    def judged(self):
        """Wait for the verdicts of skilled play."""
        self.shows("#run[data-state=done]")

    def figure(self, name, column="now"):
        """Return one cell of a figure's line: "now", "then" or "verdict"."""
        return self.text(f'[data-figure="{name}"] .{column}')

    def drop(self, name, content):
        """Drop a file of this name and these bytes on the page."""
        self.page.evaluate(
            """([name, bytes]) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }""",
            [name, list(content)],
        )

    def opens(self, selector):
        """Click a link, and return the tab that it opens."""
        with self.page.expect_popup() as opened:
            self(selector).click()
        return Tab(opened.value)


class Driver:
    """A driver uses a studio without its server and page, which is far quicker."""

    def __init__(self, game):
        self.studio = Studio(str(game), "20", threads=1)

    @property
    def desk(self):
        """Return the open game's desk."""
        return self.studio.desk

    @property
    def workspace(self):
        """Return the open game's workspace."""
        return self.desk.workspace

    @property
    def question(self):
        """Return the question that waits for an answer, or None."""
        return self.desk.open_question.question if self.desk.open_question else None

    def __call__(self, action, **arguments):
        """Do an action, and wait for any deal, hint or print that it begins."""
        with self.studio.lock:
            self.studio.catch_up()
            perform(self.studio, action, arguments, self.desk.id, self.workspace.order)
        while any(
            task and task.is_running for task in (self.desk.table, self.desk.hinting, self.desk.printing)
        ):
            time.sleep(0.01)

    def answer(self, label):
        """Give the one answer whose label begins like this."""
        [choice] = [
            position
            for position, answer in enumerate(self.question.answers)
            if answer.label.startswith(label)
        ]
        self("reply", asked=self.desk.pending.revision, choice=choice)

    def counts(self):
        """Return each row's copies in the version that is shown, by name."""
        return {row.name: row.count for row in self.workspace.game.deck.rows}


@pytest.fixture(autouse=True)
def few_skilled_games(request, monkeypatch):
    """Let the skilled bots play few games after each edit, unless the test is marked `skill`."""
    if not request.node.get_closest_marker("skill"):
        monkeypatch.setattr("tilebalance.analysis.skill.sizes._WORK", SKILLED_WORK)


@pytest.fixture
def drive(tmp_path, monkeypatch):
    """Return a function that opens a game in the test's folder, after ending any studio that was open."""
    monkeypatch.chdir(tmp_path)
    drivers = []

    def opened(game):
        if drivers:
            drivers[-1].studio.close()
        drivers.append(Driver(game))
        return drivers[-1]

    yield opened
    for driver in drivers:
        driver.studio.close()


@pytest.fixture
def canals(tmp_path):
    """Write a designer's small game, with comments and a column of their own, and return its game file."""
    (tmp_path / "tiles.csv").write_text(TILES)
    (tmp_path / "canals.toml").write_text(GAME)
    return tmp_path / "canals.toml"


@pytest.fixture
def serve(tmp_path):
    """Return a function that runs `tilebalance studio` in the test's folder. No traceback may be printed."""
    servers = []

    def started(*arguments, games=2000):
        servers.append(Command(tmp_path, "--games", games, *arguments))
        return servers[-1]

    yield started
    errors = [server.kill() for server in servers]
    assert "Traceback" not in "".join(errors)


@pytest.fixture
def serve_here(tmp_path, monkeypatch):
    """Return a function that runs the server on a thread, which saves a process's seconds of starting."""
    monkeypatch.chdir(tmp_path)
    running = {}

    def started(game, games):
        server = Server(Studio(game and str(game), games, threads=1))
        running[server] = Thread(target=server.serve_forever)
        running[server].start()
        return server

    yield started
    for server, thread in running.items():
        server.should_exit = True
        thread.join()


@pytest.fixture
def visit(browser, serve, serve_here):
    """Return a function that opens a tab on a server. No page may log anything, or ask anyone else for it.

    It takes the servers' fixtures so that they outlive its tabs.
    """
    context = browser.new_context(viewport={"width": 1366, "height": 900})
    faults = []
    addresses = ["data:"]

    def check_request(request):
        """Count a request for anything but the studio's own addresses as a fault."""
        if not request.url.startswith(tuple(addresses)):
            faults.append(request)

    context.set_default_timeout(PATIENCE)
    for event in ("console", "weberror", "dialog"):
        context.on(event, lambda fault: faults.append(fault))
    context.on("request", check_request)

    def opened(server):
        addresses.append(server.address)
        page = context.new_page()
        page.goto(server.address)
        return Tab(page).settled()

    yield opened
    context.close()
    assert not faults


@pytest.fixture
def studio(serve_here, visit):
    """Return a function that opens a game in a studio of its own, and returns a tab on it."""
    return lambda game=None, games=2000: visit(serve_here(game, games))
