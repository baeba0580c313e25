"""A parsed sentence as a labelled graph, for the random-walk kernel."""

from collections.abc import Hashable

from jpsk.kernel.other_kernels.graphs import Graph
from jpsk.trees.results import Sentence


def sentence_graph(sentence: Sentence) -> Graph:
    """Content words, each joined to its head through a node for the role that it plays.

    Node i is bunsetsu i, labelled ("word", the base form of its content word). A role is
    ("role", the function word), or ("role", "") if there is none. So 本を読んだ has the walk
    本, を, 読む, which it shares with 本を図書館で読みます whatever the order of the words.
    """
    labels: list[Hashable] = [
        ("word", bunsetsu.content_word.base or bunsetsu.content_word.text)
        for bunsetsu in sentence.bunsetsu
    ]
    edges = []
    for bunsetsu in sentence.bunsetsu:
        if bunsetsu.head is not None:
            marker = bunsetsu.function_word
            edges += [(bunsetsu.index, len(labels)), (len(labels), bunsetsu.head.index)]
            labels.append(("role", marker.text if marker != bunsetsu.content_word else ""))
    return Graph(tuple(labels), tuple(edges))
