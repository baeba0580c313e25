import io
import json
import pickle

import pandas as pd
import pyarrow as pa
import pytest

import jpsk
from jpsk.lexicon.given_words import UserWord, given_words

WORDS = [UserWord("蔵前堂", "固有名詞", "クラマエドウ"), UserWord("猫の森")]
COLUMNS = {
    "読み": ["くらまえどう", None],
    "id": [1, 2],
    "word": ["蔵前堂", "猫の森"],
    "pos": ["固有名詞", None],
}
CSV = "\ufeff蔵前堂,固有名詞,クラマエドウ\r\n\r\n猫の森\r\n"


@pytest.mark.parametrize(
    "given",
    [
        COLUMNS,
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).convert_dtypes(),
        pd.DataFrame(COLUMNS).to_dict(),
        pd.DataFrame(COLUMNS).to_dict("records"),
        pd.DataFrame(COLUMNS)[["word", "pos", "読み"]].to_numpy(),
        pd.read_csv(io.StringIO(CSV), header=None),
        pa.table(COLUMNS),
        io.StringIO(CSV),
        io.BytesIO(CSV.encode()),
        [("蔵前堂", "固有名詞", "ｸﾗﾏｴﾄﾞｳ"), "", " 猫の森\n"],
    ],
)
def test_the_same_words_from_any_holder(given):
    assert given_words(given) == WORDS


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (None, []),
        ({}, []),
        (pd.DataFrame({"店名": ["猫の森"]}), WORDS[1:]),
        (pd.Series(["猫の森", None]), WORDS[1:]),
        ({1: "猫の森"}, WORDS[1:]),
        ({"極": "キワミ"}.items(), [UserWord("極", reading="キワミ")]),
    ],
)
def test_holders_of_fewer_fields(given, words):
    assert given_words(given) == words


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"蔵前堂": "固有名詞"}, "keys or values"),
        ({"蔵前堂": ("固有名詞", "クラマエドウ")}, "keys or values"),
        ({"蔵前堂": "固有名詞", "Word": "固有名詞"}, "keys or values"),
        ({"word": ["極"], "pos": []}, "differ in length"),
        (pd.DataFrame({"店名": ["猫の森"], "住所": ["蔵前"]}), "which of 店名, 住所"),
        (io.BytesIO("語".encode("cp932")), "not valid utf-8"),
        (7, "not int"),
    ],
)
def test_what_is_ambiguous_is_refused(given, cause):
    with pytest.raises(jpsk.InputError, match=cause):
        given_words(given)


def test_a_pipelines_words_describe_it_in_full():
    row = "バズっ,1,1,50,動詞,自立,*,*,五段・ラ行,連用タ接続,バズる,バズッ,バズッ"
    tagger = jpsk.Tagger(user_words=io.StringIO(f"{CSV}{row}"))
    saved = json.dumps(tagger.pipeline.user_words.words)
    for again in (jpsk.Tagger(user_words=json.loads(saved)), pickle.loads(pickle.dumps(tagger))):
        assert again.pipeline.user_words.forms == tagger.pipeline.user_words.forms


@pytest.mark.parametrize(
    "given",
    [
        [("蔵前堂", "ORGANIZATION")],
        [("蔵前堂", "", "", "ORGANIZATION")],
        [{"word": "蔵前堂", "entity": "ORGANIZATION"}],
        {"word": ["蔵前堂"], "entity": ["ORGANIZATION"]},
        io.StringIO("蔵前堂,ORGANIZATION"),
        io.StringIO("蔵前堂 ORGANIZATION"),
        io.StringIO("固有表現\t店名\nORGANIZATION\t蔵前堂"),
    ],
)
def test_a_word_may_carry_a_class(given):
    assert given_words(given) == [UserWord("蔵前堂", entity="ORGANIZATION")]


def test_words_that_only_look_like_classes():
    assert given_words(io.StringIO("DATE\n単語,DATE")) == [
        UserWord("DATE"),
        UserWord("単語", entity="DATE"),
    ]
    assert given_words({"entity": ["極"], "reading": ["キワミ"]}) == [
        UserWord("極", reading="キワミ")
    ]
