"""Writing trees in long units."""

from collections.abc import Iterable, Iterator

from jpsk.formats.fields import Fields
from jpsk.formats.templates import render
from jpsk.formats.writer import Output, Writer
from jpsk.formats.writers import conllu, jsonl
from jpsk.trees.batch import Batch
from jpsk.trees.units import in_long_units

_WITH_BOTH_UNITS = {"jsonl": jsonl.template, "conllu": conllu.template}


def write_long(writer: Writer, batches: Iterable[Batch]) -> Iterator[Output]:
    """Long words take the tokens' place, except where the format has room for both."""
    if writer.format in _WITH_BOTH_UNITS:
        return (_with_both_units(batch, writer.format) for batch in batches)
    return writer.write_all(map(in_long_units, batches))


def _with_both_units(batch: Batch, format: str) -> Output:
    long = Fields(batch.long_words.batch)
    template = _WITH_BOTH_UNITS[format](Fields(batch), long)
    written = render(template, len(batch.sentences), long.codes)
    return conllu.in_normal_form(written, long.batch) if format == "conllu" else written
