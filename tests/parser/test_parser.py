from dataclasses import replace
from itertools import product

import pytest

import jpsk
from jpsk.parser.algorithms import ALGORITHMS
from jpsk.parser.gold import decisions, project
from jpsk.pipeline import tokens_for
from jpsk.trees.annotation import Annotation, Chunk, Word
from jpsk.trees.tags import Tag


@pytest.mark.parametrize("tokenizer", ["jpsk", "fugashi"])
@pytest.mark.parametrize(
    ("marked", "heads"),
    [
        ("猫が|魚を|食べた。", [2, 2]),
        ("姉は|赤い|傘を|買った。", [3, 2, 3]),
        ("私の|兄が|東京へ|行きました。", [1, 3, 3]),
        ("はい。", []),
    ],
)
def test_plain_sentences(tokenizer, marked, heads):
    (sentence,) = jpsk.Parser(tokenizer=tokenizer).parse(marked.replace("|", ""))
    assert [b.text for b in sentence.bunsetsu] == marked.split("|")
    assert [b.head.index for b in sentence.bunsetsu[:-1]] == heads
    assert [b.index for b in sentence.root.children] == [
        index for index, head in enumerate(heads) if head == len(heads)
    ]


def projective_trees():
    for size in range(2, 9):
        for heads in product(*(range(index + 1, size) for index in range(size - 1))):
            if all(heads[k] <= head for i, head in enumerate(heads) for k in range(i + 1, head)):
                yield (*heads, -1)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_an_oracle_leads_to_every_projective_tree(algorithm):
    gold = [
        Annotation(
            "猫" * len(heads),
            tuple(Word(index, index + 1, Tag("名詞")) for index in range(len(heads))),
            tuple(Chunk(index, head) for index, head in enumerate(heads)),
        )
        for heads in projective_trees()
    ]
    assert len(gold) == 625
    tagged = tokens_for(gold, "gold")
    questions = decisions(tagged, project(gold, tagged), algorithm, "tuned").questions
    expected, first = [], 0
    for tree in gold:
        expected += [(first + chunk.first_word, first + chunk.head) for chunk in tree.chunks[:-1]]
        first += len(tree.chunks)
    assert sorted(questions[questions["answer"]][["modifier", "head"]].tolist()) == expected


def test_explanations_add_up_and_end_with_the_link():
    parser, text = jpsk.Parser(), "姉は駅で赤い傘を買って、家に帰った。"
    for b in parser.parse(text)[0].bunsetsu[:-1]:
        *refusals, link = parser.explain(text, b.index)
        assert link.question.startswith(f"{b.text} → {b.head.text}: yes")
        assert all(refusal.score <= 0 for refusal in refusals)
        for _, score, reasons in (*refusals, link):
            assert sum(reason.weight for reason in reasons) == pytest.approx(score, abs=1e-3)


def test_explanations_name_both_parts_of_a_conjunction():
    reasons = jpsk.Parser().explain("姉は、傘を買って、帰った。", 0)[0].reasons
    features = dict(feature for reason in reasons for feature in reason.features)
    assert features["modifier.marker+punctuation & head.marker+punctuation"] == "は、 & を"
    assert features["modifier.punctuation & head.punctuation"] == "、 & none"
    assert not [value for value in features.values() if value.startswith("#")]


@pytest.mark.parametrize(("text", "index"), [("猫が走る。", 1), ("猫が走る。", -1), ("", 0)])
def test_a_bunsetsu_with_no_head_has_no_explanation(text, index):
    with pytest.raises(jpsk.InputError, match="has no head"):
        jpsk.Parser().explain(text, index)


def test_looking_values_up_once_gives_the_scores_of_plain_rows():
    parser = jpsk.Parser()
    engine, by_rows = parser.model.engine_for(0), replace(parser.model)
    assert engine.judge.bunsetsu.is_usable
    by_rows._compiled.value = engine._replace(
        judge=engine.judge._replace(bunsetsu=engine.judge.bunsetsu._replace(is_usable=False)),
    )
    lines = [
        "犬",
        "母は、駅前の「青空書店」で雑誌と辞書を買い、ヌボグラフ社（未上場）へ３冊送ったそうだ。",
        "りんごとみかん、それに梨が安かったので買ったけど、重くて大変だったwww",
    ]
    fast, plain = (next(each.pipeline.batches(lines)) for each in (parser, jpsk.Parser(by_rows)))
    assert fast.bunsetsu.tolist() == plain.bunsetsu.tolist() and fast.bunsetsu["label"].any()


def test_a_links_score_is_the_models_own_margin():
    parser, text = jpsk.Parser(), "姉は駅で赤い傘を買って、家に帰った。"
    scores = [chunk.score for chunk in parser.parse(text)[0].annotation().chunks[:-1]]
    explained = [parser.explain(text, index)[-1].score for index in range(len(scores))]
    assert scores == pytest.approx(explained, abs=1e-4)


@pytest.mark.parametrize("split", [True, False])
@pytest.mark.parametrize(
    "text",
    [
        "1\t猫が好きです\t犬も好き",
        "東京\t都\tが",
        "猫\t(注)\t犬",
        "(注)\t猫だ",
        "猫(白\t黒)だ",
        "猫\t😀",
    ],
)
def test_a_tab_ends_a_bunsetsu(text, split):
    found = [b.text for sentence in jpsk.parse(text, split) for b in sentence.bunsetsu]
    assert "".join(found) == text.replace("\t", "")


def test_heaviest_subsets_are_put_into_words():
    reasons = jpsk.Parser().heaviest(200)
    assert len(reasons) == 200
    assert not [value for reason in reasons for _, value in reason.features if value[:1] == "#"]


@pytest.mark.parametrize(
    ("text", "root", "content"),
    [
        ("それはウケるんだけどwww", "ウケるんだけどwww", "ウケる"),
        ("雨が降るかもしれない。", "降るかもしれない。", "降る"),
        ("英語を勉強した😊", "勉強した😊", "勉強"),
    ],
)
def test_the_root_and_its_content_word(text, root, content):
    (sentence,) = jpsk.parse(text)
    assert sentence.root.text == root
    assert sentence.root.content_word.text == content


def test_straight_quotes_face_the_words_that_they_enclose():
    assert [b.text for b in jpsk.parse('彼は"行く"と言った。')[0].bunsetsu][1] == '"行く"と'
