"""The `jpsk` command. Its modules import numpy only once a command really runs."""

import gc
import os
import sys
from importlib import import_module

import click

from jpsk import __version__
from jpsk.errors import JpskError

_ANALYSES = "segment", "tag", "parse"
# Each command's module, which is imported only when the command is named or listed.
_MODULES = dict.fromkeys(_ANALYSES, "analyze") | {
    name: name.replace("-", "_")
    for name in ("adapt", "train", "evaluate", "explain", "reproduce", "corpus", "warm-up")
}
_YOUNG_OBJECTS = 100_000  # between collections; Python's 700 has imports collect a hundred times
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE
_NO_MEMORY = "out of memory; fewer --threads, shorter lines or a smaller corpus need less"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For a misspelt name all are loaded, so that click can suggest one.
        for name in [cmd_name] if cmd_name in _MODULES else _MODULES:
            module = import_module(f"{__name__}.{_MODULES[name]}")
            self.add_command(getattr(module, name.replace("-", "_")), name)
        return self.commands.get(cmd_name)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(__version__, prog_name="jpsk")
def jpsk() -> None:
    """Segment and parse Japanese text with the Power Set Kernel."""


def main() -> None:
    """Run the command. The process is its own, so it may change what a library must not."""
    gc.set_threshold(_YOUNG_OBJECTS)
    if sys.argv[1:] and sys.argv[1] in _ANALYSES:
        # They multiply no matrices, and each of BLAS's threads spins for a while as it starts.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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
        gc.freeze()  # so that exit does not search every module for garbage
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
