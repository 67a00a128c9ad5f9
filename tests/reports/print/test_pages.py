"""The pages of a prototype, measured and read as they would be on paper."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

from tilebalance import load_game
from tilebalance.games.files.loading import builtin_names
from tilebalance.games.rules.declarations import RULES
from tilebalance.games.tiles.shapes import DOMINO, SQUARE
from tilebalance.reports.print.sizes import parse_tile


@pytest.mark.parametrize(
    ("arguments", "paper", "sizes"),
    [
        ("carcassonne-full", (210, 297), {(45, 45): 72}),
        ("knots --tile 2in --paper letter", (215.9, 279.4), {(50.8, 50.8): 49}),
        ("caravans --tile 63x88mm --set size=30", (210, 297), {(63, 88): 30}),
        ("valleys --tile 4cm", (210, 297), {(46.2, 40): 49}),
        ("kingdomino --tile 25mm", (210, 297), {(25, 25): 4, (50, 25): 48}),  # a castle for each player
    ],
)
def test_every_copy_is_there_at_true_size(printed, arguments, paper, sizes):
    prototype = printed(*arguments.split())
    assert (prototype["tiles"], prototype["pages"]) == (sum(sizes.values()), len(prototype.document))
    for page in prototype.document:
        assert np.array(page.get_size()) * 25.4 / 72 == pytest.approx(paper, abs=0.01)
    measured = Counter()
    for tile in prototype.tiles():
        size = (np.array(tile.shape[1::-1]) - 1.5) / 4  # less the line to cut along
        measured[next((wanted for wanted in sizes if abs(size - wanted).max() <= 0.4), tuple(size))] += 1
    assert measured == sizes


def test_cut_marks_line_up_with_the_tiles_and_the_ruler_is_true(printed, deck):
    prototype = printed(deck("bend,20,road,road,,"))
    dark = prototype.pixels(1, 8).min(axis=2) < 170
    boxes = prototype.boxes(1, 8)
    for axis, ink in enumerate((dark, dark.T)):
        cuts = sorted({end for box in boxes for end in (box[axis].start + 1, box[axis].stop - 1)})
        for beyond in (boxes[0][1 - axis].start - 28, boxes[-1][1 - axis].stop + 28):
            marks = ndimage.find_objects(ndimage.label(ink[: cuts[-1] + 8, beyond])[0])
            assert [(mark.start + mark.stop) / 2 for (mark,) in marks] == pytest.approx(cuts, abs=1.5)
    for height, step, ticks in ((285, 10, 11), (288.3, 25.4, 5)):
        starts = [
            tick.start / 8 for (tick,) in ndimage.find_objects(ndimage.label(dark[round(height * 8)])[0])
        ]
        assert all(min(abs(start - starts[0] - n * step) for start in starts) < 0.2 for n in range(ticks))


@pytest.mark.parametrize("size", ["45mm", "63x88mm"])
def test_routes_meet_across_cut_edges(printed, deck, size):
    rows = "a,1,river|_|wall,,wall|_|river,\nb,1,river|_|wall,wall|_|river,,\nc,1,,river|_|wall,,wall|_|river"
    straight, bend, across = printed(deck(rows), "--tile", size).tiles(scale=8)

    def river(line):
        """Return where the blue on a line of pixels begins and ends, in millimetres."""
        return np.flatnonzero(line[:, 2].astype(int) - line[:, 0] > 80)[[0, -1]] / 8

    assert river(straight[-4]) == pytest.approx(river(bend[3]), abs=0.3)
    assert river(bend[:, -4]) == pytest.approx(river(across[::-1, 3]), abs=0.3)  # given a half turn


@pytest.mark.parametrize("style", ["route", "area"])
def test_kinds_of_one_colour_differ_in_black_and_white(printed, deck, style):
    kinds = [f"k{letter}" for letter in "abcdefghij"]  # more than there are textures for routes
    deck("\n".join(f"{kind},1,{kind},{kind},{kind},{kind}" for kind in kinds))
    looks = "".join(f'{kind} = {{ colour = "#909090", style = "{style}" }}\n' for kind in kinds)
    Path("grey.toml").write_text(f'deck = "deck.csv"\n[look]\n{looks}')
    tiles = [tile[4:178, 4:178].mean(axis=2) for tile in printed("grey.toml").tiles()]
    assert len(tiles) == len(kinds)
    assert min((abs(first - second) > 30).sum() for first, second in combinations(tiles, 2)) > 60


@pytest.mark.parametrize("name", builtin_names())
def test_the_first_page_has_all_the_rules(printed, name):
    game = load_game(name)
    prototype = printed(name, "--tile", "12mm")
    text = prototype.text().replace("\ufffe", "-").replace(" ", "")
    for rule in RULES:
        assert game.rules.sentences(rule).replace(" ", "") in text
    assert f"{prototype['tiles']}tiles" in text
    assert "sheet 1 of" in prototype.text(1)


def test_the_first_page_has_the_pieces_and_what_differs_or_is_left_out(printed):
    Path("mills.toml").write_text(
        'extends = "carcassonne-full"\nleft_out = ["Mills give another turn"]\n[players."4-5"]\nfollowers = 5'
    )
    text = printed("mills.toml", "--tile", "12mm").text()
    assert "7 followers in a colour for each player" in text
    assert "Mills give another turn" in text
    assert "4-5 players As above, but: Each player has 5 followers" in text
    assert "beside_closed: how" in text


def test_names_in_any_script_stay_text(printed, deck):
    names = ["Węzły Река Ποτάμι", "河川まがり 도로", 'a #panic("x") $x^ *b*', "<b>&amp; \\u{41} @x"]
    rows = "\n".join('"{}",4,河川,река,,'.format(name.replace('"', '""')) for name in [*names, "طريق"])
    prototype = printed(deck(rows), "--set", "hand=2")
    assert all(prototype.text(1).count(name) == 4 for name in names)
    assert set("طريق") <= set(prototype.text(1))
    assert "河川" in prototype.text()
    assert "река" in prototype.text()
    assert not prototype["warnings"]


def test_a_letter_that_no_font_has_is_named(printed, deck):
    rare = "\U00018c00"  # of the Khitan small script
    [warning] = printed(deck(f"{rare},30,road,road,,"))["warnings"]
    assert warning["code"] == "missing-font"
    assert rare in warning["text"]


def test_oblong_cards_that_may_lie_sideways_are_explained(printed):
    few = ["--tile", "20x30mm"]
    prototype = printed("knots", *few)
    assert [warning["code"] for warning in prototype["warnings"]] == ["oblong-turns"]
    assert "do not line up" in prototype.text()
    assert not printed("caravans", *few)["warnings"]


def test_tiles_that_may_not_be_turned_show_their_top(printed, deck):
    free, fixed = (printed(deck("a,1,,,road,"), "--set", f"rotations={n}").tiles()[0] for n in (4, 1))
    assert free[8:60, 120:172].min() > 200
    assert fixed[8:60, 120:172].min() < 80


@pytest.mark.parametrize(
    ("text", "shape", "size"),
    [
        ("4,5 CM", SQUARE, (45, 45)),
        ('2.5 × 3.5"', SQUARE, (63.5, 88.9)),
        ("63mm x 8.8cm", SQUARE, (63, 88)),
        ("80x40mm", DOMINO, (40, 40)),
    ],
)
def test_sizes_are_read_as_people_write_them(text, shape, size):
    assert parse_tile(text, shape) == pytest.approx(size)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("knots --tile 45", "with its unit"),
        ("knots --tile 0mm", "too small"),
        ("knots --tile 45cm", "does not fit"),
        ("knots --paper a3", "a4 or letter"),
        ("valleys --tile 63x88mm", "stretched hexagons"),
        ("kingdomino --tile 63x88mm", "stretched dominoes"),
        ("knots --set count.*=1000", "limit is 2,000"),
        ("knots --changes-from valleys", "no tile can be kept"),
        ("knots --changes-from old.csv", "--changes-from: there is no file"),
    ],
)
def test_bad_input_writes_nothing(refusal, arguments, words):
    assert words in refusal(*arguments.split())
    assert not Path("out").exists()
