"""A sentence's tokens as a table of feature values. Tags may be UniDic's or JUMAN's."""

from functools import lru_cache, reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.kernel.bits import assume
from jpsk.kernel.runs import CHUNK, copy_chunk
from jpsk.text.characters import EMOJI, LETTER
from jpsk.text.codes import from_codes
from jpsk.text.symbols import EMPTY, extended, symbol_of, symbol_of_codes, symbol_of_key
from jpsk.text.tabs import has_tab
from jpsk.text.units import Words
from jpsk.trees.batch import Batch
from jpsk.trees.records import rows_of
from jpsk.trees.tags import Tag, TagSet

# The columns. Those up to CATEGORY follow from the tag.
MAJOR, POS, INFLECTION, FORM, FORM_OR_POS, ROLE, CATEGORY = range(7)
WORD, LEMMA, FIRST_CHAR, LAST_CHAR, SCRIPT, SPACED, TOKEN_NUMBER = range(7, 14)
# The run of content words around a token: how long it is on each side, and what bounds it.
RUN_BEFORE, RUN_AFTER, WORD_BEFORE_RUN, WORD_AFTER_RUN = range(14, 18)
LENGTH, STYLE, AFTER_TAB = range(18, 21)
TOKEN_COLUMNS = 21
EDGE = 1  # every value of the rows beyond a sentence's ends
MARGIN = 3  # such rows on each side

# Roles. LIGHT words, such as する and いる, are the content word only when there is no other.
CONTENT, LIGHT, FUNCTION, COMMA, STOP, OPENER, CLOSER, MARK = range(2, 10)
NOMINAL, PREDICATE, PARTICLE, MODIFIER, OTHER = range(2, 7)  # categories
_ROLES = {
    COMMA: ("補助記号-読点", "特殊-読点"),
    STOP: ("補助記号-句点", "特殊-句点"),
    OPENER: ("補助記号-括弧開", "特殊-括弧始"),
    CLOSER: ("補助記号-括弧閉", "特殊-括弧終"),
    MARK: ("補助記号", "特殊", "空白"),
    FUNCTION: ("助詞", "助動詞", "判定詞"),
    LIGHT: (
        "動詞-非自立可能", "形容詞-非自立可能", "形状詞-助動詞語幹", "名詞-助動詞語幹",
        "接尾辞-形状詞的", "接尾辞-動詞", "接尾辞-形容詞的", "接尾辞-形容詞性述語",
    ),
}  # fmt: skip
_LAUGH, _MARK_POS = ord("w"), symbol_of("補助記号-一般")
_STRAIGHT_QUOTE = symbol_of('"')
_BRACKET_POS = np.array([symbol_of(_ROLES[role][0]) for role in (OPENER, CLOSER)], np.uint32)
_CATEGORIES = {
    PARTICLE: ("助詞",),
    MODIFIER: ("副詞", "連体詞", "接続詞", "指示詞-連体詞", "指示詞-副詞"),
    NOMINAL: ("名詞", "代名詞", "指示詞", "接尾辞-名詞", "記号", "未定義語"),
}


class TokenSource(NamedTuple):
    """A tagged batch as compiled code takes it."""

    text: Array
    words: Words
    tokens: Array
    strings: Array
    tags: Array
    order: Array


def source_of(batch: Batch) -> TokenSource:
    return TokenSource(
        batch.codes, batch.words, batch.tokens, batch.strings, tag_table(batch.tags), batch.order
    )


def tag_strings(tag: Tag) -> tuple[str, ...]:
    """What the columns MAJOR to FORM_OR_POS stand for."""
    form = tag.inflection_form.partition("-")[0]
    return tag.pos.partition("-")[0], tag.pos, tag.inflection_type, form, form or tag.pos


def token_strings(batch: Batch) -> set[str]:
    """Every word, base form and part of a tag in a batch: the strings behind the feature values."""
    folded = batch.words.folded
    spelled = from_codes(folded.codes[: folded.offsets[-1]])
    strings = {spelled[start:stop] for start, stop in pairwise(folded.offsets.tolist())}
    strings |= {batch.string_pool[a:b] for a, b in rows_of(batch.tokens, "base", "reading")}
    strings |= {part for tag in batch.tags.tags for part in tag_strings(tag)}
    # An ending is a run of function words, and is written with a space before each.
    roles, ending = tag_table(batch.tags)[batch.tokens["tag"], ROLE].tolist(), ""
    for role, (start, stop) in zip(roles, pairwise(folded.offsets.tolist()), strict=True):
        ending = f"{ending[-40:]} {spelled[start:stop]}" if role in (LIGHT, FUNCTION) else ""
        strings |= {ending, ending[ending.find(" ", 1) :]} if ending.count(" ") > 1 else {ending}
    return strings


