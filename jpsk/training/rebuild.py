"""Training the bundled models again."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from jpsk.entities.hints import read_hints
from jpsk.errors import JpskError
from jpsk.files import atomic_write
from jpsk.lexicon.lemmas import SPELLINGS_PATH
from jpsk.pipeline import BUNDLED, Model
from jpsk.readings.corpora import from_treebank, read_readings
from jpsk.training import (
    ensure,
    read_corpus,
    train_entities,
    train_frames,
    train_joiner,
    train_parser,
    train_segmenter,
    train_tagger,
    train_ud,
)
from jpsk.training.answers import with_long_words, with_trees
from jpsk.training.holdout import is_held_out
from jpsk.training.spellings import as_rows, train_spellings
from jpsk.trees.annotation import Annotation
from jpsk.ud.gold import with_word_trees

_PATH = click.Path(exists=True, path_type=Path)


@contextmanager
def _errors_as_lines() -> Iterator[None]:
    try:
        yield
    except (JpskError, OSError) as error:
        raise click.ClickException(str(error)) from error


@click.command()
@click.option("--corpus-dir", type=click.Path(path_type=Path), help="Missing corpora go here.")
@click.option("--text", type=_PATH, multiple=True, help="Raw sentences, one a line.")
@click.option("--model-labelled", type=_PATH, multiple=True, help="The teacher's trees.")
@click.option("--long-units", type=_PATH, help="A corpus of them.  [default: GSD's LUW marks]")
@click.option("--readings", type=_PATH, multiple=True, help="See docs/readings.md.")
@click.option("--entity-hints", type=_PATH, multiple=True, help="See docs/entities.md.")
@click.option("--word-trees", type=_PATH, help="A CoNLL-U corpus.  [default: GSD train]")
@click.option("--without-kwdlc", is_flag=True, help="Leave out the corpus that states no licence.")
@click.option("-o", "--output", type=click.Path(file_okay=False, path_type=Path), default=BUNDLED)
@_errors_as_lines()
def rebuild(
    corpus_dir: Path | None,
    text: tuple[Path, ...],
    model_labelled: tuple[Path, ...],
    long_units: Path | None,
    readings: tuple[Path, ...],
    entity_hints: tuple[Path, ...],
    word_trees: Path | None,
    without_kwdlc: bool,
    output: Path,
) -> None:
    """Train the segmenter, the tagger on its words, and the other models on their tokens."""
    names = ["wac"] if without_kwdlc else ["wac", "kwdlc"]
    gsd = {split: read_corpus(path) for split, path in ensure("gsd", corpus_dir).items()}
    trees, dev = (
        read_corpus([ensure(name, corpus_dir)[split] for name in names]).sentences
        for split in ("train", "dev")
    )
    long = with_long_words(read_corpus(long_units) if long_units else gsd["train"])
    sources = [[sentence.text for sentence in _not_held_out((file,))] for file in _files(text)]
    lines = [line for source in sources for line in source]
    # Read and checked now, since their stages come after hours of training.
    named = read_hints(entity_hints)
    linked = with_word_trees(read_corpus(word_trees) if word_trees else gsd["train"])
    taught = with_trees(_not_held_out(model_labelled), "model-labelled corpus")
    read = read_readings(readings)
    if readings or without_kwdlc:  # the bundled readings, which learned from KWDLC, are not kept
        read += map(from_treebank, trees)
    output.mkdir(parents=True, exist_ok=True)
    segmenter = train_segmenter(
        gsd["train"], dev=gsd["dev"], unlabelled=lines, provenance={"corpora": ["gsd"]}
    )
    tagger = train_tagger(
        gsd["train"],
        hints=trees,
        readings=read,
        unlabelled=lines,
        model=segmenter,
        provenance={"corpora": ["gsd", *names]},
    )
    parser = train_parser(
        trees,
        dev=dev,
        model_labelled=taught,
        model=[segmenter, tagger],
        provenance={"corpora": names},
    )
    joiner = train_joiner(
        long, hints=taught, model=[segmenter, tagger], provenance={"corpora": ["gsd"]}
    )
    earlier: list[Model] = [segmenter, tagger, parser, joiner]
    layers: list[Model] = [
        train_entities(
            trees, hints=named, unlabelled=lines, model=earlier[:2], provenance={"corpora": names}
        ),
        train_frames(trees, unlabelled=lines, model=earlier, provenance={"corpora": names}),
        train_ud(linked, model=earlier, provenance={"corpora": ["gsd"]}),
    ]
    spellings = as_rows(train_spellings(sources, [segmenter, tagger])) if sources else ""
    # Only now, so that a failure leaves no model beside others that it was not trained with.
    for model in *earlier, *layers:
        model.save(output / f"{model.kind}.npz")
        click.echo(f"wrote {output / model.kind}.npz", err=True)
    if sources:
        with atomic_write(output / SPELLINGS_PATH.name) as file:
            file.write(spellings.encode())


def _files(paths: tuple[Path, ...]) -> list[Path]:
    return [file for path in paths for file in (sorted(path.rglob("*.txt*")) or [path])]


def _not_held_out(paths: tuple[Path, ...]) -> list[Annotation]:
    sentences = read_corpus(paths, keep_raw=True).sentences if paths else []
    return [sentence for sentence in sentences if not is_held_out(sentence.text)]
