"""The output's format, and options that would have no effect."""

import click
import pytest

import jpsk
from jpsk import cli
from jpsk.formats import FORMATS, WORDLESS_FORMATS, dumps
from jpsk.pipeline import BUNDLED

TEXT = "山田さんが冷蔵庫を買った。"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Returns what a command writes to a file of this name."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").write_text(TEXT, "utf-8")

    def run(command, name="out", *more):
        cli.jpsk.main([*command.split(), "in", "-o", name, *more], standalone_mode=False)
        return (tmp_path / name).read_text("utf-8")

    return run


@pytest.mark.parametrize(
    ("command", "name", "format"),
    [
        *(("parse", f"a.{it}", it) for it in ("cabocha", "conllu", "knp", "svg", "html", "csv")),
        ("parse", "A.JSON", "jsonl"),
        ("parse", "a.txt", "tree"),
        ("parse -O1", "a.mecab", "1"),
        ("parse --least-sure 1", "fix.cabocha", "cabocha"),
        ("parse --table frames", "a.tsv", "tsv"),
        ("parse --unit long", "a.txt", "cabocha"),
        ("tag", "a.html", "ruby"),
        ("tag", "a.jsonl", "jsonl"),
    ],
)
def test_a_file_has_the_format_that_it_is_named_for(run, command, name, format):
    assert run(command, name) == run(f"{command} -f {format}")


def test_the_format_option_overrules_the_name(run):
    assert run("parse -f tree", "a.jsonl") == run("parse")


@pytest.mark.parametrize(
    ("command", "name", "cause"),
    [
        ("parse --table frames", "a.jsonl", "--table writes CSV or TSV, not jsonl"),
        ("parse --with frames", "a.csv", "--with adds to jsonl, not to csv"),
        ("parse -O2", "a.conllu", "lattice, not conllu"),
        ("parse", "a.png", "give -o a .svg"),
        ("segment", "a.jsonl.gz", "writes no .jsonl files"),
        ("segment", "a.csv", "needs --column"),
        ("tag", "a.conllu", "writes no .conllu files"),
        ("parse --unit long --table entities", "a", "--unit long does not apply"),
        ("parse --unit long --least-sure 1", "a", "learns no long units"),
        ("parse --unit long -f0", "a", "--unit long does not apply"),
        ("tag --unit long -f yomi", "a", "--unit long does not apply"),
        ("parse --unit short -f csv", "a", "has long words"),
        ("parse --unit short --table frames", "a", "has long words"),
    ],
)
def test_what_cannot_be_written_is_refused(run, tmp_path, command, name, cause):
    with pytest.raises(click.UsageError, match=cause):
        run(command, name)
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


@pytest.mark.parametrize(
    ("kind", "unused", "used"),
    [
        ("joiner", "segment", "segment --unit long"),
        ("joiner", "parse -f conllu", "parse -f csv"),
        ("joiner", "parse --with ud", "parse --with frames"),
        ("entities", "tag", "parse -f knp"),
        ("entities", "parse -f1", "parse -f1 -n1"),
        ("frames", "parse -f jsonl", "parse --table frames"),
        ("ud", "parse", "parse -f conllu"),
    ],
)
def test_the_model_of_a_layer_that_is_not_written_is_refused(run, kind, unused, used):
    model = f"--model={BUNDLED / kind}.npz"
    with pytest.raises(click.UsageError, match=f"the {kind} model would go unused"):
        run(unused, "out", model)
    assert run(used, "out", model) == run(used)


@pytest.mark.parametrize("format", FORMATS)
def test_dumps_writes_long_units_as_the_command_does(run, format):
    sentences = jpsk.parse(TEXT)
    if format in WORDLESS_FORMATS:
        with pytest.raises(jpsk.InputError, match="not divided into words"):
            dumps(sentences, format, unit="long")
    else:
        written = dumps(sentences, format, unit="long")
        assert written == run(f"parse --unit long -f {format}") != dumps(sentences, format)
        assert dumps([], format, unit="long") == dumps([], format)


def test_dumps_writes_layers_as_the_command_does(run):
    sentences = jpsk.parse(TEXT)
    assert dumps(sentences, "cabocha", layers="entities") == run("parse -f cabocha -n1")
    both = dumps(sentences, "jsonl", unit="long", layers="frames")
    assert both == run("parse --unit long --with frames")
    with pytest.raises(jpsk.InputError, match="short or long"):
        dumps(sentences, "jsonl", unit="middle")
