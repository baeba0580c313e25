"""Time the tables, the tokenizer, spaCy and Dask beside the plain calls, at three sizes."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jpsk
from harness import trials
from harness.command_line import main
from harness.contest import MEMORY, SECONDS, Contest
from harness.texts import Text, Texts
from harness.workspace import write_lines
from jpsk import integrations
from scaling import peak_megabytes

SENTENCES, QUICK_SENTENCES = 100_000, 2_000
TABLE_SHARES = 0.005, 0.05, 0.5  # of those
OBJECT_SHARES = 0.0005, 0.005, 0.05  # for calls that make Python objects of every word
SENTENCES_A_MEGABYTE = 7_000  # at least
ROUNDS = 3
WORKERS, PARTITIONS = 2, 8
Work = Callable[[Any], object]


def sample(texts: Texts, share: float = 1) -> Text:
    most = QUICK_SENTENCES if texts.quick else SENTENCES
    count, distinct = round(share * most), texts.spliced(1 + most // SENTENCES_A_MEGABYTE)
    name = f"text-{count}-of-{most}.txt"
    path = texts.workspace.once(name, lambda path: write_lines(path, distinct.lines()[:count]))
    return Text(f"{count:,} spliced sentences", path, distinct.source)


def with_memory(texts: Texts, text: Text, work: Work) -> trials.Trial:
    """What Python and numpy allocate is traced in a run of its own, as tracing is slow."""
    trial, peak = trials.call(texts, text, work), peak_megabytes(work, text.lines())
    return lambda: trial()._replace(peak_bytes=round(1e6 * peak))


def contests(
    title: str, texts: Texts, shares: tuple[float, ...], ours: Work, name: str, plain: Work
) -> Iterator[Contest]:
    for text in (sample(texts, share) for share in shares):
        run, figures = partial(with_memory, texts, text), (SECONDS, MEMORY)
        yield Contest(title, text, figures, ROUNDS, partial(run, ours), {name: partial(run, plain)})


def table(texts: Texts) -> Iterator[Contest]:
    plain = jpsk.Parser().parse_many
    for name in "dependency_table", "dependency_frame", "entity_frame", "frame_frame":
        ours = getattr(integrations, name)
        yield from contests(f"`{name}`", texts, TABLE_SHARES, ours, "`parse_many`", plain)


def each(work: Work) -> Work:
    return lambda lines: [work(line) for line in lines]


def tokenizer(texts: Texts) -> Iterator[Contest]:
    ours = each(integrations.Tokenizer(["名詞", "動詞"], "base"))
    return contests("`Tokenizer`", texts, OBJECT_SHARES, ours, "`tag`", each(jpsk.tag))


def spacy(texts: Texts) -> Iterator[Contest]:
    nlp, parser = integrations.spacy_pipeline(), jpsk.Parser()

    def piped(lines: list[str]) -> object:
        return list(nlp.pipe(lines))

    yield from contests("`nlp`", texts, OBJECT_SHARES, each(nlp), "`parse`", each(parser.parse))
    yield from contests(
        "`nlp.pipe`", texts, OBJECT_SHARES, piped, "`parse_many`", parser.parse_many
    )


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
        text = sample(texts)
        ours, plain = (partial(trials.call, texts, text, work) for work in (on_cluster, serial))
        yield Contest(title, text, (SECONDS,), ROUNDS, ours, {"one process": plain})


if __name__ == "__main__":
    main(__doc__, {"table": table, "tokenizer": tokenizer, "spacy": spacy, "dask": dask})
