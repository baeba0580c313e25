import gzip
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jpsk.errors import InputError
from jpsk.formats.corpus import read_corpus
from jpsk.formats.readers.registry import READERS
from jpsk.trees.tags import Tag

KNP = """# S-ID:a-1 括弧位置:2
* 1P <体言>
+ 1P <rel type="ガ"/>
猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0 "代表表記:猫/ねこ 漢字読み:訓" <NE:X>
@ 猫 びょう 猫 名詞 6 普通名詞 1 * 0 * 0 NIL
が が が 助詞 9 格助詞 1 * 0 * 0 NIL
* -1D
+ -1D
寝た ねた 寝る 動詞 2 * 0 母音動詞 1 タ形 10 NIL
EOS
"""
KYOTO = """# S-ID:950101001-001
* 0 1D
+ 0 1D
猫 ねこ * 名詞 普通名詞 * *
が が * 助詞 格助詞 * *
* 1 -1D
寝た ねた 寝る 動詞 * 母音動詞 タ形
EOS
"""
CONLLU = """# sent_id = 1
1\t猫\t猫\tNOUN\t名詞-普通名詞-一般\t_\t3\tnsubj\t_\tBunsetuBILabel=B|SpaceAfter=No
2\tが\tが\tADP\t助詞-格助詞\t_\t1\tcase\t_\tBunsetuBILabel=I|SpaceAfter=No
3\t寝た\t寝る\tVERB\t動詞-一般\t_\t0\troot\t_\tBunsetuBILabel=B|SpaceAfter=No

"""
CABOCHA = """* 0 1D 0/1 0.5
猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ\tO
が\t助詞,格助詞,一般,*,*,*,が,ガ,ガ\tO
* 1 -1D 0/0 0.000000
寝た\t動詞,自立,*,*,一段,基本形,寝る,ネタ,ネタ\tO
EOS
"""
JSONL = (
    '{"line":1,"text":"猫が寝た","start":5,"bunsetsu":[{"head":1,"tokens":['
    '{"text":"猫","start":5},{"text":"が","start":6}]},{"head":null,"tokens":['
    '{"text":"寝た","start":7,"pos":"動詞","base":"寝る"}]}]}\n'
)
SAMPLES = {
    "a.knp": (KNP, Tag("動詞", "母音動詞", "タ形")),
    "kyoto.KNP": (KYOTO, Tag("動詞", "母音動詞", "タ形")),
    "a.conllu": (CONLLU, Tag("動詞-一般")),
    "a.cabocha": (CABOCHA, Tag("動詞-自立", "一段", "基本形")),
    "a.jsonl": (JSONL, Tag("動詞")),
}


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_corpus([tmp_path / name], **options)

    return read


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format(read, name):
    content, tag = SAMPLES[name]
    (sentence,), malformed = read(name, content)
    assert not malformed
    assert (sentence.text, sentence.surfaces()) == ("猫が寝た", ["猫", "が", "寝た"])
    assert [chunk[:2] for chunk in sentence.chunks] == [(0, 1), (2, -1)]
    assert (sentence.words[2].tag, sentence.words[2].base) == (tag, "寝る")


@pytest.mark.parametrize("name", SAMPLES)
def test_the_way_a_file_was_saved_does_not_matter(read, name):
    content = SAMPLES[name][0] * 2
    clean = read(name, content)
    assert len(clean.sentences) == 2
    assert read(name, "\ufeff" + content.replace("\n", "\r\n")) == clean
    assert read(name, "\n" + content.replace("\n", " \n\n")) == clean
    assert read(name, content.rstrip()) == clean
    assert read(name, content.encode("cp932"), encoding="cp932") == clean
    assert read(name + ".GZ", gzip.compress(content.encode())) == clean
    assert read("by-first-line.parsed", content) == read("by-first-line.txt", content) == clean


def test_knp_keeps_its_header_labels_and_readings(read):
    (sentence,) = read("a.knp", KNP).sentences
    assert sentence.comment == "S-ID:a-1 括弧位置:2"
    assert sentence.chunks[0].label == "P"
    assert sentence.words[0][2:5] == (Tag("名詞-普通名詞"), "猫", "ねこ")


@pytest.mark.parametrize("space", ["\\␣ \\␣ \\␣", "\\  \\  \\ ", "     "])
def test_a_half_width_space_in_knp_is_a_gap(read, space):
    content = KNP.replace("* -1D", f"{space} 特殊 1 空白 6 * 0 * 0 NIL\n* -1D")
    assert read("a.knp", content).sentences[0].text == "猫が 寝た"


def test_plain_words_keep_a_space_only_between_ascii_words(read):
    (sentence,) = read("a.wakati", "New York  で 3 個 , ok\n\n").sentences
    assert sentence.text == "New Yorkで3個,ok"
    assert sentence.surfaces() == ["New", "York", "で", "3", "個", ",", "ok"]


