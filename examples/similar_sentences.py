"""Find the sentences most like a query, by the walks that their dependency graphs share."""

import argparse
from pathlib import Path

import jpsk
from jpsk.kernel import RandomWalkKernel
from jpsk.trees.graphs import sentence_graph

QUERY = "猫が庭で魚を食べた。"
SAMPLE = """
魚を猫が台所で食べています。
魚が庭で猫を見た。
犬が庭で骨を食べた。
弟は図書館で歴史の本を読んだ。
明日の朝は雨が降るらしい。
駅前の店で新しい傘を買いました。
"""
SHOWN = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("query", nargs="?", default=QUERY)
    parser.add_argument("file", nargs="?", type=Path, help="the text to search, in UTF-8")
    options = parser.parse_args()
    sentences = jpsk.parse(options.file.read_text("utf-8") if options.file else SAMPLE)
    if not (query := jpsk.parse(options.query, split=False)):
        parser.error("the query is blank")

    graphs = [sentence_graph(sentence) for sentence in [query[0], *sentences]]
    # In a tree whose nodes have at most d neighbours, walks multiply by less than 2√d a step.
    widest = max(len(b.children) + 2 for sentence in query + sentences for b in sentence.bunsetsu)
    kernel = RandomWalkKernel(decay=0.5 / widest**0.5, normalize=True)
    likeness = kernel.gram(graphs[:1], graphs[1:])[0]

    print(options.query)
    for index in (-likeness).argsort(kind="stable")[:SHOWN]:
        print(f"{likeness[index]:.3f}  {sentences[index].text}")


if __name__ == "__main__":
    main()
