import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from invariants import FRAGMENTS

import jpsk
from jpsk.formats import dumps, loads
from jpsk.pipeline import PIECE
from jpsk.text.lines import read_lines
from jpsk.trees.results import batch_of, sentences_of

TEXT = "兄は図書館で借りた「小説」を読んでいる。弟はPythonを勉強した。"


def wrapped(text, width, end="\n"):
    return end.join(text[start : start + width] for start in range(0, len(text), width))


def parts_of(sentences):
    return [part for s in sentences for part in (s, *s.bunsetsu, *s.tokens)]


def assert_offsets_hold(text, sentences):
    for part in parts_of(sentences):
        surface = text[part.start : part.end]
        assert surface == surface.strip()
        assert "".join(surface.split()) == "".join(part.text.split())


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [1, 4, 7])
def test_wrapping_changes_only_the_offsets(width, end):
    text = wrapped(TEXT, width, end)
    sentences, plain = jpsk.parse(text, join_lines=True), jpsk.parse(TEXT)
    assert [s.annotation() for s in sentences] == [s.annotation() for s in plain]
    assert [b.bare_text for b in sentences[0].bunsetsu] == [b.bare_text for b in plain[0].bunsetsu]
    assert dumps(sentences, "cabocha") == dumps(plain, "cabocha")
    assert_offsets_hold(text, sentences)
    assert jpsk.segment(text, join_lines=True) == jpsk.segment(TEXT)


def test_json_has_the_callers_offsets_and_is_read_back():
    sentences = jpsk.parse(wrapped(TEXT, 4), join_lines=True)
    written = dumps(sentences, "jsonl")
    records = map(json.loads, written.splitlines())
    for record, sentence in zip(records, sentences, strict=True):
        parts = [record, *record["bunsetsu"], *(t for b in record["bunsetsu"] for t in b["tokens"])]
        assert [(part["text"], part["start"], part["end"]) for part in parts] == [
            (part.text, part.start, part.end) for part in parts_of([sentence])
        ]
    assert [p.text for p in parts_of(loads(written, "jsonl"))] == [
        p.text for p in parts_of(sentences)
    ]


def test_a_blank_line_ends_a_paragraph_and_english_keeps_its_spaces():
    text = "見出\nし\n \nThank you for your\nhelp\n"
    assert [s.text for s in jpsk.parse(text, join_lines=True)] == [
        "見出し",
        "Thank you for your help",
    ]


@given(st.lists(st.lists(st.sampled_from([*FRAGMENTS, *"\n" * 20])).map("".join), max_size=4))
def test_every_call_agrees_on_any_text(texts):
    parser, segmenter = jpsk.Parser(), jpsk.Segmenter()
    parsed, words = parser.parse_many(texts, join_lines=True), []
    for text, sentences in zip(texts, parsed, strict=True):
        assert_offsets_hold(text, sentences)
        tokens = [token for sentence in sentences for token in sentence.tokens]
        assert jpsk.tag(text, join_lines=True) == tokens
        assert segmenter.spans(text, join_lines=True) == [(t.start, t.end) for t in tokens]
        words.append([token.text for token in tokens])
        for copies in (pickle.loads(pickle.dumps(sentences)), sentences_of(batch_of(sentences))):
            assert copies == sentences
            assert [token for sentence in copies for token in sentence.tokens] == tokens
    assert segmenter.segment_many(texts, join_lines=True) == words


def test_offsets_hold_through_the_windows_of_a_long_text():
    count = 2 * PIECE // len(TEXT)
    text = wrapped(TEXT * count, 7, "\r\n")
    sentences = jpsk.parse(text, join_lines=True)
    assert len(sentences) == 2 * count
    assert_offsets_hold(text, sentences[::50])


def test_wrapped_wikipedia_gives_the_same_trees(shared):
    lines = read_lines(shared / "corpora" / "raw" / "wikipedia.txt.gz", "utf-8")
    parser = jpsk.Parser()
    joined = parser.parse_many([wrapped(line, 40) for line in lines], join_lines=True)
    for found, plain in zip(joined, parser.parse_many(lines), strict=True):
        assert [s.annotation() for s in found] == [s.annotation() for s in plain]