def test_conllu_skips_ranges_and_empty_nodes(read):
    rows = [("1-2", "ab"), ("1", "a"), ("2", "b"), ("2.1", "x"), ("3", "c")]
    content = "".join(f"{number}\t{form}" + "\t_" * 8 + "\n" for number, form in rows)
    (sentence,) = read("a.conllu", content).sentences
    assert (sentence.text, sentence.surfaces(), sentence.chunks) == ("ab c", ["a", "b", "c"], ())


def test_conllu_that_is_not_head_final_keeps_its_words(read):
    content = CONLLU.replace("\t0\troot", "\t1\tdep").replace("\t3\tnsubj", "\t0\troot")
    (sentence,) = read("a.conllu", content).sentences
    assert (sentence.text, sentence.chunks) == ("猫が寝た", ())


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("a.knp", "* 1P", "* 7P", "out of range"),
        ("a.knp", "* 1P", "* 0P", "not to its right"),
        ("a.knp", "* 1P", "* -1P", "has no head"),
        ("a.knp", "* 1P", "* 1X", "unknown label"),
        ("a.knp", "* -1D", "* 2D\n* -1D", "has no words"),
        ("a.knp", " 9 格助詞", "", "expected a KNP"),
        ("a.knp", "EOS", "", "ends before"),
        ("a.conllu", "\t3\tnsubj", "\t9\tnsubj", "out of range"),
        ("a.conllu", "\tcase", "", "10 columns"),
        ("a.conllu", "2\tが", "5\tが", "expected word 2"),
        ("a.cabocha", "0/1", "0/5", "outside it"),
        ("a.cabocha", "猫\t", "\t", "is empty"),
        ("a.jsonl", '"start":6', '"start":9', "not at its offset"),
        ("a.jsonl", '"head":1', '"head":"1"', '"head"'),
        ("a.jsonl", "]}]}", "", "not JSON"),
    ],
)
def test_a_malformed_sentence_is_counted_and_skipped(read, name, old, new, cause):
    good = SAMPLES[name][0]
    sentences, (message,) = read(name, good + good.replace(old, new))
    assert len(sentences) == 1
    assert f"{name}:{len(good.splitlines()) + 1}: " in message
    assert cause in message


def test_crossing_arcs_are_kept(read):
    content = "".join(f"* {head}D\n語 ご * 名詞 普通名詞 * *\n" for head in (2, 3, 3, -1)) + "EOS"
    assert [chunk.head for chunk in read("a.knp", content).sentences[0].chunks] == [2, 3, 3, -1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.knp", KNP.encode("cp932"), "a.knp:1: not valid utf-8.*--encoding"),
        ("a.knp.gz", gzip.compress(KNP.encode(), mtime=0)[:-9], "a.knp.gz: damaged gzip"),
        ("a.knp.gz", KNP, "a.knp.gz: damaged gzip"),
        ("a.knp", "", "a.knp: no usable sentence"),
        ("a.knp", CONLLU, "no usable sentence; 1 malformed"),
        ("a.xml", "<corpus/>", r"a.xml: unknown format.*\.knp, \.conllu"),
    ],
    ids=["encoding", "truncated", "not-gzip", "empty", "wrong-format", "suffix"],
)
def test_an_unusable_file_is_one_line_naming_it(read, name, content, cause):
    with pytest.raises(InputError, match=cause) as error:
        read(name, content)
    assert "\n" not in str(error.value)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.knp: "):
        read_corpus([tmp_path / "absent.knp"])


def test_a_folder_is_read_in_order_without_its_other_files(tmp_path):
    (tmp_path / "b").mkdir()
    files = {"b/1.knp": KYOTO, "a.knp": KNP, "LICENSE.txt": "a b", "._a.knp": "\0", "x.md": "#"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content.encode())
    sentences, malformed = read_corpus(tmp_path)
    assert [sentence.comment[:6] for sentence in sentences] == ["S-ID:a", "S-ID:9"]
    assert not malformed


@given(st.sampled_from(list(SAMPLES)), st.integers(0, 300), st.integers(0, 9), st.text(max_size=3))
def test_a_damaged_sentence_is_refused_or_well_formed(name, place, removed, inserted):
    content = SAMPLES[name][0]
    reader = READERS[name.partition(".")[2].lower()]
    lines = (content[:place] + inserted + content[place + removed :]).split("\n")
    try:
        sentences = list(reader.read_all(lines, "sample"))
    except InputError as error:
        assert str(error).startswith("sample:")
    else:
        assert all(start < end for each in sentences for start, end in each.chunk_spans())


def test_reading_and_listing_formats_load_no_numpy():
    modules = "sys, jpsk.formats.corpus, jpsk.lexicon.word_lists, jpsk.formats.layers"
    code = f"import {modules}; print(sorted({{'numpy', 'numba'}} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(("name", "count"), [("wac", 443), ("kwdlc", 1585), ("gsd", 507)])
def test_the_public_corpora(shared, name, count):
    sentences, malformed = read_corpus((shared / "corpora" / name).glob("dev.*"))
    assert (len(sentences), malformed) == (count, [])
