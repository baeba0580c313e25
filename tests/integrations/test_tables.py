import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jpsk
from jpsk.formats.tables.dependencies import DEPENDENCY_COLUMNS
from jpsk.integrations import dependency_frame, dependency_table
from jpsk.pipeline import PIECE

PLACES = ["document", "sentence", "dependent", "dependent_start", "head", "head_end", "label"]


def expected_rows(texts):
    for document, sentences in enumerate(jpsk.Parser().parse_many(texts)):
        if not sentences:
            yield (document, *[None] * 6)
        for number, sentence in enumerate(sentences):
            if len(sentence.bunsetsu) == 1:
                yield document, number, None, None, sentence.root.text, sentence.root.end, None
            for b in sentence.bunsetsu[:-1]:
                yield document, number, b.text, b.start, b.head.text, b.head.end, b.label


def assert_agrees_with_the_objects(texts):
    table = dependency_table(texts)
    table.validate(full=True)
    assert table.column_names == list(DEPENDENCY_COLUMNS)
    rows = [tuple(row.values()) for row in table.select(PLACES).to_pylist()]
    assert rows == list(expected_rows(texts))


@given(st.lists(st.text("猫が本を読んだ。ないしか（）「」 \n\0é𠮷a", max_size=30), max_size=5))
def test_rows_agree_with_the_objects(texts):
    assert_agrees_with_the_objects(texts)


def test_texts_longer_than_a_batch():
    long = "猫が本を読んだ。はい。" * (PIECE // 5)
    assert_agrees_with_the_objects(["雨だ。", long, "", " " * 2 * PIECE + "犬が走る。"])


def test_a_whole_row():
    (row,) = dependency_table(["東京には行かなかった。"]).to_pylist()
    assert 0.5 < row.pop("probability") <= 1
    assert row.pop("dependent_pos").startswith("名詞") and row.pop("head_pos").startswith("動詞")
    assert list(row.values()) == [
        *(0, 0, "東京には", 0, 4, "東京", "東京", "東京", False, "には"),
        *("行かなかった。", 4, 11, "行か", "行く", "行く", True, "D"),
    ]


def test_every_text_keeps_its_place_and_its_label():
    values = [None, "猫が鳴く。", float("nan"), "", pd.NA, "最高。", " \n"]
    texts = pd.Series(values, pd.Index(list("gfeddba"), name="id"), object)
    frame = dependency_frame(texts)
    pd.testing.assert_index_equal(frame.index, texts.index)
    assert frame["document"].tolist() == list(range(7))
    assert frame["head_base"].fillna("-").tolist() == ["-", "鳴く", "-", "-", "-", "最高", "-"]
    assert frame["dependent"].count() == frame["particle"].count() == 1


@pytest.mark.parametrize("texts", [[], [None], ["猫が鳴く。"]])
def test_column_types_do_not_depend_on_the_texts(texts):
    assert dependency_frame(texts).dtypes.equals(dependency_frame(["雨だ", None]).dtypes)


@pytest.mark.parametrize("column", [iter, pa.array, lambda texts: pa.chunked_array([texts])])
def test_other_kinds_of_column(column):
    texts = ["猫が鳴く。", None]
    assert dependency_table(column(texts)).equals(dependency_table(texts))


def test_a_dict_or_a_frame_of_one_column_gives_its_values_and_labels():
    texts = pd.Series({"a": "猫が鳴く。", "b": None})
    for given_texts in (texts.to_dict(), texts.to_frame("本文")):
        pd.testing.assert_frame_equal(dependency_frame(given_texts), dependency_frame(texts))


def test_joined_lines_keep_the_texts_own_offsets():
    table = dependency_table(["雨\nだ", "図書\n館へ\n行く"], join_lines=True)
    assert list(table.select(PLACES).to_pylist()[1].values()) == [
        1,
        0,
        "図書館へ",
        0,
        "行く",
        8,
        "D",
    ]


def test_a_lone_surrogate_is_replaced():
    table = dependency_table(["\ud800"])
    assert table.select(["head", "head_end"]).to_pylist() == [{"head": "\ufffd", "head_end": 1}]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("猫", "one string"),
        (pd.DataFrame({"a": ["猫"], "b": ["犬"]}), "one column"),
        (["猫", 3], "row 1"),
    ],
)
def test_what_is_not_a_column_of_texts_is_refused(texts, message):
    with pytest.raises(TypeError, match=message):
        dependency_table(texts)
