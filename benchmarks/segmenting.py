"""Time jpsk's segmenter beside Vaporetto, Jagger, fugashi and SudachiPy."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import jpsk
from harness import start_up, trials
from harness.command_line import Measure, main
from harness.contest import CHARACTERS, MEMORY, SECONDS, WALL_CHARACTERS, Contest, SetUp
from harness.texts import Text, Texts
from harness.trials import Trial
from harness.workspace import join_lines
from peers import jagger, unidic, vaporetto

LINES_PER_CALL = 200
FILE_MEGABYTES, QUICK_FILE_MEGABYTES = 300, 30
CALL_ROUNDS, FILE_ROUNDS = 7, 3


@cache
def segmenter() -> Any:
    return jpsk.Segmenter()


def in_batches(lines: list[str]) -> list[str]:
    starts = range(0, len(lines), LINES_PER_CALL)
    return ["\n".join(lines[start : start + LINES_PER_CALL]) for start in starts]


def wakati(texts: Texts, text: Text) -> Contest:
    each = partial(trials.call_each, texts, text)
    peers: dict[str, SetUp] = {
        f"Vaporetto, {LINES_PER_CALL} lines a call": lambda: each(
            vaporetto.wakati(texts.workspace), in_batches
        ),
        "fugashi `-Owakati`": lambda: each(unidic.fugashi_wakati()),
    }

    def ours() -> Trial:
        return trials.call(texts, text, segmenter().wakati, join_lines)

    return Contest("`wakati`, one string", text, (CHARACTERS,), CALL_ROUNDS, ours, peers)


def list_peers(texts: Texts, text: Text) -> dict[str, SetUp]:
    def split(to_string: Callable[[str], str]) -> Trial:
        return trials.call(texts, text, lambda lines: [to_string(line).split() for line in lines])

    return {
        "Vaporetto": lambda: split(vaporetto.wakati(texts.workspace)),
        "fugashi `-Owakati`": lambda: split(unidic.fugashi_wakati()),
    }


def segment_many(texts: Texts, text: Text) -> Contest:
    def ours() -> Trial:
        many = segmenter().segment_many
        return trials.call(texts, text, lambda lines: list(many(lines)))

    peers = list_peers(texts, text)
    peers["SudachiPy"] = lambda: trials.call_each(texts, text, unidic.sudachi_words())
    return Contest("`segment_many`", text, (CHARACTERS,), CALL_ROUNDS, ours, peers)


def segment(texts: Texts, text: Text) -> Contest:
    def ours() -> Trial:
        return trials.call_each(texts, text, segmenter().segment)

    title = "`segment`, one sentence a call"
    return Contest(title, text, (CHARACTERS,), CALL_ROUNDS, ours, list_peers(texts, text))


def on_each_text(contest: Callable[[Texts, Text], Contest], by_sentence: bool = False) -> Measure:
    def measure(texts: Texts) -> Iterator[Contest]:
        for text in [*texts.raw(by_sentence), texts.held_out()]:
            yield contest(texts, text)

    return measure


def large_file(texts: Texts) -> Iterator[Contest]:
    text = texts.everything(QUICK_FILE_MEGABYTES if texts.quick else FILE_MEGABYTES)

    def run_jagger() -> Trial:
        pipeline = trials.fixed([jagger.command(texts.workspace)])
        return trials.process(texts, texts.converted(text, jagger.widen), pipeline)

    ours = partial(trials.process, texts, text, trials.jpsk_command("segment"))
    title, figures = "`jpsk segment`, default threads", (WALL_CHARACTERS, SECONDS, MEMORY)
    yield Contest(title, text, figures, FILE_ROUNDS, ours, {"Jagger's command": run_jagger})


MEASURES: dict[str, Measure] = {
    "wakati": on_each_text(wakati),
    "many": on_each_text(segment_many),
    "single": on_each_text(segment, by_sentence=True),
    "command": large_file,
    "start": partial(start_up.warm_start, "segment"),
    "first": partial(start_up.first_run, "segment"),
}

if __name__ == "__main__":
    main(__doc__, MEASURES)
