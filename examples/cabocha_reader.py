"""A reader written for CaboCha's -f1 output. It knows nothing of jpsk.

jpsk parse -f1 book.txt | python examples/cabocha_reader.py
"""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Morph(NamedTuple):
    surface: str
    pos: str
    base: str


class Chunk(NamedTuple):
    morphs: list[Morph]
    dst: int


def read_lattice(lines: Iterable[str]) -> Iterator[list[Chunk]]:
    chunks: list[Chunk] = []
    for line in lines:
        if line.startswith("* "):
            chunks.append(Chunk([], int(line.split()[2].rstrip("D"))))
        elif line.rstrip() == "EOS":
            yield chunks
            chunks = []
        else:
            surface, features = line.split("\t")
            fields = features.split(",")
            chunks[-1].morphs.append(Morph(surface, fields[0], fields[6]))


def main() -> None:
    for chunks in read_lattice(line.decode() for line in sys.stdin.buffer):
        for chunk in chunks:
            if chunk.dst >= 0:
                words = "".join(morph.surface for morph in chunk.morphs if morph.pos != "記号")
                head = chunks[chunk.dst].morphs[0]
                print(words, head.base, head.pos, sep="\t")


if __name__ == "__main__":
    main()
