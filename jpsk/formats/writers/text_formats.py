"""The formats that are written in bulk from templates."""

from jpsk.formats.fields import Fields
from jpsk.formats.templates import render
from jpsk.formats.writers import cabocha, conllu, dot, jsonl, knp, tree
from jpsk.trees.batch import Batch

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


def write_text(batch: Batch, format: str) -> bytes:
    columns = Fields(batch)
    written = render(_TEMPLATES[format](columns), len(batch.sentences), columns.codes)
    return conllu.in_normal_form(written, batch) if format == "conllu" else written
