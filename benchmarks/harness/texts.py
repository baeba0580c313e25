"""The inputs. Each is a file of lines, made once from the corpora."""

import gzip
import random
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness.workspace import Workspace, read_lines, write_lines

CORPORA = ("gsd", "kwdlc", "wac")
QUICK_LINES = 1000
WIKIPEDIA_SENTENCES = "wikipedia sentences"
_SENTENCE = re.compile(r"[^。]+。*[」』）]*")
# After a comma, or between a particle and a word that is not in hiragana: roughly a bunsetsu's end.
_JOINT = re.compile(r"、|[はがをにでとのも](?=[^ぁ-ん、。])")


@dataclass(frozen=True)
class Text:
    name: str
    path: Path

    def lines(self) -> list[str]:
        """New strings each time, since a string remembers its UTF-8 form once a peer has asked."""
        return read_lines(self.path)

    @cached_property
    def size(self) -> tuple[int, int]:
        """The numbers of characters and of lines."""
        with self.path.open(encoding="utf-8") as file:
            lengths = [len(line) - 1 for line in file]
        return sum(lengths), len(lengths)


@dataclass(frozen=True)
class Texts:
    workspace: Workspace
    quick: bool = False

    def raw(self, by_sentence: bool = False) -> list[Text]:
        """The novel, a sentence a line, and Wikipedia, a paragraph a line unless `by_sentence`."""
        novel = self._natural("novel", lambda: self._raw_lines("novel"))
        if by_sentence:
            return [novel, self._natural(WIKIPEDIA_SENTENCES, self._wikipedia_sentences)]
        return [novel, self._natural("wikipedia", lambda: self._raw_lines("wikipedia"))]

    def held_out(self) -> Text:
        splits = [f"{corpus}/test" for corpus in CORPORA]
        return self._natural("test splits", lambda: self._gold_lines(*splits))

    def sentences(self) -> list[Text]:
        return [self._natural(name, source) for name, source in self._sentence_sources().items()]

    def many_sentences(self, megabytes: int) -> list[Text]:
        sources = self._sentence_sources().items()
        return [self._recombined(name, source, megabytes) for name, source in sources]

    def everything(self, megabytes: int) -> Text:
        def source() -> list[str]:
            splits = [f"{name}/{split}" for name in CORPORA for split in ("train", "dev", "test")]
            raw = self._raw_lines("novel") + self._wikipedia_sentences()
            return self._gold_lines(*splits) + raw

        return self._recombined("all corpora", source, megabytes)

    def one_line(self) -> Text:
        return self._kept("one line", lambda: ["太郎は花子が読んでいる本を次郎に渡した。"])

    def warm_up(self) -> Text:
        return self._kept("warm-up", lambda: self._gold_lines("gsd/dev")[:100])

    def converted(self, text: Text, convert: Callable[[str], str]) -> Text:
        return self._kept(f"{text.name}, {convert.__name__}", lambda: map(convert, text.lines()))

    def _sentence_sources(self) -> dict[str, Callable[[], list[str]]]:
        return {
            "web sentences": lambda: self._gold_lines("kwdlc/test", "kwdlc/dev"),
            WIKIPEDIA_SENTENCES: self._wikipedia_sentences,
        }

    def _wikipedia_sentences(self) -> list[str]:
        found = (each for line in self._raw_lines("wikipedia") for each in _SENTENCE.findall(line))
        return [each for each in found if each.strip()]

    def _natural(self, name: str, source: Callable[[], list[str]]) -> Text:
        if self.quick:
            return self._kept(f"{name}, sample", lambda: _sample(source()))
        return self._kept(name, source)

    def _recombined(self, name: str, source: Callable[[], list[str]], megabytes: int) -> Text:
        return self._kept(f"{name}, {megabytes} MB", lambda: _splice(source(), megabytes * 10**6))

    def _kept(self, name: str, lines: Callable[[], Iterable[str]]) -> Text:
        file_name = "text-" + re.sub(r"\W+", "-", name) + ".txt"
        return Text(name, self.workspace.once(file_name, lambda path: write_lines(path, lines())))

    def _raw_lines(self, name: str) -> list[str]:
        packed = (self.workspace.corpus_dir / "raw" / f"{name}.txt.gz").read_bytes()
        return [line for line in gzip.decompress(packed).decode().splitlines() if line.strip()]

    def _gold_lines(self, *splits: str) -> list[str]:
        return [sentence.text for sentence in self.workspace.gold(*splits)]


def _sample(lines: list[str]) -> list[str]:
    return random.Random(0).sample(lines, min(len(lines), QUICK_LINES))


def _splice(sentences: list[str], size: int) -> Iterator[str]:
    """`size` bytes of distinct lines, each the start of one sentence and the end of another.

    The corpora are too small to time a command on, and a repeated line could be remembered.
    """
    generator = random.Random(0)
    joints = [[joint.end() for joint in _JOINT.finditer(each)] for each in sentences]
    usable = [(each, cuts) for each, cuts in zip(sentences, joints, strict=True) if cuts]
    seen: set[str] = set()
    while size > 0:
        (first, first_cuts), (second, second_cuts) = generator.choices(usable, k=2)
        line = first[: generator.choice(first_cuts)] + second[generator.choice(second_cuts) :]
        if line not in seen:
            seen.add(line)
            size -= len(line.encode()) + 1
            yield line
