"""Time the dependency table, the tokenizer, spaCy and Dask beside the plain calls."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jpsk
from harness import trials
from harness.command_line import main
from harness.contest import SECONDS, Contest
from harness.texts import Text, Texts
from harness.workspace import write_lines
from jpsk import integrations

SENTENCES, QUICK_SENTENCES = 100_000, 2_000
ONE_AT_A_TIME = 0.02  # the share of them for calls that take one text
SENTENCES_A_MEGABYTE = 7_000  # at least
ROUNDS = 3
WORKERS, PARTITIONS = 2, 8
Work = Callable[[Any], object]


def sample(texts: Texts, share: float = 1) -> Text:
    count = round(share * (QUICK_SENTENCES if texts.quick else SENTENCES))
    distinct = texts.spliced(1 + count // SENTENCES_A_MEGABYTE)
    lines = distinct.lines()[:count]
    path = texts.workspace.once(f"text-{count}.txt", lambda path: write_lines(path, lines))
    return Text(f"{len(lines):,} spliced sentences", path, distinct.source)


def contest(title: str, texts: Texts, text: Text, ours: Work, name: str, plain: Work) -> Contest:
    run = partial(trials.call, texts, text)
    return Contest(title, text, (SECONDS,), ROUNDS, partial(run, ours), {name: partial(run, plain)})


def table(texts: Texts) -> Iterator[Contest]:
    text, plain = sample(texts), jpsk.Parser().parse_many
    for ours in integrations.dependency_table, integrations.dependency_frame:
        yield contest(f"`{ours.__name__}`", texts, text, ours, "`parse_many`", plain)


def each(work: Work) -> Work:
    return lambda lines: [work(line) for line in lines]


def tokenizer(texts: Texts) -> Iterator[Contest]:
    ours = each(integrations.Tokenizer(["名詞", "動詞"], "base"))
    yield contest("`Tokenizer`", texts, sample(texts, ONE_AT_A_TIME), ours, "`tag`", each(jpsk.tag))


def spacy(texts: Texts) -> Iterator[Contest]:
    text, ours = sample(texts, ONE_AT_A_TIME), each(integrations.spacy_pipeline())
    yield contest("spaCy pipeline", texts, text, ours, "`parse`", each(jpsk.parse))


def dask(texts: Texts) -> Iterator[Contest]:
    import dask.dataframe as dd
    import pandas as pd
    from distributed import Client, LocalCluster

    def on_cluster(lines: list[str]) -> None:
        partitioned = dd.from_pandas(pd.Series(lines), PARTITIONS)
        integrations.dask_dependency_frame(partitioned).to_parquet(f"{folder}/parts")

    def serial(lines: list[str]) -> None:
        integrations.dependency_frame(pd.Series(lines)).to_parquet(f"{folder}/whole.parquet")

    cluster = LocalCluster(
        n_workers=WORKERS,
        threads_per_worker=1,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster), tempfile.TemporaryDirectory() as folder:
        title = f"Dask to Parquet, {WORKERS} running workers"
        yield contest(title, texts, sample(texts), on_cluster, "one process", serial)


if __name__ == "__main__":
    main(__doc__, {"table": table, "tokenizer": tokenizer, "spacy": spacy, "dask": dask})
