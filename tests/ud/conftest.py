import pytest

from jpsk.pipeline import Pipeline


@pytest.fixture(scope="session")
def parsed():
    """From some texts to their one batch."""
    pipeline = Pipeline("parser")
    return lambda *texts, split=False: next(pipeline.batches(texts, split))
