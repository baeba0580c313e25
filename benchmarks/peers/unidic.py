"""The peers that install ready to use, with UniDic's short units: fugashi and SudachiPy."""

import shlex
from collections.abc import Callable
from functools import cache


@cache
def fugashi_wakati() -> Callable[[str], str]:
    """`-Owakati` with unidic-lite: a line in, words joined by spaces out."""
    from fugashi import GenericTagger
    from unidic_lite import DICDIR

    return GenericTagger(shlex.join(["-Owakati", "-d", DICDIR, "-r", f"{DICDIR}/mecabrc"])).parse


@cache
def sudachi_words() -> Callable[[str], list[str]]:
    """Mode A, reading only the dictionary fields that its cuts depend on."""
    from sudachipy import Dictionary, SplitMode

    fields = {"normalized_form", "pos", "split_a"}
    tokenize = Dictionary(dict="core").tokenizer(SplitMode.A, fields=fields).tokenize
    return lambda line: [morpheme.surface() for morpheme in tokenize(line)]
