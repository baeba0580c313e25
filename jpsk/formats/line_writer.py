"""CaboCha's formats as CaboCha writes them: one tree, and one EOS, for each line."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from jpsk.formats.writer import Output, Writer, continued

if TYPE_CHECKING:
    from jpsk.formats.fields import Part
    from jpsk.trees.batch import Batch

CABOCHA_FORMATS = "tree", "cabocha", "cabocha-both", "cabocha-xml"  # by their numbers in -f
OUTPUT_POS, OUTPUT_CHUNK, OUTPUT_SELECTION, OUTPUT_DEP = range(1, 5)


class LineWriter(Writer):
    """Chains the sentences of each line. Only the lattice has layers other than OUTPUT_DEP."""

    def __init__(self, format: str, layer: int = OUTPUT_DEP, with_entities: bool = False) -> None:
        super().__init__(format, with_entities)
        self.layer = layer

    def write_all(self, batches: Iterable["Batch"]) -> Iterator[Output]:
        from jpsk.formats.writers.text_formats import write_cabocha

        held: list[Output] = []  # a long line's lattice, until the last of its tree is written
        for batch, joined, part in _parts(batches):
            entities = batch.entities if self.with_entities else None  # found sentence by sentence
            if self.format == "cabocha-both" and not part.is_whole:
                yield write_cabocha(joined, "tree", entities, part)
                held.append(write_cabocha(joined, "cabocha", entities, part))
                if not part.goes_on:
                    yield from held
                    held = []
            else:
                yield write_cabocha(joined, self.format, entities, part, self.layer)


def _parts(batches: Iterable["Batch"]) -> Iterator[tuple["Batch", "Batch", "Part"]]:
    """Each batch, the same with its sentences chained, and its place in its line."""
    from jpsk.formats.fields import Part
    from jpsk.trees.chaining import chained

    tokens = bunsetsu = 0
    for batch, following in continued(batches):
        if following is None:
            yield batch, chained(batch), Part(tokens, bunsetsu)
            tokens = bunsetsu = 0
            continue
        joined, next_root = chained(batch), following.sentences["bunsetsu_stop"][0] - 1
        joined.bunsetsu["head"][-1:] = len(batch.bunsetsu) + next_root
        yield batch, joined, Part(tokens, bunsetsu, goes_on=True)
        tokens, bunsetsu = tokens + len(batch.tokens), bunsetsu + len(batch.bunsetsu)
