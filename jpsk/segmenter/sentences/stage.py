"""Splitting words into sentences, and setting their asides apart."""

import numpy as np

from jpsk.jit import Array, i64, inner, jit_in_place, specialized
from jpsk.segmenter.sentences.faces import face_last, may_begin_face
from jpsk.segmenter.sentences.line_breaks import line_stop
from jpsk.segmenter.sentences.marks import (
    NONE,
    Passage,
    codes_of,
    first_kind,
    index_in,
    is_in,
    mark_of,
)
from jpsk.segmenter.sentences.notes import is_note
from jpsk.segmenter.sentences.stops import sentence_stop
from jpsk.text.characters import CLOSERS, OPENERS, SYMBOL, character_table
from jpsk.text.tabs import has_tab
from jpsk.text.units import Words
from jpsk.trees.batch import Batch
from jpsk.trees.records import SENTENCE

MAX_BRACKETED = 1000  # words; a bracket that stays open longer is taken for a stray one
_MAX_DEPTH = 16
_PARENTHESIS = ord("(")
_OPENERS, _CLOSERS = codes_of(OPENERS + '"'), codes_of(CLOSERS + '"')


def add_sentences(batch: Batch) -> Batch:
    """The stage that finds the sentences among a batch's words, and the order to read them in."""
    count = len(batch.words.starts)
    order, partners = np.empty(count, np.int64), np.empty(count, np.int64)
    sentences = np.empty(len(batch.documents) + (count if batch.split else 0), SENTENCE)
    given = character_table(), batch.codes, batch.words, batch.documents, bool(batch.split)
    found = lay_out(*given, partners, np.empty(count, np.bool_), order, sentences)
    batch.sentences, batch.order = sentences[:found], order
    return batch


@inner
def _pair_brackets(passage: Passage, first: int, stop: int, stack: Array) -> None:
    """Give each opening bracket and face mark the word that closes it. Stray brackets get none."""
    words, partners = passage.words, passage.partners
    depth, face_end = 0, NONE
    for word in range(first, stop):
        partners[word], passage.faces[word] = NONE, False
        if word > face_end and may_begin_face(words, word):
            face_end = partners[word] = face_last(passage, word, first, stop, depth > 0)
            passage.faces[word] = face_end != NONE
        mark = mark_of(words, word)
        if mark == 0 or word <= face_end:
            continue
        closes, level = index_in(_CLOSERS, mark), NONE
        for below in range(depth - 1, max(depth - _MAX_DEPTH, 0) - 1, -1):
            if closes != NONE and mark_of(words, stack[below]) == _OPENERS[closes]:
                level = below
                break
        if level != NONE and word - stack[level] <= MAX_BRACKETED:
            partners[stack[level]], depth = word, level
        elif is_in(_OPENERS, mark):
            stack[depth] = word
            depth += 1


@inner
def _order_words(passage: Passage, first: int, stop: int, order: Array) -> int:
    """Put the sentence's core before its asides, and return where the core stops."""
    words, partners = passage.words, passage.partners
    place, core_stop, has_text = first, stop, False
    for asides in (False, True):
        word = first
        while word < stop:
            is_aside = partners[word] != NONE and (
                passage.faces[word]
                or mark_of(words, word) == _PARENTHESIS
                or is_note(passage, word, first, stop)
            )
            if is_aside:  # it joins the bunsetsu before it, or at the start the one after
                gaps = max(word, first + 1), min(partners[word] + 1 + (word == first), stop)
                is_aside = not has_tab(passage.text, words, *gaps)
            after = partners[word] + 1 if is_aside else word + 1
            if is_aside == asides:
                has_text |= not asides and first_kind(words, word) < SYMBOL
                for member in range(word, after):
                    order[place] = member
                    place += 1
            word = after
        core_stop = core_stop if asides else place
        if place == stop:
            break
    if has_text:
        return core_stop
    for word in range(first, stop):  # a sentence that is all in parentheses is no aside
        order[word] = word
    return stop


@specialized
@jit_in_place
def lay_out(
    table: Array,
    text: Array,
    words: Words,
    documents: Array,
    split: bool,
    partners: Array,
    faces: Array,
    order: Array,
    sentences: Array,
) -> int:
    """Fill `order` and `sentences`, and return how many those are."""
    passage = Passage(table, text, words, partners, faces)
    found = first = i64(0)  # a literal 0 would have each helper compiled once more
    for document in range(len(documents) - 1):
        document_stop = lines_stop = first
        while (
            document_stop < len(partners) and words.starts[document_stop] < documents[document + 1]
        ):
            document_stop += 1
        while True:  # at least once, so that a blank text has its empty sentence
            if first == lines_stop:
                lines_stop = line_stop(passage, first, document_stop) if split else document_stop
                _pair_brackets(passage, first, lines_stop, order[first:])
            stop = sentence_stop(passage, first, lines_stop) if split else lines_stop
            sentence = sentences[found]
            sentence["core_stop"] = _order_words(passage, first, stop, order)
            sentence["first_token"], sentence["token_stop"] = first, stop
            sentence["origin"], sentence["document"] = documents[document], document
            sentence["first_bunsetsu"] = sentence["bunsetsu_stop"] = 0
            found, first = found + 1, stop
            if first == document_stop:
                break
    return found
