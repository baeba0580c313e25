import doctest
import json
import pickle
import random
from pathlib import Path

import pytest
from click.testing import CliRunner

import jpsk
from jpsk import cli
from jpsk.adapting.facts import CUT, Key, analyses
from jpsk.adapting.lessons import Lesson, packed, unpacked
from jpsk.errors import InputError, ModelError
from jpsk.formats import READABLE_FORMATS, dumps
from jpsk.kernel.correcting.goals import Rank
from jpsk.parser.gold import links_in
from jpsk.pipeline import Pipeline
from jpsk.readings.explain import explain_reading
from jpsk.training import adapt, read_corpus

RELEASED = Path(__file__).parents[1] / "released" / "format-1"
SAMPLE = Path(jpsk.__file__).parent / "experiments" / "model_labelled_sample.knp.gz"
# Its corrections are ones that no model would make by itself, so a better one keeps the tests.
CAT = "猫が本を読んだ。"
ADDED = "corrections", "added"


def heads(text, model=None):
    (sentence,) = jpsk.Parser(model).parse(text)
    return [each.head and each.head.index for each in sentence.bunsetsu]


def token(text, word, model):
    return next(each for each in jpsk.Tagger(model).tag(text) if each.text == word)


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    (folder / "a.kytea").write_text("月-見-坂-堂/地名/つきみざかどう|で 買 っ た\n", "utf-8")
    (folder / "b.tsv").write_text("獺が 鰻を 食べた。\t1P ? -1D\n", "utf-8")
    result = CliRunner().invoke(cli.jpsk, ["adapt", str(folder), "-o", f"{folder}.npz", "--json"])
    report = json.loads(result.stdout)
    assert report["held"] == report["corrections"] >= 4 and not report["problems"]
    return Path(f"{folder}.npz")


def test_one_file_serves_every_analyzer(mine):
    assert jpsk.Segmenter(mine).segment("月見坂堂で買った")[0] == "月見坂堂"
    assert jpsk.Segmenter(mine).segment("月見坂堂で買った", unit="long")[0] == "月見坂堂"
    word = token("月見坂堂で買った", "月見坂堂", mine)
    assert (word.pos, word.reading) == ("名詞-固有名詞-地名-一般", "ツキミザカドウ")
    (sentence,) = pickle.loads(pickle.dumps(jpsk.Parser(mine))).parse("獺が鰻を食べた。")
    assert (sentence.bunsetsu[0].head.index, sentence.bunsetsu[0].label) == (1, "P")


def test_similar_sentences_follow_and_others_stay(mine):
    assert token("明日は月見坂堂へ行く。", "月見坂堂", mine).reading == "ツキミザカドウ"
    assert heads("獺が鰻を食べる。", mine)[0] == 1 != heads("獺が鰻を食べる。")[0]
    texts = [each.text for each in read_corpus(SAMPLE).sentences]
    before, after = (analyses(Pipeline("parser", model), texts) for model in (None, mine))
    assert [each.words for each in before] == [each.words for each in after]
    assert [list(links_in(each)) for each in before] == [list(links_in(each)) for each in after]


def test_explanations_show_what_was_added(mine):
    explanations = [
        jpsk.Segmenter(mine).explain("月見坂堂で買った", 3),
        jpsk.Parser(mine).explain("獺が鰻を食べた。", 0)[0],
        explain_reading("月見坂堂で買った", 0, mine)[0],
    ]
    for _, score, reasons in explanations:
        assert reasons[0].features[0] == ADDED
        assert sum(reason.weight for reason in reasons) == pytest.approx(score, abs=1e-3)
    plain = jpsk.Parser().explain("獺が鰻を食べた。", 0)[0]
    rest = [each.weight for each in explanations[1].reasons if ADDED not in each.features]
    assert sum(rest) == pytest.approx(plain.score, abs=1e-3)
    assert "獺" in str(jpsk.Parser(mine).heaviest(6))


def test_adapting_again_keeps_and_can_undo(mine, file_of):
    again = adapt(file_of("a.tsv", "獺が 鰻を 食べた。\t2D 2D -1D\n"), mine)
    assert heads("獺が鰻を食べた。", again) == [2, 2, None]
    assert token("月見坂堂で買った", "月見坂堂", again).reading == "ツキミザカドウ"
    assert again.report.earlier.held == again.report.earlier.corrections > 0
    assert not again.report.problems
    assert heads("獺が鰻を食べた。", pickle.loads(pickle.dumps(again))) == [2, 2, None]
    with pytest.raises(ModelError, match="second"):
        jpsk.Parser([mine, again])


