"""The sentences are model-written and model-labelled."""

import doctest
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jpsk
from jpsk import formats
from jpsk.errors import InputError
from jpsk.formats.corpus import read_corpus
from jpsk.frames.api import FrameFinder
from jpsk.frames.decisions import decisions_in
from jpsk.frames.evaluation import evaluate_frames
from jpsk.frames.search import REACH
from jpsk.integrations import frame_table
from jpsk.pipeline import PIECE, Pipeline, bundled_model
from jpsk.trees.packing import pack, unpack_all
from jpsk.trees.tags import Tag

ARGUMENTS = {
    "母が焼いたケーキを食べた。": "焼く ガ母 ヲケーキ / 食べる ヲケーキ",
    "画質も音質も良くない": "良い ガ画質 ガ音質",
    "ケーキは太郎が食べた。": "食べる ヲケーキ ガ太郎",
    "ご飯食べた？": "食べる ヲご飯",
    "太郎は本を読んで寝た。": "読む ガ太郎 ヲ本 / 寝る ガ太郎",
    "りんごとみかんとバナナを買った。": "買う ヲりんご ヲみかん ヲバナナ",
    "友達と映画を見た。": "見る ト友達 ヲ映画",
    "新製品がソニーによって発売された。": "発売する ガ新製品 ニヨッテソニー",
    "象は鼻が長い。": "長い ガ２象 ガ鼻",
    "彼は学生だ。": "学生 ガ彼",
    "値段が安くなった。": "安くなる ガ値段",
    "駐車場がない。": "ある ガ駐車場",
    "はい。": "",
    # Whole names and titles
    "池辺三山がApple Computerを訪ねた。": "訪ねる ガ池辺三山 ヲApple Computer",
    "作者は夏目 漱石だ。": "夏目 漱石 ガ作者",
    "1582年6月21日に自害した。": "自害する 時間1582年6月21日",
    "午後3時30分に始まる。": "始まる 時間午後3時30分",
    "「吾輩は猫である」を書いた。": "猫 ガ吾輩 / 書く ヲ吾輩は猫である",
    "『母が焼いたケーキ』を読んだ。": "焼く ガ母 ヲケーキ / 読む ヲ母が焼いたケーキ",
    "代表作は『ノルウェイの森』である。": "ノルウェイの森 ガ代表作",
    "森』を読んだ。": "読む ヲ森",
    # Brackets that are no footnotes
    "キーの[1]を押す。": "押す ヲ1",
    "[OK]を押す。": "押す ヲOK",
    # Times, and nouns of deeds
    "昨日、映画を見た。": "見る 時間昨日 ヲ映画",
    "1日中雨が降った。": "降る 時間1日中 ガ雨",
    "大学を卒業後、教師を務めた。": "卒業する ヲ大学 / 務める 時間卒業後 ヲ教師",
    "店は営業中だ。": "営業中 ガ店",
    # What clauses share
    "芥川龍之介と久米正雄は木曜会に参加し、漱石に師事した。": (
        "参加する ガ芥川龍之介 ガ久米正雄 ニ木曜会 / 師事する ガ芥川龍之介 ガ久米正雄 ニ漱石"
    ),
    "『明暗』は漱石によって執筆されたが、完成しなかった。": (
        "執筆する ガ明暗 ニヨッテ漱石 / 完成する ガ明暗"
    ),
    "『明暗』は漱石によって執筆され、朝日新聞に連載された。": (
        "執筆する ガ明暗 ニヨッテ漱石 / 連載する ガ明暗 ニ朝日新聞"
    ),
    # Base forms
    "本を読むことが可能になった。": "読む ヲ本",
    "寒さを感じた。": "感じる ヲ寒さ",
    "寒さを感ずる。": "感ずる ヲ寒さ",
}
TEXTS = [
    *ARGUMENTS,
    "本[1]は売れた[2]。",
    "",
    "雨だ。 傘（青い）を\n持っていない。",
    " ",
    "😀",
    "走る",
]


def summary(frames):
    return " / ".join(
        " ".join([frame.predicate, *(each.case + each.text for each in frame.arguments)])
        for frame in frames
    )


def batch_of(texts):
    (batch,) = Pipeline("parser").batches(texts, split=False)
    return batch


def frames_in(batch):
    return [each.frames for each in unpack_all(batch, ["frames"])]


