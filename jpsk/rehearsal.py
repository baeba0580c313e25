"""Using every feature once on a little text, so that all it needs gets compiled.

`jpsk warm-up` does this, and so does the wheel's build, which runs this module. Nothing lists
compiled functions: a new stage, option or call needs only to be used here.
"""

import io
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout, suppress
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import jpsk
from jpsk import cabocha, cli, formats, integrations, kernel, training
from jpsk.errors import MissingExtraError
from jpsk.formats.tables.cells import cells_from
from jpsk.integrations.arrow_strings import string_buffers
from jpsk.lexicon.word_rows import ListedWord
from jpsk.native import loader, processors
from jpsk.trees.annotation import Entity

# One row and several are both here, since a column of one row counts as contiguous.
_TEXTS = (
    "猫",
    "蔵前堂で（３．５枚の）ズヴォルがバズった。「行った？」と😀 https://example.com/ に\n書く。\n",
)
_USER_WORDS = "蔵前堂,固有名詞,クラマエドウ\nバズる,動詞,バズル\n東京\n"
_SAMPLE = str(Path(__file__).parent / "experiments" / "model_labelled_sample.knp.gz")


def run(step: Callable[[], None]) -> None:
    """Take one step in a folder of its own, without its output."""
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        io.TextIOWrapper(io.BytesIO(), "utf-8") as output,
        redirect_stdout(output),
        warnings.catch_warnings(action="ignore"),  # of models that nobody will use
    ):
        step()


def _command(*arguments: str) -> None:
    cli.jpsk.main(arguments, "jpsk", standalone_mode=False)


def _formats_of(name: str) -> list[str]:
    context = click.Context(cli.jpsk)
    command = cli.jpsk.get_command(context, name)
    assert command is not None
    (choice,) = (option.type for option in command.params if option.name == "format")
    assert isinstance(choice, click.Choice)
    return list(choice.choices)


def _given_words() -> None:
    """It reaches the later stages without the earlier ones, so a second process can begin there."""
    Path("words").write_text("猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ\nEOS\n", "utf-8")
    for option in "-f1", "--unit=long", "--with=entities,frames,ud":
        _command("parse", "words", "-I1", option)


def _commands() -> None:
    Path("words").write_text(_USER_WORDS, "utf-8")
    for text, name in product(_TEXTS, ("segment", "tag", "parse")):
        Path("text").write_text(text, "utf-8")
        rows = (f'{number},"{line}"\n' for number, line in enumerate(text.split("。")))
        Path("table.csv").write_text("id,text\n" + "".join(rows), "utf-8")
        sources = ["text"], ["table.csv", "--column=text"]
        for source, format in product(sources, [None, *_formats_of(name)]):
            with suppress(click.UsageError):  # not every format suits every source
                _command(name, *source, "--threads=1", *([f"--format={format}"] if format else []))
        for source, option in product(
            sources, ("--user-words=words", "--join-lines", "--unit=long")
        ):
            _command(name, *source, "--threads=1", option)


def _parse_options() -> None:
    for text in _TEXTS:
        Path("text").write_text(text, "utf-8")
        _command("parse", "text", "--no-split")
        _command("parse", "text", "--with=entities,frames,ud")
        for table in "entities", "frames":
            _command("parse", "text", f"--table={table}")
        for format in "0123":
            _command("parse", "text", f"-f{format}", "-n1")
        for format in "jsonl", "conllu", "cabocha", "knp":
            _command("parse", "text", "--unit=long", f"--format={format}")
        with suppress(MissingExtraError):
            _command("tag", "text", "--unit=long", "--tokenizer=fugashi")
            _command("parse", "text", "--tokenizer=fugashi")
        for layer in "123":
            _command("parse", "text", "-f1", f"-O{layer}", "-o", "layer")
            _command("parse", "layer", "-f1", f"-I{layer}")


