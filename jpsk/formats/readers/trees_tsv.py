"""Trees with no words, one a line: bunsetsu, heads with labels, and perhaps probabilities.

猫が 魚を 食べた。<TAB>2D 2D -1D<TAB>0.98 1 1
"""

import re
from functools import lru_cache
from itertools import accumulate, count
from unicodedata import normalize

from jpsk.formats.readers.draft import MalformedError, bad_line, head_in
from jpsk.trees.annotation import LABELS, Annotation, Chunk, Word

_LINK = re.compile(rf"(-?\d+|\?)([{LABELS}]?)")
# Such corpora have millions of bunsetsu but few distinct records, so equal ones are shared.
_word = lru_cache(maxsize=1 << 16)(Word)


@lru_cache(maxsize=1 << 17)
def _chunk(index: int, link: str, probability: str) -> Chunk:
    if not (found := _LINK.fullmatch(normalize("NFKC", link).upper())):
        raise bad_line("a head and its label, such as 2D", link)
    if not 0 <= float(probability) <= 1:
        raise bad_line("a probability from 0 to 1", probability)
    return Chunk(index, head_in(found[1]), found[2], float(probability))


def read_sentence(lines: list[str]) -> Annotation:
    columns = lines[0].rstrip("\t").split("\t")
    if len(columns) not in (2, 3):
        raise bad_line("bunsetsu, a tab and their heads", lines[0])
    texts, links = list(filter(None, columns[0].split(" "))), columns[1].split()
    if len(texts) != len(links):  # a bunsetsu may hold a wide space, but an input method types them
        texts = columns[0].split()
    probabilities = columns[2].split() if len(columns) == 3 else ["1"] * len(links)
    if not len(texts) == len(links) == len(probabilities):
        raise MalformedError(f"its {len(texts)} bunsetsu need one head and probability each")
    bounds = list(accumulate(map(len, texts), initial=0))
    words = tuple(map(_word, bounds, bounds[1:]))
    chunks = tuple(map(_chunk, count(), links, probabilities))
    return Annotation("".join(texts), words, chunks, has_words=False)
