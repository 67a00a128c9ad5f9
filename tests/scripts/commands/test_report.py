"""`tilebalance report` builds a page again from saved figures."""

import json
import subprocess
import sys

import pytest

from tilebalance.analysis.storage.ownership import is_ours
from tilebalance.scripts.cli import exit_status


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Return the folder of a small run, with its page."""
    folder = tmp_path_factory.mktemp("run")
    assert exit_status(["run", "knots", "--players", "2", "--games", "200", "--out", str(folder)]) == 0
    return folder


def test_the_page_is_built_again_without_the_engine(saved, tmp_path):
    script = (
        "import sys; from tilebalance.scripts.cli import exit_status;"
        "assert exit_status(sys.argv[1:]) == 0 and 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, "report", saved, "--out", tmp_path], check=True)
    assert (tmp_path / "report.html").read_bytes() == (saved / "report.html").read_bytes()


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"kind": "forecast"}, "Upgrade"),
        ({"format": 99}, "Upgrade"),
        ({"results": []}, "not a whole saved run"),
        ({"results": [{"players": 2}]}, "not a whole saved run"),
        ({"deck": [{"name": "bend"}]}, "not a whole saved run"),
        ({"look": {"red": {"colour": '"><i>'}}}, "not a whole saved run"),
        ({"deck": []}, "not a whole saved run"),
        ({"rules": {"hand": -1}}, "not a whole saved run"),
    ],
)
def test_a_damaged_summary_is_refused_and_the_old_page_kept(saved, tmp_path, capsys, damage, words):
    summary = json.loads((saved / "summary.json").read_bytes())
    (tmp_path / "summary.json").write_text(json.dumps(summary | damage), encoding="utf-8")
    old_page = (saved / "report.html").read_bytes() + b"<!-- as it was -->"  # ours, so it could be replaced
    (tmp_path / "report.html").write_bytes(old_page)
    assert is_ours(tmp_path / "report.html")
    assert exit_status(["report", str(tmp_path)]) == 2
    error = capsys.readouterr().err
    assert words in error
    assert "summary.json" in error
    assert (tmp_path / "report.html").read_bytes() == old_page


def test_a_missing_folder_is_not_made(tmp_path, capsys):
    assert exit_status(["report", str(tmp_path / "nowhere")]) == 2
    assert "nowhere" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
