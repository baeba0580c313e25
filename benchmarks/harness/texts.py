"""The inputs. Each is a file of lines, made once from the corpora."""

import gzip
import hashlib
import random
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness.workspace import Workspace, file_name, read_lines, write_lines
from jpsk.training.holdout import is_held_out

CORPORA = ("gsd", "kwdlc", "wac")
QUICK_LINES, QUICK_DIVISOR = 1000, 4
CHECKSUM_DIGITS = 8
Lines = Callable[[], list[str]]
_SENTENCE = re.compile(r"[^。]+。*[」』）]*")
# After a comma, or between a particle and a word that is not in hiragana: roughly a bunsetsu's end.
_JOINT = re.compile(r"、|[はがをにでとのも](?=[^ぁ-ん、。])")


@dataclass(frozen=True)
class Text:
    name: str
    path: Path
    source: str

    def lines(self) -> list[str]:
        """New strings each time, since a string remembers its UTF-8 form once a peer has asked."""
        return read_lines(self.path)

    @cached_property
    def size(self) -> tuple[int, int]:
        """The numbers of characters and of lines."""
        with self.path.open(encoding="utf-8") as file:
            lengths = [len(line) - 1 for line in file]
        return sum(lengths), len(lengths)

    def checksum(self) -> str:
        return hashlib.sha256(self.path.read_bytes()).hexdigest()[:CHECKSUM_DIGITS]


@dataclass(frozen=True)
class Texts:
    """Only `spliced` has anything that a model was trained on."""

    workspace: Workspace
    quick: bool = False

    def genres(self, by_sentence: bool = True) -> list[Text]:
        """Natural texts, short enough for calls. Wikipedia may have a paragraph a line."""
        if by_sentence:
            source = "raw/wikipedia, cut after each 。"
            wikipedia = self._natural("wikipedia sentences", source, self._wikipedia_sentences)
        else:
            wikipedia = self._natural("wikipedia", "raw/wikipedia", lambda: self._raw("wikipedia"))
        tests, web = [f"{corpus}/test" for corpus in CORPORA], ["kwdlc/test", "kwdlc/dev"]
        return [
            self._natural("novel", "raw/novel", lambda: self._raw("novel")),
            wikipedia,
            self._natural("web sentences", ", ".join(web), lambda: self._gold(*web)),
            self._natural("test splits", ", ".join(tests), lambda: self._gold(*tests)),
            self._natural("chat", _held_out_of("dialog_*"), lambda: self._held_out("dialog_*")),
            self._natural("reviews", _held_out_of("review_*"), lambda: self._held_out("review_*")),
        ]

    def mixed(self, millions: float = 0) -> Text:
        """All the text that no model was trained on, repeated to about so many characters."""

        def lines() -> list[str]:
            splits = [f"{corpus}/{split}" for corpus in CORPORA for split in ("dev", "test")]
            return self._held_out("*") + self._raw_sentences() + self._gold(*splits)

        source = f"{_held_out_of('*')}; raw/, by sentence; every dev and test split"
        return self._repeated(self._kept("mixed", source, lines), millions)

    def for_commands(self, millions: float) -> list[Text]:
        def lines() -> list[str]:
            return self._held_out("dialog_*") + self._held_out("review_*")

        informal = self._kept("chat and reviews", _held_out_of("{dialog,review}_*"), lines)
        return [self.mixed(millions), self._repeated(informal, millions)]

    def spliced(self, megabytes: int) -> Text:
        """For jobs that could remember a line, and need more distinct ones than there are."""

        def lines() -> Iterator[str]:
            splits = [f"{name}/{split}" for name in CORPORA for split in ("train", "dev", "test")]
            return _splice(self._gold(*splits) + self._raw_sentences(), megabytes * 10**6)

        source = "halves of sentences from every split and raw/, spliced at random"
        return self._kept(f"spliced, {megabytes} MB", source, lines)

    def one_line(self) -> Text:
        sentence = "太郎は花子が読んでいる本を次郎に渡した。"
        return self._kept("one line", sentence, lambda: [sentence])

    def warm_up(self) -> Text:
        return self._kept("warm-up", "gsd/dev", lambda: self._gold("gsd/dev")[:100])

    def converted(self, text: Text, convert: Callable[[str], str]) -> Text:
        name = f"{text.name}, {convert.__name__}"
        return self._kept(name, text.source, lambda: map(convert, text.lines()))

    def _natural(self, name: str, source: str, lines: Lines) -> Text:
        if self.quick:
            return self._kept(f"{name}, sample", source, lambda: _sample(lines()))
        return self._kept(name, source, lines)

    def _repeated(self, text: Text, millions: float) -> Text:
        times = round(millions * 1e6 / (QUICK_DIVISOR if self.quick else 1) / text.size[0])
        if times <= 1:
            return text
        name = f"{text.name}, repeated {times} times"
        return self._kept(name, text.source, lambda: text.lines() * times)

    def _kept(self, name: str, source: str, lines: Callable[[], Iterable[str]]) -> Text:
        path = self.workspace.once(file_name("text", name), lambda path: write_lines(path, lines()))
        return Text(name, path, source)

    def _held_out(self, pattern: str) -> list[str]:
        folder = self.workspace.corpus_dir / "text"
        if not (paths := sorted(folder.glob(f"{pattern}.txt.gz"))):
            sys.exit(f"{folder} has no file like {pattern}.txt.gz")
        return [line for path in paths for line in _unpacked(path) if is_held_out(line)]

    def _raw_sentences(self) -> list[str]:
        return self._raw("novel") + self._wikipedia_sentences()

    def _wikipedia_sentences(self) -> list[str]:
        found = (each for line in self._raw("wikipedia") for each in _SENTENCE.findall(line))
        return [each for each in found if each.strip()]

    def _raw(self, name: str) -> list[str]:
        return _unpacked(self.workspace.corpus_dir / "raw" / f"{name}.txt.gz")

    def _gold(self, *splits: str) -> list[str]:
        return [sentence.text for sentence in self.workspace.gold(*splits)]


def _held_out_of(files: str) -> str:
    return f"held-out lines of `text/{files}`"


def _unpacked(path: Path) -> list[str]:
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    return [line for line in lines if line.strip()]


def _sample(lines: list[str]) -> list[str]:
    return random.Random(0).sample(lines, min(len(lines), QUICK_LINES))


def _splice(sentences: list[str], size: int) -> Iterator[str]:
    """`size` bytes of distinct lines, each the start of one sentence and the end of another."""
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
