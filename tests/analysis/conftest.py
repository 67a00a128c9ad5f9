import pytest

from tilebalance.analysis.simulation import runner


@pytest.fixture
def jobs_played(monkeypatch):
    """Return a list that gets the job and the number of games of every chunk that this process plays."""
    chunks = []
    play_chunk = runner.play_chunk

    def noting(job, first, count, *arguments, **options):
        chunks.append((job, count))
        return play_chunk(job, first, count, *arguments, **options)

    monkeypatch.setattr(runner, "play_chunk", noting)
    return chunks
