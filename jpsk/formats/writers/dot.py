"""Graphviz's DOT: one graph for each sentence."""

from jpsk.formats.fields import Fields
from jpsk.formats.styles import Style
from jpsk.formats.templates import Number, Template, Text, When


def template(columns: Fields) -> Template:
    index, heads = Number(columns.index), columns.bunsetsu["head"]
    node: Template = ["  ", index, ' [label="', Text(*columns.bunsetsu_span, Style.DOT), '"];\n']
    edge: Template = [
        *("  ", index, " -> ", Number(heads)),
        *(' [label="', columns.label, " ", columns.probability(2), '"];\n'),
    ]
    return [
        *('digraph "', *columns.sentence_id, '" {\n'),
        '  rankdir=LR;\n  node [shape=box, style=rounded, fontname="sans-serif"];\n',
        '  edge [fontname="sans-serif", fontsize=10];\n',
        columns.each_bunsetsu([*node, When(heads >= 0, edge)]),
        "}\n",
    ]
