"""The peers that install ready to use, with UniDic's short units: MeCab, fugashi and SudachiPy."""

import shlex
from collections.abc import Callable
from functools import cache

from harness.workspace import Command, join_lines, run


def mecab_command() -> Command:
    """With unidic-lite, and that dictionary's default output."""
    return ["mecab", *_dictionary_options()]


def mecab_words(lines: list[str]) -> list[list[str]]:
    sentences = run(mecab_command(), join_lines(lines)).split("EOS\n")[:-1]
    return [[row.partition("\t")[0] for row in each.splitlines()] for each in sentences]


@cache
def fugashi_wakati() -> Callable[[str], str]:
    """`-Owakati` with unidic-lite: a line in, words joined by spaces out."""
    from fugashi import GenericTagger

    return GenericTagger(shlex.join(["-Owakati", *_dictionary_options()])).parse


@cache
def sudachi_words() -> Callable[[str], list[str]]:
    """Mode A, reading only the dictionary fields that its cuts depend on."""
    from sudachipy import Dictionary, SplitMode

    fields = {"normalized_form", "pos", "split_a"}
    tokenize = Dictionary(dict="core").tokenizer(SplitMode.A, fields=fields).tokenize
    return lambda line: [morpheme.surface() for morpheme in tokenize(line)]


def _dictionary_options() -> list[str]:
    from unidic_lite import DICDIR

    return ["-d", DICDIR, "-r", f"{DICDIR}/mecabrc"]
