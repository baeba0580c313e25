"""How much text stands for a bunsetsu's word: the whole name, or the title that it ends."""

from jpsk.frames import markers as m
from jpsk.grammar.negation import Source
from jpsk.jit import i64, inner, u64

NO_TOKEN = -1
CLOSERS = tuple(map(ord, "」』》〉】”"))  # each is the code point after its opener
_LONGEST_TITLE = 48  # tokens


@inner
def name_start(markers: m.Markers, source: Source, least: int, token: int) -> int:
    """Where the run of nouns begins whose last holds this token. `least` is the bunsetsu's first.

    A time is no part of the name after it, as in 1976年Apple, but it is of a longer time.
    """
    word = i64(source.owners[u64(token)])
    is_time = 0 < m.role_of(markers, source, i64(source.firsts[u64(word + 1)]) - 1) <= m.UNIT
    while source.firsts[u64(word)] > least:
        last = i64(source.firsts[u64(word)]) - 1
        last -= last > least and m.role_of(markers, source, last) == m.LINK
        before = i64(source.owners[u64(last)])
        is_noun = m.kind_of(markers, source.long_words[u64(before)]) == m.NOUN
        is_own_time = not is_time and 0 < m.role_of(markers, source, last) <= m.UNIT
        if not is_noun or is_own_time or source.firsts[u64(before)] < least:
            break
        word = before
    return i64(source.long_words[u64(word)]["start"])


@inner
def opener_of(source: Source, least: int, closer: int) -> int:
    """The token, from `least` on, that opens what this one closes; or NO_TOKEN."""
    text, tokens, depth = source.text, source.tokens, 0
    wanted = i64(text[u64(tokens[u64(closer)]["start"])]) - 1
    for token in range(closer, max(least, closer - _LONGEST_TITLE) - 1, -1):
        code = i64(text[u64(tokens[u64(token)]["start"])])
        depth += i64(code == wanted + 1) - i64(code == wanted)
        if not depth:
            return token
    return NO_TOKEN
