import pickle

import pytest

import jpsk
from jpsk.errors import InputError

WORDS = [
    ("もちふわ", "ARTIFACT"),
    ("京都", "PERSON"),
    {"word": "ガスター10", "entity": "DRUG"},
    "猫",
]


def named(sentences):
    return [(e.text, e.label) for sentence in sentences for e in sentence.entities]


def test_a_word_with_a_class_is_always_that_entity():
    parser = pickle.loads(pickle.dumps(jpsk.Parser(user_words=WORDS)))
    parsed = parser.parse("昨日、猫ともちふわを買った。京都大学でｶﾞｽﾀｰ１０を飲み、大阪へ行く。")
    expected = [("昨日", "DATE"), ("もちふわ", "ARTIFACT"), ("京都", "PERSON")]
    expected += [("ｶﾞｽﾀｰ１０", "DRUG"), ("大阪", "LOCATION")]
    assert named(parsed) == named(pickle.loads(pickle.dumps(parsed))) == expected
    assert list(map(named, parser.parse_many(["", "寝る", "もちふわ"]))) == [[], [], expected[1:2]]


def test_a_class_is_in_capitals():
    with pytest.raises(InputError, match="needs a class in capitals"):
        jpsk.Parser(user_words=[{"word": "蔵前堂", "entity": "店"}])
