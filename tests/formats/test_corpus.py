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


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content.encode())
    return folder


def test_a_folder_is_read_in_order_and_its_other_files_are_named(tmp_path, caplog):
    corpora = {"a.knp": KNP, "b/1.knp": KYOTO, "c.txt": "犬 も 寝 た\n"}
    others = {"README.txt": "猫 の 資料", "ids.txt": "a b", "raw.txt": "猫が寝た。", "x.md": "#"}
    sentences, malformed = read_corpus(folder_of(tmp_path, corpora | others | {"._a.knp": "\0"}))
    assert [sentence.comment[:6] for sentence in sentences] == ["S-ID:a", "S-ID:9", ""]
    assert not malformed
    assert all(name in line for name, line in zip(others, caplog.messages, strict=True))


def test_a_folder_of_only_prose_is_read_as_text(tmp_path):
    (sentence,) = read_corpus(folder_of(tmp_path, {"a.txt": "猫が 寝た。"})).sentences
    assert (sentence.text, sentence.has_words) == ("猫が 寝た。", False)


def test_a_sentence_in_two_files_is_read_once(tmp_path, caplog):
    files = {
        "rel/1.KNP": KYOTO,
        "syn/1.KNP": KYOTO.replace("-001", "-001 KNP:96/10/27") + KYOTO.replace("-001", "-002"),
        "syn/same-id.KNP": KYOTO.replace("猫", "犬"),
    }
    sentences = read_corpus(folder_of(tmp_path, files)).sentences
    assert [each.comment[-3:] + each.text[0] for each in sentences] == ["001猫", "002猫", "001犬"]
    assert "left out 1 sentences" in caplog.text


@pytest.mark.parametrize(
    ("content", "has_words"),
    [
        ("猫 が 寝 た 。\nはい\n1/2 は 半分 だ 。", True),
        ("猫が寝た。\n犬も寝た。", False),
        ("ねこが ねた。\nいぬも、 ねた。", False),
        ("今日は New York で買い物をしてから帰りました\n明日は Paris に行く", False),
        ("境-界|未 知 の 文|で す 。", False),
    ],
)
def test_prose_is_told_from_words(read, content, has_words):
    assert {each.has_words for each in read("a.txt", content).sentences} == {has_words}


def test_a_line_of_prose_among_words_is_skipped(read):
    sentences, (fault,) = read("a.txt", "猫 が 寝 た 。\n" * 99 + "猫が寝て、" * 9)
    assert len(sentences) == 99
    assert "a.txt:100: expected spaces between words" in fault


@pytest.mark.parametrize("name", ["a.txt", "a.kytea"])
def test_kytea(read, name):
    content = "本/名詞/ほん&もと \\//補助記号/UNK \\ /空白 a/名詞 b/名詞 文/ぶん\n"
    (sentence,) = read(name, content).sentences
    assert (sentence.text, sentence.surfaces()) == ("本/ a b文", ["本", "/", " ", "a", "b", "文"])
    tags = [(word.tag.pos, word.reading) for word in sentence.words]
    assert (tags[0], tags[-1]) == (("名詞", "ほん"), ("", "ぶん"))


@pytest.mark.parametrize("name", ["a.tsv", "a.txt"])
def test_trees_with_no_words(read, name):
    first, second = read(name, "猫と 犬が 寝た。\t1P 2D -1D\t0.75 1 1\r\nはい\t-1D\t\r\n").sentences
    assert (first.text, first.chunk_spans()) == ("猫と犬が寝た。", [(0, 2), (2, 4), (4, 7)])
    assert [chunk[1:4] for chunk in first.chunks] == [(1, "P", 0.75), (2, "D", 1), (-1, "D", 1)]
    assert (first.has_words, second.chunks[0].probability) == (False, 1)


@pytest.mark.parametrize(
    "line",
    ["猫が 寝た", "猫が 寝た\t-1D", "猫\t-1X", "猫\tD", "猫\t0D", "猫\t-1D\tnan", "猫\t-1D\t1 1"],
)
def test_a_malformed_tree_with_no_words_is_skipped(read, line):
    sentences, (fault,) = read("a.tsv", f"はい\t-1D\n{line}\n")
    assert len(sentences) == 1
    assert "a.tsv:2: " in fault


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
