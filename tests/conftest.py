from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

# The first example of a test may have to compile, so there is no deadline.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and hard inputs beside the checkout."""
    if not (SHARED / "corpora").is_dir():
        pytest.skip("needs the corpora in ../shared, which are not part of the project")
    return SHARED
