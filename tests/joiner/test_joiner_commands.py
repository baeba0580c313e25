"""Long units in the commands, their formats, and training."""

import json
import pickle

import pytest
from click.testing import CliRunner

import jpsk
from jpsk import cli
from jpsk.formats import loads
from jpsk.joiner.api import Joiner
from jpsk.training import evaluate_joiner, read_corpus, train_joiner

TEXT = "説明書について勉強している"
WORDS = ["説明書", "について", "勉強し", "ている"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, text=TEXT):
        (tmp_path / "in").write_text(text, "utf-8")
        name, *options = command.split()
        cli.jpsk.main([name, "in", *options, "-o", "out"], standalone_mode=False)
        return (tmp_path / "out").read_text("utf-8-sig")

    return run


def test_segment_and_tag(run):
    assert run("segment --unit long") == " ".join(WORDS) + "\n"
    for format in "mecab", "jsonl":
        (sentence,) = loads(run(f"tag --unit long -f {format}"), format)
        assert [token.text for token in sentence.tokens] == WORDS


def test_a_column(run):
    table, words = f"id,text\n1,{TEXT}\n2,\n", " ".join(WORDS)
    assert run("segment --unit long --column text", table).split("\n")[1:3] == [
        *(f"1,{TEXT},{words}", "2,,")
    ]
    heading, row, *_ = run("tag --unit long --column text", table).splitlines()
    cells = dict(zip(heading.split(","), row.split(","), strict=True))
    assert (cells["words"], cells["base"].split()[2]) == (words, "勉強する")
    assert cells["lemma"].split() == [word.lemma for word in jpsk.tag(TEXT, unit="long")]


@pytest.mark.parametrize("format", ["jsonl", "conllu"])
def test_both_units_are_written_on_request_and_read_back(run, format):
    assert 'について"' not in (plain := run(f"parse -f {format}")) and "LUW" not in plain
    written = run(f"parse --unit long -f {format}", f"{TEXT}\n\n")
    (sentence,), (parsed,) = loads(written, format), jpsk.parse(TEXT)
    assert sentence.annotation().long_words
    assert (sentence.long_words, sentence.tokens) == (parsed.long_words, parsed.tokens)
    (edited,) = loads(written.replace("勉強する", "学ぶ"), format)
    assert pickle.loads(pickle.dumps(edited)).long_words[2].base == "学ぶ"


def test_long_words_that_miss_the_tokens_are_refused(run):
    record = json.loads(run("parse --unit long -f jsonl"))
    record["long_words"][1]["start"] = 1
    with pytest.raises(jpsk.InputError, match="long words"):
        loads(json.dumps(record), "jsonl")


@pytest.mark.parametrize("format", ["cabocha", "1", "knp"])
def test_a_lattice_holds_long_words_inside_its_bunsetsu(run, format):
    written = run(f"parse --unit long -f {format}")
    (sentence,) = loads(written, "knp" if format == "knp" else "cabocha")
    assert [[token.text for token in b.tokens] for b in sentence.bunsetsu] == [
        *(["説明書", "に"], ["つい", "て"], ["勉強し", "ている"])
    ]


def test_explain():
    (why,) = Joiner().explain("取扱説明書を読む", 2)
    assert Joiner().explain("雨だ。取扱説明書を読む", 5)[0][1:] == why[1:]
    assert why.score < 0 and sum(reason.weight for reason in why.reasons) == pytest.approx(
        why.score
    )
    assert (("word[-1]", "取扱"),) in [reason.features for reason in why.reasons]
    listed = CliRunner().invoke(cli.jpsk, ["explain", "joiner"]).output
    assert "∧" in listed and "#" not in listed
    with pytest.raises(jpsk.InputError, match="they meet at: 2, 4"):
        Joiner().explain("取扱説明書", 1)


def test_a_model_learns_its_corpus_and_goes_wherever_its_sentences_do(run, tmp_path):
    """This corpus's standard joins の to the noun before it."""
    lines = [f"{noun}の説明書を読む" for noun in ("猫", "犬", "時計", "野菜", "写真")] * 10
    records = list(
        map(json.loads, run("parse --unit long -f jsonl", "\n".join(lines)).splitlines())
    )
    for record in records:
        del record["long_words"][1]
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, records)))
    command = "train joiner own.jsonl --hints own.jsonl -o own.npz"
    cli.jpsk.main(command.split(), standalone_mode=False)

    corpus, words = read_corpus("own.jsonl"), ["犬の", "説明書"]
    assert evaluate_joiner(corpus, "own.npz")["word_f1"].value == 100
    assert evaluate_joiner(corpus)["word_f1"].value < 90
    assert run("segment --unit long --model own.npz", "犬の説明書").split() == words
    pickled = pickle.dumps(jpsk.Parser("own.npz").parse("犬の説明書")[0])
    assert [word.text for word in pickle.loads(pickled).long_words] == words


def test_a_corpus_of_short_units_is_refused(run):
    short = [sentence.annotation() for sentence in loads(run("parse -f conllu"), "conllu")]
    for call in train_joiner, evaluate_joiner:
        with pytest.raises(jpsk.InputError, match="is in short units"):
            call(short)
