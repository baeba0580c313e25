import pytest

from jpsk.readings.corpora import AGREED, read_readings
from teacher import readings
from teacher.cli import main


@pytest.fixture(autouse=True)
def dictionaries(monkeypatch, tmp_path):
    """Two that agree on 猫 and differ on 今日."""
    monkeypatch.chdir(tmp_path)
    for name, today in ("sudachi", "キョウ"), ("open_jtalk", "コンニチ"):
        words = [("今日", today), ("の", "ノ"), ("猫", "ネコ")]
        monkeypatch.setattr(readings, name, lambda words=words: lambda _: words)
    (tmp_path / "a.txt").write_text("今日の猫\n", "utf-8")


def test_only_agreed_readings_are_marked():
    main(["readings", "a.txt", "-o", "out.txt.gz"])
    (text,) = read_readings("out.txt.gz")
    assert text[:3] == ("今日の猫", ((3, 4, "ネコ"),), AGREED)


def test_a_bad_text_gets_one_line_and_leaves_no_file(tmp_path, capsys):
    (tmp_path / "b.txt").write_bytes(b"\xff")
    with pytest.raises(SystemExit, match="1"):
        main(["readings", "a.txt", "b.txt", "-o", "out.txt.gz"])
    (line,) = capsys.readouterr().err.splitlines()
    assert "b.txt" in line and not list(tmp_path.glob("*out*"))
