import doctest
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "README.ja.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "README.ja.md",
        "docs/python.md",
        "docs/formats.md",
        "docs/user-words.md",
        "docs/readings.md",
        "docs/words.md",
        "docs/entities.md",
        "docs/frames.md",
        "docs/universal-dependencies.md",
        "docs/adapting.md",
    ],
)
def test_the_python_examples_run(page):
    result = doctest.testfile(str(ROOT / page), False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0


@pytest.mark.parametrize("module", ["", ".segmenter.api", ".tagger.api", ".parser.api"])
def test_the_docstrings_examples_run(module):
    result = doctest.testmod(import_module(f"jpsk{module}"))
    assert result.attempted > 0 and result.failed == 0


def console_examples():
    for page in PAGES:
        pattern = r"^\$ echo (\S+) \| jpsk (.+)\n((?:(?!\$ |```).*\n)+)"
        yield from re.findall(pattern, page.read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize(("text", "arguments", "shown"), list(console_examples()))
def test_the_commands_print_what_is_shown(text, arguments, shown):
    command = [sys.executable, "-m", "jpsk", *arguments.split()]
    assert subprocess.check_output(command, input=text, encoding="utf-8") == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
