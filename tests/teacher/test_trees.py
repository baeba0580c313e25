"""The parts that need no PyTorch: trees, their variations and their scores."""

from random import Random

import pytest

from teacher.augmentation import respelt, without_commas, without_stop
from teacher.evaluation import score
from teacher.gold import Gold, Word, read_gold
from teacher.trees import Tree, laid_over

TREE = Tree(("ねこが", "さかなと", "肉を", "食べた"), (3, 2, 3, -1), "DPDD")


def gold(text):
    """From "猫:ねこ が|鳴く:なく", with each bunsetsu linked to the next."""
    words = tuple(
        tuple(Word(*word.partition(":")[::2]) for word in part.split()) for part in text.split("|")
    )
    return Gold(words, (*range(1, len(words)), -1), "D" * len(words))


def test_a_row_has_three_fields_and_short_probabilities():
    row = TREE._replace(probabilities=(0.996, 0.5, 0.654, 1.0)).row()
    assert row == "ねこが さかなと 肉を 食べた\t3D 2P 3D -1D\t1 0.5 0.65 1\n"


@pytest.mark.parametrize(
    ("heads", "expected"),
    [
        ((-1,), True),
        ((3, 2, 3, -1), True),
        ((2, 3, 3, -1), False),
        ((0, -1), False),
        ((-1, -1), False),
        ((2, -1), False),
        ((1, 0), False),
    ],
)
def test_well_formed(heads, expected):
    assert Tree(("あ",) * len(heads), heads, "D" * len(heads)).is_well_formed() == expected


@pytest.mark.parametrize(
    ("starts", "expected"),
    [
        ([0, 2, 3, 7, 9], TREE),
        ([0, 2, 4, 7, 9], Tree(("ねこがさかなと", "肉を", "食べた"), (1, 2, -1), "PDD")),
        ([0, 3, 7], Tree(("ねこが", "さかなと", "肉を食べた"), (2, 2, -1), "DPD")),
        ([0], Tree((TREE.text,), (-1,), "D")),
    ],
)
def test_a_boundary_inside_a_token_is_dropped(starts, expected):
    assert laid_over(TREE, starts) == expected


def test_respelling_takes_only_kanji_words_with_a_kana_reading():
    sentence = gold("私:わたし/わたくし は|パン:ぱん と|饂飩:饂飩 を|食べた:たべた")
    assert respelt(sentence, 1, Random(0)).tree().text == "わたしはパンと饂飩をたべた"
    assert respelt(sentence, 0, Random(0)) == sentence


def test_punctuation_goes_only_where_the_tree_survives():
    sentence = gold("私 は 、|東京 、|、|大阪 へ|行く 。")
    assert without_stop(without_commas(sentence)).tree().text == "私は東京、、大阪へ行く"
    assert without_stop(gold("あ|。")) == gold("あ|。")


def test_reading_a_corpus(corpus):
    first = read_gold([corpus])[0]
    assert first.tree() == Tree(("猫が、", "猫を", "見る。"), (2, 2, -1), "DDD")
    assert first.words[0][0] == Word("猫", "ねこ")


@pytest.mark.parametrize(
    ("found", "span", "dependency"),
    [
        (TREE, 100, 100),
        (TREE._replace(heads=(1, 2, 3, -1)), 100, 200 / 3),
        (laid_over(TREE, [0, 7, 9]), 400 / 7, 40),
        (None, 0, 0),
    ],
)
def test_scores(found, span, dependency):
    assert score([TREE], [found]) == pytest.approx((span, dependency, 1))
