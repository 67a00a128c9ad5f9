"""A few pages in a stock Firefox. Playwright needs a build of its own, so this speaks WebDriver BiDi."""

import asyncio
import json
import re
import shutil
import subprocess
from itertools import count

import pytest
from tornado.websocket import websocket_connect

from tests.reports.html.test_pages import BROKEN, PHONE, page_of_replay
from tilebalance import load_game, simulate, suggest
from tilebalance.reports.studies import page_of

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs Firefox on the PATH")


class Firefox:
    """This drives one tab as wide as a phone. `errors` has whatever its pages have logged or thrown."""

    def __init__(self, loop, address, folder):
        self._loop = loop
        self._folder = folder
        self._numbers = count(1)
        self.errors = []
        self._socket = loop.run(self._connect(f"{address}/session"))
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.tab, viewport={"width": PHONE, "height": 800})

    async def _connect(self, address):
        return await websocket_connect(address)

    async def _ask(self, command):
        """Send a command and return its answer. Whatever comes before that is an entry of the log."""
        await self._socket.write_message(json.dumps(command))
        while (answer := json.loads(await self._socket.read_message())).get("id") != command["id"]:
            self.errors.append(answer["params"]["text"])
        return answer

    def send(self, method, **params):
        command = {"id": next(self._numbers), "method": method, "params": params}
        answer = self._loop.run(asyncio.wait_for(self._ask(command), 60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, html):
        """Open this HTML, and check that the page is whole and fits the tab."""
        file = self._folder / f"page-{next(self._numbers)}.html"
        file.write_text(html, encoding="utf-8")
        self.send("browsingContext.navigate", context=self.tab, url=file.as_uri(), wait="complete")
        assert self.evaluate(f"({BROKEN})()") == []
        assert self.evaluate("document.documentElement.scrollWidth") <= PHONE

    def evaluate(self, script):
        asked = {"expression": f"JSON.stringify({script} ?? null)", "awaitPromise": False}
        return json.loads(
            self.send("script.evaluate", target={"context": self.tab}, **asked)["result"]["value"]
        )


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """Start Firefox offline, and give a connection that drives it."""
    folder = tmp_path_factory.mktemp("firefox")
    command = [FIREFOX, "--headless", "--offline", "--profile", folder, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))[0]
            with asyncio.Runner() as loop:
                browser = Firefox(loop, address, folder)
                yield browser
                assert not browser.errors
        finally:
            process.terminate()


def test_a_report_fits_a_phone_and_shows_one_player_count(firefox):
    firefox.open(page_of(simulate("rivers-roads-rails", players="2,4", games=300, bots="random")))
    shown = (
        "[...document.querySelectorAll('#jams h3')].filter(h => h.checkVisibility()).map(h => h.innerText)"
    )
    assert firefox.evaluate(shown) == ["Why games jam early with 4 players"]
    firefox.evaluate("document.querySelector('#p2').click()")
    assert firefox.evaluate(shown) == ["Why games jam early with 2 players"]


def test_a_studys_page_keeps_hostile_names_as_text(firefox, hostile_game):
    firefox.open(page_of(suggest(hostile_game, "turns<20", players=2, budget=3000, lock="hand,set_aside")))
    assert firefox.evaluate("document.querySelector('h1').innerText") == "</title><i>Ropes</i>"
    assert firefox.evaluate("document.querySelectorAll('i, script, img:not(.plot)').length") == 0


def test_a_replay_steps(firefox):
    firefox.open(page_of_replay(load_game("carcassonne"), 0, 1)[1])
    assert not firefox.evaluate("document.querySelector('#clock').innerText").startswith("Turn 1 ")
    firefox.evaluate("document.querySelector('#forward').click()")
    assert firefox.evaluate("document.querySelector('#clock').innerText").startswith("Turn 1 ")
