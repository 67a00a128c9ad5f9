import pytest

from tests.training import short_training  # noqa: F401
from tilebalance.analysis.simulation import runner


@pytest.fixture
def in_a_folder(tmp_path, monkeypatch):
    """Run the test in an empty working folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def chunks_played(monkeypatch):
    """Return a list that gets the games' numbers, as a range, of every chunk that this process plays."""
    chunks = []
    play_chunk = runner.play_chunk

    def noting(job, first, count, *arguments, **options):
        """Note the chunk, and play it."""
        chunks.append(range(first, first + count))
        return play_chunk(job, first, count, *arguments, **options)

    monkeypatch.setattr(runner, "play_chunk", noting)
    return chunks
