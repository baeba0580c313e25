"""JUMAN's tags, and the words that KNP's other readers could take for marks."""

import sys
import unicodedata
from unittest.mock import MagicMock

import pytest
import rhoknp

import jpsk
from jpsk.formats import dumps, loads, write
from jpsk.formats.readers.registry import READERS
from jpsk.training import read_corpus
from jpsk.trees.annotation import Entity
from jpsk.trees.packing import pack

# pyknp reads its own version through this module, which setuptools no longer has.
sys.modules["pkg_resources"] = MagicMock()
import pyknp  # noqa: E402

del sys.modules["pkg_resources"]


@pytest.mark.parametrize(
    ("text", "word", "fields"),
    [
        ("これは本だ", "これ", "指示詞 7 名詞形態指示詞 1 * 0 * 0"),
        ("この本だ", "この", "指示詞 7 連体詞形態指示詞 2 * 0 * 0"),
        ("本を読みます", "ます", "接尾辞 14 動詞性接尾辞 7 動詞性接尾辞ます型 31 基本形 2"),
        ("本が読まれる", "れる", "接尾辞 14 動詞性接尾辞 7 母音動詞 1 基本形 2"),
        ("本を読まない", "ない", "接尾辞 14 形容詞性述語接尾辞 5 イ形容詞アウオ段 18 基本形 2"),
        ("本がない", "ない", "形容詞 3 * 0 イ形容詞アウオ段 18 基本形 2"),
        ("読むことだ", "こと", "名詞 6 形式名詞 8 * 0 * 0"),
        ("猫の本です", "の", "助詞 9 接続助詞 3 * 0 * 0"),
        ("猫の本です", "です", "判定詞 4 * 0 判定詞 25 デス列基本形 27"),
        ("猫が寝ている", "いる", "接尾辞 14 動詞性接尾辞 7 母音動詞 1 基本形 2"),
        ("猫がいる", "いる", "動詞 2 * 0 母音動詞 1 基本形 2"),
        ("3年の本", "年", "接尾辞 14 名詞性名詞助数辞 3 * 0 * 0"),
        ("花が美しい", "美しい", "形容詞 3 * 0 イ形容詞イ段 19 基本形 2"),
    ],
)
def test_a_word_is_tagged_as_in_the_kyoto_corpora(text, word, fields):
    lines = dumps(jpsk.parse(text), "knp").splitlines()
    (line,) = (line for line in lines if line.startswith(f"{word} "))
    assert line.endswith(f" {fields} NIL")


def test_a_sentence_that_came_with_jumans_tags_keeps_them():
    lines = "猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0 NIL\nの の の 助詞 9 格助詞 1 * 0 * 0 NIL\nEOS\n"
    assert dumps(loads(lines, "knp"), "knp").endswith(lines)


def test_pyknp_and_rhoknp_read_words_that_look_like_marks(build, awkward):
    words = ["*", "+", "#", "!", "!?", ";;", "EOS", "EOS5D", "+81", "#話題", "@", '"']
    marks = build((["前", *words, " "], 1), (["*", " ", "後"], -1))
    for annotation in [marks, *awkward]:
        text = write(pack([annotation]), "knp")
        found = [morpheme.midasi for morpheme in pyknp.BList(text).mrph_list()]
        also_found = [morpheme.text for morpheme in rhoknp.Sentence.from_knp(text).morphemes]
        assert len(found) == len(also_found) == len(annotation.words)
        assert loads(text, "knp")[0].text == annotation.text
        if annotation is marks:
            assert found == also_found
            assert [unicodedata.normalize("NFKC", word) for word in found] == marks.surfaces()


def agreement(gold):
    """The percentages of right parts of speech and whole tags, among the words cut alike."""
    batches = jpsk.Tagger().pipeline.batches([sentence.text for sentence in gold], split=False)
    lines = "".join(write(batch, "knp") for batch in batches).splitlines()
    pairs = []
    for ours, theirs in zip(READERS["knp"].read_all(lines, "output"), gold, strict=True):
        tags = {(word.start, word.end): word.tag for word in theirs.words}
        pairs += [(w.tag, tags[w.start, w.end]) for w in ours.words if (w.start, w.end) in tags]
    right = sum(a.pos == b.pos for a, b in pairs), sum(a == b for a, b in pairs)
    return [100 * count / len(pairs) for count in right]


@pytest.mark.parametrize("name", ["wac", "kwdlc"])
def test_the_tags_agree_with_the_corpora(shared, name):
    pos, whole = agreement(read_corpus(shared / "corpora" / name / "test.knp.gz").sentences)
    assert pos > 94
    assert whole > 93.8


def test_entities_are_read_back_by_us_and_by_rhoknp():
    text = "昨日、東京都知事小池百合子はiPhone 15とC++を1,980円で買った"
    names = {"昨日": "DATE", "東京都": "LOCATION", "小池百合子": "PERSON", "1,980円": "MONEY"}
    names |= {"iPhone 15": "ARTIFACT", "C++": "ARTIFACT"}
    spans = sorted(Entity(text.index(x), text.index(x) + len(x), kind) for x, kind in names.items())
    given = jpsk.parse(text)[0].annotation()._replace(entities=tuple(spans))
    written = write(pack([given]), "knp")
    assert [(e.start, e.end, e.label) for e in loads(written, "knp")[0].entities] == spans
    theirs = rhoknp.Sentence.from_knp(written)
    found = [
        (unicodedata.normalize("NFKC", e.text), e.category.value) for e in theirs.named_entities
    ]
    assert found == [(text[a:b].replace(" ", ""), label) for a, b, label in spans]
    for bunsetsu in theirs.phrases:
        *inner, last = bunsetsu.base_phrases
        assert [phrase.parent_index for phrase in inner] == [phrase.index + 1 for phrase in inner]
        assert last.parent == (bunsetsu.parent and bunsetsu.parent.base_phrases[-1])


def test_an_entity_of_any_text_is_read_back(awkward):
    given = [each._replace(entities=(Entity(0, len(each.text), "ARTIFACT"),)) for each in awkward]
    read = loads(write(pack(given), "knp"), "knp")
    assert [[e.text for e in each.entities] for each in read] == [[each.text] for each in given]


def test_a_part_of_a_word_is_read_back():
    (sentence,) = loads(dumps(jpsk.parse("首相が訪米し、日米関係を話す"), "knp"), "knp")
    assert [(e.text, e.start) for e in sentence.entities] == [("米", 4), ("日", 7), ("米", 8)]
