"""The formats that are written in bulk."""

from jpsk.formats.entity_marks import with_tagged_bunsetsu
from jpsk.formats.fields import WHOLE, Fields, Part
from jpsk.formats.line_writer import CABOCHA_FORMATS, OUTPUT_DEP, OUTPUT_POS
from jpsk.formats.templates import Template, render
from jpsk.formats.writers import cabocha, cabocha_xml, conllu, dot, jsonl, knp, tree
from jpsk.trees.batch import Batch
from jpsk.trees.layers import Entities

_TEMPLATES = {"knp": knp.template, "dot": dot.template}


def write_text(batch: Batch, format: str, with_entities: bool = False) -> memoryview:
    """`with_entities` is for CaboCha's and MeCab's formats, which have them only on request."""
    if format == "jsonl":
        return jsonl.write_jsonl(batch)
    if format == "conllu":
        return conllu.write_conllu(batch)
    if format in (*CABOCHA_FORMATS, "mecab"):
        return write_cabocha(batch, format, batch.entities if with_entities else None)
    columns = Fields(batch)
    return render(_TEMPLATES[format](columns), len(batch.sentences), columns.codes)


def write_cabocha(
    batch: Batch,
    format: str,
    entities: Entities | None,
    part: Part = WHOLE,
    layer: int = OUTPUT_DEP,
) -> memoryview:
    drawn = columns = Fields(batch, part)
    template: Template = []
    if format in ("tree", "cabocha-both"):
        drawn = with_tagged_bunsetsu(columns, entities) if entities else columns
        template = tree.template(drawn)
    if format == "cabocha-xml":
        template = cabocha_xml.template(columns, entities)
    elif format != "tree":
        layer = OUTPUT_POS if format == "mecab" else layer
        template = [*template, *cabocha.template(columns, layer, entities)]
    return render(template, len(batch.sentences), drawn.codes)
