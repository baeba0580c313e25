"""Time jpsk's segmenter and tagger beside Vaporetto, Jagger, MeCab, fugashi and SudachiPy."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

import jpsk
from harness import races, start_up, trials
from harness.accuracy import JUMAN_WORDS, UNIDIC_WORDS, Accuracy, Words
from harness.command_line import Measure, main
from harness.races import Tool
from harness.texts import Text, Texts
from harness.trials import Trial
from harness.workspace import Workspace, join_lines
from peers import jagger, unidic, vaporetto

LINES_PER_CALL = 200
SEGMENT_MILLIONS, TAG_MILLIONS, THREADS_MILLIONS = 40, 8, 80  # characters
CALL_ROUNDS = 9


@cache
def segmenter() -> Any:
    return jpsk.Segmenter()


def in_batches(lines: list[str]) -> list[str]:
    starts = range(0, len(lines), LINES_PER_CALL)
    return ["\n".join(lines[start : start + LINES_PER_CALL]) for start in starts]


def run_wakati(texts: Texts, text: Text) -> Trial:
    return trials.call(texts, text, segmenter().wakati, join_lines)


def run_segment_many(texts: Texts, text: Text) -> Trial:
    many = segmenter().segment_many
    return trials.call(texts, text, lambda lines: list(many(lines)))


def run_segment(texts: Texts, text: Text) -> Trial:
    return trials.call_each(texts, text, segmenter().segment)


def run_vaporetto_batches(texts: Texts, text: Text) -> Trial:
    return trials.call_each(texts, text, vaporetto.wakati(texts.workspace), in_batches)


def run_vaporetto_lists(texts: Texts, text: Text) -> Trial:
    to_string = vaporetto.wakati(texts.workspace)
    return trials.call(texts, text, lambda lines: [to_string(line).split() for line in lines])


def run_fugashi(texts: Texts, text: Text) -> Trial:
    return trials.call_each(texts, text, unidic.fugashi_wakati())


def run_sudachi(texts: Texts, text: Text) -> Trial:
    return trials.call_each(texts, text, unidic.sudachi_words())


def tagger_words(lines: list[str]) -> list[Words]:
    return [[token.text for token in tokens] for tokens in jpsk.Tagger().tag_many(lines)]


def on_gsd(words: Callable[[list[str]], Iterable[Words]], peer: str = "") -> Accuracy:
    def analyze(_: Workspace, lines: list[str]) -> Iterable[Words]:
        return words(lines)

    return Accuracy(UNIDIC_WORDS, analyze, peer)


OURS = on_gsd(lambda lines: segmenter().segment_many(lines))
WAKATI, MANY, SINGLE = (Tool(run, OURS) for run in (run_wakati, run_segment_many, run_segment))
VAPORETTO = Accuracy(JUMAN_WORDS, vaporetto.words, "Vaporetto")
BATCHES = {f"Vaporetto, {LINES_PER_CALL} lines a call": Tool(run_vaporetto_batches, VAPORETTO)}
LISTS = {"Vaporetto, to lists": Tool(run_vaporetto_lists, VAPORETTO)}
JAGGER = {
    "Jagger's command": races.peer_command(
        lambda workspace: [jagger.segment_command(workspace)],
        Accuracy(JUMAN_WORDS, jagger.words, "Jagger"),
        jagger.widen,
    )
}
MECAB = {
    "MeCab's command with unidic-lite": races.peer_command(
        lambda _: [unidic.mecab_command()], on_gsd(unidic.mecab_words, "MeCab")
    )
}
FUGASHI = {
    "fugashi `-Owakati`": Tool(
        run_fugashi,
        on_gsd(lambda lines: map(str.split, map(unidic.fugashi_wakati(), lines)), "fugashi"),
    )
}
SUDACHI = {
    "SudachiPy": Tool(
        run_sudachi, on_gsd(lambda lines: map(unidic.sudachi_words(), lines), "SudachiPy")
    )
}
by_line = partial(races.race, inputs=partial(Texts.genres, by_sentence=False), rounds=CALL_ROUNDS)
by_sentence = partial(races.race, inputs=Texts.genres, rounds=CALL_ROUNDS)

MEASURES: dict[str, Measure] = {
    "tag": races.commands("tag", on_gsd(tagger_words), MECAB, TAG_MILLIONS),
    "command": races.commands("segment", OURS, JAGGER, SEGMENT_MILLIONS),
    "wakati": by_line("`wakati`, one string", WAKATI, BATCHES),
    "many": by_line("`segment_many`", MANY, LISTS),
    "single": by_sentence("`segment`, one sentence a call", SINGLE, LISTS),
    "threads": races.threads("segment", THREADS_MILLIONS),
}
EXTRA_MEASURES: dict[str, Measure] = {
    "fugashi": by_line("`wakati`, one string", WAKATI, FUGASHI),
    "sudachi": by_line("`segment_many`", MANY, SUDACHI),
    "start": partial(start_up.warm_start, "segment"),
    "first": partial(start_up.first_run, "segment"),
}

if __name__ == "__main__":
    main(__doc__, MEASURES, EXTRA_MEASURES)
