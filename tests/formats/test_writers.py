import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from jpsk.errors import InputError
from jpsk.formats import FORMATS, Writer, write
from jpsk.formats.styles import Style
from jpsk.formats.templates import Each, Number, Text, decimal, render
from jpsk.formats.writers.tree import MAX_BUNSETSU, MAX_WIDTH
from jpsk.text.codes import to_codes
from jpsk.trees.annotation import Annotation
from jpsk.trees.packing import pack

BLANK = Annotation("", ())
TREE = "  猫が---D\n    本を-D\n    読んだ\nEOS\n"
CABOCHA = """* 0 2D 0/1 1.500000
猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ
が\t助詞,格助詞,一般,*,*,*,が,ガ,ガ,SpacesAfter=\\u0020
* 1 2D 0/1 1.500000
本\t名詞,一般,*,*,*,*,本,ホン,ホン
を\t助詞,格助詞,一般,*,*,*,を,ヲ,ヲ
* 2 -1D 0/1 0.000000
読ん\t動詞,自立,*,*,五段・マ行,連用タ接続,読む,ヨン,ヨン
だ\t助動詞,*,*,*,特殊・タ,基本形,だ,ダ,ダ
EOS
"""
MECAB = "".join(line for line in CABOCHA.splitlines(keepends=True) if line[0] != "*")


def written(format, *annotations):
    return write(pack(annotations), format)


@pytest.mark.parametrize(
    ("format", "expected"),
    [("tree", TREE), ("cabocha", CABOCHA), ("cabocha-both", TREE + CABOCHA), ("mecab", MECAB)],
)
def test_cabochas_layouts(reading, format, expected):
    assert written(format, reading) == expected


def test_a_bar_carries_a_link_past_other_rows(build):
    rows = [(["朝"], 3), (["ｱｵｲ"], 2), (["か\u3099き"], 3), (["👨\u200d👩"], -1)]
    assert written("tree", build(*rows)).splitlines() == [
        "  朝-----D",
        "   ｱｵｲ-D |",
        "    か\u3099き-D",
        "        👨\u200d👩",
        "EOS",
    ]


def test_the_word_eos_does_not_end_a_tree(build):
    assert written("tree", build((["EOS"], -1))) == " EOS\nEOS\n"


@pytest.mark.parametrize(("count", "word"), [(MAX_BUNSETSU, "語"), (1, "a" * (MAX_WIDTH + 1))])
def test_a_huge_tree_is_listed(build, reading, count, word):
    huge = build(*[([word], count)] * count, (["終"], -1))
    rows = [f"{index}\t{count}D\t{word}\n" for index in range(count)]
    assert written("tree", huge, reading) == "".join(rows) + f"{count}\t-1D\t終\nEOS\n" + TREE


def test_json_lines(reading):
    first, blank, third = map(json.loads, written("jsonl", reading, BLANK, reading).splitlines())
    assert blank == {"line": 2, "text": "", "start": 0, "end": 0, "bunsetsu": []}
    assert third == first | {"line": 3}
    assert (first["text"], first["start"], first["end"]) == ("猫が 本を読んだ", 0, 8)
    links = [(each["head"], each["probability"]) for each in first["bunsetsu"]]
    assert links == [(2, 0.75), (2, 0.75), (None, 1)]
    assert first["bunsetsu"][2]["tokens"][0] == {
        "text": "読ん",
        "start": 5,
        "end": 7,
        "pos": "動詞-一般",
        "base": "読む",
        "inflection_type": "五段-マ行",
        "inflection_form": "連用形-撥音便",
        "reading": "ヨン",
        "lemma": "読む",
    }


def test_dot_quotes_its_labels(build):
    graph = written("dot", build((['"&\\N\0'], 1), (["b"], -1)))
    assert '0 [label="\\"&amp;\\\\N\\\\u0000"];\n  0 -> 1 [label="D 0.75"];' in graph


@pytest.mark.parametrize(
    ("format", "reply"),
    [("tree", "EOS\n"), ("cabocha", "EOS\n"), ("knp", "# S-ID:1-0\nEOS\n"), ("conllu", "")],
)
def test_a_blank_line_is_answered(format, reply):
    assert written(format, BLANK) == reply


@pytest.mark.parametrize("format", FORMATS)
def test_batches_and_threads_do_not_change_the_output(awkward, reading, format):
    annotations = [BLANK, reading, *awkward, BLANK, BLANK, reading, BLANK]
    batches = [pack([]), *(pack([a]) for a in annotations)]
    for line, batch in enumerate(batches[1:]):
        batch.sentences["document"] = line
    writer = Writer(format)
    with ThreadPoolExecutor(2) as pool:
        body = b"".join(reversed(list(pool.map(writer.write, reversed(batches)))))
    assert (writer.header() + body + writer.footer()).decode() == written(format, *annotations)


def test_an_id_is_the_line_and_the_offset_in_it(reading):
    batch = pack([reading, reading])
    rows = batch.sentences
    rows["origin"], rows["document"] = -5_000_000_000, 6
    lines = write(batch, "knp").splitlines()
    headers = [line for line in lines if line[0] == "#"]
    assert headers == ["# S-ID:7-5000000000", "# S-ID:7-5000000009"]


def test_tagged_text(reading):
    tagged = reading._replace(chunks=())
    assert written("mecab", tagged) == written("cabocha", tagged) == MECAB
    record = json.loads(written("jsonl", tagged))
    assert record["bunsetsu"] == []
    assert [token["text"] for token in record["tokens"]] == reading.surfaces()
    with pytest.raises(InputError, match="needs bunsetsu"):
        written("tree", tagged)


def test_an_unknown_format_lists_the_others():
    with pytest.raises(InputError, match="tree, cabocha"):
        Writer("xml")


def test_numbers():
    template = [
        Number(np.array([0, -1, 2**62])),
        " ",
        decimal(np.array([-0.05, np.nan, 12]), 2),
        ";",
    ]
    assert render(template, 3, to_codes("a").copy()) == b"0 -0.05;-1 0.00;%d 12.00;" % 2**62


@pytest.mark.parametrize("places", [0, 1, 4])
def test_numbers_of_every_length(places):
    values = [
        sign * (10**power + step) for power in range(12) for step in (-1, 0) for sign in (1, -1)
    ]
    written = render([Number(np.array(values), places), " "], len(values), to_codes("a"))
    assert str(written, "ascii").split() == [f"{v / 10**places:.{places}f}" for v in values]


def test_output_far_larger_than_the_first_guess():
    loop = Each(np.array([0]), np.array([5000]), ["literal"])
    text = Text(np.array([0]), np.array([3]), Style.SHOWN)
    expected = "literal" * 5000 + "é\\u0000😀"
    assert render([loop, text], 1, to_codes("é\0😀")) == expected.encode()
