"""Which word each bunsetsu asserts, whether it denies it, and in what voice."""

from typing import Any, NamedTuple

import numpy as np

from jpsk.grammar import denials as d
from jpsk.grammar.automata import longest_match, value_of
from jpsk.jit import Array, i64, inline, inner, jit_in_place, specialized, u64
from jpsk.trees.annotation import LABELS, VOICES
from jpsk.trees.batch import Batch
from jpsk.trees.records import TOKEN

# `token` is the word's own content token, and `stop` the first token after the word. `change` is
# the verb that makes one predicate with it, as in 安くなる or 気に入る, or 0. A bunsetsu `joins`
# the one before if its denial is that one's too, and `completes` it if it is only that denial,
# as ない is after 丁寧では. The word `is_absence` if it is ない itself. られる `may_be_potential`,
# though `voice` takes it for a passive.
FACTS = np.dtype(
    [(name, "i4") for name in ("token", "stop", "change")]
    + [(name, "?") for name in ("negated", "joins", "completes", "is_absence", "may_be_potential")]
    + [("voice", "u1")],
    align=True,
)
# A token's kind of phrase, whether that began before it, and its kind of word.
_MARKS = np.dtype([("phrase", "u1"), ("goes_on", "?"), ("word", "u1"), ("denies", "?")])
_PASSIVE, _CAUSATIVE = VOICES.index("passive"), VOICES.index("causative")  # they add up
_OPENERS, _CLOSERS = tuple(map(ord, "(（[［《")), tuple(map(ord, ")）]］》"))
_REACH_OF_ONLY = 16  # tokens
_COORDINATION = LABELS.index("P")


class Assertions(NamedTuple):
    """The first two have a row for each bunsetsu."""

    words: Array  # token records, with the long words' tags
    facts: Array
    strings: Array  # those of the long words, and then denials.SPELLINGS


class Source(NamedTuple):
    """A parsed batch as compiled code takes it."""

    text: Array
    sentences: Array
    bunsetsu: Array
    tokens: Array
    strings: Array  # the long words', which begin with the tokens' own
    long_words: Array
    firsts: Array  # by long word, its first token
    owners: Array  # by token, its long word


def source_of(batch: Batch) -> Source:
    long, firsts = layer = batch.long_words
    short = batch.codes, batch.sentences, batch.bunsetsu, batch.tokens
    return Source(*short, long.strings, long.tokens, firsts, layer.owners())


def assertions(batch: Batch, source: Source | None = None) -> Assertions:
    """Each content word (悪く in 悪くないかもしれない), and what the words after it make of it."""
    source, count = source or source_of(batch), len(batch.bunsetsu)
    words, facts = np.empty(count, TOKEN), np.zeros(count, FACTS)
    rules = d.rules_for(batch.long_words.batch.tags)
    _assert_all(rules, source, np.zeros(len(batch.tokens), _MARKS), words, facts)
    return Assertions(words, facts, np.concatenate([source.strings, d.SPELLINGS]))


@inline
def _flags(rules: d.Rules, tokens: Array, number: int) -> int:
    return i64(rules.tags[u64(tokens[u64(number)]["tag"])])


@inline
def depth_at(source: Source, token: int, depth: int) -> int:
    """In asides, given that of the token before. What they hold says nothing of a word."""
    code = i64(source.text[u64(source.tokens[u64(token)]["start"])])
    return max(depth + (code in _OPENERS) - (code in _CLOSERS), 0)


