import pickle

import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer

import jpsk
from jpsk.integrations import Tokenizer
from jpsk.pipeline import PIECE


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "ＰＣ を 買っ た 。"),
        ({"form": "normalized"}, "pc を 買っ た 。"),
        ({"form": "base", "pos": "動詞"}, "買う"),
        ({"form": "normalized_base", "pos": ["名詞", "動詞-一般"]}, "pc 買う"),
        ({"pos": []}, ""),
    ],
)
def test_forms_and_filters(options, words):
    assert Tokenizer(**options)("ＰＣを買った。") == words.split()


@pytest.mark.parametrize("text", ["", " ", "猫が鳴く。" * (PIECE // 4)], ids=len)
def test_no_word_is_lost_or_repeated(text):
    assert Tokenizer()(text) == [token.text for token in jpsk.tag(text, unit="long")]


def test_a_vectorizer_clones_and_pickles_with_user_words():
    tokenizer = Tokenizer("名詞", "base", user_words=["もちふわ食パン"])
    texts = ["もちふわ食パンを買った。", "本を読んだ。"]
    fitted = clone(TfidfVectorizer(tokenizer=tokenizer, token_pattern=None)).fit(texts)
    copy = pickle.loads(pickle.dumps(fitted))
    assert copy.get_feature_names_out().tolist() == ["もちふわ食パン", "本"]
    assert copy.transform(texts).toarray().tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    "options",
    [{"form": "stem"}, {"unit": "C"}, {"pos": "NOUN"}, {"pos": "名"}, {"pos": "動詞-非自立可能"}],
)
def test_unknown_options_are_refused(options):
    with pytest.raises(jpsk.InputError, match=next(iter(options.values()))):
        Tokenizer(**options)


def test_the_units_are_long_unless_a_pickle_was_made_without_them():
    tokenizer = Tokenizer()
    assert tokenizer("冷蔵庫") == ["冷蔵庫"]
    del tokenizer.unit
    assert pickle.loads(pickle.dumps(tokenizer))("冷蔵庫") == ["冷蔵", "庫"]
    assert Tokenizer("動詞-非自立可能", unit="short")("勉強する") == ["する"]


@pytest.mark.parametrize("unit", ["short", "long"])
def test_variants_share_a_lemma(unit):
    tokenizer = Tokenizer(form="lemma", unit=unit)
    assert tokenizer("サーバを買った") == tokenizer("サーバーを買った")
    assert tokenizer("買った") == ["買う", "た"]


def test_a_word_may_span_joined_lines():
    assert Tokenizer(join_lines=True)("絵\n本だ") == ["絵本", "だ"]
