"""--column, and the tables that the commands write."""

import csv
import datetime
import gzip
import io
import json

import click
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jpsk
from jpsk.formats.tables.cells import rows_from
from jpsk.formats.tables.delimited import read_delimited
from jpsk.formats.tables.writing import write_rows
from jpsk.integrations import dependency_frame
from jpsk.pipeline import PIECE

ROWS = [
    ["id", "本文", "label"],
    ["007", "猫が、\n走る。鳥だ。", "-1.5"],
    ["2", "", "a,b"],
    ["3", '"犬"も好き', ""],
]
WORDS = ["words", "猫 が 、 走る 。 鳥 だ 。", "", '" 犬 " も 好き']
SEGMENTED = [[*row, words] for row, words in zip(ROWS, WORDS, strict=True)]


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(output, delimiter=","):
    return list(csv.reader(io.StringIO(output.removeprefix("\ufeff")), delimiter=delimiter))


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


FILES = {
    "plain.csv": saved(ROWS),
    "bom.csv": "\ufeff" + saved(ROWS, quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "semicolons.csv": "sep=;\n" + saved(ROWS, delimiter=";").rstrip(),
    "titled.csv": saved([["本文", "", ""], ["作成", "総務部"], [], *ROWS[:2], [""] * 3, *ROWS[2:]]),
    "ragged.csv": saved([*ROWS[:2], [*ROWS[2], "", ""], ROWS[3][:2]]),
    "tabs.txt": saved(ROWS, delimiter="\t"),
    "zipped.csv.gz": gzip.compress(saved(ROWS).encode()),
    "book.xlsx": workbook(notes=[["メモ"]], data=[["調査"], [], *ROWS, [None]]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_way_to_save_a_table_gives_the_same_rows(invoke, file_of, name):
    path = file_of(FILES[name], name)
    assert read(invoke("segment", path, "--column", "本文", "-fcsv")) == SEGMENTED


def test_a_table_goes_back_as_it_came_and_csv_suits_excel(invoke, file_of, tmp_path):
    path, out = file_of("ＩＤ\tText\n1\t猫だ\n".encode("cp932"), "in.tsv"), tmp_path / "out.csv"
    command = "segment", path, path, "--column", "text", "--encoding", "cp932"
    assert invoke(*command) == "ＩＤ\tText\twords\n" + "1\t猫だ\t猫 だ\n" * 2
    invoke(*command, "-o", out)
    assert out.read_bytes().decode() == "\ufeffＩＤ,Text,words\r\n" + "1,猫だ,猫 だ\r\n" * 2


def test_a_number_names_a_column_that_has_no_heading(invoke, file_of):
    path = file_of('1\t"猫"が好き\t犬\n2\t"開く\t鳥\n', "in.tsv")
    assert [row[1:] for row in read(invoke("segment", path, "--column", 2), "\t")[1:]] == [
        ['"猫"が好き', "犬", '" 猫 " が 好き'],
        ['"開く', "鳥", '" 開く'],
    ]


@pytest.mark.parametrize("threads", [1, 2])
def test_tag_and_parse_agree_with_python(invoke, file_of, threads):
    texts = [row[1] for row in ROWS[1:]] + ["本を読んだ。" * (PIECE // 5), "見て https://a.jp/b"]
    path = file_of(saved([ROWS[0], *([at, text, "ABC"] for at, text in enumerate(texts))]), "a.csv")
    options = path, "--column", "本文", "--threads", threads
    tagged = pd.read_csv(io.StringIO(invoke("tag", *options)), keep_default_na=False)
    assert tagged["本文"].tolist() == texts
    for row, tokens in zip(tagged.itertuples(), map(jpsk.tag, texts), strict=True):
        found = [cell.split(" ") if cell else [] for cell in row[4:]]
        expected = [(t.text, t.pos, t.base, t.reading or t.text, t.lemma) for t in tokens]
        assert list(zip(*found, strict=True)) == expected

    frame = dependency_frame(texts)
    types = frame.dtypes.rename({"label": "jpsk_label"}).to_dict()
    parsed = pd.read_csv(io.StringIO(invoke("parse", "-fcsv", *options)), dtype=types)
    assert parsed.pop("id").tolist() == frame["document"].tolist()
    assert set(parsed.pop("label")) == {"ABC"}
    pd.testing.assert_frame_equal(parsed.rename(columns={"jpsk_label": "label"}), frame, atol=1e-4)


def test_other_formats_number_the_rows_and_keep_a_cells_offsets(invoke, file_of):
    path = file_of(saved([["text"], [""], ["雨だ。\r\n寒い。"]]), "a.csv")
    records = map(json.loads, invoke("parse", path, "--column", "text", "-fjsonl").splitlines())
    assert [(r["line"], r["start"], r["text"]) for r in records][1:] == [
        (2, 0, "雨だ。"),
        (2, 5, "寒い。"),
    ]


def test_lines_have_a_dependency_table_too(invoke, file_of):
    names, *rows = read(invoke("parse", "-ftsv", file_of("\n猫が走る\n")), "\t")
    assert [(row[0], row[names.index("head")]) for row in rows] == [("0", ""), ("1", "走る")]


def test_lines_are_joined_inside_a_cell(invoke, file_of):
    path = file_of(saved([["text"], ["図書\n館だ"], ["猫"]]), "a.csv")
    for command in ("segment", "tag"):
        rows = read(invoke(command, path, "--column", "text", "--join-lines"))
        assert [row[1] for row in rows[1:]] == [" ".join(jpsk.segment("図書館だ")), "猫"]


@pytest.mark.parametrize("command", ["segment", "tag", "parse"])
def test_text_never_becomes_a_formula(invoke, file_of, command):
    formulas = ["=1+1", "+A1", "-E5", "-1-1", "@A1", "＝1", " =1", "\t=1"]
    numbers = ["-5", "+1,200.5", "-1e-05", "-"]
    rows = [["=id", "text"], *([cell, "=1+1"] for cell in formulas + numbers)]
    found = read(invoke(command, file_of(saved(rows), "a.csv"), "--column", "text", "-fcsv"))
    assert {row[0] for row in found} == {"'=id", *(f"'{cell}" for cell in formulas), *numbers}
    assert not any(cell.startswith(("=", "+", "@")) for row in found for cell in row[1:])


def test_a_workbooks_values_are_written_as_they_are_shown(invoke, file_of):
    values = [3, 0.1 + 0.2, True, datetime.datetime(2024, 1, 2), "=A1", "a_x000D_b"]
    path = file_of(workbook(a=[["n", "text"], *([value, "猫"] for value in values)]), "a.xlsx")
    output = invoke("segment", path, "--column", "text")
    assert [row[0] for row in read(output)[1:]] == [
        "3",
        "0.3",
        "TRUE",
        "2024-01-02",
        "'=A1",
        "a\rb",
    ]


def test_a_sheet_is_chosen_where_several_have_the_column(invoke, file_of):
    path = file_of(workbook(a=[["text"], ["猫"]], b=[["text"], ["犬"]]), "a.xlsx")
    assert read(invoke("segment", path, "--column", "text", "--sheet", "b"))[1] == ["犬", "犬"]
    with pytest.raises(jpsk.InputError, match="no sheet 'c'; it has 'a', 'b'"):
        invoke("segment", path, "--column", "text", "--sheet", "c")
    with pytest.raises(jpsk.InputError, match=r"'a', 'b'.*--sheet"):
        invoke("segment", path, "--column", "text")


@pytest.mark.parametrize("command", ["segment", "tag", "parse"])
@pytest.mark.parametrize("name", ["titled.csv", "zipped.csv.gz", "book.xlsx", "unnamed"])
def test_a_table_without_a_column_lists_its_columns(invoke, file_of, command, name):
    with pytest.raises(jpsk.InputError, match=r"'id', '本文', 'label'.*--column"):
        invoke(command, file_of(FILES.get(name, saved(ROWS)), name))


def test_lines_with_commas_are_still_lines(invoke, file_of):
    assert invoke("segment", file_of("はい,猫です\nいいえ,犬です\n")).count("\n") == 2
    assert invoke("segment", file_of("a,b\n", "a.csv"), "--as-lines") == "a , b\n"


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("id,body\n1,猫\n", "no column 'text'; it has the columns 'id', 'body'"),
        ("", "it has no columns"),
        ("text,text\n猫,犬\n", "2 columns are headed"),
        ('id,text\n1,"猫\n犬"\n2,猫,犬\n', r"a\.csv:4: this row has more cells than"),
        ('id\ttext\n1\t"猫\n2\t犬\n3\t27"\n', r"a\.csv:2: .* look like whole rows"),
        ('id,text\n1,猫\n2,"犬\n3,鳥\n', r"a\.csv:3: a quoted cell"),
        ("id,text\n1,猫\n".encode("cp932"), r"a\.csv:2: not valid utf-8"),
        (FILES["book.xlsx"][:500], "not a sound .xlsx"),
        (b"\xd0\xcf\x11\xe0", "save this Office file as"),
    ],
    ids=lambda value: "",
)
def test_a_faulty_table_is_refused_and_leaves_no_output(invoke, file_of, tmp_path, contents, cause):
    with pytest.raises(jpsk.InputError, match=cause):
        invoke("segment", file_of(contents, "a.csv"), "--column", "text", "-o", tmp_path / "b.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]


def test_files_with_other_headings_are_refused(invoke, file_of):
    paths = file_of("id,text\n1,猫\n", "a.csv"), file_of("text,id\n猫,1\n", "b.csv")
    with pytest.raises(jpsk.InputError, match=r"b\.csv has other headings"):
        invoke("segment", *paths, "--column", "text")


def test_csv_is_not_written_under_a_workbooks_name(file_of, tmp_path):
    from jpsk.cli import jpsk as command

    path = file_of(saved(ROWS), "a.csv")
    with pytest.raises(click.UsageError, match="no workbooks"):
        arguments = ["segment", str(path), "--column", "本文", "-o", str(tmp_path / "b.xlsx")]
        command.main(arguments, standalone_mode=False)


cells = st.text('猫𠮷a ,\t"\r\n\0', max_size=5)


@given(
    st.lists(st.tuples(cells, cells.map("a".__add__), cells).map(list)),
    st.sampled_from(["csv", "tsv"]),
    st.integers(1, 9),
)
def test_the_compiled_reader_and_writer_agree_with_pythons(rows, format, step):
    delimiter = {"csv": ",", "tsv": "\t"}[format]
    text = saved(rows, delimiter=delimiter)
    # Blank lines fill the part that is read for headings, so that the rest comes in small pieces.
    pieces = [delimiter.join("xyz") + "\n" * PIECE]
    pieces += [text[start : start + step] for start in range(0, len(text), step)]
    blocks = read_delimited(iter(pieces), "table", "y", delimiter).blocks
    columns = [[cells.strings() for cells in block.columns()] for block in blocks]
    assert [list(row) for block in columns for row in zip(*block, strict=True)] == rows

    block = rows_from([cell for row in rows for cell in row], 3)
    written = b"".join(write_rows(block.columns(), format)).decode()
    assert list(csv.reader(io.StringIO(written, newline=""), delimiter=delimiter)) == rows


def test_a_table_is_read_only_as_far_as_it_is_answered():
    def endless():
        yield "id,text\n"
        while True:
            yield "1,猫\n" * 1000

    blocks = read_delimited(endless(), "table", "text", ",").blocks
    assert all(0 < next(blocks).height < PIECE for _ in range(100))


def test_an_output_named_gz_is_gzipped_in_the_format_that_it_names(invoke, file_of, tmp_path):
    path = tmp_path / "out.tsv.gz"
    invoke("segment", file_of(saved(ROWS), "a.csv"), "--column", "本文", "-o", path)
    assert read(gzip.decompress(path.read_bytes()).decode(), "\t") == SEGMENTED
