import html
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import jpsk
from jpsk.formats import Writer
from jpsk.pipeline import PIECE

TEXTS = st.text('漢字取扱々ヶりいるノッか\u3099\U000e0100 　\t<&>"a3。、😀')


def written(format, lines):
    batches = jpsk.Tagger().pipeline.batches(lines)
    return b"".join(Writer(format).write_all(batches)).decode()


@pytest.mark.parametrize(
    ("word", "reading", "marked"),
    [
        ("取り扱い", "トリアツカイ", "取(と)り扱(あつか)い"),
        ("お手玉", "オテダマ", "お手玉(てだま)"),
        ("好き嫌い", "スキキライ", "好(す)き嫌(きら)い"),
        ("物の怪", "モノノケ", "物(もの)の怪(け)"),
        ("消しゴム", "ケシゴム", "消(け)しゴム"),
        ("市ヶ谷", "イチガヤ", "市ヶ谷(いちがや)"),
        ("霞ケ関", "カスミガセキ", "霞ケ関(かすみがせき)"),
        ("鍵ｶﾞｴ", "カギガエ", "鍵(かぎ)ｶﾞｴ"),
        ("ラーメン", "ラーメン", "ラーメン"),
    ],
)
def test_kana_go_over_the_kanji_only(word, reading, marked):
    pieces = jpsk.furigana(word, jpsk.Tagger(user_words=[(word, "名詞", reading)]))
    assert "".join(f"{text}({kana})" if kana else text for text, kana in pieces) == marked


def test_a_day_is_not_left_with_half_of_its_reading():
    pieces = jpsk.furigana("4月1日と２０日と15日")
    marked = "".join(f"{text}({kana})" if kana else text for text, kana in pieces)
    assert marked == "4月(がつ)1(つい)日(たち)と２０(はつ)日(か)と15日(にち)"


@given(TEXTS)
def test_no_text_is_lost_and_the_page_says_the_same(text):
    pieces = jpsk.furigana(text)
    assert "".join(piece for piece, _ in pieces) == text
    page = written("ruby", [text]).removesuffix("<br>\n")
    found = re.findall("<ruby>([^<>]+)<rt>([^<>]+)</rt></ruby>|([^<>]+)|([<>])", page)
    assert [(html.unescape(kanji + plain), kana) for kanji, kana, plain, _ in found] == pieces


def test_yomi_keeps_lines_spaces_and_what_has_no_reading():
    lines = ["猫が　走る。 犬も😀", "", " 山\n川"]
    assert written("yomi", lines) == "ネコガ　ハシル。 イヌモ😀\n\n ヤマ カワ\n"


def test_a_line_longer_than_a_batch_stays_one_line():
    count = PIECE // 3
    assert written("yomi", ["猫が走る。" * count, "犬"]) == "ネコガハシル。" * count + "\nイヌ\n"
    assert (
        jpsk.furigana(" " + "猫だ。" * 2 * count)[1:] == [("猫", "ねこ"), ("だ。", "")] * 2 * count
    )


UNREADABLE = "<☆!〜😀éж𠀋"


@settings(deadline=None, derandomize=True)
@given(st.text("腹痛東京あアーA3三日々・" + UNREADABLE, min_size=1, max_size=5))
@example("腹<")
@example("3日☆")
def test_no_cut_loses_a_character_that_cannot_be_read(word):
    tagger, text = jpsk.Tagger(user_words=[word]), f"お{word}が痛い"
    yomi = b"".join(Writer("yomi").write_all(tagger.pipeline.batches([text]))).decode()
    for sign in UNREADABLE + "・":
        assert yomi.count(sign) == text.count(sign)
    pieces = jpsk.furigana(text, tagger)
    assert "".join(piece for piece, _ in pieces) == text
    assert not any(set(piece) & set(UNREADABLE) for piece, kana in pieces if kana)


def test_a_repeat_mark_with_nothing_before_it_is_not_dropped():
    (token,) = jpsk.Tagger(user_words=["々腹"]).tag("々腹")
    assert token.reading == ""
