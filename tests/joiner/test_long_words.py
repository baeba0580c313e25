"""The sentences are model-written and model-labelled."""

import pickle
import subprocess
import sys
from itertools import chain

import numpy as np
import pytest

import jpsk
from jpsk.formats import loads
from jpsk.joiner.gaps import gap_rows
from jpsk.joiner.tokens import token_table
from jpsk.pipeline import PIECE, Pipeline, bundled_model

TEXT = "冷蔵庫の操作性について勉強している。"


@pytest.mark.parametrize(
    "words",
    [
        "掃除機 の 取扱説明書",
        "冷蔵庫 の 操作性 について 勉強し ている 。",
        "昨日 東京 で 3.5kg の 米 を 1,980円 で 買っ た",
        "本 を 読む ことができる",
        "静か ではありません",
        "彼 は 犯人 に違いない",
        "・ 朝食 が 最高 www",
        "「 東京 」 駅前 😀 本店",
    ],
)
def test_the_words(words):
    assert jpsk.segment(words.replace(" ", ""), unit="long") == words.split()


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("英語を勉強した", ("勉強し", "動詞-一般", "連用形-一般", "勉強する", "ベンキョウシ")),
        ("猫について話す", ("について", "助詞-格助詞", "", "について", "ニツイテ")),
        ("本を見ていた", ("てい", "助動詞", "連用形-一般", "ている", "テイ")),
        (
            "字が読みにくく困る",
            ("読みにくく", "形容詞-一般", "連用形-一般", "読みにくい", "ヨミニクク"),
        ),
        ("基本的な話", ("基本的", "形状詞-一般", "", "基本的", "キホンテキ")),
        ("ﾊﾞｽ料金だ", ("ﾊﾞｽ料金", "名詞-普通名詞-一般", "", "バス料金", "バスリョウキン")),
        ("勉強が好き", ("勉強", "名詞-普通名詞-一般", "", "勉強", "ベンキョウ")),
        ("必要な物", ("必要", "形状詞-一般", "", "必要", "ヒツヨウ")),
        ("行く必要がある", ("必要", "名詞-普通名詞-一般", "", "必要", "ヒツヨウ")),
        (
            "雨かもしれません",
            ("かもしれません", "助動詞", "終止形-撥音便", "かもしれません", "カモシレマセン"),
        ),
    ],
)
def test_a_word_is_composed_of_its_tokens(text, word):
    words = jpsk.tag(text, unit="long")
    assert word in [(w.text, w.pos, w.inflection_form, w.base, w.reading) for w in words]


@pytest.mark.parametrize(
    "variants",
    [
        ("サーバ管理者", "サーバー管理者"),
        ("わかりやすい", "分かりやすい"),
        ("取扱説明書", "取り扱い説明書"),
    ],
)
def test_variants_share_a_lemma(variants):
    (first,), (second,) = jpsk.Tagger().tag_many(variants, unit="long")
    assert first.lemma == second.lemma


@pytest.mark.parametrize("gap", [" ", "\u3000", "\t", "\n", "\r\n", "。"])
def test_no_word_spans_white_space_or_sentences(gap):
    assert jpsk.segment(f"取扱{gap}説明書", unit="long") == ["取扱", *gap.split(), "説明書"]
    assert jpsk.Segmenter().segment_many(["取扱", "", "説明書"], unit="long") == [
        *(["取扱"], [], ["説明書"])
    ]


def test_a_line_is_read_alike_whatever_is_around_it():
    lines = ["駅に", "ついて、", "だが本を", "として見る", "。", "でも読む", "猫で", "でも行く"]
    alone, segmenter = [jpsk.segment(line, unit="long") for line in lines], jpsk.Segmenter()
    assert segmenter.segment_many(lines, unit="long") == alone
    assert segmenter.segment_many(["\r".join(lines), ""], unit="long") == [[*chain(*alone)], []]


