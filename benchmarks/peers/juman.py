"""The JUMAN dictionary and MeCab, as Debian installs them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from harness.workspace import Command, Workspace, write_lines

SOURCES = Path("/usr/share/mecab/dic/juman")
COMPILED = Path("/var/lib/mecab/dic/juman-utf8")


def dictionary_csv(workspace: Workspace) -> Path:
    """All the entries in one MeCab CSV file."""
    return workspace.once("juman.csv", lambda path: write_lines(path, _entries()))


def compiled_dictionary() -> Path:
    return _installed(COMPILED)


def mecab_command() -> Command:
    return ["mecab", "-d", compiled_dictionary()]


def _entries() -> Iterator[str]:
    for source in sorted(_installed(SOURCES).glob("*.csv")):
        for row in source.read_bytes().splitlines():
            # A few rows are cut off in the middle of a character.
            with suppress(UnicodeDecodeError):
                yield row.decode()


def _installed(folder: Path) -> Path:
    if not folder.is_dir():
        raise RuntimeError("install Debian's mecab and mecab-jumandic-utf8")
    return folder
