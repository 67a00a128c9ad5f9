"""A game file's [look] says how kinds are drawn, and changes no game."""

import json

import pytest

from tilebalance import InputError, load_game, simulate
from tilebalance.analysis.simulation.plan import Plan
from tilebalance.games.files.init import start_game
from tilebalance.games.files.loading import builtin_names
from tilebalance.scripts.cli import exit_status

LOOK = 'extends = "knots"\n[look]\nRed = { color = "#A1B", style = "Area" }\nblue = { colour = "gray" }\n'


def test_a_look_is_read_as_people_write_it_and_inherited_key_by_key(desk):
    parent = load_game(desk.write(LOOK, "a.toml"))
    assert parent.look == {"red": {"colour": "#aa11bb", "style": "area"}, "blue": {"colour": "#90969e"}}
    child = load_game(desk.write('extends = "a.toml"\n[look]\nred.colour = "#000000"', "b.toml"))
    assert child.look == {**parent.look, "red": {"colour": "#000000", "style": "area"}}


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ('red = "#ff0000"', "goes in braces"),
        ("hand = 3", "move it under [rules]"),
        ('red = { colour = "#ff00" }', "'#ff00' is not a colour"),
        ('red = { colour = "url(x)" }', "is not a colour"),
        ("red = { colour = 123456 }", "is not a colour"),
        ('red = { style = "line" }', "route or area"),
        ('red = { stlye = "area" }', "Did you mean 'style'?"),
        ("red = {}\nRED = {}", "given twice"),
    ],
)
def test_a_bad_look_names_the_file_the_kind_and_the_mend(desk, lines, said):
    with pytest.raises(InputError, match=r"^a\.toml, \[look\], '\w+': ") as error:
        load_game(desk.write(f'extends = "knots"\n[look]\n{lines}', "a.toml"))
    assert said in str(error.value)


def test_a_kind_that_no_tile_has_is_a_warning_unless_the_look_was_for_another_deck(desk):
    [notice] = load_game(desk.write(LOOK + "gren = {}", "a.toml")).notices
    assert notice.text == "a.toml, [look]: no tile has the kind 'gren'. Did you mean 'green'?"
    deck = desk.write("name,count,north,east,south,west\nbend,30,rail,rail,,\n")
    assert load_game("a.toml", deck=deck).notices == ()
    assert [name for name in builtin_names() if load_game(name).notices] == []


def test_init_writes_the_look(desk):
    game = load_game(desk.write(LOOK, "a.toml"))
    assert load_game(start_game(desk.folder / "copy", game)[0]).look == game.look


def test_a_look_changes_no_game_and_a_saved_run_is_drawn_with_it(desk):
    game = load_game(desk.write(LOOK, "a.toml"))
    plan = Plan(2)
    assert plan.one_job(game).fingerprint == plan.one_job(load_game("knots")).fingerprint
    (desk.folder / "summary.json").write_text(
        json.dumps(simulate(game, players=2, games=20, bots="random").to_json())
    )
    (desk.folder / "a.toml").unlink()
    assert exit_status(["report", "."]) == 0
    assert 'fill="#aa11bb"' in (desk.folder / "report.html").read_text(encoding="utf-8")