@pytest.mark.parametrize("format", READABLE_FORMATS)
def test_untouched_output_has_no_corrections(format, file_of):
    text = "猫と犬の3匹が iPhone を見ていた（笑）。\n今日は雨だ。明日も降るのかな？\n#1 は *です"
    output = dumps(jpsk.parse(text), format)
    adapted = adapt(file_of(f"a.{'txt' if format == 'mecab' else format}", output))
    assert (adapted.stages, adapted.report.total, adapted.report.problems) == ({}, (0, 0), [])


def test_a_line_of_several_sentences_is_compared_by_sentence(file_of):
    line = file_of("line.txt", f"雨だ。{CAT}寝た。\n")
    output = CliRunner().invoke(cli.jpsk, ["parse", "-f1", str(line)]).stdout
    assert "* 1 3D" in output
    adapted = adapt(file_of("a.cabocha", output.replace("* 1 3D", "* 1 2D")))
    assert (adapted.report.total, heads(CAT, adapted)) == ((1, 1), [1, 2, None])


@pytest.mark.parametrize(
    ("format", "pairs"),
    [
        ("jsonl", [('"head":2', '"head":1'), ('"ホン"', '"モト"')]),
        ("cabocha", [("* 0 2D", "* 0 1D"), ("本,ホン", "本,モト")]),
        ("knp", [("* 2D", "* 1D"), ("ほん", "もと")]),
        ("conllu", [("\t5\tnsubj", "\t3\tnsubj"), ("=ホン", "=モト")]),
    ],
)
def test_edits_in_each_format(edited, format, pairs):
    adapted = adapt(edited(CAT, format, *pairs))
    assert adapted.report.layers == {"readings": (1, 1), "heads": (1, 1)}
    assert (heads(CAT, adapted), token(CAT, "本", adapted).reading) == ([1, 2, None], "モト")
    assert list(adapted.stages) == ["tagger", "parser"]
    assert (
        token("本を読む", "本", adapt(edited(CAT, format, *pairs), only="heads")).reading == "ホン"
    )


@pytest.mark.parametrize(
    ("format", "old", "new"),
    [
        ("mecab", "猫\t名詞,一般,*,*", "猫\t名詞,固有名詞,人名,姓"),
        ("knp", "猫 名詞 6 普通名詞", "猫 名詞 6 人名"),
        ("jsonl", "名詞-普通名詞-一般", "人名"),
    ],
)
def test_tags_in_any_set(edited, format, old, new):
    adapted = adapt(edited(CAT, format, (old, new)), only=["tags", "readings"])
    word = token(CAT, "猫", adapted)
    assert word.pos.startswith("名詞-固有名詞-人名") and word.reading == "ネコ"
    assert adapted.report.total == (1, 1)


def test_another_base_form_brings_its_reading(edited):
    text = "駅へ行った。"
    word = token(text, "行っ", adapt(edited(text, "mecab", ("行く,", "行う,"))))
    assert (word.base, word.reading) == ("行う", "オコナッ")


def test_joined_words_do_not_keep_the_fields_of_one(file_of):
    record = json.loads(dumps(jpsk.parse("山猫軒で寝る"), "jsonl"))
    first = record["bunsetsu"][0]
    assert len(first["tokens"]) > 2
    first["tokens"] = [first["tokens"][0] | {"text": "山猫軒"}, first["tokens"][-1]]
    adapted = adapt(file_of("a.jsonl", json.dumps(record, indent=2)))
    word = token("山猫軒で寝る", "山猫軒", adapted)
    assert word.base == "山猫軒" and word.reading != first["tokens"][0]["reading"]


def test_bunsetsu_hold_against_the_screen(file_of):
    adapted = adapt(file_of("a.tsv", "猫 が本を 読んだ。\t? ? -1D\n"))
    assert [it.text for it in jpsk.Parser(adapted).parse(CAT)[0].bunsetsu][:2] == ["猫", "が本を"]


def test_an_unedited_link_gives_way_to_a_correction(edited):
    text = "猫が私の本を読んだ。"
    assert heads(text) == [3, 2, 3, None]
    adapted = adapt(edited(text, "cabocha", ("* 0 3D", "* 0 2D"), ("* 1 2D", "* 1 ?D")))
    assert heads(text, adapted) == [2, 2, 3, None]
    text = "黒い猫が本を読んだ。"
    adapted = adapt(edited(text, "cabocha", ("* 0 1D", "* 0 2D")))
    assert (heads(text, adapted), adapted.report.total) == ([2, 2, 3, None], (1, 1))


