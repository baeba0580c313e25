from xml.etree import ElementTree

import pytest

from jpsk.errors import InputError
from jpsk.formats import write
from jpsk.formats.writer import MAX_SVG_SENTENCES
from jpsk.trees.annotation import Entity
from jpsk.trees.packing import pack
from jpsk.trees.results import sentence_from

SVG = "{http://www.w3.org/2000/svg}"


def texts(markup):
    return [element.text for element in ElementTree.fromstring(markup).iter(f"{SVG}text")]


def test_a_sentence_draws_itself(reading):
    sentence = sentence_from(reading)
    expected = ["猫が", "D 0.75", "本を", "D 0.75", "読んだ"]
    assert texts(sentence._repr_svg_()) == texts(sentence._repr_html_()) == expected


def test_an_outer_arc_is_above_an_inner_one(reading):
    picture = ElementTree.fromstring(sentence_from(reading)._repr_svg_())
    outer, inner = (int(e.get("y")) for e in picture.iter(f"{SVG}text") if e.text == "D 0.75")
    assert 0 < outer < inner


def test_any_text_makes_one_well_formed_svg(awkward_batch):
    assert {"<script>", '"', "&amp;", "\\u0000", "\\ud83d"} < set(
        texts(write(awkward_batch, "svg"))
    )


def test_any_text_makes_one_page_with_no_script(awkward, awkward_batch):
    page = write(awkward_batch, "html")
    body = ElementTree.fromstring(page[page.index("<body>") : page.index("</html>")])
    assert len(body.findall("figure")) == len(awkward)
    assert "<script" not in page


def test_an_svg_of_nothing():
    assert texts(write(pack([]), "svg")) == []


def test_too_many_sentences_for_one_svg(build):
    batch = pack([build((["語"], -1))] * (MAX_SVG_SENTENCES + 1))
    with pytest.raises(InputError, match="html format has no limit"):
        write(batch, "svg")


def test_an_entity_is_underlined_and_named(build):
    plain = build((["日米", "関係", "の"], 1), (["話"], -1))
    marked = plain._replace(entities=(Entity(0, 1, "LOCATION"), Entity(1, 2, "<X>")))
    picture = ElementTree.fromstring(write(pack([plain, marked]), "svg"))[-1]
    lines = [e.get("d") for e in picture.iter(f"{SVG}path") if e.get("stroke-width")]
    assert lines == ["M17 76H31", "M33 76H47"]  # the box's text begins at 16
    first, second = (e for e in picture.iter(f"{SVG}text") if e.text in ("LOCATION", "<X>"))
    assert int(first.get("y")) < int(second.get("y"))


def test_a_figure_does_not_depend_on_its_batch(awkward, awkward_batch):
    assert "".join(sentence_from(each)._repr_html_() for each in awkward) in write(
        awkward_batch, "html"
    )
