"""Writing trees in long units."""

from collections.abc import Iterable, Iterator

from jpsk.formats.fields import Fields
from jpsk.formats.templates import render
from jpsk.formats.writer import Output, Writer
from jpsk.formats.writers import conllu, jsonl
from jpsk.trees.batch import Batch
from jpsk.trees.units import in_long_units


def write_long(writer: Writer, batches: Iterable[Batch]) -> Iterator[Output]:
    """Long words take the tokens' place, except where the format has room for both."""
    if writer.format == "jsonl":
        return (jsonl.write_jsonl(batch, batch.long_words.batch) for batch in batches)
    if writer.format == "conllu":
        return map(_conllu_with_both_units, batches)
    return writer.write_all(map(in_long_units, batches))


def _conllu_with_both_units(batch: Batch) -> Output:
    long = Fields(batch.long_words.batch)
    written = render(conllu.template(Fields(batch), long), len(batch.sentences), long.codes)
    return conllu.in_normal_form(written, long.batch)
