from pathlib import Path

import pytest

from tests.process import python

ONE_ENTRY = """
from tilebalance.kernels.driver import list_moves
from tilebalance.kernels.records import State
from tilebalance.kernels.native.compiling import on_compiling
compiled = []
with on_compiling(lambda: compiled.append(True)):
    print(list_moves(State(1), 0), bool(compiled))
"""


def compiles(cache):
    out, errors = python("-c", ONE_ENTRY, env={"NUMBA_CACHE_DIR": str(cache)}).communicate()
    assert out.startswith("0 "), errors
    return out.split()[1] == "True"


def test_it_compiles_once(tmp_path):
    assert [compiles(tmp_path), compiles(tmp_path)] == [True, False]


def test_it_works_with_nowhere_to_keep_the_cache(tmp_path):
    (tmp_path / "a file").touch()
    assert compiles(tmp_path / "a file" / "cache")


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_cache_is_compiled_afresh(tmp_path, kept):
    compiles(tmp_path)
    for file in filter(Path.is_file, tmp_path.rglob("*")):
        data = file.read_bytes()
        file.write_bytes(data[: int(kept * len(data))])
    assert [compiles(tmp_path), compiles(tmp_path)] == [True, False]
