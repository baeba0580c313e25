"""The formats that are written in bulk."""

from jpsk.formats.fields import WHOLE, Fields, Part
from jpsk.formats.templates import render
from jpsk.formats.writers import cabocha, cabocha_xml, conllu, dot, jsonl, knp, tree
from jpsk.trees.batch import Batch

_TEMPLATES = {
    "tree": tree.template,
    "cabocha": cabocha.template,
    "cabocha-both": tree.with_lattice_template,
    "cabocha-xml": cabocha_xml.template,
    "mecab": cabocha.mecab_template,
    "knp": knp.template,
    "conllu": conllu.template,
    "dot": dot.template,
}


def write_text(batch: Batch, format: str, part: Part = WHOLE) -> memoryview:
    if format == "jsonl":
        return jsonl.write_jsonl(batch)
    columns = Fields(batch, part)
    written = render(_TEMPLATES[format](columns), len(batch.sentences), columns.codes)
    return conllu.in_normal_form(written, batch) if format == "conllu" else written


def write_lattice(batch: Batch, part: Part, layer: int) -> memoryview:
    columns = Fields(batch, part)
    return render(cabocha.template(columns, layer), len(batch.sentences), columns.codes)
