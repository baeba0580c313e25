import os
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

from jpsk.errors import MissingExtraError

SHARED = Path(__file__).resolve().parents[2] / "shared"

# Calls that skip numba's type dispatch would read an array of another type as garbage.
os.environ["JPSK_CHECK_TYPES"] = "1"

# Tests in every folder import the helper modules beside this file.
sys.path.append(str(Path(__file__).parent))
pytest.register_assert_rewrite("invariants")

# The first example of a test may have to compile, so there is no deadline.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and hard inputs beside the checkout."""
    if not (SHARED / "corpora").is_dir():
        pytest.skip("needs the corpora in ../shared, which are not part of the project")
    return SHARED


@pytest.fixture(scope="session")
def raw_lines(shared):
    """Lines of a novel and of Wikipedia, which no model was trained on."""
    from jpsk.text.lines import read_lines

    files = sorted((shared / "corpora" / "raw").glob("*.txt.gz"))
    return [line for file in files for line in read_lines(file, "utf-8")[:2000]]


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call():
    """The other extras come with `test`, but fugashi has no wheel for the newest Python."""
    try:
        return (yield)
    except MissingExtraError as error:
        if "needs fugashi" in str(error) and not find_spec("fugashi"):
            pytest.skip("fugashi is not installed")
        raise