@inline
def _mark_tokens(rules: d.Rules, source: Source, first: int, stop: int, marks: Array) -> None:
    tokens, restricted_to, before = source.tokens, 0, 0
    for number in range(first, stop):
        phrase, end = longest_match(rules.phrases, source.text, tokens, number, stop)
        if phrase > d.FORMAL or (phrase == d.FORMAL and before & d.INFLECTS):
            for place in range(number, end):
                marks[u64(place)]["phrase"] = max(marks[u64(place)]["phrase"], phrase)
                marks[u64(place)]["goes_on"] |= place > number
        token, mark, flags = tokens[u64(number)], marks[u64(number)], _flags(rules, tokens, number)
        word = value_of(rules.words, source.strings, token["base"], token["reading"])
        if d.NOT <= word <= d.CAUSATIVE and not flags & d.AUXILIARY:
            word = 0
        denies = (flags & d.DENIES != 0) | (word == d.ABSENT) | (word == d.NOT)
        denies &= mark["phrase"] < d.HOLLOW
        # しか and the next denial together mean "only".
        mark["word"], mark["denies"] = word, denies and number >= restricted_to
        if word == d.ONLY and flags & d.FUNCTION_WORD:
            restricted_to = number + _REACH_OF_ONLY
        elif denies:
            restricted_to = 0
        before = flags


@inline
def _find_word(
    rules: d.Rules, source: Source, marks: Array, number: int, words: Array, fact: Any
) -> int:
    """Fill in a bunsetsu's word and its place, and return the word's first token."""
    row, tokens = source.bunsetsu[u64(number)], source.tokens
    token, least = i64(row["content"]), i64(row["first_token"])
    while token > least and d.FORMAL <= marks[u64(token)]["phrase"] <= d.HOLLOW:
        token -= 1
    owner, phrase = source.owners[u64(token)], marks[u64(token)]["phrase"]
    first, stop, last = token, token + 1, i64(source.firsts[u64(owner + 1)]) - 1
    if phrase >= d.FIRST_IDIOM:
        while first > least and marks[u64(first)]["goes_on"]:
            first -= 1
        while stop < row["token_stop"] and marks[u64(stop)]["goes_on"]:
            stop += 1
        words[number] = tokens[u64(token)]
        word, idiom = words[number], rules.idioms[u64(phrase - d.FIRST_IDIOM)]
        word["start"], word["end"] = tokens[u64(first)]["start"], tokens[u64(stop - 1)]["end"]
        word["base"] = len(source.strings) + idiom[0]
        word["reading"] = word["lemma"] = word["strings_end"] = len(source.strings) + idiom[1]
        word["tag"] = idiom[2] if idiom[2] >= 0 else word["tag"]
    elif _flags(rules, source.long_words, owner) & d.FUNCTION_WORD or (
        last > token and marks[u64(last)]["word"] == d.TOO and marks[u64(last - 1)]["denies"]
    ):
        # について is no bunsetsu's content, and 無さすぎる is a denial and no word of its own.
        words[number] = tokens[u64(token)]
    else:
        words[number] = source.long_words[u64(owner)]
        first, stop = source.firsts[u64(owner)], source.firsts[u64(owner + 1)]
    fact["token"], fact["stop"] = token, stop
    fact["is_absence"] = marks[u64(token)]["word"] == d.ABSENT and phrase < d.FIRST_IDIOM
    fact["is_absence"] &= stop - first == 1
    return first


@inline
def _read_ending(source: Source, marks: Array, first: int, stop: int, fact: Any) -> int:
    """Fill in the voice of the word that begins at `first`, and count its denials."""
    # A denial inside a compound, as in 味気ない or 不親切, is part of what is asserted.
    denials = i64(marks[u64(first)]["denies"] and fact["stop"] == first + 1)
    depth = 0
    for number in range(fact["stop"], stop):
        depth = depth_at(source, number, depth)
        if depth:
            continue
        mark, before = marks[u64(number)], marks[u64(number - 1)]
        denials += mark["denies"]
        # What one cannot do is far commoner than what is not done to one: 忘れられない.
        fact["may_be_potential"] |= mark["denies"] and before["word"] == d.PASSIVE_OR_ABLE
        if mark["word"] == d.CAUSATIVE and mark["phrase"] < d.HOLLOW:
            fact["voice"] |= _CAUSATIVE
        elif mark["word"] in (d.PASSIVE, d.PASSIVE_OR_ABLE):
            fact["voice"] |= _PASSIVE
            fact["may_be_potential"] = before["word"] == d.OFTEN_ABLE
    return denials