def test_wakati_keeps_the_lines():
    text = "\ufeff 冷蔵庫の\r\n\r取扱説明書 だ \n\ufeff"
    assert jpsk.Segmenter().wakati(text, unit="long") == "冷蔵庫 の\n\n取扱説明書 だ\n\ufeff"


@pytest.mark.parametrize("text", ["", " \n", f" {TEXT}" * (PIECE // 15)], ids=len)
def test_every_call_gives_the_same_words(text):
    segmenter, words = jpsk.Segmenter(), jpsk.tag(text, unit="long")
    assert segmenter.spans(text, unit="long") == [(word.start, word.end) for word in words]
    assert segmenter.segment(text, unit="long") == [word.text for word in words]
    assert [word for sentence in jpsk.parse(text) for word in sentence.long_words] == words
    assert len(words) == 7 * text.count(TEXT)


def test_a_user_word_is_never_cut():
    segmenter = jpsk.Segmenter(user_words=["猫の森"])
    assert segmenter.segment("猫の森の冷蔵庫", unit="long") == ["猫の森", "の", "冷蔵庫"]


@pytest.mark.parametrize("tokenizer", ["jpsk", "fugashi"])
def test_offsets_count_joined_line_breaks_and_survive_pickling(tokenizer):
    text = "雨だ。取扱説\n明書を読む。"
    sentence = jpsk.Parser(tokenizer=tokenizer).parse(text, join_lines=True)[1]
    copy = pickle.loads(pickle.dumps(sentence))
    assert sentence.long_words[0][:3] == ("取扱説明書", 3, 9)
    assert copy.long_words == sentence.long_words
    assert jpsk.Segmenter().spans(text, unit="long", join_lines=True)[3] == (3, 9)


def test_only_a_particle_or_an_auxiliary_spans_bunsetsu():
    batch = next(iter(Pipeline("parser").batches_of("取扱説明書について")))
    batch.bunsetsu = np.resize(batch.bunsetsu, 3)
    batch.bunsetsu["first_token"] = 0, 1, 4  # 取扱|説明書に|ついて
    assert batch.long_words.firsts.tolist() == [0, 1, 3, 6]


def test_the_words_of_another_tag_set_stay_as_they_are():
    rows = "説明\t名詞,サ変接続,*,*,*,*,説明,*,*\n書\t名詞,接尾,一般,*,*,*,書,*,*\nEOS\n"
    (sentence,) = loads(rows, "mecab")
    assert sentence.long_words == sentence.tokens


def test_the_compiled_decisions_are_those_of_the_rows():
    batch = Pipeline("tagger").tagged([TEXT, "", TEXT[3:-1]] * 99)
    table, gaps = token_table(batch), bundled_model("joiner").gaps
    scores = gaps.exact_scores(gap_rows(table, np.arange(len(table.columns))))[:, 0]
    begins = np.flatnonzero(table.must_begin | (scores > 0))
    assert batch.long_words.firsts[:-1].tolist() == begins.tolist()


@pytest.mark.parametrize("call", [jpsk.segment, jpsk.tag])
def test_an_unknown_unit_is_refused(call):
    with pytest.raises(jpsk.InputError, match="short or long, not 'C'"):
        call("", unit="C")


def test_those_who_do_not_ask_load_nothing():
    script = (
        "import jpsk, pickle, sys; jpsk.segment('猫'); pickle.dumps(jpsk.parse('猫'));"
        "assert 'jpsk.joiner' not in sys.modules"
    )
    subprocess.run([sys.executable, "-X", "utf8", "-c", script], check=True)


def test_a_single_call_gives_the_long_words_of_a_batch():
    texts = ["", " ", TEXT, TEXT[3:], "。" * 256, "1" * 256, TEXT * 20, "取扱説明書\tについて"]
    tagger, segmenter = jpsk.Tagger(), jpsk.Segmenter()
    batched = tagger.tag_many(texts, unit="long")
    assert [tagger.tag(text, unit="long") for text in texts] == batched
    words = [[token.text for token in tokens] for tokens in batched]
    assert [segmenter.segment(text, unit="long") for text in texts] == words
