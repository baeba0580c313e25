"""Entities, frames and word-level trees must be the same through every interface."""

import csv
import io
import json
import pickle
import subprocess
import sys

import pytest
from click.testing import CliRunner

import jpsk
from jpsk import cli, formats, integrations

LINES = [
    '雨だ。山田さんは2024年4月1日に東京で"新製品"を発表しなかった。',
    "",
    "母が焼いたケーキを食べた",
    "=猫",
]
KINDS = "entities", "frames", "ud"


def plain(sentence):
    return {
        "entities": [
            {k: v for k, v in e._asdict().items() if k != "tokens"} for e in sentence.entities
        ],
        "frames": [
            frame._asdict()
            | {
                "bunsetsu": frame.bunsetsu.index,
                "arguments": [
                    a._asdict() | {"bunsetsu": a.bunsetsu.index} for a in frame.arguments
                ],
            }
            for frame in sentence.frames
        ],
        "word_links": [
            link._asdict() | {"head": None if link.head < 0 else link.head}
            for link in sentence.word_links
        ],
    }


def layers_in(output):
    records = filter(lambda record: record["text"], map(json.loads, output.splitlines()))
    return [{name: each[name] for name in ("entities", "frames", "word_links")} for each in records]


@pytest.fixture(scope="module")
def sentences():
    return [sentence for line in LINES for sentence in jpsk.parse(line)]


def test_json_lines_has_what_python_has(invoke, file_of, sentences):
    expected = list(map(plain, sentences))
    assert expected[1]["entities"] and expected[2]["frames"][0]["arguments"]
    path = file_of("\n".join(LINES))
    assert layers_in(invoke("parse", path, "--with=entities,frames", "--with=UD")) == expected
    assert layers_in(formats.dumps(sentences, "jsonl", layers=KINDS)) == expected
    assert [plain(pickle.loads(pickle.dumps(each))) for each in sentences] == expected
    assert "entities" not in invoke("parse", path, "-f", "jsonl")


def test_offsets_count_the_line_breaks_that_were_joined():
    text = "雨だ。昨日、山田太\n郎さんが大\n阪へ行った。"
    sentence = jpsk.parse(text, join_lines=True)[1]
    spans = [*sentence.entities, *sentence.frames[0].arguments]
    assert "山田太郎" in [span.text for span in spans]
    assert all(text[span.start : span.end].replace("\n", "") == span.text for span in spans)
    assert all("".join(t.text for t in e.tokens) == e.text for e in sentence.entities)
    assert layers_in(formats.dumps(sentence, "jsonl", layers=KINDS)) == [plain(sentence)]


@pytest.mark.parametrize(("table", "name"), [("entities", "entity"), ("frames", "frame")])
def test_csv_pandas_and_dask_give_one_table(invoke, file_of, table, name):
    pd, dd = pytest.importorskip("pandas"), pytest.importorskip("dask.dataframe")
    frame = getattr(integrations, f"{name}_frame")(pd.Series(LINES))
    written = invoke("parse", file_of("\n".join(LINES)), "--table", table)
    heading, *rows = csv.reader(io.StringIO(written.removeprefix("\ufeff")))
    assert heading == list(frame.columns)
    assert [int(row[0]) for row in rows] == frame["document"].tolist()
    assert set(frame["document"]) == {0, 1, 2, 3}
    lazy = getattr(integrations, f"dask_{name}_frame")(dd.from_pandas(pd.Series(LINES), 2))
    pd.testing.assert_frame_equal(lazy.compute(scheduler="sync"), frame)


@pytest.mark.parametrize(
    "options",
    [
        *("--with=names", "--with=ud -f tree", "--table=frames -f jsonl"),
        *("--with=ud --table=frames", "-n1 -f csv", "-n1 --table=frames"),
    ],
)
def test_options_that_would_be_ignored_are_refused(file_of, options):
    result = CliRunner().invoke(cli.jpsk, ["parse", str(file_of("猫")), *options.split()])
    assert result.exit_code == 2 and not result.stdout


def test_a_layer_that_nobody_asks_for_is_not_loaded():
    script = (
        "import sys, jpsk, jpsk.formats as f; s = jpsk.parse('山田さんが来た。');"
        "[f.dumps(s, name) for name in ('tree', 'cabocha', 'jsonl')]; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {f"jpsk.{kind}.stage" for kind in KINDS} & set(loaded)


@pytest.mark.parametrize("kind", KINDS)
def test_a_later_sentence_is_explained_as_it_was_parsed(invoke, kind):
    before, text = "昨日は雨だった。", "山田さんが来た。"
    alone = invoke("explain", kind, text, "--at=0", "--json")
    assert (
        invoke("explain", kind, f"{before}{text}寒い。", f"--at={len(before)}", "--json") == alone
    )
    assert "山田" in alone


@pytest.mark.parametrize(("kind", "measure"), [("entities", "entity_f1"), ("ud", "las")])
def test_layers_are_scored_over_the_tokenizer_that_is_named(invoke, tmp_path, kind, measure):
    pytest.importorskip("fugashi")
    corpus, text = tmp_path / "gold.conllu", "きのうやまださんと東京へいってきたんだけどさあ"
    corpus.write_text(
        formats.dumps(jpsk.Parser(tokenizer="fugashi").parse(text), "conllu"), "utf-8"
    )
    scores = json.loads(invoke("evaluate", kind, corpus, "--tokenizer=fugashi", "--json"))
    assert scores[measure] == 100


def test_the_least_sure_sentences_keep_their_lines(invoke, file_of):
    lines = ["雨だ。", "昨日から続く熱と腹の痛みで母と駅前の病院に行った友人の話を聞いた。", "猫。"]
    (chosen,) = invoke("parse", file_of("\n".join(lines)), "--least-sure=1", "-fjsonl").splitlines()
    assert (json.loads(chosen)["line"], json.loads(chosen)["text"]) == (2, lines[1])
