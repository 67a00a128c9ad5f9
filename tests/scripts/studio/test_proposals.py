"""A proposal is applied to the game as it is now."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from tilebalance.scripts.studio.proposals import Searched

TILES = Path("tiles.csv")


def proposal(counts, **settings):
    """Return as much of a search's proposal as the studio reads: these counts and settings."""
    after = SimpleNamespace(deck=[{"count": count} for count in counts])
    return SimpleNamespace(settings=settings, after=after, rule_sheet=[], parameters={}, swaps=0, edits=[])


def edit(path, old, new):
    """Change a file as another program would."""
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def do(canals, drive):
    """Return a studio whose search has ended. The counts were 12, 12, 6 and 4, and the hand 4."""
    edit(TILES, "bend,12", "bend,2*bends")
    edit(canals, "[rules]", "[parameters]\nbends = 6\n[rules]")
    do = drive("canals.toml")
    proposals = [proposal([12, 15, 3, 4], hand=5), proposal([10, 12, 6, 6])]
    outcome = SimpleNamespace(proposals=proposals, before=SimpleNamespace(counts=[2, 3]))
    do.desk.search = SimpleNamespace(outcome=outcome, stop=lambda: None)
    do.desk.searched = Searched(1, do.workspace.now.draft, do.workspace.game)
    return do


def test_edits_since_the_search_stay(do, canals):
    edit(TILES, "straight,12", "end,2,canal,,,,Jan\nstraight,11")
    edit(TILES, "fork,", "branch,")
    edit(canals, '"2-3"', '"2-4"')
    expected = TILES.read_text().replace("bend,2*bends", "bend,15").replace("branch,6", "branch,3")
    do("apply_proposal", number=0)
    do("save")
    assert TILES.read_text() == expected
    assert 'players = "2-4"\nhand = 5   # five felt slow' in canals.read_text()


@pytest.mark.parametrize(("answer", "forks", "hand"), [("Keep", 8, 2), ("Use", 3, 5)])
def test_a_clash_is_asked_about(do, answer, forks, hand):
    do("count", tile=2, value="8")
    do("rule", key=["hand"], value="2")
    do("apply_proposal", number=0)
    assert do.question.details == [
        "'fork' now has a count of 8, and the proposal has 3 of it.",
        "hand is now 2, and the proposal has 5.",
    ]
    assert do.counts()["bend"] == 12
    do.answer(answer)
    assert (do.counts()["bend"], do.counts()["fork"], do.workspace.game.rules.hand) == (15, forks, hand)


@pytest.mark.parametrize(
    ("action", "arguments", "words"),
    [
        ("remove_tile", {}, "no longer in the deck"),
        ("lock", {"value": True}, "locked at 6"),
        ("edge", {"side": 0, "value": "road"}, "another tile"),
    ],
)
def test_a_row_that_is_not_as_it_was_searched_is_asked_about(do, action, arguments, words):
    do(action, tile=2, **arguments)
    do("apply_proposal", number=0)
    assert words in do.question.details[0]
    edit(Path("canals.toml"), "# Canals", "# Locks")
    do.studio.catch_up()
    assert not do.question


def test_a_second_proposal_takes_the_place_of_the_first(do):
    do("apply_proposal", number=0)
    do("add_tile")
    do("apply_proposal", number=1)
    assert (list(do.counts().values()), do.workspace.game.rules.hand) == ([10, 12, 6, 6, 1], 4)
    assert do.workspace.game.deck.rows[1].formula == "2*bends"
