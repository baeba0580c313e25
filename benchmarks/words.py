"""Time long units and furigana beside SudachiPy's mode C."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import Any

import jpsk
from harness import trials
from harness.command_line import main
from harness.contest import CHARACTERS, Contest
from harness.texts import Texts
from jpsk.pipeline import Pipeline

ROUNDS, MILLIONS = 5, 1
_KANJI_RUN = re.compile("([々一-鿿]+)")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
Work = Callable[[list[str]], object]


@cache
def sudachi(*fields: str) -> Callable[[str], Any]:
    """Mode C, reading only these fields beyond those that its cuts depend on."""
    from sudachipy import Dictionary, SplitMode

    wanted = {"normalized_form", "pos", *fields}
    return Dictionary(dict="core").tokenizer(SplitMode.C, fields=wanted).tokenize


def sudachi_words(lines: list[str]) -> object:
    return [[word.surface() for word in words] for words in map(sudachi(), lines)]


def sudachi_tokens(lines: list[str]) -> object:
    return [
        [
            (
                *(word.surface(), word.begin(), word.end(), word.part_of_speech()),
                *(word.dictionary_form(), word.reading_form(), word.normalized_form()),
            )
            for word in words
        ]
        for words in map(sudachi("dictionary_form", "reading_form"), lines)
    ]


def contest(title: str, texts: Texts, ours: Work, name: str, theirs: Work) -> Contest:
    text = texts.mixed(MILLIONS)
    run = partial(trials.call, texts, text)
    return Contest(
        title, text, (CHARACTERS,), ROUNDS, partial(run, ours), {name: partial(run, theirs)}
    )


def long_units(texts: Texts) -> Iterator[Contest]:
    peer = "SudachiPy, mode C"
    for call, theirs in (
        (jpsk.Segmenter().segment_many, sudachi_words),
        (jpsk.Tagger().tag_many, sudachi_tokens),
    ):
        yield contest(f"`{call.__name__}`, long", texts, partial(call, unit="long"), peer, theirs)
    for single, theirs in (jpsk.segment, sudachi_words), (jpsk.tag, sudachi_tokens):
        each = partial(each_line, partial(single, unit="long"))
        yield contest(f"`{single.__name__}`, long, a line a call", texts, each, peer, theirs)


def each_line(work: Callable[[str], object], lines: list[str]) -> object:
    return list(map(work, lines))


@lru_cache(maxsize=1 << 16)
def _ruby(surface: str, reading: str) -> tuple[tuple[str, str], ...]:
    """The usual recipe: the word's kana anchor a pattern, and its kanji take what lies between."""
    runs = [run for run in _KANJI_RUN.split(surface) if run]
    pattern = "".join("(.+)" if _KANJI_RUN.match(run) else f"({re.escape(run)})" for run in runs)
    found = re.fullmatch(pattern.translate(_TO_HIRAGANA), reading.translate(_TO_HIRAGANA))
    if not found:
        return ((surface, ""),)
    pairs = zip(runs, found.groups(), strict=True)
    return tuple((run, kana if _KANJI_RUN.match(run) else "") for run, kana in pairs)


def sudachi_furigana(lines: list[str]) -> object:
    return [
        [piece for word in words for piece in _ruby(word.surface(), word.reading_form())]
        for words in map(sudachi("reading_form"), lines)
    ]


def furigana(texts: Texts) -> Iterator[Contest]:
    for title, ours in (
        ("`furigana`, one string", lambda lines: jpsk.furigana("\n".join(lines))),
        ("`furigana`, a line a call", partial(each_line, jpsk.furigana)),
    ):
        yield contest(title, texts, ours, "SudachiPy, mode C", sudachi_furigana)


def joiner(texts: Texts) -> Iterator[Contest]:
    """The layer's own cost, with no Python objects made."""
    batches = Pipeline("tagger").batches
    yield contest(
        "Batches with long words",
        texts,
        lambda lines: sum(len(batch.long_words.firsts) for batch in batches(lines)),
        "tagged only",
        lambda lines: sum(len(batch.tokens) for batch in batches(lines)),
    )


if __name__ == "__main__":
    main(__doc__, {"long": long_units, "furigana": furigana}, {"joiner": joiner})
