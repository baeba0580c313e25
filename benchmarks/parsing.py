"""Time jpsk's parser beside J.DepP, GiNZA and fugashi."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any

import jpsk
from harness import races, start_up, trials
from harness.accuracy import DEPENDENCIES, Accuracy, Tree
from harness.command_line import Measure, main
from harness.contest import CHARACTERS, Ranking
from harness.races import Tool
from harness.texts import Text, Texts
from harness.trials import Trial, Usage
from harness.workspace import Command, Workspace, run_stages
from jpsk.formats import FORMATS
from peers import ginza, jagger, jdepp
from segmenting import FUGASHI

COMMAND_MILLIONS, THREADS_MILLIONS = 5.5, 11  # characters
CALL_ROUNDS, FORMAT_ROUNDS = 3, 3
GINZA_TIMED, GINZA_SCORED = 40, 200  # sentences
TEXT_FORMATS = [*(name for name in FORMATS if name not in ("svg", "html")), "csv", "tsv"]


@cache
def parser() -> Any:
    return jpsk.Parser()


def read_trees(sentences: Iterable[Any]) -> Tree:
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


def run_ginza(texts: Texts, text: Text) -> Trial:
    """GiNZA is too slow for the whole text, so each round draws a new sample."""
    parse, lines, generator = ginza.parser(texts.workspace), text.lines(), random.Random(0)
    parse(texts.one_line().lines())

    def trial() -> Usage:
        sample = generator.sample(lines, GINZA_TIMED)
        _, seconds = parse(sample)
        return Usage(sum(map(len, sample)), len(sample), seconds, seconds)

    return trial


def our_trees(_: Workspace, lines: list[str]) -> Iterator[Tree]:
    return map(read_trees, parser().parse_many(lines, split=False))


def binding_trees(workspace: Workspace, lines: list[str]) -> Iterator[Tree]:
    return map(jdepp.binding(workspace), lines)


def ginza_trees(workspace: Workspace, lines: list[str]) -> list[Tree]:
    return ginza.parser(workspace)(lines)[0]


def jdepp_pipeline(
    name: str,
    stages: Callable[[Workspace], list[Command]],
    convert: Callable[[str], str] | None = None,
) -> dict[str, Tool]:
    def trees(workspace: Workspace, lines: list[str]) -> list[Tree]:
        return jdepp.read_trees(run_stages(stages(workspace), map(convert or str, lines)))

    return {name: races.peer_command(stages, Accuracy(DEPENDENCIES, trees, name), convert)}


def formats(names: list[str], text_of: Callable[[Texts], Text]) -> Measure:
    def measure(texts: Texts) -> Iterator[Ranking]:
        text = text_of(texts)
        parse = partial(trials.jpsk_in_process, texts, text, "parse", "--threads", "1")
        ways = {f"`jpsk parse -f {name}`": partial(parse, "-f", name) for name in names}
        yield Ranking(text, (CHARACTERS,), FORMAT_ROUNDS, ways)

    return measure


OURS = Accuracy(DEPENDENCIES, our_trees)
PIPELINES = {
    **jdepp_pipeline("MeCab + J.DepP at its best", jdepp.behind_mecab),
    **jdepp_pipeline("Jagger + J.DepP at its best", jdepp.behind_jagger, jagger.widen),
}
BINDING = {"fugashi + `jdepp`": Tool(run_binding, Accuracy(DEPENDENCIES, binding_trees, "binding"))}
GINZA = Tool(run_ginza, Accuracy(DEPENDENCIES, ginza_trees, "GiNZA", GINZA_SCORED))
in_python = partial(races.race, inputs=Texts.genres, rounds=CALL_ROUNDS)
against_parse_many = partial(in_python, "`parse_many`", Tool(run_parse_many, OURS))

MEASURES: dict[str, Measure] = {
    "command": races.commands("parse -f jsonl", OURS, PIPELINES, COMMAND_MILLIONS),
    "many": against_parse_many(BINDING),
    "single": in_python("`parse`, one sentence a call", Tool(run_parse, OURS), BINDING),
    "threads": races.threads("parse -f jsonl", THREADS_MILLIONS),
    "formats": formats(TEXT_FORMATS, Texts.mixed),
}
EXTRA_MEASURES: dict[str, Measure] = {
    "ginza": against_parse_many({"GiNZA, on a sample": GINZA}),
    "fugashi": against_parse_many(FUGASHI),
    "html": formats(["jsonl", "html"], lambda texts: texts.genres()[0]),
    "start": partial(start_up.warm_start, "parse"),
}

if __name__ == "__main__":
    main(__doc__, MEASURES, EXTRA_MEASURES)