@pytest.mark.parametrize(("text", "expected"), ARGUMENTS.items())
def test_arguments(text, expected):
    assert summary(jpsk.parse(text)[0].frames) == expected


@pytest.mark.parametrize(
    ("text", "predicate", "negated", "voice"),
    [
        ("新型は発売されなかった。", "発売する", True, "passive"),
        ("子供に野菜を食べさせた。", "食べる", False, "causative"),
        ("母に野菜を食べさせられた。", "食べる", False, "causative-passive"),
        ("先生に見られた。", "見る", False, "passive"),
        ("窓から海が見られる。", "見る", False, "active"),
        ("あの味が忘れられない。", "忘れる", True, "active"),
        ("利用させていただきました。", "利用する", False, "active"),
        ("読むことも可能ではない。", "読む", True, "active"),
        ("問題はありません。", "ある", True, "active"),
        ("ここにしかない。", "ある", False, "active"),
    ],
)
def test_negation_and_voice(text, predicate, negated, voice):
    (frame,) = jpsk.parse(text)[0].frames
    assert (frame.predicate, frame.negated, frame.voice) == (predicate, negated, voice)


@pytest.mark.parametrize("mark", ["[1]", "[2][13]", "[注釈 2]", "［３］", "[要出典]"])
@pytest.mark.parametrize(
    "text",
    [
        "漱石は日本の英文学者{}。",
        "作品{}は正岡子規{}によって紹介された{}。",
        "彼は学生{}ではない。",
        "広島藩{}は、1871年7月{}に廃止された。",
        "{}猫が走る。",
        "{}",
    ],
)
def test_footnote_marks_change_no_frame(text, mark):
    def told(text):
        frames = [frame for each in jpsk.parse(text) for frame in each.frames]
        return summary(frames), [frame.negated for frame in frames]

    assert told(text.replace("{}", mark)) == told(text.replace("{}", ""))


@settings(deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"[]1「」『』（）・ 、。はを猫", "[1]", "卒業後", "走る", "だ"])))
def test_an_argument_is_a_span_of_its_sentence_whatever_the_brackets(pieces):
    text = "".join(pieces)
    for sentence in jpsk.parse(text):
        for frame in sentence.frames:
            assert frame.predicate
            for each in frame.arguments:
                assert sentence.start <= each.start < each.end <= sentence.end
                assert each.text == text[each.start : each.end]


def test_a_sentence_has_the_same_frames_in_any_batch_or_thread_and_after_pickling():
    with ThreadPoolExecutor(2) as pool:
        alone = list(pool.map(lambda text: frames_in(batch_of([text]))[0], TEXTS))
    assert frames_in(batch_of(TEXTS)) == alone
    for text, expected in ARGUMENTS.items():
        assert summary(pickle.loads(pickle.dumps(jpsk.parse(text)[0])).frames) == expected


def test_the_search_decides_as_whole_rows_do():
    model = bundled_model("frames")
    found = decisions_in(batch_of([*TEXTS, "".join(TEXTS)]), model)
    scores = model.decisions.exact_scores(found.rows)
    expected = (scores[:, 0] > model.threshold) * (1 + scores[:, 1:].argmax(axis=1))
    assert len(set(expected)) > 3 and np.array_equal(found.cases, expected)


@pytest.mark.parametrize("clause", ["猫が走り、", "猫も", "走って"])
def test_a_very_long_sentence_takes_a_bounded_number_of_decisions(clause):
    batch = batch_of([clause * 3000 + "犬が寝た。"])
    assert 0 < len(decisions_in(batch, bundled_model("frames")).rows) < REACH * len(batch.bunsetsu)
    assert frames_in(batch)[0][-1].predicate == "寝る"


@pytest.mark.parametrize("pos", ["", "動詞", "助詞-副助詞", "特殊-句点"])
def test_any_tags_and_no_trees_do_no_harm(pos):
    trees = [each for each in unpack_all(batch_of(TEXTS)) if each.words]
    retagged = [
        each._replace(words=tuple(word._replace(tag=Tag(pos)) for word in each.words))
        for each in trees
    ]
    *found, last = frames_in(pack([*retagged, trees[0]._replace(chunks=())]))
    assert last == ()
    for tree, frames in zip(trees, found, strict=True):
        for each in (argument for frame in frames for argument in frame.arguments):
            assert 0 <= each.start < each.end <= len(tree.text)


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("天候に関係なく買い物ができる。", ["関係"]),
        ("街灯が無さすぎて怖い", ["ある"]),
        ("世間を知らなすぎる。", ["知る"]),
        ("駐車場が少なすぎる。", []),
    ],
)
def test_a_denial_inside_a_bunsetsu_or_a_long_word(text, denied):
    assert [each.predicate for each in jpsk.parse(text)[0].frames if each.negated] == denied


