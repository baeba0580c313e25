"""The readers by name, and the checks that they share."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from jpsk.errors import InputError
from jpsk.formats.readers import cabocha, conllu, jsonl, knp, trees_tsv, wakati
from jpsk.formats.readers.blocks import Block, each_line, numbered_words, up_to_eos
from jpsk.formats.readers.draft import MalformedError, tree_fault
from jpsk.trees.annotation import Annotation


class Reader(NamedTuple):
    blocks: Callable[[Iterable[str]], Iterator[Block]]
    read_sentence: Callable[[list[str]], Annotation]
    has_heads: bool = True

    def read(self, block: Block) -> Annotation:
        """The block's sentence. A `ValueError` says what is wrong with it."""
        if not block.complete:
            raise MalformedError("the input ends before this sentence's EOS")
        annotation = self.read_sentence(block.lines)
        if self.has_heads and (fault := tree_fault(annotation.chunks)):
            raise MalformedError(fault)
        return annotation

    def read_all(self, lines: Iterable[str], source: str) -> Iterator[Annotation]:
        """Every sentence, stopping at a malformed one with an error that names its line."""
        for block in self.blocks(lines):
            try:
                yield self.read(block)
            except ValueError as error:
                raise InputError(f"{source}:{block.first_line}: {error}") from None


READERS = {
    "knp": Reader(up_to_eos, knp.read_sentence),
    "conllu": Reader(numbered_words, conllu.read_sentence),
    "cabocha": Reader(up_to_eos, cabocha.read_sentence),
    "jsonl": Reader(each_line, jsonl.read_sentence),
    "wakati": Reader(each_line, wakati.read_sentence),
    "kytea": Reader(each_line, wakati.read_kytea),
    "prose": Reader(each_line, wakati.read_prose),
    "trees": Reader(each_line, trees_tsv.read_sentence),
}
# Reads words so that they are written back with their own fields.
MECAB_LATTICE = Reader(up_to_eos, partial(cabocha.read_sentence, keep_fields=True))
