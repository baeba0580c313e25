import pickle
import random
from collections import Counter

import pytest

from jpsk.formats import loads, write
from jpsk.formats.corpus import read_corpus
from jpsk.trees.annotation import Annotation, Chunk, WordLink
from jpsk.trees.packing import pack, unpack_all
from jpsk.trees.tags import Tag
from jpsk.trees.units import in_long_units
from jpsk.ud.auxiliaries import COPULAS, OTHERS
from jpsk.ud.evaluation import evaluate_ud
from jpsk.ud.spellings import LISTED_SPELLINGS

WORDS = (
    "猫 東京 勉強 する できる 読ん 食べ 赤い 静か とても この しかし はい 3 個 こと さ お"
    " の が を は に と で も て いる ください た だ です ない たい そう ついて"
    " 、 。 ・ 「 」 （ ） （ ） www 😊"
)
UPOS_OF = {
    **{"det": "DET", "nummod": "NUM", "advmod": "ADV CCONJ", "cc": "CCONJ", "punct": "PUNCT"},
    **{"aux": "AUX", "cop": "AUX", "case": "ADP NOUN", "mark": "SCONJ PART"},
}
LEAVES = "case", "mark", "cc", "aux", "cop", "det", "fixed", "punct"
KNP = """* 1D
噂 うわさ 噂 名詞 6 普通名詞 1 * 0 * 0
の の の 助詞 9 接続助詞 3 * 0 * 0
* 2D
本 ほん 本 名詞 6 普通名詞 1 * 0 * 0
を を を 助詞 9 格助詞 1 * 0 * 0
* -1D
注文 ちゅうもん 注文 名詞 6 サ変名詞 2 * 0 * 0
し し する 動詞 2 * 0 サ変動詞 16 基本連用形 8
ました ました ます 接尾辞 14 動詞性接尾辞 7 動詞性接尾辞ます型 31 タ形 7
！ ！ ！ 特殊 1 記号 5 * 0 * 0
EOS
"""


def trees(batch):
    return [each for each in unpack_all(batch, ["ud"]) if each.words]


def shown(sentence):
    """Each word as text/UPOS/relation/head."""
    words = sentence.surfaces()
    return [
        f"{word}/{upos}/{relation}/{'' if head in (None, -1) else words[head]}"
        for word, (head, relation, upos) in zip(words, sentence.layer("ud"), strict=True)
    ]


def assert_valid(sentence):
    """The rules of UD's validator, and projectivity, which implies those about punctuation."""
    links = sentence.layer("ud")
    assert [link.relation for link in links if link.head == -1] == ["root"]
    children = [Counter() for _ in links]
    for token, (head, relation, upos) in enumerate(links):
        base = LISTED_SPELLINGS.get(sentence.words[token].base, sentence.words[token].base)
        assert upos != "AUX" or base in (COPULAS if relation == "cop" else COPULAS + OTHERS)
        assert upos in UPOS_OF.get(relation, upos).split()
        if head == -1:
            continue
        children[head][relation] += 1
        assert relation != "root" and (upos == "PUNCT") == (relation == "punct")
        assert relation not in ("fixed", "conj") or head < token
        assert relation != "fixed" or "PROPN" not in (upos, links[head].upos)
        assert links[head].relation not in LEAVES or relation in ("fixed", "punct")
        for between in range(min(token, head), max(token, head) + 1):
            for _ in links:
                between = between if between in (head, -1) else links[between].head
            assert between == head
    for (_, relation, upos), own in zip(links, children, strict=True):
        assert own["nsubj"] + own["csubj"] <= 1 and own["obj"] <= 1
        if upos in ("NOUN", "PROPN", "PRON") and relation.startswith(("nsubj", "ob", "nmod")):
            assert not own["obl"] or own["cop"] + own["nsubj"] + own["csubj"]


