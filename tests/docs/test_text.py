"""The manual's links lead somewhere, and its tables keep up with the code."""

import os
import re

import pytest

import tilebalance
from docs.tables import TABLES, refreshed
from tests.docs.pages import PAGES, headings, prose
from tests.process import ROOT
from tilebalance.analysis.storage.saved import FORMAT
from tilebalance.games.files.game_file import GameFile
from tilebalance.games.reading.options import SETTINGS
from tilebalance.games.rules.goals import CHOICES, KEYS
from tilebalance.games.rules.mechanisms import MECHANISMS
from tilebalance.kernels import BOT_VERSIONS, ENGINE
from tilebalance.scripts.cli import COMMANDS


def anchors(page):
    """Return the anchors that GitHub makes of a page's headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings(page)}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    def exists(link):
        """Return whether a link's file is there, and has any heading that the link names."""
        file, _, anchor = link.partition("#")
        target = os.path.normpath(os.path.join(os.path.dirname(page), file)) if file else page
        return (ROOT / target).exists() and (not anchor or anchor in anchors(target.replace(os.sep, "/")))

    assert [link for link in re.findall(r"\]\((?!https:)(.*?)\)", prose(page)) if not exists(link)] == []


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if f"]({page}) |" not in PAGES["README.md"]] == ["README.md"]


def test_a_mechanisms_hint_names_a_heading():
    assert {mechanism.heading for mechanism in MECHANISMS} <= set(headings("docs/rules.md"))


def test_the_source_names_only_pages_that_exist():
    folders = ("games", "kernels", "analysis", "reports", "scripts")
    files = (path for folder in folders for path in (ROOT / folder).rglob("*.*") if path.suffix != ".pyc")
    named = {page.decode() for path in files for page in re.findall(rb"docs/[\w-]+\.md", path.read_bytes())}
    assert "docs/rules.md" in named
    assert named <= set(PAGES)


def test_the_generated_tables_are_fresh():
    stale = [page for page, text in PAGES.items() if refreshed(text) != text]
    assert not stale, f"Run `python docs/tables.py` to refresh the tables in {', '.join(stale)}."
    assert sorted(re.findall(r"<!-- generated: (\w+)", "".join(PAGES.values()))) == sorted(TABLES)


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("reference", COMMANDS),
        ("automation", tilebalance.__all__),
        ("game-files", GameFile.model_fields),
        ("decks", [f"--{name}" for name in SETTINGS]),
        ("rules", [*KEYS, *(value for values in CHOICES.values() for value in values)]),
        ("results", BOT_VERSIONS),
    ],
)
def test_a_page_has_every_name(page, names):
    code = " ".join(re.findall(r"`(.*?)`", PAGES[f"docs/{page}.md"]))
    assert set(names) - set(re.findall(r"[\w-]+", code)) == set()


def test_the_versions_are_todays():
    assert re.findall(r"^\| `(format|engine)`.*? \| (\d+) \|", PAGES["docs/reference.md"], re.MULTILINE) == [
        ("format", str(FORMAT)),
        ("engine", str(ENGINE)),
    ]
