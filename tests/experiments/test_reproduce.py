import gzip
import json
import shutil
import sys

import pytest
from click.testing import CliRunner

from jpsk.cli import jpsk
from jpsk.errors import InputError
from jpsk.experiments import measuring
from jpsk.experiments.corpora import SAMPLE, sample_dataset
from jpsk.experiments.paper import PAPER
from jpsk.experiments.tasks import DependencyParsing, Segmentation

ONE_WORD = "# S-ID:1\n* -1D\n+ -1D\n猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0 NIL\nEOS\n"


def reproduce(output, *arguments):
    command = ["reproduce", "-o", output, "--repeats", 1, *arguments]
    return CliRunner().invoke(jpsk, list(map(str, command)), catch_exceptions=False)


def tasks_in(folder):
    return json.loads((folder / "report.json").read_bytes())["tasks"]


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quick") / "new" / "folder"
    return folder, reproduce(folder, "--quick")


@pytest.fixture
def without_matplotlib(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)


@pytest.fixture
def finished(quick, tmp_path, without_matplotlib):
    return shutil.copytree(quick[0], tmp_path / "copy")


def test_quick_writes_five_tables_and_two_plots(quick):
    folder, result = quick
    assert result.stdout == (folder / "report.md").read_text(encoding="utf-8")
    for text in (*(f"### Table {n}:" for n in range(1, 6)), "only a demonstration", "2,327,599"):
        assert text in result.stdout
    assert [path.read_bytes()[1:4] for path in folder.glob("*.png")] == [b"PNG", b"PNG"]


@pytest.mark.parametrize("name", PAPER)
def test_the_measured_figures_are_consistent(quick, name):
    task = tasks_in(quick[0])[name]
    figures = task["figures"]
    by_sigma, by_xi = ([r["subsets"] for r in figures[k].values()] for k in ("by_sigma", "by_xi"))
    assert by_sigma == sorted(by_sigma) and by_sigma[0] < by_sigma[-1]
    assert by_xi == sorted(set(by_xi), reverse=True)
    assert task["compared"] > 0 == task["disagreements"]
    assert figures["by_sigma"]["0.0001"]["accuracy"] == figures["pski"]["accuracy"] > 60


def test_a_second_run_repeats_only_what_is_missing_or_damaged(finished):
    before = tasks_in(finished)
    next(finished.rglob("PSKI.json")).write_text("{")
    progress = reproduce(finished, "--quick").stderr
    assert "training" not in progress
    assert progress.count("measuring") == 1
    for name, task in tasks_in(finished).items():
        assert task["figures"]["by_sigma"] == before[name]["figures"]["by_sigma"]


def test_a_new_cost_trains_only_its_own_task(finished):
    progress = reproduce(finished, "--quick", "-C", 0.003, 0.001).stderr
    assert "JDP: training" in progress
    assert "JWS: training" not in progress


def test_an_interrupted_run_keeps_its_training(tmp_path, monkeypatch, without_matplotlib):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(measuring, "_measure", interrupt)
        assert "JWS: training" in reproduce(tmp_path, "--quick").stderr
    assert not (tmp_path / "report.md").exists()
    progress = reproduce(tmp_path, "--quick").stderr
    assert "JWS: training" not in progress
    assert "JDP: training" in progress
    assert progress.count('pip install ".[plot]"') == 1
    assert (tmp_path / "report.md").exists()


def test_own_files_are_cut_to_the_papers_size_unless_all_is_asked(finished, monkeypatch):
    for name, figures in PAPER.items():
        smaller = figures._replace(statistics=figures.statistics._replace(examples=100))
        monkeypatch.setitem(PAPER, name, smaller)
    own = finished / "own.knp"
    own.write_bytes(gzip.decompress(SAMPLE.read_bytes()).decode().encode("euc_jp"))
    sizes = []
    for more in ([], ["--all-data"]):
        reproduce(finished, "--train", own, "--test", own, "--encoding", "euc_jp", *more)
        sizes.append([t["figures"]["statistics"]["examples"] for t in tasks_in(finished).values()])
    assert sizes[0] == [100, 100]
    assert min(sizes[1]) > 100


def test_a_corpus_with_nothing_to_decide_is_refused(tmp_path):
    own = tmp_path / "own.knp"
    own.write_text(ONE_WORD, encoding="utf-8")
    with pytest.raises(InputError, match="too small for JWS"):
        reproduce(tmp_path / "out", "--train", own, "--test", own)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--train", SAMPLE], "go together"), (["--quick", "--corpus-dir", "x"], "one source")],
)
def test_options_that_conflict(tmp_path, arguments, message):
    assert message in reproduce(tmp_path, *arguments).stderr


def test_the_tasks_count_every_gap_and_all_but_the_last_bunsetsu():
    sentences = sample_dataset().test
    gaps = Segmentation(sentences).examples
    assert gaps.sentences.tolist() == [n for n, s in enumerate(sentences) for _ in s.text[1:]]
    assert (gaps.labels > 0).sum() == sum(len(s.words) - 1 for s in sentences)
    heads = [chunk.head for sentence in sentences for chunk in sentence.chunks[:-1]]
    assert DependencyParsing(sentences).gold.tolist() == heads
