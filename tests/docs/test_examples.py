"""Follows each page of the manual: saves its files, and runs its commands and its Python, on few games."""

import re
import shlex
from pathlib import Path

import pytest

from tests.docs.pages import PAGES, blocks
from tilebalance.analysis.simulation.plan import parse_games
from tilebalance.scripts.cli import STUDIES, exit_status

TUTORIAL = "docs/tutorial.md"
ENDLESS = {"studio", "--watch", "--scheduler"}  # with these, only the options are checked
SEARCHES = {"suggest", "tune"}
FEWEST_GAMES = 100
GAMES_FOR_ONE = 50_000  # that are asked for add one more, so a run that resumes with more still has more


def commands(script):
    """Yield the arguments of each `tilebalance` command in a shell script."""
    for line in script.splitlines():
        for command in line.split("&&"):
            program, *words = shlex.split(command, comments=True) or [""]
            if Path(program).name == "tilebalance":
                yield words


def shortened(words):
    """Return a command that plays few games. Of two options of one name, the later counts."""
    if words[0] not in STUDIES:
        return words
    asked = parse_games(words[words.index("--games") + 1]) if "--games" in words else 0
    options = ["--games", str(FEWEST_GAMES + asked // GAMES_FOR_ONE)]
    if words[0] in SEARCHES:
        options += ["--budget", "30k"]
    return [*words, *options]


def run(words, capsys):
    """Run a command of the manual, which may end with `> FILE`."""
    output = None
    if ">" in words:
        *words, _, output = words
    status = exit_status([*words, "--help"] if ENDLESS & set(words) else shortened(words))
    printed = capsys.readouterr()
    may_miss = words[0] in SEARCHES or "--require" in words  # on so few games
    assert status in ((0, 1) if may_miss else (0,)), f"tilebalance {shlex.join(words)}\n{printed.err}"
    if output:
        Path(output).write_text(printed.out, "utf-8")


def save(block):
    """Save a block as the file that it names."""
    Path(block.file).write_text(block.text, "utf-8")


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_work(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    if page != TUTORIAL:  # the reader has its deck and game by now
        deck, game = (block for block in blocks(TUTORIAL) if block.file)
        save(deck)
        run(["init", "my-game", "--from", deck.file], capsys)
        save(game)
    for block in blocks(page):
        if block.file:
            save(block)
            if f'deck = "{block.file}"' not in PAGES[page]:  # or it is checked with its game file
                run(["check", block.file], capsys)
        elif block.language == "python":
            exec(block.text, {})
        elif block.language == "sh":
            for words in commands(block.text):
                run(words, capsys)


def test_the_readme_has_the_test_command_that_ci_runs():
    install, tests = re.search(r"(.*\[test\]\") && (.*)", PAGES["README.md"]).groups()
    assert f"{install}\n{tests}\n" in (Path(__file__).parents[2] / ".ci/run").read_text("utf-8")
