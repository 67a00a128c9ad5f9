"""Changed rules go into the designer's own game file, whose comments stay."""

from pathlib import Path

import pytest

from tilebalance import InputError, load_game
from tilebalance.games.editing import rules
from tilebalance.games.editing.draft import Draft
from tilebalance.games.files.loading import builtin_names

TEXT = """\
# My game
extends = "knots"

[rules]
hand = 3   # felt best
match.Red = "red blue"

# Crowded tables
[players."3-4"]
hand = 2

# [parameters]
"""


def draft_of(text):
    """Return the draft of a game file with this text."""
    return Draft(Path("game.toml"), text.encode())


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_values_change_in_place_and_new_keys_go_above_the_next_sections_comment(newline):
    draft = draft_of(TEXT.replace("\n", newline))
    for key, value in {("hand",): "5", ("match", "red"): "*", ("bonus", "Last"): "1"}.items():
        draft = rules.with_rule(draft, key, value)
    expected = TEXT.replace("= 3", "= 5").replace('"red blue"', '"*"\nbonus = {last = 1}')
    assert draft.text == expected.replace("\n", newline)


def test_one_player_count_leaves_a_section_that_it_shared():
    draft = rules.without_exception(draft_of(TEXT), ("hand",), 4)
    assert [draft.load().rules_for(players).hand for players in (2, 3, 4)] == [3, 2, 3]
    assert all(line in draft.text for line in TEXT.splitlines() if line.startswith("#"))


def test_a_proposals_rule_holds_at_every_player_count_unless_it_names_some():
    draft = draft_of(TEXT)
    game = rules.with_settings(draft, draft.load(), {"hand": 6, "players.2-3.bonus.1": -1, "size": 60}).load()
    assert [game.rules_for(players).hand for players in (2, 3, 4)] == [6, 6, 6]
    assert [game.rules_for(players).bonus for players in (2, 3, 4)] == [{"1": -1}, {"1": -1}, {}]


def test_what_is_inherited_cannot_be_taken_out():
    with pytest.raises(InputError, match="comes from guilds"):
        rules.without_entry(draft_of('extends = "guilds"'), ("goals", "streets"))


@pytest.mark.parametrize(
    "goals",
    [
        '[rules.goals]\nold = { points = "tiles" }',
        '[rules]\ngoals.old.points = "tiles"',
        '[rules]\ngoals = { old = { points = "tiles" } }',
        '[rules.goals.old]\npoints = "tiles"\n[look]\n[rules]\nhand = 2',
    ],
)
def test_goals_are_edited_however_they_are_written(goals):
    draft = draft_of(f'extends = "pipeworks"\n{goals}')
    draft = rules.with_rule(draft, ("goals", "old", "when"), "laid")
    draft = rules.with_rule(draft, ("goals", "a new. one", "points"), "2*tiles")
    draft = rules.with_rule(draft, ("rounds",), "9")
    new = {"a new. one": {"points": "2*tiles"}}
    assert draft.load().rules.goals == {"old": {"points": "tiles", "when": "laid"}, **new}
    assert rules.without_entry(draft, ("goals", "old")).load().rules.goals == new


@pytest.mark.parametrize("name", builtin_names())
def test_a_copy_of_a_built_in_game_is_the_same_game(name):
    game = load_game(name)
    copy = Draft.copy_of(game, Path("copy", "game.toml")).load()
    assert (copy.deck, copy.rules.to_json(), copy.bot) == (game.deck, game.rules.to_json(), game.bot)