@pytest.fixture(scope="module")
def salad(parsed):
    generator = random.Random(0)
    return parsed(*("".join(generator.choices(WORDS.split(), k=1 + n % 14)) for n in range(700)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("象は鼻が長い。", "象/NOUN/nsubj:outer/長い 鼻/NOUN/nsubj/長い 長い/ADJ/root/"),
        ("太郎が勉強している。", "勉強/VERB/root/ し/AUX/aux/勉強 いる/VERB/fixed/て"),
        ("猫と犬が走る。", "猫/NOUN/nsubj/走る 犬/NOUN/conj/猫"),
        ("病気に対して薬を出す。", "病気/NOUN/obl/出す 対し/VERB/fixed/に 薬/NOUN/obj/出す"),
        ("姉は医者です。", "医者/NOUN/root/ です/AUX/cop/医者"),
        ("宿題終わった？", "宿題/NOUN/nsubj/終わっ"),
        ("写真撮ったよ", "写真/NOUN/obj/撮っ"),
        ("でも帰りたい", "で/CCONJ/cc/帰り も/ADP/fixed/で"),
        ("話が長いwww", "長い/ADJ/root/ www/SYM/discourse/長い"),
        ("最高(笑)", "笑/SYM/discourse/最高"),
        (
            "傘を買った（高かった）が、晴れた。",
            "傘/NOUN/obj/買っ 高かっ/ADJ/parataxis/買っ が/SCONJ/mark/買っ",
        ),
    ],
)
def test_constructions(parsed, text, expected):
    (sentence,) = trees(parsed(text))
    assert set(expected.split()) <= set(shown(sentence))


def test_any_words_make_a_valid_tree(salad):
    for batch in salad, in_long_units(salad):
        for sentence in trees(batch):
            assert_valid(sentence)


def test_any_bunsetsu_tree_and_no_tags_make_a_valid_tree(salad):
    generator, scrambled = random.Random(0), []
    for number, (text, words, *_) in enumerate(unpack_all(salad)):
        firsts = [word for word in range(len(words)) if not word or generator.random() < 0.4]
        heads = [generator.randrange(at, len(firsts)) for at in range(1, len(firsts))]
        words = words if number % 2 else tuple(word._replace(tag=Tag("")) for word in words)
        chunks = tuple(map(Chunk, firsts, [*heads, -1], generator.choices("DP", k=len(firsts))))
        scrambled.append(Annotation(text, words, chunks))
    for sentence in trees(pack(scrambled)):
        assert_valid(sentence)


def test_a_sentence_is_the_same_in_any_batch(parsed, salad):
    split = parsed("面白いwww明日も見る。", "", "楽しい www", "w", split=True)
    foreign = loads(KNP, "knp")[0].annotation()._replace(settled=())
    for batch in salad, split:
        plain, expected = [each for each in unpack_all(batch) if each.words], trees(batch)
        assert trees(pack([foreign, *plain]))[1:] == expected
        assert [trees(pack([each]))[0] for each in plain[:40]] == expected[:40]


def test_other_tag_sets(parsed):
    (sentence,) = pickle.loads(pickle.dumps(loads(KNP, "knp")))
    assert shown(trees(pack([sentence.annotation()]))[0]) == [
        *("噂/NOUN/nmod/本", "の/ADP/case/噂", "本/NOUN/obj/注文", "を/ADP/case/本"),
        *("注文/VERB/root/", "し/AUX/aux/注文", "ました/AUX/aux/注文", "！/PUNCT/punct/注文"),
    ]
    batch = parsed("叱られるのが嫌なんです。")
    (in_ipadic,) = loads(write(batch, "cabocha"), "cabocha")
    assert shown(trees(pack([in_ipadic.annotation()]))[0]) == shown(trees(batch)[0])


def test_an_untagged_word_is_x_unless_it_is_a_plain_function_word(parsed):
    (sentence,) = unpack_all(parsed("猫が走る。"))
    untagged = sentence._replace(words=tuple(w._replace(tag=Tag("")) for w in sentence.words))
    assert shown(trees(pack([untagged]))[0]) == [
        *("猫/X/nsubj/走る", "が/ADP/case/猫", "走る/X/root/", "。/PUNCT/punct/走る")
    ]


def test_a_sentence_without_bunsetsu_has_only_parts_of_speech(parsed):
    (sentence,) = unpack_all(parsed("猫が運動する"))
    (tagged,) = trees(pack([Annotation("", ()), sentence._replace(chunks=())]))
    assert tagged.layer("ud") == tuple(
        WordLink(None, "", upos) for upos in ("NOUN", "ADP", "VERB", "AUX")
    )


def test_a_sentence_of_a_hundred_thousand_words(parsed):
    heads = parsed("猫と犬が走り、" * 17_000).word_trees.heads
    assert len(heads) > 100_000 and (heads < 0).sum() == 1 and heads.max() < len(heads)


def test_accuracy_on_gsd_dev(shared):
    scores = evaluate_ud(read_corpus(shared / "corpora" / "gsd" / "dev.conllu.gz"))
    assert scores["upos"].value > 97.5 and scores["las"].value > 90.5
