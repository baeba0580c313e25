"""spaCy's `noun_chunks`: noun phrases that hold no other, no clause and no particle."""

from collections.abc import Iterator
from typing import Any

_NOUNS = "NOUN", "PROPN", "PRON", "NUM"
_PARTS_OF_WORDS = "compound", "nummod"
_MODIFIERS = *_PARTS_OF_WORDS, "det"
_IN_MODIFIER = *_PARTS_OF_WORDS, "advmod", "punct"
_TRAILING = "aux", "cop", "fixed", "mark", "punct"  # these go with their head, as な with 静か
_NO_HEADS = *_PARTS_OF_WORDS, "fixed", "case"


def noun_phrases(doc: Any) -> Iterator[tuple[int, int, int]]:
    """The start, end and label of each: この新しい本 and 太郎 in この新しい本は太郎のだ."""
    found, last = [], len(doc) - 1
    while last >= 0:
        noun, start = doc[last], last
        if noun.pos_ in _NOUNS and (noun.dep_ not in _NO_HEADS or _is_cut_off(noun)):
            start = _start_of(noun)
            found.append((start, last + 1, doc.vocab.strings.add("NP")))
        last = start - 1
    return reversed(found)


def _is_cut_off(noun: Any) -> bool:
    """Whether it is a part of a compound noun that the phrase of its head did not reach."""
    return noun.dep_ in _PARTS_OF_WORDS and noun.head.pos_ in _NOUNS


def _start_of(noun: Any) -> int:
    doc, start, is_bracketed = noun.doc, noun.i, False
    has_closer = False  # an opening bracket is taken only with its partner
    for place in range(noun.i - 1, -1, -1):
        word = doc[place]
        if word.tag_.endswith("括弧閉"):
            has_closer = True
        elif word.head.i < place and word.dep_ in _TRAILING:
            continue
        elif start <= word.head.i <= noun.i and (
            _modifies(word) or (is_bracketed and word.tag_.endswith("括弧開"))
        ):
            start, is_bracketed = place, has_closer
        else:
            break
    return int(start)


def _modifies(word: Any) -> bool:
    if word.dep_ in ("acl", "amod") and word.pos_ == "ADJ":
        return all(child.dep_ in _IN_MODIFIER for child in word.lefts)
    return word.dep_ in _MODIFIERS or (word.dep_ == "advmod" and word.head.pos_ == "ADJ")
