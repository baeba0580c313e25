"""CaboCha's input layers, read as a stream. Each word's tag keeps the fields that it came with."""

from collections.abc import Iterable, Iterator

from jpsk.formats.readers.blocks import up_to_eos
from jpsk.formats.readers.cabocha import read_sentence
from jpsk.formats.readers.draft import MalformedError
from jpsk.formats.readers.registry import Reader
from jpsk.trees.annotation import Annotation, Chunk


def read_tagged(lines: Iterable[str], source: str = "input") -> Iterator[Annotation]:
    """-I1: MeCab's output. A lone EOS is a sentence with no words; bunsetsu lines are ignored."""
    return Reader(up_to_eos, _tagged).read_all(lines, source)


def read_chunked(lines: Iterable[str], source: str = "input") -> Iterator[Annotation]:
    """-I2: the lattice format, whose heads are ignored."""
    return Reader(up_to_eos, _chunked, has_heads=False).read_all(lines, source)


def _tagged(lines: list[str]) -> Annotation:
    return read_sentence(lines, keep_fields=True)._replace(chunks=())


def _chunked(lines: list[str]) -> Annotation:
    annotation = read_sentence(lines, keep_fields=True)
    if annotation.words and not annotation.chunks:
        raise MalformedError("no bunsetsu lines such as '* 0 -1D'; for MeCab's output use -I1")
    return annotation._replace(chunks=tuple(Chunk(chunk.first_word) for chunk in annotation.chunks))
