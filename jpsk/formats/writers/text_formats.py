"""The formats that are written in bulk from templates."""

from jpsk.formats.columns import Columns
from jpsk.formats.templates import render
from jpsk.formats.writers import cabocha, conllu, dot, jsonl, knp, tree
from jpsk.trees.forest import Forest

_TEMPLATES = {
    "tree": tree.template,
    "cabocha": cabocha.template,
    "cabocha-both": tree.with_lattice_template,
    "mecab": cabocha.mecab_template,
    "knp": knp.template,
    "conllu": conllu.template,
    "jsonl": jsonl.template,
    "dot": dot.template,
}


def write_text(forest: Forest, format: str) -> bytes:
    columns = Columns(forest)
    written = render(_TEMPLATES[format](columns), len(forest.sentences), columns.codes)
    return conllu.in_normal_form(written, forest) if format == "conllu" else written
