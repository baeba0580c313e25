"""Time jpsk's parser beside J.DepP, GiNZA and fugashi."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any

import jpsk
from harness import start_up, trials
from harness.command_line import Measure, main
from harness.contest import CHARACTERS, MEMORY, SENTENCES, WALL_CHARACTERS, Contest, Figure, SetUp
from harness.texts import Text, Texts
from harness.trials import Pipeline, Trial, Usage
from peers import ginza, jdepp, unidic

COMMAND_MEGABYTES, THREADS_MEGABYTES, QUICK_MEGABYTES = 6, 24, 2
CALL_ROUNDS, FILE_ROUNDS = 5, 3
GINZA_SENTENCES = 40
BINDING = "fugashi + `jdepp`"


@cache
def parser() -> Any:
    return jpsk.Parser()


def read_trees(sentences: Iterable[Any]) -> list[tuple[str, int]]:
    """What `jdepp.binding` returns: every bunsetsu's text, and the index of its head."""
    return [
        (bunsetsu.text, -1 if (head := bunsetsu.head) is None else head.index)
        for sentence in sentences
        for bunsetsu in sentence.bunsetsu
    ]


def run_parse_many(texts: Texts, text: Text) -> Trial:
    many = parser().parse_many
    return trials.call(texts, text, lambda lines: [read_trees(each) for each in many(lines)])


def run_parse(texts: Texts, text: Text) -> Trial:
    parse = parser().parse
    return trials.call_each(texts, text, lambda line: read_trees(parse(line)))


def run_binding(texts: Texts, text: Text) -> Trial:
    return trials.call_each(texts, text, jdepp.binding(texts.workspace))


def run_fugashi(texts: Texts, text: Text) -> Trial:
    return trials.call_each(texts, text, unidic.fugashi_wakati())


def run_ginza(texts: Texts, text: Text) -> Trial:
    """GiNZA is too slow for the whole text, so each round draws a new sample."""
    parse, lines, generator = ginza.parser(texts.workspace), text.lines(), random.Random(0)
    parse(texts.one_line().lines())

    def trial() -> Usage:
        sample = generator.sample(lines, GINZA_SENTENCES)
        _, seconds = parse(sample)
        return Usage(sum(map(len, sample)), len(sample), seconds, seconds)

    return trial


def in_python(
    title: str,
    ours: Callable[[Texts, Text], Trial],
    peers: dict[str, Callable[[Texts, Text], Trial]],
    inputs: Callable[[Texts], list[Text]] = Texts.sentences,
    figure: Figure = SENTENCES,
) -> Measure:
    def measure(texts: Texts) -> Iterator[Contest]:
        for text in inputs(texts):
            set_ups: dict[str, SetUp] = {
                name: partial(peer, texts, text) for name, peer in peers.items()
            }
            yield Contest(title, text, (figure,), CALL_ROUNDS, partial(ours, texts, text), set_ups)

    return measure


def jsonl_command(threads: int) -> Pipeline:
    return trials.jpsk_command("parse", "-f", "jsonl", "--threads", str(threads))


def command(texts: Texts) -> Iterator[Contest]:
    def run_jdepp(text: Text) -> Trial:
        pipeline = trials.fixed(jdepp.pipeline(texts.workspace))
        return trials.process_after_start(texts, text, pipeline)

    title = "`jpsk parse -f jsonl`, one thread, after start-up"
    for text in texts.many_sentences(QUICK_MEGABYTES if texts.quick else COMMAND_MEGABYTES):
        ours = partial(trials.process_after_start, texts, text, jsonl_command(1))
        peers: dict[str, SetUp] = {"MeCab piped into J.DepP": partial(run_jdepp, text)}
        yield Contest(title, text, (SENTENCES, MEMORY), FILE_ROUNDS, ours, peers)


def threads(texts: Texts) -> Iterator[Contest]:
    text = texts.everything(QUICK_MEGABYTES if texts.quick else THREADS_MEGABYTES)
    one, two = (partial(trials.process, texts, text, jsonl_command(count)) for count in (1, 2))
    title, figures = "`jpsk parse -f jsonl`, two threads, with start-up", (WALL_CHARACTERS, MEMORY)
    yield Contest(title, text, figures, FILE_ROUNDS, two, {"one thread": one})


MEASURES: dict[str, Measure] = {
    "command": command,
    "many": in_python(
        "`parse_many`", run_parse_many, {BINDING: run_binding, "GiNZA, on a sample": run_ginza}
    ),
    "single": in_python("`parse`, one sentence a call", run_parse, {BINDING: run_binding}),
    "fugashi": in_python(
        "`parse_many`", run_parse_many, {"fugashi `-Owakati`": run_fugashi}, Texts.raw, CHARACTERS
    ),
    "threads": threads,
    "start": partial(start_up.warm_start, "parse"),
}

if __name__ == "__main__":
    main(__doc__, MEASURES)
