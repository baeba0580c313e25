import json

import click
import numpy as np
import pytest
import tiny_corpus
from invariants import check_parse, check_segment

import jpsk
from jpsk.cli.evaluate import evaluate
from jpsk.cli.train import train
from jpsk.kernel.storage import save_model


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "trees.knp").write_text(tiny_corpus.knp(), "utf-8")
    (folder / "spaced.txt").write_text(tiny_corpus.spaced(), "utf-8")
    (folder / "words.csv").write_text("\n".join(tiny_corpus.NOUNS + tiny_corpus.VERBS), "utf-8")
    (folder / "prose.txt").write_text(tiny_corpus.spaced().replace(" ", ""), "utf-8")
    (folder / "juman.knp").write_text(tiny_corpus.knp().replace("-一般", ""), "utf-8")
    (folder / "trees.tsv").write_text("猫が 寝た。\t1D -1D\n", "utf-8")
    return folder


@pytest.fixture(scope="module")
def segmenter_model(invoke, folder):
    path, words = folder / "segmenter.npz", folder / "words.csv"
    invoke("train", "segmenter", folder / "spaced.txt", "--word-list", words, "-C", 1, "-o", path)
    return path


def test_a_segmenter_learns_from_spaced_text_and_a_word_list(invoke, folder, segmenter_model):
    command = "evaluate", "segmenter", folder / "spaced.txt", "--model", segmenter_model
    for extra in ([], ["--exact"]):
        scores = json.loads(invoke(*command, "--json", *extra))
        assert scores["sentences"] == 120
        assert 99 < scores["word_f1"] <= scores["intervals"]["word_f1"][1]
    assert "word f1" in invoke(*command)
    check_segment(jpsk.Segmenter(segmenter_model), "未知の text 😀 も読む。")


def test_a_tagger_learns_the_classes_of_unknown_words(invoke, folder, segmenter_model):
    path = folder / "tagger.npz"
    invoke("train", "tagger", folder / "trees.knp", "-C", 1, "-o", path)
    name = jpsk.Tagger(path).tag("ヌゴポスが猫を見た。")[0]
    assert (name.text, name.pos) == ("ヌゴポス", "名詞-固有名詞-一般")
    models = "--model", path, "--model", segmenter_model
    scores = json.loads(invoke("evaluate", "tagger", folder / "trees.knp", *models, "--json"))
    assert scores["pos_accuracy"] > 97


@pytest.mark.parametrize(
    ("algorithm", "features", "tokens"),
    [("stack", "tuned", "jpsk"), ("cascaded", "paper", "fugashi"), ("cascaded", "tuned", "gold")],
)
def test_a_parser_learns_its_corpus(invoke, folder, algorithm, features, tokens):
    path, corpus = folder / f"{tokens}.npz", folder / "trees.knp"
    choices = "--algorithm", algorithm, "--features", features, "--tokens", tokens
    invoke("train", "parser", corpus, *choices, "--degree", 2, "-C", 0.1, "-o", path)
    scores = json.loads(invoke("evaluate", "parser", corpus, "--model", path, "--json"))
    assert scores["dependency_accuracy"] > 98
    if tokens == "gold":
        with pytest.raises(jpsk.ModelError, match="cannot read raw text"):
            jpsk.Parser(path).parse("猫だ。")
    else:
        assert scores["dependency_f1"] > 95
        check_parse(jpsk.Parser(path), "知らない語も（たぶん）読める。")


