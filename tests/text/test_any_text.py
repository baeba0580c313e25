import json
from functools import cache

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invariants import FRAGMENTS, check_clusters, check_parse, check_segment, check_spans

import jpsk
from jpsk.formats import READABLE_FORMATS, dumps, loads
from jpsk.pipeline import PIECE

texts = st.lists(
    st.sampled_from(FRAGMENTS) | st.characters(exclude_categories=()), max_size=40
).map("".join)
parser = cache(jpsk.Parser)


@settings(max_examples=400)
@given(texts, st.booleans())
def test_any_text_is_kept_whole_and_gets_the_same_words_from_every_call(text, split):
    spans = check_segment(jpsk.Segmenter(), text)
    check_clusters(text, spans)
    assert check_parse(parser(), text, split) == spans
    assert [(token.start, token.end) for token in jpsk.tag(text)] == spans


@settings(max_examples=200)
@given(texts, st.booleans())
def test_fugashi_keeps_any_text_whole(text, split):
    check_clusters(text, check_parse(parser(tokenizer="fugashi"), text, split))


@given(texts)
def test_user_words_keep_any_text_whole(text):
    words = ("猫が走", "(1", "。と", "😀😀", "a")
    spans = check_segment(jpsk.Segmenter(user_words=words), text)
    check_clusters(text, spans)
    assert check_parse(parser(user_words=words), text) == spans


@given(st.lists(texts, max_size=5), st.booleans())
def test_a_batch_gives_what_single_calls_give(batch, split):
    assert parser().parse_many(batch, split) == [parser().parse(text, split) for text in batch]
    assert jpsk.Segmenter().segment_many(batch) == list(map(jpsk.segment, batch))


@pytest.mark.parametrize("filler", ["あ ", "雨だ。\n", " "])
@pytest.mark.parametrize("edge", [4096, PIECE])
def test_a_line_is_read_alike_wherever_it_stands(filler, edge):
    line = "か\u3099っこうの先生はa@example.jpへ手紙を送った。"
    words = jpsk.segment(line)
    for shift in (1, 2, 9, 20):
        text = (filler * edge)[: edge - shift - 1] + "\n" + line
        assert jpsk.segment(text)[-len(words) :] == words
        assert [token.text for token in jpsk.parse(text)[-1].tokens] == words


@pytest.mark.parametrize(
    "unit", ["7", "ア", "x ", "猫の", "(", "「あ」", "(あ)", "。", "://", "a@", "\u0301", "🇯", "\0"]
)
def test_long_repeats_lose_nothing(unit):
    text = unit * (70_000 // len(unit))
    check_spans(text, jpsk.Segmenter().spans(text))
    check_spans(text, [(t.start, t.end) for s in jpsk.parse(text) for t in s.tokens])


@pytest.mark.parametrize("split", [True, False])
def test_thousands_of_bunsetsu_make_one_tree(split):
    text = "猫が走り、" * 2000
    check_parse(parser(), text, split)
    (sentence,) = parser().parse(text, split)
    assert len(sentence.bunsetsu) > 3000


def test_one_tree_past_the_limit_is_refused():
    with pytest.raises(jpsk.InputError, match="at most 5,000,000 characters"):
        jpsk.parse("あ" * 5_000_001, split=False)


@pytest.mark.parametrize("call", [jpsk.segment, jpsk.tag, jpsk.parse])
@pytest.mark.parametrize("value", [None, b"abc", float("nan")])
def test_only_strings_are_text(call, value):
    with pytest.raises(TypeError, match="must be a str"):
        call(value)


def test_one_string_is_not_a_batch():
    with pytest.raises(TypeError, match="not one string"):
        parser().parse_many("雨だ。")


MANY = [
    lambda texts: jpsk.Segmenter().segment_many(texts),
    lambda texts: jpsk.Tagger().tag_many(texts),
    lambda texts: parser().parse_many(texts),
]


@pytest.mark.parametrize("call", MANY)
@pytest.mark.parametrize("table", [dict, pd.DataFrame, pa.table])
def test_a_tables_texts_are_analysed_and_never_its_names(call, table):
    texts = ["猫が鳴く。", "雨だ。"]
    assert (
        call(table({"本文": texts})) == call(dict(zip("甲乙", texts, strict=True))) == call(texts)
    )
    with pytest.raises(TypeError, match=r"one column.*'題', '本文'"):
        call(table({"題": texts, "本文": texts}))


def test_the_shared_hard_cases(shared):
    lines = (shared / "inputs" / "hard-text.jsonl").read_text("utf-8").splitlines()
    cases = {case["id"]: case["text"] for case in map(json.loads, lines)}
    for text in cases.values():
        spans = check_segment(jpsk.Segmenter(), text)
        check_clusters(text, spans)
        assert check_parse(parser(), text) == check_parse(parser(), text, False) == spans
    counts = {"ws-run": 1, "url": 1, "quote-split": 2, "bom-crlf": 2, "parentheses": 1}
    assert {name: len(jpsk.parse(cases[name])) for name in counts} == counts
    for format in READABLE_FORMATS:
        (read,) = loads(dumps(jpsk.parse(cases["reserved"]), format), format)
        assert [token.text for token in read.tokens] == jpsk.segment(cases["reserved"])
    assert (
        sum("example.com" in word and word[0] in "hi" for word in jpsk.segment(cases["url"])) == 2
    )
    assert len(jpsk.segment(cases["long-crash"] * 200_000)) == 200_000
    for name, repeats in (("long-line", 250_000), ("digit-run", 100_000)):
        text = cases[name] * repeats
        assert jpsk.Segmenter().wakati(text).replace(" ", "") == text
    assert [t.base for t in jpsk.tag(cases["stale"])] == jpsk.segment(cases["stale"])
    word = cases["userdict"].partition("を")[0]
    assert jpsk.Segmenter(user_words=[word]).segment(cases["userdict"])[0] == word
    *others, root = jpsk.parse(cases["parentheses"])[0].bunsetsu
    assert [b.head for b in others] == [root] * 3


def test_a_line_that_just_fills_a_block_is_cut_alike_whatever_follows():
    segmenter = jpsk.Segmenter()
    for size in range(4080, 4100):
        line = "猫" * (size - 4) + "はひげ根"
        assert segmenter.segment_many([line, "後"])[0] == segmenter.segment(line)
