"""Readers and writers: KNP, CaboCha, CoNLL-U, JSON Lines and pictures.

Importing this package loads neither numpy nor numba, so that `--help` can list the formats.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from jpsk.errors import InputError
from jpsk.formats.line_writer import CABOCHA_FORMATS
from jpsk.formats.writer import FORMATS, Output, Writer, write

if TYPE_CHECKING:
    from jpsk.trees.batch import Batch
    from jpsk.trees.results import Sentence

__all__ = ["FORMATS", "READABLE_FORMATS", "Writer", "dumps", "loads", "write"]

READABLE_FORMATS = ("cabocha", "mecab", "knp", "conllu", "jsonl")
WORDLESS_FORMATS = "tree", "dot", "svg", "html", "yomi"  # which show no word's ends


def dumps(
    sentences: "Sentence | Iterable[Sentence | Iterable[Sentence]]",
    format: str,
    *,
    unit: str = "short",
    layers: str | Iterable[str] = (),
) -> str:
    """What `parse` or `parse_many` returns, or one sentence, as a document in any of FORMATS.

    With `unit="long"`, long words take the tokens' place, or in JSON Lines and CoNLL-U join them.
    JSON Lines also gets the `layers` that are named: "entities", "frames" or "ud". CaboCha's and
    MeCab's formats take "entities".
    """
    from jpsk.trees.results import batch_of
    from jpsk.trees.units import is_long

    batch, layers = batch_of(_flattened(sentences)), checked_layers(layers)
    marks = layers == ("entities",) and format in (*CABOCHA_FORMATS, "mecab")
    writer = Writer(format, with_entities=marks)
    if is_long(unit) and format in WORDLESS_FORMATS:
        raise InputError(f"long units do not apply: the {format} format is not divided into words")
    if layers and not marks and format != "jsonl":
        raise InputError(f"only jsonl takes these layers; {format} has all that it has a place for")
    if not len(batch.sentences):
        return write(batch, format)
    written = writing(writer, unit, () if marks else layers)([batch])
    return b"".join([writer.header(), *written, writer.footer()]).decode()


def writing(
    writer: Writer, unit: str, layers: Collection[str]
) -> "Callable[[Iterable[Batch]], Iterable[Output]]":
    """`writer.write_all`, in this unit and with JSON Lines' `layers`."""
    if layers:
        from jpsk.formats.writers.jsonl_layers import write_with_layers

        return partial(map, partial(write_with_layers, layers=layers, long=unit == "long"))
    if unit == "long":
        from jpsk.formats.long_writer import write_long

        return partial(write_long, writer)
    return writer.write_all


def checked_layers(names: str | Iterable[str]) -> tuple[str, ...]:
    names = (names,) if isinstance(names, str) else tuple(names)
    if unknown := [name for name in names if name not in ("entities", "frames", "ud")]:
        raise InputError(f"no layer is named {unknown[0]!r}; choose from entities, frames and ud")
    return names


def _flattened(given: object) -> "Iterator[Sentence]":
    from jpsk.trees.results import Sentence

    if isinstance(given, Sentence):
        yield given
    elif isinstance(given, Iterable) and not isinstance(given, str):
        for each in given:
            yield from _flattened(each)
    else:
        raise TypeError(f"expected sentences from parse or parse_many, not {type(given).__name__}")


def loads(text: str, format: str) -> "list[Sentence]":
    """The sentences of a document in any of READABLE_FORMATS, less the blank ones.

    JSON Lines keeps each sentence's offset in its line; in the others a sentence starts at 0.
    """
    from jpsk.formats.readers import jsonl
    from jpsk.formats.readers.registry import MECAB_LATTICE, READERS
    from jpsk.text.lines import split_lines
    from jpsk.trees.packing import pack
    from jpsk.trees.results import sentences_of

    if format not in READABLE_FORMATS:
        raise InputError(f"cannot read {format!r}; choose from {', '.join(READABLE_FORMATS)}")
    reader = MECAB_LATTICE if format in ("cabocha", "mecab") else READERS[format]
    lines = split_lines(text)
    batch = pack(reader.read_all(lines, format))
    if format == "jsonl":
        starts = [jsonl.start_of(block.lines[0]) for block in reader.blocks(lines)]
        batch.sentences["origin"] -= starts or 0
    return sentences_of(batch)
