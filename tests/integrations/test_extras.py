import doctest
import sys
from importlib import import_module
from pathlib import Path

import pytest

from jpsk.errors import MissingExtraError
from jpsk.integrations import tokenizer

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "integrations.md"


@pytest.mark.parametrize(
    ("module", "library", "extra"),
    [
        ("tables", "pyarrow", "tables"),
        ("tables", "pandas", "tables"),
        ("spacy_docs", "spacy", "spacy"),
        ("partitions", "dask", "dask"),
    ],
)
def test_a_missing_extra_gives_the_install_command(module, library, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"jpsk.integrations.{module}", raising=False)
    with pytest.raises(MissingExtraError, match=rf'needs {library}.*pip install ".*\[{extra}\]"'):
        import_module(f"jpsk.integrations.{module}")


def test_the_documented_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for result in (
        doctest.testfile(str(MANUAL), False, encoding="utf-8"),
        doctest.testmod(tokenizer),
    ):
        assert result.attempted > 0 and result.failed == 0
