"""The names and meanings are those of CaboCha's swig/CaboCha.i and src/cabocha.h."""

import doctest

import pytest

import jpsk.cabocha as CaboCha

MECAB = "猫\t名詞,一般,*,*,*,*,猫\tB-X\nが\t助詞,格助詞,一般,*,*,*,が\n"
MECAB += "寝る\t動詞,自立,*,*,一段,基本形,寝る\nEOS\n"


def chunks(tree):
    return [tree.chunk(i) for i in range(tree.chunk_size())]


def tokens(tree):
    return [tree.token(i) for i in range(tree.size())]


def test_the_usual_walk_over_a_tree():
    parser = CaboCha.Parser()
    tree = parser.parse("猫が本を読んだ。鳥も鳴く。")
    parser.parse("これは前の木を変えない。")
    words = [token.surface for token in tokens(tree)]
    spans = [words[c.token_pos : c.token_pos + c.token_size] for c in chunks(tree)]
    assert list(map("".join, spans)) == ["猫が", "本を", "読んだ。", "鳥も", "鳴く。"]
    assert [chunk.link for chunk in chunks(tree)] == [2, 2, 4, 4, -1]
    assert [token.chunk for token in tokens(tree) if token.chunk] == chunks(tree)
    verb = tree.chunk(2)
    head = tree.token(verb.token_pos + verb.head_pos)
    assert (head.feature_list(0), head.feature_list(6), head.ne) == ("動詞", "読む", None)
    assert (verb.func_pos, tree.sentence_size()) == (1, 39)
    assert tree.chunk(0).score > 0
    with pytest.raises(RuntimeError, match="out of range"):
        head.feature_list(head.feature_list_size)


def test_any_word_has_its_own_text_and_nine_fields():
    text = "Ａ, * 0 -1D\nEOS \0\\u0041 猫。"
    tree = CaboCha.Parser("").parse(text)
    assert "".join(token.surface for token in tokens(tree)) == "".join(text.split())
    assert {len(token.feature.split(",")) for token in tokens(tree)} == {9}
    assert (tree.token(0).normalized_surface, tree.sentence()) == ("A", text)


@pytest.mark.parametrize(
    ("format", "start"),
    [("TREE", "猫が-D"), ("LATTICE", "* 0 1D"), ("TREE_LATTICE", "猫が-D"), ("XML", "<sentence>")],
)
def test_formats(format, start):
    number = getattr(CaboCha, f"FORMAT_{format}")
    written = CaboCha.Parser().parse("猫が寝る").toString(number)
    assert written.startswith(start)
    assert written == CaboCha.Parser(f"-f {number} -n0").parseToString("猫が寝る")


def test_a_blank_text_is_an_empty_tree():
    for tree in (CaboCha.Parser().parse(" "), CaboCha.Tree()):
        assert (tree.empty(), tree.chunk_size()) == (True, 0)
        assert tree.toString(CaboCha.FORMAT_LATTICE) == "EOS\n"


def test_layers():
    tree = CaboCha.Parser("-I1").parse(MECAB)
    assert ([chunk.link for chunk in chunks(tree)], tree.token(0).ne) == ([1, -1], "B-X")
    copy = CaboCha.Tree()
    assert copy.read(tree.toString(CaboCha.FORMAT_LATTICE), CaboCha.INPUT_DEP)
    assert copy.toString(CaboCha.FORMAT_XML) == tree.toString(CaboCha.FORMAT_XML)
    assert not copy.read("oops", CaboCha.INPUT_POS)
    assert "oops" in copy.what()
    copy.set_sentence("猫が寝る")
    assert [chunk.link for chunk in chunks(CaboCha.Parser("-O2").parse(copy))] == [-1, -1]
    assert [chunk.link for chunk in chunks(CaboCha.Parser("-I2").parse(copy))] == [1, -1]
    assert CaboCha.Parser("-O1").parse("猫が寝る").chunk_size() == 0


def test_entities_are_found_on_request():
    tree = CaboCha.Parser("-n1").parse("田中さんが東京都へ")
    marks = [tree.token(i).ne for i in range(tree.size())]
    assert marks == ["B-PERSON", "O", "O", "B-LOCATION", "I-LOCATION", "O"]
    assert tree.token(0).feature == CaboCha.Parser().parse("田中さんが").token(0).feature


def test_user_words(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("もちふわ食パン", "utf-8")
    tree = CaboCha.Parser(f"--user-words {path}").parse("もちふわ食パンだ")
    assert tree.token(0).surface == "もちふわ食パン"


@pytest.mark.parametrize(
    ("arg", "cause"),
    [
        ("-n3", "range"),
        ("-d dic", "--user-words"),
        ("-x", "-x"),
        ("-f1 '", "quotation"),
        ("--model no.npz", "no.npz"),
        ("--user-words no.txt", "no.txt"),
    ],
)
def test_a_bad_option_is_a_runtime_error(arg, cause):
    with pytest.raises(RuntimeError, match=cause):
        CaboCha.Parser(arg)


def test_the_examples_run():
    page = doctest.testfile("../docs/cabocha.md", encoding="utf-8")
    for result in (page, doctest.testmod(CaboCha)):
        assert result.attempted > 0 and result.failed == 0


def test_an_unknown_input_layer_is_a_runtime_error():
    with pytest.raises(RuntimeError, match="from 0 to 4"):
        CaboCha.Tree().read("猫", 5)
