"""The dependency exercises of 言語処理100本ノック, chapter 5, on a UTF-8 file or a sample."""

import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import jpsk
from jpsk import Bunsetsu, Sentence, Token
from jpsk.formats import dumps

SAMPLE = "太郎は、赤い本を読んだ。花子が先生に質問をした。"


def words(bunsetsu: Bunsetsu, *pos: str) -> list[Token]:
    return [token for token in bunsetsu.tokens if token.pos.startswith(pos)]


def nouns(bunsetsu: Bunsetsu) -> list[Token]:
    return words(bunsetsu, "名詞", "代名詞")


def morphemes(sentence: Sentence) -> Iterator[str]:
    for token in sentence.tokens:
        yield f"{token.text}\t{token.base}\t{token.pos}"


def heads_and_children(sentence: Sentence) -> Iterator[str]:
    for b in sentence.bunsetsu:
        head = b.head.index if b.head else -1
        yield f"{b.index}\t{b.text}\t{head}\t{[child.index for child in b.children]}"


def pairs(sentence: Sentence) -> Iterator[str]:
    for b in sentence.bunsetsu:
        if b.head:
            yield f"{b.bare_text}\t{b.head.bare_text}"


def nouns_to_verbs(sentence: Sentence) -> Iterator[str]:
    for b in sentence.bunsetsu:
        if b.head and nouns(b) and words(b.head, "動詞"):
            yield f"{b.bare_text}\t{b.head.bare_text}"


def graph(sentence: Sentence) -> Iterator[str]:
    yield dumps(sentence, "dot").rstrip()


def frame(predicate: str, arguments: list[Bunsetsu]) -> Iterator[str]:
    cases = sorted(
        (b.function_word.text, b.bare_text)
        for b in arguments
        if b.function_word in words(b, "助詞")
    )
    if cases:
        yield "\t".join([predicate, *map(" ".join, zip(*cases, strict=True))])


def case_frames(sentence: Sentence) -> Iterator[str]:
    for b in sentence.bunsetsu:
        if verbs := words(b, "動詞"):
            yield from frame(verbs[0].base, list(b.children))


def light_verbs(sentence: Sentence) -> Iterator[str]:
    for b in sentence.bunsetsu:
        is_action = "サ変" in b.content_word.pos and b.function_word.text == "を"
        if is_action and b.head and (verbs := words(b.head, "動詞")):
            others = [child for child in b.head.children if child != b]
            yield from frame(b.bare_text + verbs[0].base, others)


def paths_to_root(sentence: Sentence) -> Iterator[str]:
    for b in filter(nouns, sentence.bunsetsu):
        yield " -> ".join(step.bare_text for step in b.path_to_root)


def masked(path: list[Bunsetsu], letter: str) -> list[str]:
    """The path's texts, with a letter for the first one's noun phrase."""
    first, *rest = path
    ending = first.bare_text.rpartition(nouns(first)[-1].text)[2]
    return [letter + ending, *(step.bare_text for step in rest)]


def paths_between_nouns(sentence: Sentence) -> Iterator[str]:
    for x, y in combinations(filter(nouns, sentence.bunsetsu), 2):
        left = masked([b for b in x.path_to_root if b not in y.path_to_root], "X")
        if y in x.path_to_root:
            yield " -> ".join(left + masked([y], "Y"))
        else:
            right = masked([b for b in y.path_to_root if b not in x.path_to_root], "Y")
            meeting = y.path_to_root[len(right)]
            yield " | ".join([" -> ".join(left), " -> ".join(right), meeting.bare_text])


def main() -> None:
    sentences = jpsk.parse(Path(sys.argv[1]).read_text("utf-8") if sys.argv[1:] else SAMPLE)
    for exercise in (
        *(morphemes, heads_and_children, pairs, nouns_to_verbs, graph),
        *(case_frames, light_verbs, paths_to_root, paths_between_nouns),
    ):
        print("#", exercise.__name__.replace("_", " "))
        for sentence in sentences:
            for line in exercise(sentence):
                print(line)


if __name__ == "__main__":
    main()