@pytest.mark.parametrize(
    ("kind", "names", "cause"),
    [
        ("parser", ["spaced.txt"], "no bunsetsu trees"),
        ("tagger", ["spaced.txt"], "UniDic's tags, but the corpus has untagged"),
        ("tagger", ["juman.knp"], "UniDic's tags, .* such as 名詞-普通名詞"),
        ("tagger", ["trees.tsv"], "bunsetsu but no words"),
        ("segmenter", ["trees.tsv"], "bunsetsu but no words"),
        ("segmenter", ["spaced.txt", "prose.txt"], "not cut into words"),
    ],
)
def test_a_corpus_without_the_answers_is_refused(invoke, folder, kind, names, cause):
    paths = [folder / name for name in names]
    with pytest.raises(jpsk.InputError, match=cause):
        invoke("train", kind, *paths, "-o", folder / "unwritten.npz")
    assert not (folder / "unwritten.npz").exists()
    with pytest.raises(jpsk.InputError, match=cause):
        invoke("evaluate", kind, *paths)


@pytest.mark.parametrize("kind", ["segmenter", "parser"])
def test_a_dev_corpus_without_the_answers_is_refused(invoke, folder, kind):
    corpora = folder / "trees.knp", "--dev", folder / "prose.txt"
    with pytest.raises(jpsk.InputError, match="the dev corpus"):
        invoke("train", kind, *corpora, "-o", folder / "unwritten.npz")


def test_the_tagger_has_no_screen_to_switch_off():
    with pytest.raises(click.UsageError, match="--exact"):
        evaluate.main(["tagger", "a.conllu", "--exact"], standalone_mode=False)


@pytest.mark.parametrize("kind", ["segmenter", "tagger", "parser"])
def test_the_output_replaces_only_a_model_of_its_kind(file_of, tmp_path, kind):
    def check(output):
        train.commands[kind].make_context(kind, ["-o", str(output), str(corpus)])

    corpus = file_of(tiny_corpus.knp(3), "a.knp")
    np.savez(tmp_path / "arrays.npz", np.arange(3))
    save_model(tmp_path / "other.npz", "svm", {})
    save_model(tmp_path / "same.npz", kind, {})
    for kept in (corpus, tmp_path / "arrays.npz", tmp_path / "other.npz"):
        with pytest.raises(click.BadParameter, match=f"not a {kind} model"):
            check(kept)
    for replaced in (tmp_path / "same.npz", tmp_path / "new.npz", file_of("", "empty.npz")):
        check(replaced)


def test_malformed_sentences_are_reported_and_skipped(start, file_of):
    corpus = file_of("# S-ID:x\n* 1D\nnonsense\nEOS\n" + tiny_corpus.knp(3), "trees.knp")
    output, errors = start("evaluate", "segmenter", corpus, "--json").communicate()
    assert json.loads(output)["sentences"] == 3
    assert b"skipped 1 malformed" in errors


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-1],
        lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
    ],
    ids=["empty", "half", "a byte short", "a bit flipped"],
)
def test_a_damaged_model_is_refused(segmenter_model, file_of, damage):
    with pytest.raises(jpsk.ModelError, match="damaged"):
        jpsk.Segmenter(file_of(damage(segmenter_model.read_bytes()), "damaged.npz"))


def test_the_commands_take_several_models(invoke, folder, segmenter_model, file_of):
    corpus, parser = folder / "trees.knp", folder / "own-tokens.npz"
    invoke("train", "parser", corpus, "--model", segmenter_model, "-C", 0.1, "-o", parser)
    models, text = ("--model", segmenter_model, "--model", parser), file_of("図書館で写真を見た。")
    lines = invoke("parse", "-fmecab", text, *models).splitlines()[:-1]
    words = [line.split()[0] for line in lines]
    assert words == invoke("segment", text, *models[:2]).split() != invoke("segment", text).split()
    assert json.loads(invoke("evaluate", "parser", corpus, *models, "--json"))["span_f1"] == 100


def test_a_newer_model_asks_for_an_upgrade(segmenter_model, tmp_path):
    with np.load(segmenter_model) as archive:
        arrays = dict(archive)
    header = json.loads(arrays["header"].tobytes()) | {"format": 1000}
    arrays["header"] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    np.savez(tmp_path / "newer.npz", **arrays)
    with pytest.raises(jpsk.ModelError, match="upgrade jpsk"):
        jpsk.Segmenter(tmp_path / "newer.npz")
