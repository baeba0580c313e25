import pickle
from pathlib import Path

import pytest
import unidic_lite

from jpsk.errors import InputError
from jpsk.formats import write
from jpsk.formats.ipadic import with_unidic_tags
from jpsk.formats.layers import read_chunked, read_tagged
from jpsk.grammar.ipadic import from_unidic, to_unidic
from jpsk.grammar.juman import numbered_fields
from jpsk.trees.packing import pack
from jpsk.trees.tags import Tag, tag_from_fields

IPADIC = """走る\t動詞,自立,*,*,五段・ラ行,基本形,走る,ハシル,ハシル
今日\t名詞,副詞可能,*,*,*,*,今日,キョウ,キョー\tB-DATE
の\t助詞,連体化,*,*,*,*,の,ノ,ノ
,\t名詞,サ変接続,*,*,*,*,*
EOS
"""
UNIDIC = (
    "し\t動詞,非自立可能,*,*,サ行変格,連用形-一般,スル,為る,し,シ,する,スル,和,"
    '"","","","",シ,スル,シ,スル,"","","0,1",C5,""\nEOS\n'
)
UNIDIC_COLUMNS = (
    "し\tシ\tスル\t為る\t動詞-非自立可能\tサ行変格\t連用形-一般\t0\n"
    "。\t\t\t。\t補助記号-句点\t\t\t\nEOS\n"
)


def test_every_unidic_tag_is_known():
    lines = Path(unidic_lite.DICDIR, "left-id.def").read_text("utf-8").splitlines()[1:]
    tags = {tag_from_fields(*line.partition(" ")[2].split(",")[:6]) for line in lines}
    assert [tag for tag in tags if to_unidic(tag, "語") != tag] == []
    assert all(numbered_fields(tag)[0][1] > 0 for tag in tags)


@pytest.mark.parametrize(
    ("unidic", "ipadic"),
    [
        (["名詞-普通名詞-サ変可能"], ["名詞-サ変接続"]),
        (["補助記号-句点"], ["記号-句点"]),
        (["代名詞"], ["名詞-代名詞-一般"]),
        (["形状詞-一般"], ["名詞-形容動詞語幹"]),
        (["動詞-非自立可能", "サ行変格", "連体形-一般"], ["動詞-自立", "サ変・スル", "基本形"]),
        (["助動詞", "助動詞-レル", "未然形-一般"], ["動詞-接尾", "一段", "未然形"]),
        (["助動詞", "助動詞-ダ", "連体形-一般"], ["助動詞", "特殊・ダ", "体言接続"]),
        (["a user's own"], ["名詞-一般"]),
    ],
)
def test_from_unidic(unidic, ipadic):
    assert from_unidic(Tag(*unidic)) == Tag(*ipadic)


@pytest.mark.parametrize(
    ("surface", "ipadic", "unidic"),
    [
        ("の", ["助詞-連体化"], ["助詞-格助詞"]),
        ("の", ["名詞-非自立-一般"], ["助詞-準体助詞"]),
        ("こと", ["名詞-非自立-一般"], ["名詞-普通名詞-一般"]),
        ("%", ["名詞-サ変接続"], ["補助記号-一般"]),
        ("、", ["記号-読点"], ["補助記号-読点"]),
        ("食べ", ["動詞-自立", "一段", "連用形"], ["動詞-一般", "下一段-バ行", "連用形-一般"]),
        ("れ", ["動詞-接尾", "一段", "連用形"], ["助動詞", "助動詞-レル", "連用形-一般"]),
        (
            "読ん",
            ["動詞-自立", "五段・マ行", "連用タ接続"],
            ["動詞-一般", "五段-マ行", "連用形-撥音便"],
        ),
    ],
)
def test_to_unidic(surface, ipadic, unidic):
    assert to_unidic(Tag(*ipadic), surface) == Tag(*unidic)


@pytest.mark.parametrize(
    ("before", "word", "fields"),
    [
        (["助詞-接続助詞"], ("いる", Tag("動詞-非自立可能")), "動詞,非自立,"),
        (["助詞-格助詞"], ("いる", Tag("動詞-非自立可能")), "動詞,自立,"),
        (["名詞-数詞"], ("年", Tag("名詞-普通名詞-助数詞可能")), "名詞,接尾,助数詞,"),
        (
            ["助動詞", "助動詞-ダ", "連用形-一般"],
            ("ある", Tag("動詞-非自立可能", "五段-ラ行")),
            "助動詞,",
        ),
        (["代名詞"], ("の", Tag("助詞-格助詞")), "助詞,連体化,"),
    ],
)
def test_ipadic_names_that_depend_on_context(build, before, word, fields):
    batch = pack([build(([("前", Tag(*before)), word], -1))])
    assert write(batch, "mecab").splitlines()[1].startswith(f"{word[0]}\t{fields}")


@pytest.mark.parametrize("text", [IPADIC, UNIDIC, UNIDIC_COLUMNS, "EOS\n"])
def test_tagged_input_is_written_back_unchanged(text):
    annotations = pickle.loads(pickle.dumps(list(read_tagged(text.splitlines(keepends=True)))))
    assert write(pack(annotations), "cabocha") == text


def test_unidic_fields():
    (sentence,) = read_tagged(UNIDIC.splitlines())
    tag, base, reading = sentence.words[0][2:5]
    assert (*tag, base, reading) == ("動詞-非自立可能", "サ行変格", "連用形-一般", "する", "シ")


def test_a_plain_form_before_a_noun_is_attributive():
    (sentence,) = read_tagged(IPADIC.splitlines())
    assert with_unidic_tags(sentence).words[0].tag == Tag("動詞-一般", "五段-ラ行", "連体形-一般")


def test_chunked_input_needs_bunsetsu_but_no_heads():
    lines = IPADIC.splitlines()
    (sentence,) = read_chunked(["* 0 -1D", lines[0], "* 1 -1D ", *lines[1:]])
    assert [chunk.first_word for chunk in sentence.chunks] == [0, 1]
    with pytest.raises(InputError, match=r"a\.mecab:1: no bunsetsu lines"):
        list(read_chunked(lines, "a.mecab"))


def test_a_sentence_is_given_before_the_next_line_is_read():
    lines = iter([*IPADIC.splitlines(), "later"])
    assert next(read_tagged(lines)).text == "走る今日の,"
    assert list(lines) == ["later"]
