"""CaboCha's Python binding, on jpsk's parser.

>>> import jpsk.cabocha as CaboCha
>>> tree = CaboCha.Parser().parse("猫が本を読んだ。")
>>> [tree.chunk(i).link for i in range(tree.chunk_size())]
[2, 2, -1]
"""

import os
import shlex
import unicodedata
from dataclasses import dataclass

import click

from jpsk import __version__ as VERSION
from jpsk.cli import options
from jpsk.cli.cabocha_options import layer_options, pipeline_for, wants_entities
from jpsk.errors import InputError
from jpsk.formats.escapes import unescape
from jpsk.formats.layer_parsing import parse_layer
from jpsk.formats.layers import read_chunked, read_tagged
from jpsk.formats.line_writer import (
    CABOCHA_FORMATS,
    OUTPUT_CHUNK,
    OUTPUT_DEP,
    OUTPUT_POS,
    OUTPUT_SELECTION,
    LineWriter,
)
from jpsk.formats.mecab_tags import GAP_FIELD
from jpsk.formats.readers.registry import MECAB_LATTICE
from jpsk.lexicon.mecab_csv import split_row
from jpsk.text.lines import split_lines
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch
from jpsk.trees.packing import pack, unpack_all

EUC_JP, CP932, UTF8, ASCII = range(4)
IPA, JUMAN, UNIDIC = range(3)
FORMAT_TREE, FORMAT_LATTICE, FORMAT_TREE_LATTICE, FORMAT_XML, FORMAT_CONLL, FORMAT_NONE = range(6)
INPUT_RAW_SENTENCE, INPUT_POS, INPUT_CHUNK, INPUT_SELECTION, INPUT_DEP = range(5)
OUTPUT_RAW_SENTENCE = 0
_READERS = {
    OUTPUT_POS: read_tagged,
    OUTPUT_CHUNK: read_chunked,
    OUTPUT_SELECTION: read_chunked,
    OUTPUT_DEP: MECAB_LATTICE.read_all,
}


class Error(InputError, RuntimeError):
    """Programs written for CaboCha catch RuntimeError."""


@dataclass(eq=False)
class Chunk:
    token_pos: int
    link: int
    head_pos: int = 0
    func_pos: int = 0
    score: float = 0.0
    token_size: int = 0
    additional_info = None
    feature_list_size = 0  # in CaboCha these are its own model's features

    def feature_list(self, i: int) -> str:
        raise Error("index is out of range")


@dataclass(eq=False)
class Token:
    surface: str
    feature: str
    chunk: Chunk | None  # the one that begins at this token
    ne: str | None = None
    additional_info = None

    @property
    def normalized_surface(self) -> str:
        return unicodedata.normalize("NFKC", self.surface)

    @property
    def feature_list_size(self) -> int:
        return len(split_row(self.feature))

    def feature_list(self, i: int) -> str:
        if not 0 <= i < self.feature_list_size:
            raise Error("index is out of range")
        return unescape(split_row(self.feature)[i])


class Tree:
    """One tree for a whole text. Unlike CaboCha's, it stays valid after the next `parse`."""

    def __init__(self) -> None:
        self._error = ""
        self.clear()

    def _set(self, text: str, batches: list[Batch], layer: int, marks: bool = False) -> None:
        self._text, self._batches, self._layer, self._marks = text, batches, layer, marks
        self._read: tuple[list[Token], list[Chunk]] | None = None

    def _units(self) -> tuple[list[Token], list[Chunk]]:
        if self._read is None:
            self._read = _units_of(self.toString(FORMAT_LATTICE), self._marks)
        return self._read

    def clear(self) -> None:
        self.set_sentence("")

    def set_sentence(self, sentence: str) -> None:
        self._set(sentence, [], OUTPUT_DEP)

    def read(self, input: str, input_layer: int) -> bool:
        """Take raw text, or MeCab's or CaboCha's lines. If this is false, `what` says why."""
        if input_layer not in (INPUT_RAW_SENTENCE, *_READERS):
            raise Error(f"the input layer must be from 0 to {INPUT_DEP}")
        self.set_sentence(input if input_layer == INPUT_RAW_SENTENCE else "")
        if input_layer != INPUT_RAW_SENTENCE:
            lines = [line for line in split_lines(input) if line != "EOS"]
            try:
                (given,) = _READERS[input_layer]([*lines, "EOS"], "input")
            except InputError as error:
                self._error = str(error)
                return False
            self._set(given.text, [pack([given])], input_layer)
        return True

    def toString(self, output_format: int) -> str:
        if output_format == FORMAT_NONE:
            return ""
        if output_format not in range(len(CABOCHA_FORMATS)):
            raise Error("the format must be from 0 to 3; jpsk.formats.dumps writes CoNLL-U")
        format = CABOCHA_FORMATS[output_format if self._layer == OUTPUT_DEP else FORMAT_LATTICE]
        batches = self._batches or [pack([Annotation("", ())])]
        return b"".join(LineWriter(format, self._layer, self._marks).write_all(batches)).decode()

    def sentence(self) -> str:
        return self._text

    def sentence_size(self) -> int:
        return len(self._text.encode(errors="surrogatepass"))

    def token(self, i: int) -> Token:
        return self._units()[0][i]

    def chunk(self, i: int) -> Chunk:
        return self._units()[1][i]

    def token_size(self) -> int:
        return len(self._units()[0])

    size = token_size

    def chunk_size(self) -> int:
        return len(self._units()[1])

    def empty(self) -> bool:
        return not self.token_size()

    def charset(self) -> int:
        return UTF8

    def posset(self) -> int:
        return IPA

    def output_layer(self) -> int:
        return self._layer

    def what(self) -> str:
        return self._error


