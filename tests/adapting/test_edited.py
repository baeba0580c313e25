import json

import pytest

import jpsk
from jpsk.errors import InputError
from jpsk.formats import dumps
from jpsk.formats.readers.edited import read_edited
from jpsk.formats.readers.jsonl import read_sentence


@pytest.fixture
def read(file_of):
    def read(name, text):
        (file,) = read_edited(file_of(name, text))
        (edited,) = file.sentences
        return edited

    return read


@pytest.mark.parametrize("name", ["a.txt", "a.kytea"])
def test_kytea_partial_annotation(read, name):
    sentence, _, open_gaps = read(name, "境-界/名詞/きょうかい|未 知?\\/|a-\\-\r\n")
    assert sentence.surfaces() == ["境界", "未", "知", "/", "a-"]
    assert (sentence.words[0].tag.pos, sentence.words[0].reading) == ("名詞", "きょうかい")
    assert open_gaps == {3, 4}


def test_words_with_a_hyphen_are_not_partial(read):
    assert read("a.txt", "Wi-Fi が 速い").sentence.surfaces() == ["Wi-Fi", "が", "速い"]


def test_a_lattice_from_a_spreadsheet_with_a_bunsetsu_deleted(read):
    word = '猫\t"名詞,一般,*,*,*,*,猫,ネコ,ネコ"\n'
    sentence = read(
        "a.tsv", f"* 0 3D 0/0\t\n{word}* 2 ?D\t\n{word}* 3 -1D\t\n{word}EOS\t\n"
    ).sentence
    assert [chunk.head for chunk in sentence.chunks] == [2, -1, -1]
    assert (sentence.words[0].tag.pos, sentence.words[0].reading) == ("名詞-一般", "ネコ")


def test_trees_with_quoted_cells_and_wide_heads(read):
    chunks = read("a.tsv", '"猫と 犬が 寝た"\t"１Ｐ ？ -1D"\n').sentence.chunks
    assert [chunk[1:3] for chunk in chunks] == [(1, "P"), (-1, ""), (-1, "D")]


@pytest.mark.parametrize("name", ["a.tsv", "a.txt"])
@pytest.mark.parametrize("line", ["猫と 犬が 寝た    1P ? -1D ", "猫と　犬が　寝た\u30001P ? -1D"])
def test_trees_that_were_typed_with_other_spaces(read, name, line):
    sentence = read(name, line).sentence
    assert (sentence.text, [chunk.head for chunk in sentence.chunks]) == (
        "猫と犬が寝た",
        [1, -1, -1],
    )


def test_a_word_that_was_typed_with_spaces_for_its_tab(read):
    lattice = "* 0 -1D\n蔵前堂    名詞,固有名詞,*,*,*,*,蔵前堂,クラマエドウ  B-ORGANIZATION\nEOS\n"
    sentence = read("a.cabocha", lattice).sentence
    assert (sentence.text, sentence.words[0].reading) == ("蔵前堂", "クラマエドウ")
    assert sentence.entities == ((0, 3, "ORGANIZATION"),)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "tree", "is a drawing or a table"),
        ("a.cabocha", "cabocha-both", "is a drawing or a table"),
        ("a.csv", "id,document,sentence,dependent\n", "is a drawing or a table"),
        ("a.xlsx", "PK", "is a workbook"),
        ("a.jsonl", '[{"text": "猫"}]', "a JSON array"),
    ],
)
def test_what_cannot_be_corrected_is_named(read, name, text, cause):
    is_format = text in ("tree", "cabocha-both")
    with pytest.raises(InputError, match=cause):
        read(name, dumps(jpsk.parse("猫が魚を食べた。"), text) if is_format else text)


def record(**members):
    tokens = [{"text": text, "start": 10 + at} for at, text in enumerate("米と米")]
    return [json.dumps({"text": "米と米", "start": 10, "tokens": tokens, **members})]


def test_a_head_in_json_lines_may_be_text(read):
    bunsetsu = [
        {"head": head, "content_word": "0", "tokens": [{"text": "猫"}]} for head in ("2", 2.0, None)
    ]
    chunks = read("a.jsonl", json.dumps({"text": "猫猫猫", "bunsetsu": bunsetsu})).sentence.chunks
    assert [chunk.head for chunk in chunks] == [2, 2, -1]


def test_entities_in_json_lines():
    assert read_sentence(record()).layer("entities") is None
    assert read_sentence(record(entities=[])).layer("entities") == ()
    given = [{"text": "米", "start": 12, "end": 13, "label": "A"}, {"text": "米と", "label": "B"}]
    assert read_sentence(record(entities=given)).entities == ((0, 2, "B"), (2, 3, "A"))


@pytest.mark.parametrize(
    "entity",
    [
        {"text": "米"},
        {"text": "麦"},
        {"text": "米と", "start": 10, "end": 11},
        {"start": 3, "end": 5},
    ],
)
def test_an_entity_that_cannot_be_placed(read, entity):
    with pytest.raises(InputError, match=r"a\.jsonl:1, the entity"):
        read("a.jsonl", record(entities=[entity | {"label": "A"}])[0])
