from dataclasses import replace

import pytest
from invariants import check_spans

import jpsk
from jpsk.lexicon.entries import entries_of, lexicon
from jpsk.lexicon.unidic import context_tags
from jpsk.text.units import fold_words


@pytest.mark.parametrize("tokenizer", ["jpsk", "fugashi"])
@pytest.mark.parametrize(
    ("text", "word", "pos", "base", "reading"),
    [
        ("手紙を書いた。", "書い", "動詞", "書く", "カイ"),
        ("海が青かった。", "青かっ", "形容詞", "青い", "アオカッ"),
        ("東京へ行く。", "東京", "名詞-固有名詞-地名", "東京", "トウキョウ"),
        ("ﾊﾟﾝを焼く。", "ﾊﾟﾝ", "名詞", "パン", "パン"),
        ("はい,そうです。", ",", "補助記号-読点", None, None),
        ("３６５日働く。", "３６５", "名詞-数詞", None, None),
        ("ズヴォルグニャフが来た。", "ズヴォルグニャフ", "名詞", None, None),
    ],
)
def test_tags(tokenizer, text, word, pos, base, reading):
    token = {t.text: t for t in jpsk.Tagger(tokenizer=tokenizer).tag(text)}[word]
    assert token.pos.startswith(pos)
    assert base is None or (token.base, token.reading) == (base, reading)


def viterbi(words):
    """The parts of speech on the cheapest path through every entry of every word."""
    connections = lexicon().connections
    paths = [(0, 0, [])]
    for candidates in entries_of(fold_words(words)):
        paths = [
            min(
                (total + int(connections[left, last]) + cost, right, [*lefts, left])
                for total, last, lefts in paths
            )
            for left, right, cost, *_ in candidates
        ]
    best = min(paths, key=lambda path: path[0] + int(connections[0, path[1]]))
    return [context_tags()[left].pos for left in best[2]]


@pytest.mark.parametrize(
    "text",
    [
        "この店のパンはいつもよく売れている。",
        "雨で試合が中止になったので、家で本を読んだ。",
        "それでもまだ行かないと言うのか。",
        "ある日の朝、ないはずの橋があった。",
        "子どもに空を見せてあげたい",
        "誰もいないならば、行かなくてもよいのであれば休む。",
    ],
)
def test_the_beam_finds_the_cheapest_path(text):
    tokens = jpsk.Tagger(replace(jpsk.Tagger().model, rivals=None)).tag(text)
    assert [token.pos for token in tokens] == viterbi([token.text for token in tokens])


@pytest.mark.parametrize(
    "text",
    ["a " * 200_000, " " * 70_000 + "後ろ", "前\0後ろ", "ア" * 6000, "://" * 3000, "Ð あÐ"],
    ids=["many words", "many spaces", "NUL", "one kind", "no scheme", "MeCab's space"],
)
def test_fugashi_survives_what_breaks_mecab(text):
    check_spans(text, [token[1:3] for token in jpsk.Tagger(tokenizer="fugashi").tag(text)])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tokenizer": "mecab"}, "jpsk or fugashi"),
        ({"tokenizer": "fugashi", "user_words": ["猫の森"]}, "need the jpsk tokenizer"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(jpsk.InputError, match=cause):
        jpsk.Tagger(**options)
