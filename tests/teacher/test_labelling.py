import gzip

import pytest

from jpsk.errors import InputError

pytest.importorskip("torch", reason="needs PyTorch: see teacher/requirements.txt")
pytest.importorskip("transformers", reason="needs transformers: see teacher/requirements.txt")

from teacher import labelling
from teacher.journal import journal
from teacher.model import Teacher

LINES = ["猫が犬を見る。", "", "犬と猫を探す", "a b", "猫", "先生が見る。", "学生を探す。"]


@pytest.fixture(scope="module")
def teacher(trained):
    return Teacher.load(trained)


@pytest.fixture
def texts(tmp_path, monkeypatch):
    monkeypatch.setattr(labelling, "_BLOCK", 2)
    plain, packed = tmp_path / "a.txt", tmp_path / "b.txt.gz"
    plain.write_text("\n".join(LINES[:3]), "utf-8")
    packed.write_bytes(gzip.compress("\n".join(LINES[3:]).encode()))
    return [plain, packed]


def interrupt(message):
    if message.startswith("4 lines"):
        raise KeyboardInterrupt


def sentences(data):
    return [row.split("\t")[0].replace(" ", "") for row in data.decode().splitlines()]


def test_unusable_lines_are_left_out_and_counted(teacher, tmp_path):
    kept = ["猫が犬を見る。", "😀㍿ｶﾞ<pad>", "猫。犬！見る？", "\u200b", "か\u3099"]
    dropped = ["", "猫\u3000犬", "猫\t犬", "猫\u2028犬", "猫\0", "あ" * 51, "猫" * 39]
    text, output = tmp_path / "a.txt", tmp_path / "out.tsv"
    text.write_bytes(("\ufeff " + "\r\n".join(kept + dropped)).encode() + b"\n\xff\n")
    counts = labelling.label(teacher, [text], output, 50, print)
    assert sentences(output.read_bytes()) == kept
    assert labelling.summary(counts) == (
        "5 sentences labelled; left out: 1 blank, 1 not in UTF-8, 2 too long,"
        " 1 with control characters, 3 with white space"
    )


@pytest.mark.parametrize(("suffix", "unpack"), [(".tsv", bytes), (".tsv.gz", gzip.decompress)])
def test_resuming_loses_and_repeats_nothing(teacher, texts, tmp_path, suffix, unpack):
    straight, resumed = tmp_path / f"straight{suffix}", tmp_path / f"resumed{suffix}"
    counts = labelling.label(teacher, texts, straight, 50, print)
    with pytest.raises(KeyboardInterrupt):
        labelling.label(teacher, texts, resumed, 50, interrupt)
    assert not resumed.exists()
    with (tmp_path / f"resumed{suffix}.part").open("ab") as part:
        part.write(b"rows written just before a kill")
    messages = []
    assert labelling.label(teacher, texts, resumed, 50, messages.append) == counts
    assert messages[0] == "resuming after 4 lines"
    assert resumed.read_bytes() == straight.read_bytes()
    assert sentences(unpack(resumed.read_bytes())) == [s for s in LINES if s and " " not in s]
    assert list(tmp_path.glob("resumed*")) == [resumed]


@pytest.mark.parametrize(
    ("changed", "cause"),
    [("a.txt", "other texts"), ("out.tsv.part", "gone"), ("out.tsv.progress", "damaged")],
)
def test_it_refuses_to_resume_after_a_change(teacher, texts, tmp_path, changed, cause):
    with pytest.raises(KeyboardInterrupt):
        labelling.label(teacher, texts, tmp_path / "out.tsv", 50, interrupt)
    (tmp_path / changed).write_text("x")
    with pytest.raises(InputError, match=cause):
        labelling.label(teacher, texts, tmp_path / "out.tsv", 50, print)


def test_two_runs_cannot_share_an_output(teacher, texts, tmp_path):
    with journal(tmp_path / "out.tsv", ""), pytest.raises(InputError, match="another process"):
        labelling.label(teacher, texts, tmp_path / "out.tsv", 50, print)
