"""The sentences are model-written and model-labelled."""

import pytest

import jpsk
from jpsk.grammar.negation import assertions
from jpsk.integrations import dependency_table
from jpsk.trees.annotation import Chunk
from jpsk.trees.packing import pack

NEGATED = {
    "対応が丁寧じゃなかった": "丁寧",
    "対応が丁寧ではありません": "丁寧",
    "対応が丁寧では、ない": "丁寧",
    "味が良くない": "良い",
    "味が良くありませんでした": "良い",
    "彼は行きません": "行く",
    "何も食べずに寝た": "食べる",
    "本を読んでいない": "読む",
    "味は悪くないかもしれない": "悪い",
    "肉が嫌いなわけではない": "嫌い",
    "二つに分けることはできない": "分ける",
    "部屋は広くないから困る": "広い",
    "ここで食べてはいけない": "食べる",
    "英語を勉強しなかった": "勉強する",
    "店員は不親切ではない": "不親切",
    "道具が使いやすくない": "使いやすい",
    "味が良いとは言えない": "良い",
    "水しか飲まず、何も食べない": "食べる",
    "席を選ぶことすらできなかった": "選ぶ",
}
AFFIRMED = {
    "対応が丁寧だった": "丁寧",
    "店が汚い": "汚い",
    "量が少ない": "少ない",
    "味が悪くなくはない": "悪い",
    "魚を食べないわけではない": "食べる",
    "雨が降るかもしれない": "降る",
    "雨が降るかもしれません": "降る",
    "私は行かなければならない": "行く",
    "私は行かなくてはいけません": "行く",
    "私は行かざるを得ない": "行く",
    "私は行くしかない": "行く",
    "水しか飲まない": "飲む",
    "彼が犯人に違いない": "犯人",
    "安いだけでなく美味しい": "安い",
    "一緒に行きませんか": "行く",
    "静かで問題がない": "静か",
    "店員が不親切だ": "不親切",
    "説明書が分かりにくい": "説明書",
    "価格について話す": "つく",
    "話がつまらなかった": "つまらない",
    "量が物足りない": "物足りない",
    "立地は申し分ない": "申し分ない",
    "部屋は広い（窓はない）が暗い": "広い",
    "思わず笑った": "思わず",
    "部屋で待つことしかできなかった": "待つ",
}


@pytest.mark.parametrize(("text", "base"), (NEGATED | AFFIRMED).items())
def test_negation(text, base):
    found = {
        row[f"{side}_negated"]
        for row in dependency_table([text]).to_pylist()
        for side in ("dependent", "head")
        if row[f"{side}_base"] == base
    }
    assert found == {text in NEGATED}


def test_a_negative_prefix_outside_the_word_is_not_praise():
    sentence = jpsk.parse("不親切だ")[0].annotation()
    batch = pack([sentence._replace(long_words=sentence.words)])
    assert len(sentence.words) == 3 and assertions(batch).facts["negated"][0]


@pytest.mark.parametrize(
    ("pieces", "negated"),
    [
        ("丁寧では ない", True),
        ("良く ない", True),
        ("良くは ありません", True),
        ("良く ある", False),
        ("悪く なくは ない", False),
        ("安くも 広くもない", True),
        ("安く 広くない", False),
        ("行くしか ない", False),
    ],
)
def test_a_denial_in_the_next_bunsetsu(pieces, negated):
    pieces = pieces.split()
    sentence = jpsk.parse("".join(pieces))[0].annotation()
    starts = [word.start for word in sentence.words]
    firsts = [starts.index(len("".join(pieces[:n]))) for n in range(len(pieces))]
    chunks = tuple(
        Chunk(first, n + 1 if stop < len(starts) else -1, function_word=stop - 1)
        for n, (first, stop) in enumerate(zip(firsts, [*firsts[1:], len(starts)], strict=True))
    )
    batch = pack([sentence._replace(chunks=chunks)])
    assert assertions(batch).facts["negated"][0] == negated
