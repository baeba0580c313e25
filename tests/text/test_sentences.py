import gzip
import json
from itertools import accumulate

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
        "「見出し|\r\n本文だ」",
        "一つ目|\u2028二つ目",
        # Face marks
        "鍵をなくした(笑)|探してきます。",
        "もう無理（苦笑）|でも頑張る。",
        "遅れました。(汗)|次は急ぎます。",
        "買っちゃった(笑 |後悔はない。",
        "届きました(^_^)|大切にします。",
        "最高＼(^o^)／|また行く。",
        "すみません。m(_ _)m|以後気をつけます。",
        "寂しい(´・ω・`)|誰か来て。",
        "驚いた(ﾟДﾟ)|本当なのか。",
        "嬉しいです(*^^*)♪|明日も晴れるかな。",
        "困った(^^;|部屋が狭い。",
        "残念(>_< |電池がすぐ切れる。|画面も暗い。|でも値段は安い :)",
        "無念(;_;|雨で中止だ。|また来る:)",
        "良かったです^^|また来ます。",
        "転んだwww|痛い。",
        "行けるかも(笑)|期待しよう。",
        "天才(笑)の兄が来た。",
        "自称は天才(笑)です。",
        "私は(笑)走って帰った。",
        "関数(__init__)本体を書く。",
        "本（TOTO出版）を読む。",
        "監督はジョン・O・スミスだ。",
        "原料はグリセロール-3-リン酸だ。",
        "悲しいT_T|もう寝る。",
        "角速度(ω)一定で回る。",
        "山田(泣き虫)先生が来た。",
        # Conjunctions, and a quoting と
        "間に合った！|とはいえ疲れた。",
        "晴れた♪|ということで出かけます。",
        "雨だ。|というのも台風が近い。",
        "おいしかった😋|でも高い。",
        "完璧！とはいえない。",
        "無料！というわけではない。",
        "先に寝るよ。と姉が言った。",
        "なぜだろう。って思った。",
        "「行こう。」ということで決まった。",
        "雨だ。|とても寒い。|ところで傘はあるか。",
        # Dots
        "実装はPython．|評価はGPU．|詳細は付録2．|以上．",
        "結果を図3に示す．|精度は0．95．|BERTより高い．",
        "本手法を提案．|LSTMは使わない．",
        "1．はじめに",
        "これはＴｙｐｅ．０４だ．",
        "図2．装置の構成",
        "これはＵ．Ｓ．Ａ．の旗だ．",
        "詳しくはFig．3を見よ．",
        "手順は1．洗うだけだ。",
        "著者はJ．スミスだ．",
        # Line breaks
        "雨が降ったので、\n傘を買った。",
        "妹が絵本を\r\n読んだ。|\n弟は\n  学校へ\n行った。",
        "駅前の\n店に入る。",
        "いま読んで\nいる本だ。",
        "話を聞いて\nください。",
        "「おはよう」\nと母が言った。",
        "父は「窓を\n開けよう。暑い。」と言った。",
        "妹が絵本を|\n\n読んだ。",
        "妹が絵本を|\r\n \r\n読んだ。",
        "どこに行くの|\n駅だよ",
        "はじめに|\n本書は入門書だ。",
        "田中さんへ|\nお元気ですか。",
        "こんにちは|\n山田です。",
        "持ち物は、|\n・傘|\n・帽子",
        "手順は|\n1. 洗う",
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
    "aside",
    [
        "（昨日届いたばかりだ）",
        "(えほん)",
        "（上巻（初版）。下巻は無い）",
        "（）",
        "[12]",
        "[注釈 2][要出典]",
        "［＃「本」に傍点］",
    ],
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


def test_a_face_mark_joins_the_bunsetsu_before_it():
    sentences = jpsk.parse("残念(>_< 値段は安い :)")
    assert [[b.text for b in s.bunsetsu] for s in sentences] == [
        ["残念(>_<"],
        ["値段は", "安い :)"],
    ]


def sentence_f1(path):
    """Of the sentences' spans, in a file whose lines list the sentences of one turn."""
    right = total = 0
    for turn in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
        gold = {
            (start + len(text) - len(text.lstrip()), start + len(text.rstrip()))
            for start, text in zip(accumulate(map(len, turn), initial=0), turn, strict=False)
            if text.strip()
        }
        found = {(sentence.start, sentence.end) for sentence in jpsk.parse("".join(turn))}
        right, total = right + len(gold & found), total + len(gold) + len(found)
    return 200 * right / total


def test_sentence_f1_in_dialogue(shared):
    assert sentence_f1(shared / "corpora" / "dialogue-sentences" / "dev.jsonl.gz") >= 99.0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("猫が鳴く。[1][2]犬も鳴く。", ["猫が|鳴く。[1][2]", "犬も|鳴く。"]),
        ("吾輩《わがはい》は猫である。", ["吾輩《わがはい》は|猫である。"]),
        ("キーの[1]を押す。", ["キーの|[1]を|押す。"]),
        ("彼の《ひまわり》を見た。", ["彼の|《ひまわり》を|見た。"]),
    ],
)
def test_a_note_joins_its_word_and_a_bracketed_noun_does_not(text, expected):
    assert ["|".join(b.text for b in each.bunsetsu) for each in jpsk.parse(text)] == expected