def value_of(string: str) -> int:
    """The feature value that one of `token_strings` stands for."""
    if string.startswith(" "):
        return reduce(extended, map(symbol_of, string.split()), EMPTY)
    return symbol_of(string)


@lru_cache(maxsize=8)
def tag_table(tags: TagSet) -> Array:
    """A row for each tag, padded to one chunk."""
    rows = [_tag_row(tag) for tag in tags.tags]
    return np.array(rows, np.uint32).reshape(len(rows), CHUNK // 4)


@lru_cache(maxsize=8192)
def _tag_row(tag: Tag) -> tuple[int, ...]:
    def first_match(prefixes: dict[int, tuple[str, ...]], default: int) -> int:
        return next((key for key in prefixes if tag.pos.startswith(prefixes[key])), default)

    category = PREDICATE if tag.inflection_form else first_match(_CATEGORIES, OTHER)
    return *map(symbol_of, tag_strings(tag)), first_match(_ROLES, CONTENT), category, 0


@inline
def _is_laughter(codes: Array, before: Array) -> bool:
    """The www of ウケるwww, which is read like an emoji."""
    laughs = 0
    while laughs < len(codes) and codes[laughs] == _LAUGH:
        laughs += 1
    return laughs == len(codes) and before[SCRIPT] & 15 > LETTER


@inner
def fill_token_table(source: TokenSource, first: int, stop: int, table: Array) -> None:
    """Describe the tokens order[first:stop], from row MARGIN on."""
    assume(table.shape[1] == TOKEN_COLUMNS)
    words, folded = source.words, source.words.folded
    for margin in range(MARGIN):
        for column in range(TOKEN_COLUMNS):
            table[margin, column] = table[MARGIN + stop - first + margin, column] = EDGE
    quotes = 0
    for place, number in enumerate(source.order[first:stop]):
        row, token = table[u64(MARGIN + place)], source.tokens[u64(number)]
        copy_chunk(row, 0, source.tags[token["tag"]], 0)
        start, end = folded.offsets[u64(number)], folded.offsets[u64(number + 1)]
        row[WORD] = row[LEMMA] = symbol_of_key(folded.keys[u64(number)])
        if row[FORM]:
            row[LEMMA] = symbol_of_codes(source.strings[token["base"] : token["reading"]])
        row[FIRST_CHAR], row[LAST_CHAR] = folded.codes[u64(start)], folded.codes[u64(end - 1)]
        row[SCRIPT] = folded.kinds[u64(start)] << 4 | folded.kinds[u64(end - 1)]
        row[SPACED] = place > 0 and words.starts[number] > words.ends[number - 1]
        row[AFTER_TAB] = row[SPACED] and has_tab(source.text, words, number, number + 1)
        row[TOKEN_NUMBER] = number
        row[LENGTH] = min(end - start, 5)
        if row[WORD] == _STRAIGHT_QUOTE:  # its tag cannot tell which way it faces
            row[ROLE], row[POS] = OPENER + quotes % 2, _BRACKET_POS[quotes % 2]
            quotes += 1
        elif (
            row[FIRST_CHAR] == _LAUGH
            and place
            and _is_laughter(folded.codes[start:end], table[MARGIN + place - 1])
        ):
            row[ROLE], row[POS], row[SCRIPT] = MARK, _MARK_POS, EMOJI << 4 | EMOJI
    _note_surroundings(table[MARGIN : MARGIN + stop - first])


@inline
def _note_surroundings(rows: Array) -> None:
    """STYLE is the sentence's last function word, which tells polite text from reference text."""
    length, bound, style = 1, EDGE, EDGE
    for row in rows:
        length, bound = (length + 1, bound) if row[ROLE] == CONTENT else (1, i64(row[WORD]))
        row[RUN_BEFORE], row[WORD_BEFORE_RUN] = min(length, 5), bound
        style = (
            i64(row[LEMMA])
            if row[ROLE] in (LIGHT, FUNCTION)
            else EDGE
            if row[ROLE] == CONTENT
            else style
        )
    length, bound = 1, EDGE
    for place in range(len(rows) - 1, -1, -1):
        row = rows[place]
        length, bound = (length + 1, bound) if row[ROLE] == CONTENT else (1, i64(row[WORD]))
        row[RUN_AFTER], row[WORD_AFTER_RUN], row[STYLE] = min(length, 5), bound, style
