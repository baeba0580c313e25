"""Write a parse in each exchange format, in the current folder, and read it back."""

from pathlib import Path

import jpsk
from jpsk.formats import dumps, loads
from jpsk.formats.corpus import read_corpus

TEXT = '猫が本を読んだ。彼は"EOS"と#を書いた。'


def links(sentences: list[jpsk.Sentence]) -> list[tuple[str, int | None]]:
    return [(b.text, b.head and b.head.index) for s in sentences for b in s.bunsetsu]


def main() -> None:
    sentences = jpsk.parse(TEXT)
    paths = [Path(f"sample.{name}") for name in ("knp", "conllu", "jsonl", "cabocha")]
    for path in paths:
        name = path.suffix[1:]
        path.write_text(dumps(sentences, name), "utf-8", newline="\n")
        same = links(loads(path.read_text("utf-8"), name)) == links(sentences)
        print(f"{path}: {'the same' if same else 'different'} trees")
    print(len(read_corpus(paths).sentences), "sentences to train on")


if __name__ == "__main__":
    main()
