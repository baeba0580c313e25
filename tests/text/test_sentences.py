import pytest

import jpsk


@pytest.mark.parametrize(
    "marked",
    [
        "雨が降る。|傘を差す。",
        "雨が降る｡|傘を差す｡",
        "勝った！！|嬉しい。",
        "本当？！|信じられない。",
        "そうか。。。|残念だ",
        "すごい！と思った。",
        "父は「暑い。窓を開けよう。」と言った。|風が入った。",
        "「行こう。」|「うん。」",
        "「『待て。』と書いてある。」と読んだ。",
        '彼は"帰る。"と言った。|夜だった。',
        "「閉じ忘れた。|次の文だ。",
        "開き忘れた。」|次の文だ。",
        "雨だ（たぶん。いや確かだ）。|帰ろう。",
        "気温は36.5度だ。|暑い。",
        "値は３．１４である．|次に進む．",
        "U.S.A.へ行く。",
        "Yahoo!ニュースで読んだ。",
        "詳細はhttps://example.jp/a?b=1.5!cにある。|見てほしい。",
        "楽しかった♪|また行こう。",
        "おいしかった😋|また来ます",
        "ありがとう😊😊！|またね",
        "寿司🍣屋に行く。",
        "見出し|\n本文だ",
        "「行を|\r\nまたぐ」",
        "一つ目|\u2028二つ目",
    ],
)
def test_sentences_end_at_the_bars(marked):
    expected = [part.strip() for part in marked.split("|")]
    text = marked.replace("|", "")
    assert [sentence.text for sentence in jpsk.parse(text)] == expected
    assert [sentence.text for sentence in jpsk.parse(text, split=False)] == [text]


@pytest.mark.parametrize("text", ["", " ", "\ufeff", "\r\n\u3000\n"])
@pytest.mark.parametrize("split", [True, False])
def test_blank_text_has_no_sentence(text, split):
    assert jpsk.parse(text, split) == []


@pytest.mark.parametrize(
    "aside", ["（昨日届いたばかりだ）", "(えほん)", "（上巻（初版）。下巻は無い）", "（）"]
)
@pytest.mark.parametrize("place", [1, 4, 5, 11])
def test_an_aside_joins_the_bunsetsu_before_it_and_leaves_the_tree(aside, place):
    text = "妹は絵本を部屋で読んだ。"
    (plain,), (found,) = jpsk.parse(text), jpsk.parse(text[:place] + aside + text[place:])
    assert [(b.text.replace(aside, ""), b.head and b.head.index) for b in found.bunsetsu] == [
        (b.text, b.head and b.head.index) for b in plain.bunsetsu
    ]
    assert not any(b.text.startswith(aside) for b in found.bunsetsu)


def test_a_sentence_all_in_parentheses_is_parsed():
    assert len(jpsk.parse("（妹は絵本を読んだ。）")[0].bunsetsu) == 3


def test_a_window_of_blank_lines_leaves_the_sentence_before_it_whole():
    sentences = jpsk.parse("本を読んだ。" + "\n" * 70_000 + "寝た。")
    assert [sentence.text for sentence in sentences] == ["本を読んだ。", "寝た。"]
