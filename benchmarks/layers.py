"""Time parsing with entities, frames and word-level trees beside GiNZA, and score both."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from harness import races, trials
from harness.accuracy import KYOTO_SPLITS, Accuracy, Metric, spans
from harness.command_line import Measure, main
from harness.contest import CHARACTERS, Ranking
from harness.races import Tool
from harness.texts import Text, Texts
from harness.trials import Trial
from harness.workspace import Workspace
from jpsk.pipeline import Pipeline
from jpsk.trees.annotation import Annotation
from jpsk.trees.packing import unpack
from parsing import run_ginza
from peers import ginza
from peers.ginza import Layers

LAYERS = "entities", "frames", "ud"
ROUNDS, MILLIONS = 3, 1


@cache
def pipeline() -> Pipeline:
    return Pipeline("parser")


def layers_of(*sentences: Annotation) -> Layers:
    """Of the sentences of one text."""
    found = Layers([], [])
    for sentence in sentences:
        first = len(found.words)
        for word, (head, relation, upos) in zip(
            sentence.surfaces(), sentence.layer("ud") or (), strict=False
        ):
            found.words.append((word, upos, -1 if head in (None, -1) else first + head, relation))
        found.entities.extend((label, sentence.text[a:b]) for a, b, label in sentence.entities)
    return found


def our_layers(_: Workspace, lines: list[str]) -> Iterator[Layers]:
    """Like GiNZA, jpsk is not told that each line is one sentence."""
    for line in lines:
        (batch,) = pipeline().batches_of(line)
        numbers = range(len(batch.sentences))
        yield layers_of(*(unpack(batch, number, ["entities", "ud"]) for number in numbers))


def parts_of_speech(layers: Layers) -> set[Hashable]:
    places = spans(word[0] for word in layers.words)
    return {(at, word[1]) for at, word in zip(places, layers.words, strict=True) if at[0] < at[1]}


def labelled_links(layers: Layers) -> set[Hashable]:
    places = spans(word[0] for word in layers.words)
    return {
        (at, None if head < 0 else places[head], relation.partition(":")[0])
        for at, (_, _, head, relation) in zip(places, layers.words, strict=True)
        if at[0] < at[1]
    }


def names(layers: Layers) -> set[Hashable]:
    return {entity for entity in layers.entities if entity[0] != "OPTIONAL"}


METRICS = (
    Metric("UPOS", ("gsd/test",), layers_of, parts_of_speech),
    Metric("LAS", ("gsd/test",), layers_of, labelled_links),
    Metric("entity F1", KYOTO_SPLITS, layers_of, names),
)


@dataclass(frozen=True)
class Accuracies(Accuracy):
    """All the METRICS in one cell."""

    def cell(self, workspace: Workspace) -> str:
        return "; ".join(
            Accuracy(metric, self.analyze, self.peer and f"{self.peer} {metric.name}").cell(
                workspace
            )
            for metric in METRICS
        )


def run_batches(kinds: Iterable[str], texts: Texts, text: Text) -> Trial:
    """The layers as arrays, with no Python objects made."""

    def work(lines: list[str]) -> None:
        for batch in pipeline().batches(lines):
            for kind in kinds:
                batch.layer(kind)

    return trials.call(texts, text, work)


def run_command(options: str, texts: Texts, text: Text) -> Trial:
    return trials.jpsk_in_process(texts, text, "parse", "--threads", "1", *options.split())


def against_ginza(title: str, ours: Callable[[Texts, Text], Trial]) -> Measure:
    tool = Tool(ours, Accuracies(METRICS[0], our_layers))
    peers = {"GiNZA, on a sample": Tool(run_ginza, Accuracies(METRICS[0], ginza.layers, "GiNZA"))}
    return races.race(title, tool, peers, lambda texts: [texts.mixed(MILLIONS)], ROUNDS)


def command(options: str) -> Measure:
    return against_ginza(f"`jpsk parse {options}`", partial(run_command, options))


def each_layer(texts: Texts) -> Iterator[Ranking]:
    text = texts.mixed(MILLIONS)
    choices = {"Batches, parsed only": (), **{f"Batches with {kind}": (kind,) for kind in LAYERS}}
    ways = {title: partial(run_batches, kinds, texts, text) for title, kinds in choices.items()}
    yield Ranking(text, (CHARACTERS,), ROUNDS, ways)


MEASURES: dict[str, Measure] = {
    "batches": against_ginza("Batches with all three layers", partial(run_batches, LAYERS)),
    "jsonl": command(f"-f jsonl --with {','.join(LAYERS)}"),
    "conllu": command("-f conllu"),
    "each": each_layer,
}

if __name__ == "__main__":
    main(__doc__, MEASURES)
