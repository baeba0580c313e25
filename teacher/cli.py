"""`python -m teacher`. PyTorch is imported only once a command really runs."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import click

from jpsk.errors import InputError, JpskError
from teacher.evaluation import score
from teacher.gold import read_gold
from teacher.settings import Settings

_INTERRUPTED = 130  # as a shell reports SIGINT
_REQUIREMENTS = {
    **dict.fromkeys(("torch", "transformers", "tokenizers"), "-r teacher/requirements.txt"),
    **dict.fromkeys(("sudachipy", "pyopenjtalk"), "sudachipy sudachidict-core pyopenjtalk-plus"),
}
_SOURCE = click.Path(exists=True, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)
_FILE = click.Path(dir_okay=False, path_type=Path)
_COUNT = click.IntRange(min=1)
_POSITIVE = click.FloatRange(0, 1000, min_open=True)
_SHARE = click.FloatRange(0, 1)

_threads = click.option("--threads", type=_COUNT, help="PyTorch's threads.  [default: all cores]")


def _setting(name: str, kind: click.ParamType, text: str) -> Callable:
    default = getattr(Settings, name.replace("-", "_"))
    return click.option(f"--{name}", type=kind, default=default, help=text)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
def teacher() -> None:
    """Train a neural parser, and label raw text with it for jpsk to learn from."""


@teacher.command()
@click.argument("corpora", metavar="CORPUS...", type=_SOURCE, nargs=-1, required=True)
@click.option("--dev", type=_SOURCE, multiple=True, help="A corpus to report F1 on; repeatable.")
@click.option("-o", "--output", type=_FOLDER, required=True, help="The teacher's folder.")
@_setting("encoder", click.STRING, "A BERT-like model: its name on Hugging Face, or a folder.")
@_setting("layers", _COUNT, "How many of the encoder's layers to keep.")
@_setting("frozen-layers", click.IntRange(min=0), "How many of the lowest never learn.")
@_setting("first-stop", click.FloatRange(0.1, 1), "When the next one stops; 1 stops none early.")
@_setting("width", click.IntRange(min=2), "The size of token and bunsetsu vectors; even.")
@_setting("epochs", _POSITIVE, "Passes over the corpora; may be a fraction.")
@_setting("batch-subwords", _COUNT, "Subwords in a batch.")
@_setting("encoder-rate", _POSITIVE, "The encoder's peak learning rate.")
@_setting("head-rate", _POSITIVE, "The peak learning rate of the rest.")
@_setting("respelt", _SHARE, "The share of sentences with kanji words respelt in hiragana.")
@_setting("unpunctuated", _SHARE, "The share that lose their stop; half as many lose commas.")
@_setting("seed", click.IntRange(0, 2**32), "For the order, the variations and the weights.")
@_threads
def train(
    corpora: tuple[Path, ...],
    dev: tuple[Path, ...],
    output: Path,
    threads: int | None,
    **options: Any,
) -> None:
    """Train on bunsetsu trees. Run it again to resume."""
    settings = Settings(**options)
    if settings.width % 2:
        raise InputError("--width must be even")
    if settings.frozen_layers > settings.layers:
        raise InputError("--frozen-layers cannot be more than --layers")
    _start_torch(threads)
    from teacher import training

    held_out = {str(path): [gold.tree() for gold in read_gold([path])] for path in dev}
    training.train(read_gold(corpora), held_out, output, settings, _report)


@teacher.command()
@click.argument("folder", type=_FOLDER)
@click.argument("corpora", metavar="CORPUS...", type=_SOURCE, nargs=-1, required=True)
@_threads
def evaluate(folder: Path, corpora: tuple[Path, ...], threads: int | None) -> None:
    """Print span and dependency F1 from raw text, for each corpus."""
    _start_torch(threads)
    from teacher.model import Teacher

    model = Teacher.load(folder)
    for path in corpora:
        trees = [gold.tree() for gold in read_gold([path])]
        click.echo(f"{path}: {score(trees, model.parse([tree.text for tree in trees]))}")


@teacher.command()
@click.argument("folder", type=_FOLDER)
@click.argument("texts", metavar="TEXT...", type=_SOURCE, nargs=-1, required=True)
@click.option("-o", "--output", type=_FILE, required=True, help="OUT.tsv or OUT.tsv.gz.")
@click.option("--max-length", type=_COUNT, default=200, help="Leave out lines of more characters.")
@_threads
def label(
    folder: Path,
    texts: tuple[Path, ...],
    output: Path,
    max_length: int,
    threads: int | None,
) -> None:
    """Label text files, one sentence a line, plain or gzipped. Run it again to resume."""
    for path in texts:
        if not path.is_file():
            raise InputError(f"{path}: not a plain file; resuming must be able to read it again")
    if not output.name.lower().endswith((".tsv", ".tsv.gz")):
        raise InputError(f"{output}: end the name with .tsv or .tsv.gz")
    if not output.parent.is_dir():
        raise InputError(f"{output.parent}: no such folder")
    if output.exists():
        _report(f"{output} already exists; delete it to label again")
        return
    _start_torch(threads)
    from teacher import labelling
    from teacher.model import Teacher

    counts = labelling.label(Teacher.load(folder), texts, output, max_length, _report)
    _report(labelling.summary(counts))


@teacher.command()
@click.argument("texts", metavar="TEXT...", type=_SOURCE, nargs=-1, required=True)
@click.option("-o", "--output", type=_FILE, required=True, help="OUT.txt.gz.")
@click.option("--lines", type=_COUNT, default=25_000, help="The most from one file; shuffle it.")
def readings(texts: tuple[Path, ...], output: Path, lines: int) -> None:
    """Mark the readings on which Open JTalk and Sudachi agree, one sentence a line."""
    if output.suffix.lower() != ".gz":
        raise InputError(f"{output}: end the name with .gz")
    if output.exists():
        raise InputError(f"{output} already exists; delete it to label again")
    from teacher.readings import write_agreed

    write_agreed(texts, output, lines)


def _start_torch(threads: int | None) -> None:
    import torch

    if threads:
        torch.set_num_threads(threads)


def _report(message: str) -> None:
    click.echo(message, err=True)


def main(arguments: list[str] | None = None) -> None:
    try:
        teacher.main(arguments, "python -m teacher", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        sys.exit(_INTERRUPTED)
    except JpskError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except ModuleNotFoundError as error:
        if error.name not in _REQUIREMENTS:
            raise
        _fail(f"this needs {error.name}; run: pip install {_REQUIREMENTS[error.name]}")


def _fail(message: str, status: int = 1) -> NoReturn:
    _report(" ".join(["teacher:", *message.split()]))
    sys.exit(status)