def _calls() -> None:
    for text, words in product(_TEXTS, ([], [("蔵前堂", "ORGANIZATION")])):
        segmenter, parser = jpsk.Segmenter(user_words=words), jpsk.Parser(user_words=words)
        for call in segmenter.boundary_probabilities, segmenter.segment, segmenter.spans:
            call(text)
        segmenter.segment_many([text, text])
        jpsk.furigana(text)
        string_buffers(cells_from([text, text]))
        for sentence in parser.parse(text):
            for layer in "entities", "frames", "word_links":
                getattr(sentence, layer)
        segmenter.segment(text, unit="long")
        jpsk.Tagger(user_words=words).tag(text)
        jpsk.Tagger(user_words=words).tag_many([text] * 20)
        integrations.Tokenizer(user_words=words)(text)
        cabocha.Parser().parse(text).toString(cabocha.FORMAT_LATTICE)
        for format in formats.FORMATS:
            formats.dumps(parser.parse(text), format)
            formats.dumps(parser.parse_many([text, text]), format)


def _adapting() -> None:
    trees = training.read_corpus(_SAMPLE).sentences
    Path("text").write_text("\n".join(tree.text for tree in trees), "utf-8")
    for format in "conllu", "knp", "cabocha":
        _command("parse", "text", "--least-sure=2", f"--format={format}", "-o", f"a.{format}")
    Path("b.kytea").write_text("蔵-前-堂/地名/くらまえどう|へ 行 く\n", "utf-8")
    Path("c.tsv").write_text(
        "\n".join(f"{n}匹の猫 が 本を 読む\t1P 2D ? -1D" for n in range(99)), "utf-8"
    )
    named = jpsk.parse("渡蘭の薬")[0].annotation()._replace(entities=(Entity(1, 4, "DRUG"),))
    files = "a.conllu", "a.knp", "a.cabocha", "b.kytea", "c.tsv"
    training.adapt([*files, named]).save("mine.npz")
    jpsk.Parser("mine.npz").parse("蔵前堂へ")


def _explanations_and_tables() -> None:
    for kind in "segmenter", "parser":
        _command("explain", kind)
        _command("explain", kind, _TEXTS[1], "--at=1")
        _command("evaluate", kind, _SAMPLE)
    _command("explain", "joiner", "冷蔵庫", "--at=2")
    for kind in "entities", "frames", "ud":
        _command("explain", kind, "東京で焼いたケーキ", "--at=0")
    with suppress(MissingExtraError):
        integrations.dependency_table(_TEXTS)


def _training() -> None:
    trees = training.read_corpus(_SAMPLE).sentences
    Path("text").write_text("\n".join(tree.text for tree in trees), "utf-8")
    _command("parse", "text", "-fconllu", "-o", "unidic.conllu", "--unit=long")
    training.train_tagger(training.read_corpus("unidic.conllu").sentences)
    training.train_joiner(training.read_corpus("unidic.conllu"), hints=trees)
    training.train_ud(training.read_corpus("unidic.conllu"))
    for learner in "svm", "expanded":
        training.train_segmenter(trees, learner=learner, word_list=[ListedWord("東京")])
        training.train_parser(trees, learner=learner)


def _estimators() -> None:
    inputs = {"sets": [{1, 2}, {1, 3}, {4}], "vectors": [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]}
    for estimator, name in product((kernel.KernelSVM, kernel.KernelLogisticRegression), inputs):
        model = estimator(name).fit(inputs[name], [0, 1, 2])
        model.partial_fit(inputs[name], [0, 1, 2]).predict(inputs[name])


ANALYSIS = _given_words, _commands, _calls, _parse_options, _adapting  # what the wheel holds
THE_REST = _explanations_and_tables, _training, _estimators

if __name__ == "__main__":
    if processors.level():
        loader.more_levels += processors.LEVELS
        with ProcessPoolExecutor(2, get_context("fork")) as pool:
            list(pool.map(run, ANALYSIS))
    else:
        from jpsk.lexicon.entries import lexicon

        lexicon()
