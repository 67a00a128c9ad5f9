"""What a release saved opens whole. Each folder of tests/saved is just as that release wrote it.

Those whose names end in "-goals" are of the game in tests/saved/game-with-goals.
"""

import json
import shutil
from pathlib import Path

import pytest

import tilebalance
from tilebalance.analysis.storage.folder import SUMMARY
from tilebalance.scripts.cli import exit_status
from tilebalance.scripts.commands.report import _RESULTS

SAVED = Path(__file__).parents[2] / "saved"
FOLDERS = sorted(summary.parent for summary in SAVED.glob(f"*/{SUMMARY}"))
# The changelog says what stands in the place of each.
WITHDRAWN_KEYS = {"flips", "rules_decide", "rescue_trials"}


def values_by_path(saved, path=()):
    """Return every number, text and switch in some JSON, by the keys and places that lead to it."""
    if not isinstance(saved, dict | list):
        return {path: saved}
    values = {}
    for key, part in saved.items() if isinstance(saved, dict) else enumerate(saved):
        if key not in WITHDRAWN_KEYS:
            values |= values_by_path(part, (*path, key))
    return values


def test_every_command_that_saves_has_an_example():
    assert {folder.name.partition("-")[0] for folder in FOLDERS} == set(_RESULTS)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_every_saved_value_is_still_there(folder):
    saved = json.loads((folder / SUMMARY).read_bytes())
    model = getattr(tilebalance, _RESULTS[saved.get("kind", "run")])
    reopened = values_by_path(json.loads(json.dumps(model.model_validate(saved).to_json())))
    changed = {
        path: (value, reopened.get(path))
        for path, value in values_by_path(saved).items()
        if reopened.get(path) != value
    }
    assert changed == {}


def test_a_run_with_goals_resumes_to_the_figures_of_an_unbroken_one(tmp_path, monkeypatch):
    shutil.copytree(SAVED / "game-with-goals", tmp_path, dirs_exist_ok=True)
    shutil.copytree(SAVED / "run-format-1-goals", tmp_path / "resumed")
    monkeypatch.chdir(tmp_path)
    run = ["run", "game.toml", "--players", "2", "--games", "2500", "--bot", "random", "--no-report"]
    assert exit_status([*run, "--out", "resumed", "--resume"]) == 0
    assert exit_status([*run, "--out", "unbroken"]) == 0
    assert Path("resumed", SUMMARY).read_bytes() == Path("unbroken", SUMMARY).read_bytes()
