"""Writing trees in long units."""

from collections.abc import Iterable, Iterator

from jpsk.formats.writer import Output, Writer
from jpsk.formats.writers import conllu, jsonl
from jpsk.trees.batch import Batch
from jpsk.trees.units import in_long_units


def write_long(writer: Writer, batches: Iterable[Batch]) -> Iterator[Output]:
    """Long words take the tokens' place, except where the format has room for both."""
    if writer.format == "jsonl":
        return (jsonl.write_jsonl(batch, batch.long_words.batch) for batch in batches)
    if writer.format == "conllu":
        return (conllu.write_conllu(batch, batch.long_words.batch) for batch in batches)
    return writer.write_all(map(in_long_units, batches))
