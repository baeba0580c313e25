import unicodedata

import conllu
import pytest
import rhoknp
from hypothesis import given
from hypothesis import strategies as st

from jpsk.errors import InputError
from jpsk.formats import dumps, loads, write
from jpsk.formats.readers.draft import Draft
from jpsk.trees.annotation import LABELS, Chunk
from jpsk.trees.packing import pack
from jpsk.trees.results import sentence_from
from jpsk.trees.tags import Tag

EXCHANGE_FORMATS = ["cabocha", "knp", "conllu", "jsonl"]

# JSON cannot keep a low surrogate apart from a high one before it, so only high ones are drawn.
characters = st.characters(exclude_categories=["Cs"]) | st.sampled_from('\\u0,"*#@+_|=\ud83d\u3099')
words = st.lists(characters.filter(lambda c: not c.isspace()), min_size=1, max_size=6).map("".join)
gaps = st.text(" \t\r\n\u3000\xa0\x1c", max_size=2)
tags = st.builds(Tag, words.filter(lambda pos: pos != "_"), words | st.just(""), words)


@st.composite
def annotations(draw):
    draft = Draft()
    count = draw(st.integers(1, 4))
    for index in range(count):
        first = len(draft.words)
        for surface in draw(st.lists(words, min_size=1, max_size=3)):
            draft.add_word(surface, draw(tags), surface + "る", draw(words.map("読".__add__)))
            draft.add_gap(draw(gaps))
        content = draw(st.integers(first, len(draft.words) - 1))
        function = draw(st.integers(content, len(draft.words) - 1))
        link = -1, "D", 1.0
        if index < count - 1:
            link = draw(st.integers(index + 1, count - 1)), draw(st.sampled_from(LABELS)), 0.25
        draft.chunks.append(Chunk(first, *link, 0.0, content, function))
    return draft.annotation()


def skeleton(annotation):
    """What every exchange format keeps."""
    words = [(word.start, word.end, word.base) for word in annotation.words]
    return annotation.text, words, [chunk[:2] for chunk in annotation.chunks]


def without_layers(annotation):
    """CoNLL-U has these besides, since its writer asks the models for them."""
    words = tuple(word._replace(link=None) for word in annotation.words)
    return annotation._replace(words=words, entities=(), settled=())


def read_back(annotations, format):
    text = write(pack(annotations), format)
    return [sentence.annotation() for sentence in loads(text, format)]


@pytest.mark.parametrize("format", EXCHANGE_FORMATS)
def test_words_that_look_like_marks(awkward, format):
    assert list(map(skeleton, read_back(awkward, format))) == list(map(skeleton, awkward))


@pytest.mark.parametrize("format", EXCHANGE_FORMATS)
@given(st.lists(annotations(), max_size=2))
def test_any_text(format, originals):
    copies = read_back(originals, format)
    assert list(map(skeleton, copies)) == list(map(skeleton, originals))
    if format in ("jsonl", "conllu"):
        assert list(map(without_layers, copies)) == originals


@pytest.mark.parametrize("source", EXCHANGE_FORMATS)
@pytest.mark.parametrize("target", EXCHANGE_FORMATS)
def test_converting_between_formats(reading, source, target):
    first = dumps(sentence_from(reading), source)
    second = dumps(loads(first, source), target)
    assert skeleton(loads(second, target)[0].annotation()) == skeleton(reading)
    assert "動詞" in loads(second, target)[0].root.tokens[0].pos
    assert source != target or first == second


@pytest.mark.parametrize("format", EXCHANGE_FORMATS)
def test_tagged_and_parsed_sentences_in_one_batch(reading, format):
    mixed = [reading._replace(chunks=()), reading, reading._replace(chunks=())]
    assert list(map(skeleton, read_back(mixed, format))) == list(map(skeleton, mixed))


def test_json_lines_keeps_offsets(reading):
    (sentence,) = loads(dumps([sentence_from(reading, start=12)], "jsonl"), "jsonl")
    assert (sentence.start, sentence.root.start) == (12, 17)


@pytest.mark.parametrize(
    ("text", "format", "cause"), [("", "svg", "cannot read"), ("EOS\n?\nEOS", "knp", "knp:2: ")]
)
def test_loads_refuses(text, format, cause):
    with pytest.raises(InputError, match=cause):
        loads(text, format)


def test_rhoknp_reads_our_knp(awkward, reading):
    annotations = [reading, *awkward]
    blocks = write(pack(annotations), "knp").split("\nEOS\n")[:-1]
    sentences = [rhoknp.Sentence.from_knp(block + "\nEOS\n") for block in blocks]
    for sentence, annotation in zip(sentences, annotations, strict=True):
        assert len(sentence.morphemes) == len(annotation.words)
        heads = [phrase.parent_index for phrase in sentence.phrases]
        assert heads == [chunk.head for chunk in annotation.chunks]
    verb = sentences[0].morphemes[4]
    assert verb.to_knp() == "読ん よん 読む 動詞 2 * 0 子音動詞マ行 9 基本連用形 8 NIL\n"


def test_the_conllu_package_reads_our_conllu(awkward, reading):
    annotations = [reading, *awkward]
    text = write(pack(annotations), "conllu")
    assert unicodedata.is_normalized("NFC", text)
    sentences = conllu.parse(text)
    assert list(map(len, sentences)) == [len(annotation.words) for annotation in annotations]
    assert sentences[0].metadata == {"sent_id": "1-0", "text": "猫が 本を読んだ"}
    assert [(word["upos"], word["head"], word["deprel"]) for word in sentences[0]] == [
        *[("NOUN", 5, "nsubj"), ("ADP", 1, "case"), ("NOUN", 5, "obj"), ("ADP", 3, "case")],
        *[("VERB", 0, "root"), ("AUX", 5, "aux")],
    ]


def test_dumps_takes_the_sentences_of_many_texts(reading):
    sentence = sentence_from(reading)
    assert dumps([[sentence, sentence], [], [sentence]], "knp") == dumps([sentence] * 3, "knp")
    with pytest.raises(TypeError, match="not str"):
        dumps(["猫"], "knp")
