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
    """Mode A, reading none of the dictionary fields that segmenting can do without."""
    from sudachipy import Dictionary, SplitMode

    tokenize = Dictionary(dict="core").create(SplitMode.A, fields=set()).tokenize
    return lambda line: [morpheme.surface() for morpheme in tokenize(line)]
