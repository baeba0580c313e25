"""The `jpsk` command. Its modules import numba only once a command really runs."""

import os
import sys

import click

from jpsk import __version__
from jpsk.cli import analyze, corpus, evaluate, explain, reproduce, train
from jpsk.errors import JpskError

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE
_NO_MEMORY = "out of memory; fewer --threads, shorter lines or a smaller corpus need less"


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, prog_name="jpsk")
def jpsk() -> None:
    """Segment and parse Japanese text with the Power Set Kernel."""


for _command in (
    analyze.segment,
    analyze.tag,
    analyze.parse,
    train.train,
    evaluate.evaluate,
    explain.explain,
    reproduce.reproduce,
    corpus.corpus,
):
    jpsk.add_command(_command)


def main() -> None:
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    if sys.stdout is None:
        _fail("standard output is closed")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        with jpsk.make_context("jpsk", sys.argv[1:]) as context:
            jpsk.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except KeyboardInterrupt:
        os._exit(_INTERRUPTED)  # without waiting for the threads at work
    except BrokenPipeError:
        os._exit(_PIPE_CLOSED)  # without flushing, which would only fail again
    except JpskError as error:
        _fail(str(error))
    except MemoryError:
        _fail(_NO_MEMORY)
    except RuntimeError as error:
        if "can't start new thread" not in str(error):  # for want of room for its stack
            raise
        _fail(_NO_MEMORY)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _fail(message: str, status: int = 1) -> None:
    print("jpsk:", *(line.strip() for line in message.splitlines()), file=sys.stderr, flush=True)
    os._exit(status)  # output that could not be written would fail again at a normal exit