@inline
def _change(rules: d.Rules, tokens: Array, marks: Array, stop: int, fact: Any) -> int:
    number = i64(fact["stop"])
    has_particle = number + 1 < stop and marks[u64(number)]["word"] in (d.AS, d.INTO)
    number += has_particle
    if number >= stop or fact["is_absence"] or marks[u64(number)]["phrase"] >= d.HOLLOW:
        return 0
    word, flags = marks[u64(number)]["word"], _flags(rules, tokens, number)
    is_full = (
        flags & d.INFLECTS != 0 and not flags & d.AUXILIARY and word not in (d.ABSENT, d.EXISTS)
    )
    is_after_noun = not _flags(rules, tokens, fact["stop"] - 1) & d.INFLECTS
    return number if word == d.CHANGES or (is_full and is_after_noun) else 0


@inline
def _leans_on_next(
    rules: d.Rules, source: Source, marks: Array, row: Any, after: Any, denials_after: int
) -> bool:
    """Whether a bunsetsu takes its polarity from its head, the next: 丁寧では ない."""
    last = i64(row["function"])
    particle = marks[u64(last)]["word"]
    stem = last - (last > row["first_token"] and particle in (d.ALSO, d.TOPIC))
    is_adjective = _flags(rules, source.tokens, stem) & d.CONTINUES != 0
    if not (denials_after and (is_adjective or marks[u64(stem)]["word"] == d.AS)):
        return False
    if marks[u64(after["token"])]["word"] in (d.ABSENT, d.EXISTS):
        after["completes"] = stem < last or last + 1 == row["token_stop"]  # not so 狭く、 ない
        return bool(after["completes"])
    # 安くも 広くもない
    is_alike = is_adjective and _flags(rules, source.tokens, after["token"]) & d.CONTINUES != 0
    return bool(particle == d.ALSO and (is_alike or row["label"] == _COORDINATION))


@inner
def _assert_sentence(
    rules: d.Rules, source: Source, sentence: Any, marks: Array, words: Array, facts: Array
) -> None:
    _mark_tokens(rules, source, i64(sentence["first_token"]), i64(sentence["token_stop"]), marks)
    origin, stop = i64(sentence["first_bunsetsu"]), i64(sentence["bunsetsu_stop"])
    denials_after = 0
    for number in range(stop - 1, origin - 1, -1):
        row, fact = source.bunsetsu[u64(number)], facts[u64(number)]
        first = _find_word(rules, source, marks, number, words, fact)
        denials = _read_ending(source, marks, first, i64(row["token_stop"]), fact)
        if number + 1 < stop:
            after, is_linked = facts[u64(number + 1)], origin + row["head"] == number + 1
            if after["joins"] or (
                is_linked and _leans_on_next(rules, source, marks, row, after, denials_after)
            ):
                denials += denials_after
        fact["change"] = _change(rules, source.tokens, marks, i64(row["token_stop"]), fact)
        has_prefix = first > row["first_token"] and marks[u64(first - 1)]["word"] == d.UN
        has_prefix = has_prefix and _flags(rules, source.tokens, first - 1) & d.PREFIX != 0
        fact["negated"], denials_after = (denials + has_prefix) % 2 == 1, denials
        opening = marks[u64(row["first_token"])]
        fact["joins"] = number > origin and (opening["goes_on"] or opening["phrase"] == d.FORMAL)


@specialized
@jit_in_place
def _assert_all(rules: d.Rules, source: Source, marks: Array, words: Array, facts: Array) -> None:
    for sentence in source.sentences:
        _assert_sentence(rules, source, sentence, marks, words, facts)