@pytest.mark.parametrize("format", ["cabocha", "knp"])
def test_sentences_with_another_tag_set_have_whole_words_for_arguments(format):
    parsed = jpsk.parse("「東京大学」の留学生たちが取扱説明書を確認しなかった。")
    (read,) = formats.loads(formats.dumps(parsed, format), format)
    assert summary(read.frames) == summary(parsed[0].frames) == "確認する ガ留学生たち ヲ取扱説明書"
    assert read.frames[0].negated
    assert [each.pos for each in read.tokens] != [each.pos for each in parsed[0].tokens]


@pytest.mark.parametrize("join_lines", [False, True])
def test_the_table_has_what_the_sentences_have(join_lines):
    texts, expected = [*TEXTS, "猫が走る。" * (PIECE // 5 + 2)], []
    for document, text in enumerate(texts):
        sentences = jpsk.parse(text, join_lines=join_lines)
        expected += [(document, *[None] * 9)] * (not sentences)
        for number, sentence in enumerate(sentences):
            expected += [(document, number, *[None] * 8)] * (not sentence.frames)
            for place, frame in enumerate(sentence.frames):
                start = document, number, place, frame.predicate, frame.negated, frame.voice
                rests = [each[:4] for each in frame.arguments] or [[None] * 4]
                expected += [(*start, *rest) for rest in rests]
    names = "document sentence frame predicate negated voice case argument"
    table = frame_table(texts, join_lines=join_lines).to_pydict()
    columns = (table[name] for name in [*names.split(), "argument_start", "argument_end"])
    assert list(zip(*columns, strict=True)) == expected


def test_the_table_says_what_kind_of_word_each_is():
    text = "雨だ。おいしい店がない"
    table = frame_table([text]).to_pydict()
    assert table["predicate_type"] == ["noun", "adjective", "verb"]
    assert table["predicate_lemma"] == ["雨", "美味しい", "ある"]
    assert table["argument_type"] == [None, "noun", "noun"]
    spans = zip(table["predicate_start"], table["predicate_end"], strict=True)
    assert [text[start:end] for start, end in spans] == ["雨", "おいしい", "ない"]
    assert frame_table([None]).num_rows == 1


def test_the_tables_lemmas_are_of_whole_names_and_of_no_footnote():
    table = frame_table(
        ["大学を卒業後、『ノルウェイの森』を読んだ。作者は夏目 漱石[1]。"]
    ).to_pydict()
    assert table["predicate_lemma"] == ["卒業する", "読む", "読む", "夏目 漱石"]
    assert table["predicate_type"] == ["verb", "verb", "verb", "noun"]
    assert table["argument_lemma"] == ["大学", "卒業後", "ノルウェイの森", "作者"]


def test_explanations_add_up_and_are_in_words():
    finder = FrameFinder()
    explanations = finder.explain("ケーキは母によって焼かれていた", 4)
    assert explanations[0].question == "母に is an argument of 焼かれていた"
    assert explanations[1].question.startswith("its case is ニヨッテ rather than")
    for _, score, reasons in explanations:
        assert sum(reason.weight for reason in reasons) == pytest.approx(score, abs=1e-3)
        assert not any("#" in str(reason) for reason in reasons)
    assert len(finder.heaviest(5)) == 5
    for text, offset in ("猫が走る", 9), ("", 0), ("ゆっくり走る", 0):
        with pytest.raises(InputError):
            finder.explain(text, offset)


def test_the_bundled_model_keeps_its_accuracy(shared):
    scores = evaluate_frames(read_corpus(shared / "corpora" / "kwdlc" / "dev.knp.gz"))
    assert scores["linked_f1"].value > 87 and scores["sentence_f1"].value > 80


def test_the_examples_in_the_manual_run():
    page = Path(__file__).parents[2] / "docs" / "frames.md"
    result = doctest.testfile(str(page), False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0
