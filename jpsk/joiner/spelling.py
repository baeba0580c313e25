"""Composing a long word's base form, reading and lemma from those of its tokens."""

from typing import Any

from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.joiner.classes import FUNCTION_WORDS, INFLECTING_COUNT, Tagging
from jpsk.kernel.runs import copy_run
from jpsk.readings.silence import is_silent


@inline
def _put(strings: Array, size: int, source: Array, start: int, stop: int) -> int:
    return copy_run(strings, size, source, i64(start), i64(stop) - i64(start))


@inline
def _lemma_span(token: Any) -> tuple[int, int]:
    if token["lemma"] < token["strings_end"]:
        return i64(token["lemma"]), i64(token["strings_end"])
    return i64(token["base"]), i64(token["reading"])


@inner
def _put_inflected_lemma(text: Array, pool: Array, token: Any, strings: Array, size: int) -> int:
    """The lemma's stem with the token's own ending, as in 分かり; failing that, the token."""
    start, end, base, base_end = token["start"], token["end"], token["base"], token["reading"]
    lemma, lemma_end = _lemma_span(token)
    stem = 0
    while stem < min(end - start, base_end - base) and text[start + stem] == pool[base + stem]:
        stem += 1
    # Where the ending is only a lost る, one more kana must agree, or 取れ would pass for 取る's.
    ending = base_end - base - stem
    shared = ending + (stem == end - start and stem > 1)
    fits = stem > 0 and shared < lemma_end - lemma
    for back in range(1, shared + 1):
        fits = fits and pool[base_end - back] == pool[lemma_end - back]
    if not fits:
        return _put(strings, size, text, start, end)
    size = _put(strings, size, pool, lemma, lemma_end - ending)
    return _put(strings, size, text, start + stem, end)


@inner
def _spell(
    text: Array,
    pool: Array,
    tagging: Tagging,
    parts: Array,
    number: int,
    word: Any,
    strings: Array,
    size: int,
) -> int:
    """Only the last token of a word that inflects goes back to its base form."""
    inflects, last = tagging.inflects, len(parts) - 1
    plain = last if number < INFLECTING_COUNT and tagging.has_plain_form[parts[last]["tag"]] else -1
    has_reading = has_lemma = False
    word["base"] = size
    for place in range(len(parts)):
        token = parts[place]
        has_reading |= token["reading"] < token["lemma"]
        has_lemma |= token["lemma"] < token["strings_end"]
        if inflects[u64(token["tag"])] and place != plain:
            size = _put(strings, size, text, token["start"], token["end"])
        else:
            size = _put(strings, size, pool, token["base"], token["reading"])
    word["reading"] = size
    for place in range(len(parts) * has_reading):
        token = parts[place]
        if token["reading"] < token["lemma"]:
            size = _put(strings, size, pool, token["reading"], token["lemma"])
        elif not is_silent(text, parts, place):
            size = _put(strings, size, text, token["start"], token["end"])
    word["lemma"] = size
    for place in range(len(parts) * has_lemma):
        token = parts[place]
        if not inflects[u64(token["tag"])] or place == plain:
            start, stop = _lemma_span(token)
            size = _put(strings, size, pool, start, stop)
        elif FUNCTION_WORDS >> number & 1:  # について is no longer a form of 就く
            size = _put(strings, size, text, token["start"], token["end"])
        else:
            size = _put_inflected_lemma(text, pool, token, strings, size)
    word["strings_end"] = size
    return size


@inner
def fill_words(
    text: Array,
    pool: Array,
    tokens: Array,
    tagging: Tagging,
    firsts: Array,
    classes: Array,
    words: Array,
    strings: Array,
) -> int:
    """Return the length of `strings`, which begin with the tokens' own `pool`."""
    size = copy_run(strings, 0, pool, 0, len(pool))
    for index in range(len(words)):
        first, stop, number = firsts[index], firsts[index + 1], i64(classes[index])
        words[index] = tokens[u64(stop - 1)]
        word = words[index]
        word["tag"] = tagging.tags[u64(word["tag"]), u64(number)]
        if stop - first > 1:
            word["start"], word["left"] = tokens[u64(first)]["start"], tokens[u64(first)]["left"]
            size = _spell(text, pool, tagging, tokens[first:stop], number, word, strings, size)
    return size
