import gzip
import re
import sys

import pytest

from teacher.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, corpus, encoder, trained):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("猫と 犬\n猫と犬を見る。\n", "utf-8")
    (tmp_path / "cut.gz").write_bytes(gzip.compress(b"text\n" * 99)[:-9])
    for folder, name in ("broken", "model.pt"), ("begun", "checkpoint.pt"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text("x")
    places = {"CORPUS": corpus, "ENCODER": encoder, "TRAINED": trained}
    return lambda line: main([str(places.get(word, word)) for word in line.split()])


def test_train_reports_on_dev(run, capsys):
    run("train CORPUS --dev CORPUS -o new --encoder ENCODER --layers 2 --width 8 --epochs 0.5")
    last_report = capsys.readouterr().err.splitlines()[-1]
    run("evaluate new CORPUS")
    assert capsys.readouterr().out == last_report + "\n"
    assert "dependency F1" in last_report


def test_label(run, tmp_path, capsys):
    run("label TRAINED a.txt -o out.tsv")
    rows = (tmp_path / "out.tsv").read_text("utf-8")
    assert re.fullmatch(r"猫と 犬を 見る。\t1P 2D -1D\t(1|0\.\d\d?) 1 1\n", rows)
    assert "left out: 1 with white space" in capsys.readouterr().err
    run("label TRAINED a.txt -o out.tsv")
    assert "already exists" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train missing.knp -o new", "does not exist"),
        ("train a.txt -o new", "no bunsetsu trees"),
        ("train CORPUS -o new --width 3", "even"),
        ("train CORPUS -o new --epochs 0", "not in the range"),
        ("train CORPUS -o new --layers 1", "--frozen-layers"),
        ("train CORPUS -o new --encoder ENCODER", "only 4 layers"),
        ("train CORPUS -o new --encoder broken", "cannot load"),
        ("train CORPUS -o begun --encoder ENCODER --layers 2", "damaged"),
        ("evaluate missing CORPUS", "no teacher here"),
        ("evaluate broken CORPUS", "damaged"),
        ("evaluate begun CORPUS", "not finished"),
        ("label TRAINED a.txt -o out.txt", ".tsv or .tsv.gz"),
        ("label TRAINED a.txt -o missing/out.tsv", "no such folder"),
        ("label TRAINED broken -o out.tsv", "not a plain file"),
        ("label TRAINED cut.gz -o out.tsv", "damaged gzip"),
    ],
)
def test_bad_input_gets_one_line(run, capsys, line, cause):
    with pytest.raises(SystemExit) as stop:
        run(line)
    (message,) = capsys.readouterr().err.splitlines()
    assert stop.value.code and message.startswith("teacher: ") and cause in message


def test_it_says_how_to_get_pytorch(monkeypatch, corpus, capsys):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(SystemExit):
        main(["evaluate", "folder", str(corpus)])
    assert "pip install -r teacher/requirements.txt" in capsys.readouterr().err