def test_the_same_error_left_in_the_file_follows(file_of):
    other = " ".join(jpsk.segment("今日も月見坂堂に行く"))
    adapted = adapt(file_of("a.txt", f"{other}\n月見坂堂 で 買っ た\n"))
    assert "月見坂堂" in jpsk.Segmenter(adapted).segment("今日も月見坂堂に行く")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.tsv", "黒い 猫が 本を 見た\t2D ? ? -1D\n黒い 猫が 本を 見た\t3D ? ? -1D", "a.tsv:2"),
        ("a.tsv", "黒い 猫の 本を 人が 見た\t2D 3D ? ? -1D", "crosses"),
        ("a.tsv", "猫が 本を 見た\t2D 0D -1D", "to the right"),
        ("a.tsv", "猫が 本を 見た\t7D 2D -1D", "no such bunsetsu"),
        ("a.tsv", "猫（黒い 猫）が 見た\t? ? -1D", "parentheses"),
        ("a.tsv", "猫が 見た\t1D\n猫が 見た\t1D -1D", "left out"),
        ("a.kytea", "猫-、|犬", "punctuation"),
        ("a.kytea", "猫/謎 が/助詞", "no part of speech"),
        (
            "a.kytea",
            "その/連体詞 本/もと を/を 見/み た/た\nその/連体詞 本/ぽん を/を 見/み て/て",
            ":2",
        ),
    ],
)
def test_what_cannot_hold_is_named(file_of, name, text, cause):
    (problem,) = adapt(file_of(name, text)).report.problems
    assert cause in str(problem)


def test_columns_that_are_not_learned_are_named(edited):
    (problem,) = adapt(edited(CAT, "conllu", ("NOUN", "PROPN"))).report.problems
    assert problem.correction == "the UPOS of 猫"


def test_a_model_of_the_svm_learner(file_of, tmp_path):
    (tmp_path / "a.tsv").write_text("猫が 本を 読んだ。\t1P 2D -1D\n", "utf-8")
    files = [tmp_path / "a.tsv", file_of("b.txt", "月見坂堂 で 買っ た\n")]
    adapt(files, [RELEASED / "parser.npz", RELEASED / "segmenter.npz"]).save(tmp_path / "m.npz")
    parser = jpsk.Parser(tmp_path / "m.npz")
    assert heads(CAT, tmp_path / "m.npz") == [1, 2, None]
    assert parser.parse("月見坂堂で買った")[0].tokens[0].text == "月見坂堂"
    assert parser.explain(CAT, 0)[0].reasons[0].features[0] == ADDED


def test_the_manuals_example_runs():
    result = doctest.testfile(
        str(Path(__file__).parents[2] / "docs/adapting.md"), False, encoding="utf-8"
    )
    assert result.attempted > 0 and result.failed == 0


def test_bad_input(file_of, mine):
    with pytest.raises(InputError, match="not cut into words"):
        adapt(file_of("a.txt", "猫が寝た。\n犬も寝た。\n"))
    with pytest.raises(InputError, match="no layer"):
        adapt(file_of("a.txt", "猫 が"), only="colours")
    result = CliRunner().invoke(cli.jpsk, ["adapt", str(mine), "-o", str(file_of("b.txt", "x"))])
    assert "is not replaced" in result.output


def test_real_corrections_hold_and_do_no_harm(shared):
    dev = [each.without_spaces() for each in read_corpus(shared / "corpora/kwdlc/dev.knp.gz")[0]]
    random.Random(0).shuffle(dev)
    adapted = adapt(dev[:110], only=["cuts", "bunsetsu", "heads", "labels"])
    assert adapted.report.total.corrections > 50
    assert not [each for each in adapted.report.problems if "could not" in each.cause]

    def right(model):
        found = analyses(Pipeline("parser", model), [each.text for each in dev[110:]])
        return sum(
            len(links_in(a).keys() & links_in(b)) for a, b in zip(dev[110:], found, strict=True)
        )

    assert right(adapted) >= 0.998 * right(None)


def test_a_record_of_corrections_keeps_lone_surrogates_apart():
    text, key = "\ud83d\udc00猫だ", Key(CUT, 3)
    lesson = Lesson(text, "", {key: False})
    lesson.corrections[key] = Rank.CORRECTED
    assert [each.text for each in unpacked(packed([lesson]))] == [text]
