"""The compiler, its records and its cache, on a toy."""

import pytest

from tests.kernels.native.toy import Shelf, Sizes, Toy
from tilebalance.games.errors import InputError
from tilebalance.kernels.native.library import load_library, on_compiling

TOY = "tests.kernels.native.toy"


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def load(cache, monkeypatch):
    """Give a function that returns the toy's library, with bounds checks, and whether it was compiled."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(cache))
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")

    def loaded():
        compiled = []
        with on_compiling(lambda: compiled.append(True)):
            return load_library(TOY, {}, []), bool(compiled)

    return loaded


def test_loops_bits_and_vectors(load):
    toy = Toy(Sizes())
    toy.sets[0] = [0b111110] * 7 + [0b110110]
    assert load()[0].call("mix", toy, 0b101110) == 0b1000 + 8
    assert (toy.count, toy.words.tolist()) == (1 + 2 + 3 + 5, [2, 3, 5])
    assert toy.sets[1].tolist() == [0] * 7 + [0b1000]


def test_each_kind_of_loop_goes_round_as_often_as_it_says(load):
    library, _ = load()
    assert [library.call("rounds", count) for count in (-1, 0, 1, 3)] == [101, 101, 1111, 3311]


def test_bytes_are_compared_without_a_sign(load):
    library, _ = load()
    places = [library.call("last_byte_above", 0x01_02_90_FF, limit) for limit in (0, 1, 2, 0x90)]
    assert places == [3, 2, 1, 0]


def test_a_copy_has_every_field_as_far_as_it_is_in_use_and_no_scratch(load):
    toy = Toy(Sizes())
    toy.note = 9
    toy.count = 2
    toy.items = [[1, 2, 3], [4, 5, 6]]
    toy.words = [7, 8, 9]
    other = Toy(Sizes())
    load()[0].call("copy", toy, other)
    assert (other.note, other.count, other.words.tolist()) == (0, 2, [7, 8, 9])
    assert other.items.tolist() == [[1, 2, 0], [4, 5, 0]]


def test_lengths_may_be_given_when_a_record_is_made(load):
    library, _ = load()
    shelf = Shelf(letters=100, pairs=3)
    shelf.filled = 2
    shelf.letters = 7
    shelf.pairs = [[1, 2], [3, 4], [5, 6]]
    other = Shelf(letters=3, pairs=3)
    assert library.call("copy_and_read", shelf, other, 2) == 6
    assert (other.letters.tolist(), other.pairs.tolist()) == ([7, 7, 0], [[1, 2], [3, 4], [5, 6]])
    with pytest.raises(IndexError, match=r"Shelf\.pairs"):
        library.call("copy_and_read", shelf, other, 3)


def test_a_record_too_large_for_the_computer_is_a_want_of_memory():
    with pytest.raises(MemoryError):
        Shelf(letters=1 << 60, pairs=0)


@pytest.mark.parametrize("index", [-1, 3])
def test_bounds_can_be_checked(load, index):
    """CI plays the kernel's tests again with this switch on, so it must really catch a bad index."""
    library, _ = load()
    assert library.call("word", Toy(Sizes()), 2) == 100
    with pytest.raises(IndexError, match=r"Toy\.words"):
        library.call("word", Toy(Sizes()), index)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:900] + bytes(9) + data[909:-1]])
def test_it_compiles_once_unless_the_cache_is_damaged(load, cache, damage):
    load()
    (file,) = (cache / "tilebalance").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [load()[1], load()[1]] == [True, False]


def test_it_works_with_nowhere_to_keep_the_cache(load, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "a file"))
    assert load()[0].call("word", Toy(Sizes()), 0) == 100


@pytest.mark.parametrize(
    ("problem", "error", "told"),
    [
        ("DLL load failed while importing _typeconv: Das Modul fehlt.", InputError, "MSVCP140.dll.*Install"),
        ("cannot import name 'x'", RuntimeError, "the engine did not compile"),
    ],
)
def test_a_part_that_windows_lacks_is_named_with_its_mend(load, tmp_path, monkeypatch, problem, error, told):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    (tmp_path / "numba.py").write_text(f"raise ImportError({problem!r})", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(error, match=told):
        load()
