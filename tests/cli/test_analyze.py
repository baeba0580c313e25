import gzip
import json

import pytest

import jpsk
from jpsk.cli import streaming
from jpsk.formats import FORMATS

TEXT, WAKATI = "猫が走る。\n\n鳥が鳴く。\n", "猫 が 走る 。\n\n鳥 が 鳴く 。\n"
IPADIC = (
    "猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ\n",
    "が\t助詞,格助詞,一般,*,*,*,が,ガ,ガ\n",
    "走る\t動詞,自立,*,*,五段・ラ行,基本形,走る,ハシル,ハシル\n",
)


def records(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT, "utf-8"),
        (TEXT[:-1], "utf-8"),
        ("\ufeff" + TEXT.replace("\n", "\r\n"), "utf-8"),
        (TEXT.replace("\n", "\r"), "utf-8"),
        (TEXT.replace("鳥", "\ufeff鳥"), "utf-8"),
        *((TEXT, encoding) for encoding in ("cp932", "euc-jp", "iso-2022-jp", "utf-16")),
    ],
)
def test_every_way_to_save_a_file_gives_the_same_output(invoke, file_of, text, encoding):
    path, plain = file_of(text.encode(encoding)), file_of(TEXT, "plain.txt")
    assert invoke("segment", path, "--encoding", encoding) == WAKATI
    assert invoke("parse", "-fjsonl", path, "--encoding", encoding) == invoke(
        "parse", "-fjsonl", plain
    )


