import pytest
from click.testing import CliRunner

from jpsk.training.rebuild import rebuild


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--word-trees", "no word-level trees"), ("--model-labelled", "no bunsetsu trees")],
)
def test_a_wrong_corpus_is_refused_before_any_training(shared, tmp_path, option, cause):
    for name, format in ("gsd", "conllu"), ("wac", "knp"):
        (tmp_path / name).mkdir()
        for split in "train", "dev", "test":
            dev = shared / "corpora" / name / f"dev.{format}.gz"
            (tmp_path / name / f"{split}.{format}.gz").symlink_to(dev)
    (tmp_path / "words.txt").write_text("猫 が 鳴く\n", "utf-8")
    arguments = "--corpus-dir", tmp_path, option, tmp_path / "words.txt", "-o", tmp_path / "new"
    result = CliRunner().invoke(rebuild, ["--without-kwdlc", *map(str, arguments)])
    (line,) = result.output.splitlines()
    assert result.exit_code == 1 and cause in line and not (tmp_path / "new").exists()
