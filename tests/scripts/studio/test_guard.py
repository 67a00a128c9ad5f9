"""The server lets nobody else in, and touches only the game's own files."""

import base64
import http.client
import json
import signal
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tilebalance.games.limits import MAX_ROWS


def ask(server, path, body=None, **headers):
    """Send one request to the server, and return the status and the text of its answer."""
    connection = http.client.HTTPConnection(server.host)
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def do(server, action, shown=None, **arguments):
    """Ask for an action, as a tab that is up to date unless `shown` says what it shows."""
    home = urlsplit(server.address).path
    shown = shown or json.loads(ask(server, f"{home}view")[1])["shown"]
    return json.loads(ask(server, f"{home}do", {"do": action, "arguments": arguments, **shown})[1])


def test_it_wants_its_token_its_host_and_its_origin(serve, canals):
    server = serve("canals.toml", games=10)
    home = urlsplit(server.address).path
    port = urlsplit(server.address).port
    assert server.host == f"127.0.0.1:{port}"
    assert ask(server, home)[0] == ask(server, f"{home}main.js", Origin=f"http://{server.host}")[0] == 200
    for path in ("/", "/view", "/main.js", f"{home[:-2]}/view", "/%C3%A9/"):
        assert ask(server, path)[0] == 403
    for headers in (
        {"Host": f"other.example:{port}"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
    ):
        assert ask(server, f"{home}do", {"do": "save"}, **headers)[0] == 403
    for path in ("canals.toml", "../server.py", "..%2Fstatic%2Fmain.js"):
        assert ask(server, home + path)[0] == 404
    if (sockets := Path("/proc/net/tcp")).exists():
        assert f"0100007F:{port:04X} 00000000:0000 0A" in sockets.read_text()


def test_bad_requests_are_refused_and_change_nothing(serve, canals, tmp_path, tmp_path_factory):
    server = serve("canals.toml", games=10)
    elsewhere = tmp_path_factory.mktemp("elsewhere") / "secret.csv"
    elsewhere.write_text(canals.with_name("tiles.csv").read_text())
    before = sorted(tmp_path.iterdir())
    dropped = {
        "a PDF file": {"tiles.csv": "%PDF-1.7"},
        f"limit of {MAX_ROWS:,} rows": {"tiles.csv": "n,e,s,w\n" + "a,a,a,a\n" * MAX_ROWS},
        "needs its deck list": {"game.toml": f"deck = '{elsewhere}'"},
        "extends another file": {"game.toml": "extends = '../canals.toml'"},
        "is empty": {"tiles.csv": ""},
    }
    for reason, files in dropped.items():
        encoded = {name: base64.b64encode(text.encode()).decode() for name, text in files.items()}
        assert reason in do(server, "open_dropped", files=encoded)["problem"]
    assert "no game" in do(server, "open_game", name=str(elsewhere))["problem"]
    assert "no rule 'deck'" in do(server, "rule", key=["deck"], value=str(elsewhere))["problem"]
    assert "cannot do that" in do(server, "count", tile=99, step=1)["problem"]
    assert "Another game" in do(server, "save", {"game": "earlier"})["problem"]
    assert sorted(tmp_path.iterdir()) == before

    shown = json.loads(ask(server, f"{urlsplit(server.address).path}view")[1])["shown"]
    assert "problem" not in do(server, "remove_tile", shown, tile=0)
    assert "had just changed" in do(server, "remove_tile", shown, tile=0)["problem"]
    with pytest.raises(AssertionError, match="open in another studio"):
        serve("canals.toml")
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait() == 130