@pytest.mark.parametrize("size", [1, 2, 5])
def test_a_read_may_end_anywhere(file_of, size):
    path = file_of(TEXT.replace("\n", "\r\n"))
    assert "".join(lines.text for lines in streaming.read_input([path], "utf-8", size)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("size", [3, 1000])
def test_undecodable_bytes_are_located(file_of, encoding, line_end, size):
    # In UTF-16, 上 has the byte of a line feed.
    text = line_end.join(["上", "上", "\udc00", "下"])
    path = file_of(text.encode(encoding, "surrogatepass"))
    with pytest.raises(jpsk.InputError, match=r"input\.txt:3: not valid .*--encoding"):
        list(streaming.read_input([path], encoding, size))


def test_gzipped_input_is_read(invoke, file_of):
    data = gzip.compress(TEXT.encode())
    assert invoke("segment", file_of(data, "a.txt.gz"), file_of(data, "unnamed")) == WAKATI * 2
    with pytest.raises(jpsk.InputError, match=r"a\.gz:1: damaged gzip"):
        invoke("segment", file_of(data[:-9], "a.gz"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_iso_2022_is_not_taken_for_ascii(invoke, file_of, encoding):
    with pytest.raises(jpsk.InputError, match="--encoding iso-2022-jp"):
        invoke("segment", file_of(TEXT.encode("iso-2022-jp")), "--encoding", encoding)


@pytest.mark.parametrize("command", [["segment"], ["tag"], ["parse", "-f1"]])
def test_joined_lines_are_answered_as_if_never_wrapped(invoke, file_of, command):
    wrapped = file_of("兄は図書\r\n館で本を読\r\nんだ。\r\n\r\n \r\n鳥が\r\n鳴く")
    plain = file_of("兄は図書館で本を読んだ。\n\n\n鳥が鳴く\n", "plain.txt")
    assert invoke(*command, wrapped, wrapped, "--join-lines") == invoke(*command, plain, plain)


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_a_read_may_end_anywhere_in_a_paragraph(file_of, size):
    pieces = list(streaming.read_input([file_of("a\nb\n\nc\nd")], "utf-8", size, paragraphs=True))
    assert [(lines.first, lines.text) for lines in pieces] == [(0, "a\nb\n\n"), (3, "c\nd\n")]


def test_commands_answer_line_for_line_and_number_a_paragraph_by_its_first(invoke, file_of):
    path = file_of("猫が\n走る。\n\n鳥が\n鳴く。\n")
    for options, lines in ([], [1, 2, 3, 4, 5]), (["--join-lines"], [1, 3, 4]):
        assert [r["line"] for r in records(invoke("parse", "-fjsonl", path, *options))] == lines


def test_a_line_past_the_limit_is_refused(invoke, file_of, monkeypatch):
    monkeypatch.setattr(streaming, "MAX_LINE", 10)
    with pytest.raises(jpsk.InputError, match=r"input\.txt:2: a line may have at most 10 "):
        invoke("segment", file_of("猫\n" + "猫" * 11))


@pytest.mark.parametrize("threads", [1, 3])
def test_output_keeps_the_order_of_many_reads_and_files(invoke, file_of, threads):
    path = file_of("".join(f"{number} 匹の猫が走る。\n" for number in range(20_000)))
    lines = invoke("segment", path, path, "--threads", threads).splitlines()
    assert [int(line.split(" 匹")[0].replace(" ", "")) for line in lines] == [*range(20_000)] * 2
    path = file_of("猫が走る。\n" * 7000)
    found = records(invoke("parse", "-fjsonl", path, path, "--threads", threads))
    assert [record["line"] for record in found] == list(range(1, 14_001))


@pytest.mark.parametrize("format", [*FORMATS, "0", "1", "2"])
def test_every_format_takes_odd_text(invoke, file_of, format):
    assert "走る" in invoke("parse", "-f", format, file_of('\n \n<&"\0\\ * EOS\n猫が走る。'))


def test_no_split_makes_one_tree_of_a_line(invoke, file_of):
    path = file_of("猫が走る。鳥が鳴く。\n")
    assert len(records(invoke("parse", "-fjsonl", path))) == 2
    assert len(records(invoke("parse", "-fjsonl", "--no-split", path))) == 1


@pytest.mark.parametrize(
    ("command", "expected"), [("segment", "猫の森 だ"), ("tag", "猫の森\t名詞,固有名詞")]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_user_words(invoke, file_of, command, expected, encoding):
    text = file_of("猫の森だ".encode(encoding))
    words = file_of("猫の森,固有名詞\n".encode(encoding), "words.csv")
    assert expected in invoke(command, text, "--user-words", words, "--encoding", encoding)


def test_layer_1_keeps_the_given_tokens(invoke, file_of):
    output = invoke("parse", "-I1", "-f1", file_of(("".join(IPADIC) + "EOS\nEOS\n") * 2))
    lines = output.splitlines(keepends=True)
    assert [line for line in lines if "\t" in line] == [*IPADIC] * 2
    assert [line.split()[2] for line in lines if line[0] == "*"] == ["1D", "-1D"] * 2
    assert lines.count("EOS\n") == 4


def test_layer_2_keeps_the_given_bunsetsu(invoke, file_of):
    lattice = "".join(f"* {index} -1D\n{line}" for index, line in enumerate(IPADIC)) + "EOS\n"
    (record,) = records(invoke("parse", "-I2", "-fjsonl", file_of(lattice)))
    assert [b["text"] for b in record["bunsetsu"]] == ["猫", "が", "走る"]


@pytest.mark.parametrize(("layer", "text"), [("-I1", TEXT), ("-I2", "".join(IPADIC) + "EOS\n")])
def test_input_of_the_wrong_layer_is_refused(invoke, file_of, layer, text):
    with pytest.raises(jpsk.InputError, match=r"input\.txt:\d"):
        invoke("parse", layer, file_of(text))


@pytest.mark.parametrize(("kind", "at"), [("segmenter", 1), ("parser", 0)])
def test_explain(invoke, kind, at):
    assert len(invoke("explain", kind, "--top", 4).splitlines()) == 4
    assert len(json.loads(invoke("explain", kind, "--top", 4, "--json"))) == 4
    decision = ("explain", kind, "猫が魚を食べた。", "--at", at)
    *reasons, score = invoke(*decision, "--top", 3).split("\n\n")[0].splitlines()[1:]
    total = sum(float(line.split()[0]) for line in reasons)
    assert total == pytest.approx(float(score.split()[0]), abs=0.01)
    assert json.loads(invoke(*decision, "--json"))[0]["score"] == pytest.approx(total, abs=0.01)