def _units_of(lattice: str, has_marks: bool) -> tuple[list[Token], list[Chunk]]:
    """Reading our own lattice keeps the objects and `toString` in agreement."""
    tokens: list[Token] = []
    chunks: list[Chunk] = []
    begun = None
    for line in lattice.split("\n")[:-2]:
        surface, tab, rest = line.partition("\t")
        if tab:
            is_marked = has_marks or rest.count("\t") == 1
            feature, entity = rest.rsplit("\t", 1) if is_marked else (rest, None)
            # Many programs take the base form as the third field from the end.
            tokens.append(
                Token(unescape(surface), feature.split(f",{GAP_FIELD}")[0], begun, entity)
            )
            begun = None
            if chunks:
                chunks[-1].token_size += 1
        else:
            _, _, link, *details = line.replace("/", " ").split()
            begun = Chunk(len(tokens), int(link[:-1]))
            if details:
                begun.head_pos, begun.func_pos = map(int, details[:2])
                begun.score = float(details[2])
            chunks.append(begun)
    return tokens, chunks


@click.command(add_help_option=False)
@click.option("-f", "--output-format", type=click.IntRange(0, FORMAT_XML), default=FORMAT_TREE)
@layer_options
@options.model
@options.user_words
@options.tokenizer
def _arguments(**_: object) -> None:
    """What `Parser`'s string may hold."""


class Parser:
    """`arg` has CaboCha's options, such as "-f1 -n1", and --model, --user-words and --tokenizer."""

    def __init__(self, arg: str = "") -> None:
        try:
            context = _arguments.make_context("", shlex.split(arg, posix=os.name != "nt"))
            given, self._marks = context.params, wants_entities(context)
            self._format = given["output_format"]
            self._input, self._output = given["input_layer"], given["output_layer"]
            choices = given["models"], given["user_words"] or (), given["tokenizer"]
            self._pipeline = pipeline_for(self._input, self._output, *choices)
        except click.ClickException as error:
            raise Error(error.format_message()) from None
        except ValueError as error:  # an open quote, a model or a word list
            raise Error(str(error)) from None

    def parse(self, input: str | Tree) -> Tree:
        """A new tree for a string; a given tree is parsed in place."""
        tree = input if isinstance(input, Tree) else Tree()
        if not isinstance(input, Tree) and not tree.read(input, self._input):
            raise Error(tree.what())
        if self._input == INPUT_RAW_SENTENCE or not tree._batches:
            batches = list(self._pipeline.batches([tree.sentence()]))
        else:
            given = [sentence for batch in tree._batches for sentence in unpack_all(batch)]
            batches = [parse_layer(self._pipeline, given, keep_bunsetsu=self._input > INPUT_POS)]
        tree._set(tree.sentence(), batches, self._output, self._marks)
        return tree

    def parseToString(self, input: str) -> str:
        return self.parse(input).toString(self._format)

    def what(self) -> str:
        """Always empty, since errors are raised."""
        return ""

    @staticmethod
    def version() -> str:
        return VERSION
