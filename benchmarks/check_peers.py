"""Build and train the peers, and score them on the test splits, to show that they are sound."""

import re
from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate, pairwise

from harness import table
from harness.command_line import workspace_of, workspace_options
from harness.contest import Outcome
from harness.workspace import Workspace, join_lines, run
from jpsk.trees.annotation import Annotation
from peers import ginza, jagger, jdepp, unidic, vaporetto

GINZA_SENTENCES = 200
Words = list[str]
Tree = list[tuple[str, int]]  # each bunsetsu's text and head
Score = Callable[[list[Annotation]], str]


def spans(pieces: Iterable[str]) -> list[tuple[int, int]]:
    """Where each piece lies, counting no white space."""
    return list(pairwise(accumulate((len("".join(each.split())) for each in pieces), initial=0)))


def word_spans(words: Words) -> set[Hashable]:
    return {(start, end) for start, end in spans(words) if start < end}


def arcs(tree: Tree) -> set[Hashable]:
    places = spans(text for text, _ in tree)
    return {(places[index], places[head]) for index, (_, head) in enumerate(tree) if head >= 0}


def gold_tree(gold: Annotation) -> Tree:
    pairs = zip(gold.chunk_spans(), gold.chunks, strict=True)
    return [(gold.text[start:end], chunk.head) for (start, end), chunk in pairs]


def f1(expected: Iterable[set[Hashable]], found: Iterable[set[Hashable]]) -> str:
    pairs = list(zip(expected, found, strict=True))
    shared = sum(len(left & right) for left, right in pairs)
    return f"{200 * shared / sum(len(left) + len(right) for left, right in pairs):.2f}"


def word_f1(segment: Callable[[list[str]], Iterable[Words]]) -> Score:
    def score(gold: list[Annotation]) -> str:
        found = map(word_spans, segment([each.text for each in gold]))
        return f"word F1 {f1((word_spans(each.surfaces()) for each in gold), found)}"

    return score


def dependency_f1(parse: Callable[[list[str]], Iterable[Tree]], limit: int | None = None) -> Score:
    def score(gold: list[Annotation]) -> str:
        found = map(arcs, parse([each.text for each in gold[:limit]]))
        return f"dependency F1 {f1((arcs(gold_tree(each)) for each in gold[:limit]), found)}"

    return score


def vaporetto_words(workspace: Workspace, lines: list[str]) -> list[Words]:
    # Its output has a backslash before each slash, space and backslash of the text.
    return [
        re.sub(r"\\(.)", r"\1", line).split() for line in map(vaporetto.wakati(workspace), lines)
    ]


def jagger_words(workspace: Workspace, lines: list[str]) -> list[Words]:
    output = run(jagger.command(workspace), join_lines(map(jagger.widen, lines)))
    return [line.split() for line in output.splitlines()]


def jdepp_trees(workspace: Workspace, lines: list[str]) -> list[Tree]:
    output = join_lines(lines)
    for command in jdepp.pipeline(workspace):
        output = run(command, output)
    trees: list[Tree] = [[]]
    for row in output.splitlines():
        tree = trees[-1]
        if "\t" in row:
            tree[-1] = (tree[-1][0] + row.partition("\t")[0], tree[-1][1])
        elif row.startswith("* "):
            tree.append(("", int(row.split()[2].removesuffix("D"))))
        elif row == "EOS":
            trees.append([])
    return trees[:-1]


def check(workspace: Workspace) -> None:
    kyoto = ("wac/test", "kwdlc/test")
    checks: dict[str, tuple[tuple[str, ...], Score]] = {
        "fugashi": (
            ("gsd/test",),
            word_f1(lambda lines: map(str.split, map(unidic.fugashi_wakati(), lines))),
        ),
        "SudachiPy": (("gsd/test",), word_f1(lambda lines: map(unidic.sudachi_words(), lines))),
        "Vaporetto": (kyoto, word_f1(lambda lines: vaporetto_words(workspace, lines))),
        "Jagger": (kyoto, word_f1(lambda lines: jagger_words(workspace, lines))),
        "MeCab + J.DepP": (kyoto, dependency_f1(lambda lines: jdepp_trees(workspace, lines))),
        "fugashi + jdepp": (
            kyoto,
            dependency_f1(lambda lines: map(jdepp.binding(workspace), lines)),
        ),
        f"GiNZA, first {GINZA_SENTENCES} sentences": (
            kyoto,
            dependency_f1(lambda lines: ginza.parser(workspace)(lines)[0], GINZA_SENTENCES),
        ),
    }
    print(table.header("Peer", "Split", "Score"))
    for name, (splits, score) in checks.items():
        for split in splits:
            outcome, cell = Outcome(), ""
            with outcome.noting_failure():
                cell = score(workspace.gold(split))
            print(table.row(name, split, cell or f"skipped: {outcome.failure}"), flush=True)


if __name__ == "__main__":
    check(workspace_of(workspace_options(__doc__).parse_args()))
