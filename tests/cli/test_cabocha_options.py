"""CaboCha's options. The expected layouts are those of its src/tree.cpp and src/parser.cpp."""

import os
import stat
from xml.etree import ElementTree

import click
import pytest
from click.testing import CliRunner

import jpsk
from jpsk.cli import analyze

TEXT = "猫が走る。鳥が鳴く。犬も寝る。\n\n魚だ。\n"
CAT, SPACE, DOG = (
    "猫\t名詞,一般,*,*,*,*,猫\n",
    "　\t記号,空白,*,*,*,*,　,　,　\n",
    "犬\t名詞,一般,*,*,*,*,犬\n",
)


def links(output):
    trees = [tree.splitlines() for tree in output.split("EOS\n")[:-1]]
    return [[int(line.split()[2][:-1]) for line in tree if line[:2] == "* "] for tree in trees]


def sentences(xml):
    return ElementTree.fromstring(f"<all>{xml}</all>")


def refusal(*arguments):
    with pytest.raises(click.UsageError) as caught:
        analyze.parse.main(list(map(str, arguments)), standalone_mode=False)
    return caught.value.format_message()


def test_a_numbered_format_chains_the_sentences_of_a_line(invoke, file_of):
    path = file_of(TEXT)
    assert links(invoke("parse", "-f1", path)) == [[1, 3, 3, 5, 5, -1], [], [-1]]
    assert links(invoke("parse", "-fcabocha", path)) == [[1, -1]] * 3 + [[], [-1]]
    assert [invoke("parse", f"-f{f}", path).count("EOS\n") for f in (0, 2)] == [3, 6]
    assert invoke("parse", "--output-format=1", "--ne=0", "-tUTF8", "-PIPA", path).count("EOS") == 3


def test_a_line_of_several_batches_is_still_one_tree(invoke, file_of):
    count = 30_000
    path = file_of("魚だ。\n" + "猫が走る。" * count + "\n魚だ。\n")
    heads = [head for at in range(0, 2 * count, 2) for head in (at + 1, at + 3)]
    heads[-1] = -1
    lattice = invoke("parse", "-f1", path)
    assert links(lattice) == [[-1], heads, [-1]]
    trees, lattices = invoke("parse", "-f0", path).split("EOS\n"), lattice.split("EOS\n")
    assert [line.split("\t")[:2] for line in trees[1].splitlines()] == [
        [str(number), f"{head}D"] for number, head in enumerate(heads)
    ]
    both = invoke("parse", "-f2", path).split("EOS\n")
    assert (both[::2], both[1::2]) == (trees, lattices[:-1])
    _, long, _ = sentences(invoke("parse", "-f3", path))
    assert [int(chunk.get("link")) for chunk in long] == heads
    assert [int(token.get("id")) for token in long.iter("tok")] == list(range(4 * count))
    assert invoke("parse", "-O1", path).count("EOS\n") == 3


def test_a_mark_is_its_own_reading_as_in_ipadic(invoke, file_of):
    assert "。\t記号,句点,*,*,*,*,。,。,。\n" in invoke("parse", "-f1", file_of(TEXT))


def test_xml(invoke, file_of):
    path = file_of("猫が走る。A&B <\"'> \0だ。\n\n")
    first, blank = sentences(invoke("parse", "-f3", path))
    assert len(blank) == 0
    assert list(first[1].attrib) == ["id", "link", "rel", "score", "head", "func"]
    assert [first[1].get(name) for name in ("id", "rel", "head", "func")] == ["1", "D", "2", "2"]
    words = [line for line in invoke("parse", "-f1", path).splitlines() if "\t" in line]
    assert [f"{token.text}\t{token.get('feature')}" for token in first.iter("tok")] == words


@pytest.mark.parametrize(
    ("layer", "lines"),
    [
        (1, []),
        (2, ["* 0 -1D ", "* 1 -1D "]),
        (3, ["* 0 -1D 0/1 0.000000", "* 1 -1D 0/0 0.000000"]),
    ],
)
def test_an_earlier_layer_is_a_lattice_that_the_next_run_reads(invoke, file_of, layer, lines):
    output = invoke("parse", "-f3", f"-O{layer}", file_of("猫が走る。\n"))
    assert [line for line in output.splitlines() if "\t" not in line] == [*lines, "EOS"]
    assert links(invoke("parse", "-f1", f"-I{layer}", file_of(output))) == [[1, -1]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-n1", "-fjsonl"], "--with entities"),
        (["--ne", "3"], "range"),
        (["-d", "neologd"], "--user-words"),
        (["-t", "EUC-JP"], "--encoding"),
        (["-O2", "-fjsonl"], "lattice"),
    ],
)
def test_what_cannot_be_honoured_is_refused(arguments, cause):
    assert cause in refusal(*arguments)


