import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from jpsk.cli import jpsk

COMMAND = [sys.executable, "-m", "jpsk"]


@pytest.fixture(scope="session")
def invoke():
    """Run a command in this process, which is quick, and return its output. Errors are raised."""

    def invoke(*arguments):
        result = CliRunner().invoke(jpsk, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke


@pytest.fixture
def start():
    """Start the real command, with pipes, in a locale that knows no Japanese."""
    started = []

    def start(*arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
        started.append(subprocess.Popen([*COMMAND, *map(str, arguments)], env=environment, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def file_of(tmp_path):
    def file_of(contents, name="input.txt"):
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return file_of