@pytest.mark.parametrize(
    ("layer", "lines", "heads"),
    [
        (1, [SPACE, CAT, SPACE, DOG, SPACE], None),
        (1, [SPACE], [-1]),
        (2, ["* 0 -1D\n", CAT, "* 1 -1D\n", SPACE, DOG], [1, -1]),
        (2, ["* 0 -1D\n", SPACE, "* 1 -1D\n", CAT, "* 2 -1D\n", SPACE], [1, 2, -1]),
    ],
)
def test_given_words_of_white_space_are_kept(invoke, file_of, layer, lines, heads):
    output = invoke("parse", f"-I{layer}", "-f1", file_of("".join(lines) + "EOS\nEOS\n"))
    found = output.splitlines(keepends=True)
    assert [line for line in found if "\t" in line] == [line for line in lines if "\t" in line]
    assert heads is None or links(output) == [heads, []]
    if layer == 2:
        assert [line[:4] for line in found[:-2]] == [line[:4] for line in lines]


def test_the_sentences_before_a_malformed_one_are_answered(file_of):
    path = file_of(f"{CAT}EOS\n{DOG}EOS\noops\nEOS\n{CAT}EOS\n")
    result = CliRunner().invoke(analyze.parse, ["-I1", "-f1", str(path)])
    assert links(result.stdout) == [[-1], [-1]]
    assert "input.txt:5" in str(result.exception)


@pytest.mark.parametrize("command", ["segment", "tag", "parse"])
def test_output_goes_to_a_file(invoke, file_of, command):
    path, output = file_of(TEXT), file_of("old", "output.txt")
    assert invoke(command, path, "-o", output) == ""
    assert output.read_text("utf-8") == invoke(command, path, "-o", "-") != ""


def test_output_never_replaces_an_input(file_of, tmp_path):
    path, words = file_of(TEXT), file_of("猫の森", "words.txt")
    os.link(path, tmp_path / "alias.txt")
    for output in (path, words, tmp_path / "alias.txt"):
        assert "is an input" in refusal(path, "--user-words", words, "-o", output)
    assert path.read_text("utf-8") == TEXT


def test_a_failure_leaves_the_old_output(invoke, file_of, tmp_path):
    path, output = file_of(TEXT.encode() + b"\xff\n"), file_of("old", "output.txt")
    with pytest.raises(jpsk.InputError):
        invoke("parse", path, "-o", output)
    assert (output.read_text(), set(tmp_path.iterdir())) == ("old", {path, output})


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX files")
def test_output_keeps_links_permissions_and_pipes(invoke, file_of, tmp_path):
    path, private, link, pipe = file_of("猫\n"), file_of("", "a"), tmp_path / "b", tmp_path / "c"
    private.chmod(0o600)
    link.symlink_to(private)
    invoke("segment", path, "-o", link)
    assert (private.read_text("utf-8"), stat.S_IMODE(private.stat().st_mode)) == ("猫\n", 0o600)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        invoke("segment", path, "-o", pipe)
        assert reader.read() == "猫\n".encode()


NAMES = "田中さんが来た。東京都で4月1日に会う。\n\n猫だ\n"
MARKS = ["B-PERSON", "B-LOCATION", "I-LOCATION", "B-DATE", "I-DATE", "I-DATE", "I-DATE"]


@pytest.mark.parametrize("options", [["-f1", "-n1"], ["-fcabocha", "-n2"], ["-O1", "-n1"]])
def test_entities_are_one_more_column(invoke, file_of, options):
    marked, plain = (invoke("parse", *given, file_of(NAMES)) for given in (options, options[:1]))
    rows = [line.split("\t") for line in marked.splitlines()]
    assert ["\t".join(row[:2]) for row in rows] == plain.splitlines()
    assert [row[2] for row in rows if len(row) > 1 and row[2] != "O"] == MARKS


def test_entities_in_xml(invoke, file_of):
    words = sentences(invoke("parse", "-f3", "-n1", file_of(NAMES))).iter("tok")
    assert [word.get("ne") for word in words if word.get("ne") != "O"] == MARKS
    assert " ne=" not in invoke("parse", "-f3", file_of(NAMES))


def test_entities_in_the_tree(invoke, file_of):
    path = file_of("田中さんが東京へ行く\n")
    tree = "<PERSON>田中</PERSON>さんが---D\n  <LOCATION>東京</LOCATION>へ-D\n"
    drawn = invoke("parse", "-f0", "-n1", path)
    assert drawn.startswith(tree)
    assert invoke("parse", "-f2", "-n1", path).endswith(invoke("parse", "-f1", "-n1", path))


def test_given_marks_are_kept_and_not_written_twice(invoke, file_of):
    lines = CAT.replace("\n", "\tB-PERSON\n") + DOG.replace("\n", "\tO\n") + "EOS\n"
    assert invoke("parse", "-I1", "-O1", "-n1", file_of(lines)) == lines
