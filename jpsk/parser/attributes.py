"""What is known of each bunsetsu, and of a pair, as a table of feature values.

A bunsetsu's own values are worked out once. What lies between two is read from running totals,
and looking ahead stops after _REACH bunsetsu, so a sentence takes linear time.
"""

import itertools

import numpy as np

from jpsk.jit import Array, i64, inline, inner
from jpsk.kernel.bits import assume
from jpsk.parser import tokens as t
from jpsk.text.symbols import EMPTY, extended, symbol_of

# A bunsetsu's columns. Three of its words have WORD_COLUMNS each, copied from the token table:
# the content word, the rightmost content or light word, and the last that is not punctuation.
WORD_COLUMNS = t.SCRIPT + 1
CONTENT, TAIL, FUNCTION = (WORD_COLUMNS * word for word in range(3))
_OWN = 3 * WORD_COLUMNS
_column = itertools.count(_OWN)


def _columns(count: int) -> list[int]:
    return list(itertools.islice(_column, count))


CONTENT_TOKEN, FUNCTION_TOKEN, FIRST_WORD, BEFORE_CONTENT, ENDING, MARKER, SIGNATURE = _columns(7)
PUNCTUATION, OPENER, CLOSER, POSITION, SIZE, KIND, CASE = _columns(7)
LAST_FORM, NEXT_SAME, NEXT_PREDICATE = _columns(3)
# Running totals over the bunsetsu before this one.
CASES = "が", "を", "に", "で", "と", "は", "も", "から", "へ", "より", "まで"
COMMAS, OPENERS, CLOSERS, PREDICATES, CASE_TOTALS, *_ = _columns(4 + len(CASES))
# These change as bunsetsu are attached.
LAST_CHILD, NEAREST_CHILD_WORD, CHILD_CASES, CHILD_COUNT = _columns(4)
CHILDREN_KEPT = 4
OWN_HEAD_POS, CHILDREN, *_ = _columns(1 + CHILDREN_KEPT)
COLUMNS = next(_column)

# The pair's columns, in a row of their own.
DISTANCE, COMMAS_BETWEEN, BRACKETS, SAME_BETWEEN, CASE_TAKEN = range(5)
LIKENESS, LIKENESS_LATER, LIKENESS_AFTER, SAME_CHILD = range(5, 9)
OPENER_BETWEEN, CLOSER_BETWEEN, COMMA_BETWEEN, PREDICATES_BETWEEN = range(9, 13)
STEPS, STEPS_LEFT, CASES_BETWEEN = range(13, 16)

# The values of those columns that hold a code. Trained models depend on these numbers.
IS_FIRST, IS_LAST = 1, 2  # POSITION's flags
ADJACENT, NEAR, FAR = 1, 2, 6  # DISTANCE: 1, 2 to 5, or more
OPENED, CLOSED, INSIDE, MODIFIER_CLOSES = 1, 2, 4, 8  # BRACKETS' flags
BEFORE_HEAD, AT_HEAD, AFTER_HEAD, NOWHERE = range(1, 5)  # SAME_BETWEEN: the marker's next use
NO_CHILD, OTHER_CHILD, LIKE_CHILD = range(1, 4)  # SAME_CHILD
# LIKENESS and its like. Sharing the part of speech, or the script and size, each adds 1 to SLIGHT.
UNLIKE, SLIGHT, SOME, MUCH, SAME_START, SAME_END, SAME_WORD = range(1, 8)

NONE = 2  # a value that makes a feature of there being nothing; 0 makes no feature
_REACH = 10
_CASE_SYMBOLS = np.array([symbol_of(case) for case in CASES], np.uint32)
_CORE_CASES = sum(1 << CASES.index(case) for case in "がをには")
_GENITIVE = symbol_of("の")  # as in 男の子, where the content word is still to come


@inline
def _copy_word(token: Array, row: Array, first_column: int) -> None:
    for column in range(WORD_COLUMNS):
        row[first_column + column] = token[column]


@inline
def _meant_word(tokens: Array) -> int:
    """The content word that users get: 降る in 降るかもしれない, where the features have しれ."""
    meant, is_closed = -1, False
    for index, token in enumerate(tokens):
        role = token[t.ROLE]
        if (role == t.CONTENT and not is_closed) or (meant < 0 and role <= t.FUNCTION):
            meant = index
        elif role == t.FUNCTION:
            is_closed |= token[t.WORD] != _GENITIVE or tokens[index - 1, t.CATEGORY] != t.NOMINAL
        elif role in (t.OPENER, t.CLOSER):
            is_closed = False
    return tokens[max(meant, 0), t.TOKEN_NUMBER]


@inner
def _describe(tokens: Array, row: Array) -> None:
    """The values that depend on one bunsetsu's tokens alone."""
    assume(tokens.shape[1] == t.TOKEN_COLUMNS)
    for column in range(_OWN, COLUMNS):
        row[column] = 0
    row[LAST_FORM] = NONE
    content = tail = function = -1
    ending = EMPTY
    for index, token in enumerate(tokens):
        role = token[t.ROLE]
        if role <= t.FUNCTION:
            function = index
            if role == t.CONTENT or content < 0:
                content, ending = index, EMPTY
            else:
                ending = extended(ending, token[t.WORD])
            tail = index if role != t.FUNCTION or tail < 0 else tail
            row[PUNCTUATION], row[LAST_FORM] = 0, token[t.FORM] or row[LAST_FORM]
        elif role == t.OPENER:
            row[OPENER] = token[t.WORD]
        elif role == t.CLOSER:
            row[CLOSER] = token[t.WORD]
        else:
            row[PUNCTUATION] = token[t.WORD] if role == t.MARK else role
    content, tail, function = max(content, 0), max(tail, 0), max(function, 0)
    _copy_word(tokens[content], row, CONTENT)
    _copy_word(tokens[tail], row, TAIL)
    _copy_word(tokens[function], row, FUNCTION)
    last = tokens[function]
    row[CONTENT_TOKEN], row[FUNCTION_TOKEN] = _meant_word(tokens), last[t.TOKEN_NUMBER]
    row[FIRST_WORD] = tokens[0, t.WORD]
    row[BEFORE_CONTENT] = tokens[content - 1, t.POS] if content else NONE
    row[ENDING], row[SIZE] = ending, min(content + 1, 4)
    is_particle = last[t.CATEGORY] == t.PARTICLE
    # Kudo and Matsumoto's "functional representation", which describes a child to its head.
    row[MARKER] = (
        last[t.WORD] if is_particle or last[t.CATEGORY] == t.MODIFIER else last[t.FORM_OR_POS]
    )
    is_predicate = t.PREDICATE in (tokens[tail, t.CATEGORY], last[t.CATEGORY])
    row[KIND] = t.PREDICATE if is_predicate else tokens[content, t.CATEGORY]
    for case, symbol in enumerate(_CASE_SYMBOLS):
        row[CASE] |= (is_particle and last[t.WORD] == symbol) << case
    row[SIGNATURE] = extended(row[MARKER], row[PUNCTUATION])
    row[LAST_CHILD] = NONE
    row[CHILD_CASES] = 1 << len(CASES)  # so that having none is a feature too


@inner
def fill_bunsetsu_table(tokens: Array, bounds: Array, table: Array) -> None:
    """Bunsetsu i has tokens[bounds[i]:bounds[i + 1]]. The row after the last is the edge."""
    assume((tokens.shape[1] == t.TOKEN_COLUMNS) & (table.shape[1] == COLUMNS))
    count = len(bounds) - 1
    for column in range(COLUMNS):
        table[count, column] = t.EDGE
    for index in range(count):
        row = table[index]
        _describe(tokens[bounds[index] : bounds[index + 1]], row)
        row[POSITION] = (index == 0) * IS_FIRST | (index == count - 1) * IS_LAST
        if index:
            last = table[index - 1]
            row[COMMAS] = last[COMMAS] + (last[PUNCTUATION] == t.COMMA)
            row[PREDICATES] = last[PREDICATES] + (last[KIND] == t.PREDICATE)
            row[OPENERS] = last[OPENERS] + (last[OPENER] != 0)
            row[CLOSERS] = last[CLOSERS] + (last[CLOSER] != 0)
            for case in range(len(CASES)):
                row[CASE_TOTALS + case] = last[CASE_TOTALS + case] + (last[CASE] >> case & 1)
    predicate = count
    for index in range(count - 1, -1, -1):
        row = table[index]
        row[NEXT_PREDICATE], row[NEXT_SAME] = predicate, count
        predicate = index if row[KIND] == t.PREDICATE else predicate
        for later in range(min(index + _REACH, count - 1), index, -1):
            row[NEXT_SAME] = later if table[later, MARKER] == row[MARKER] else row[NEXT_SAME]


@inline
def _likeness(a: Array, b: Array) -> int:
    """How alike two content words are. Conjuncts tend to be alike."""
    # There are no branches, as no processor could predict them.
    same_pos = a[CONTENT + t.POS] == b[CONTENT + t.POS]
    same_shape = (a[CONTENT + t.SCRIPT] == b[CONTENT + t.SCRIPT]) & (a[SIZE] == b[SIZE])
    same_start = a[FIRST_WORD] == b[FIRST_WORD]
    same_start |= a[CONTENT + t.FIRST_CHAR] == b[CONTENT + t.FIRST_CHAR]
    same_end = a[CONTENT + t.LAST_CHAR] == b[CONTENT + t.LAST_CHAR]
    likeness = max(SLIGHT + same_pos + same_shape, SAME_START * same_start, SAME_END * same_end)
    likeness = max(likeness, SAME_WORD * (a[CONTENT + t.LEMMA] == b[CONTENT + t.LEMMA]))
    same_kind = (a[KIND] == b[KIND]) | (a[CONTENT + t.MAJOR] == b[CONTENT + t.MAJOR])
    return max(likeness * same_kind, UNLIKE)


@inner
def fill_pair(table: Array, count: int, i: int, j: int, pair: Array) -> None:
    """The values of bunsetsu i as the modifier of j."""
    assume((table.shape[1] == COLUMNS) & (i >= 0) & (j >= 0))
    modifier, head, after = table[i], table[j], table[i + 1]
    pair[DISTANCE] = ADJACENT if j == i + 1 else NEAR if j < i + FAR else FAR
    pair[COMMAS_BETWEEN] = 1 + min(head[COMMAS] - after[COMMAS], 2)  # 0 would make no feature
    pair[PREDICATES_BETWEEN] = 1 + min(head[PREDICATES] - after[PREDICATES], 3)
    pair[STEPS], pair[STEPS_LEFT] = min(j - i, _REACH), min(count - j, _REACH)
    pair[COMMA_BETWEEN] = head[COMMAS] > after[COMMAS]
    opened, closed = i64(head[OPENERS] - after[OPENERS]), i64(head[CLOSERS] - after[CLOSERS])
    pair[OPENER_BETWEEN], pair[CLOSER_BETWEEN] = opened > 0, closed > 0
    depth = opened - closed + (head[OPENER] != 0) - (head[CLOSER] != 0)
    inside = i64(after[OPENERS]) > i64(after[CLOSERS])
    pair[BRACKETS] = (depth > 0) * OPENED | (depth < 0) * CLOSED | inside * INSIDE
    pair[BRACKETS] |= (modifier[CLOSER] != 0) * MODIFIER_CLOSES
    for case in range(len(CASES)):
        is_between = head[CASE_TOTALS + case] > after[CASE_TOTALS + case]
        pair[CASES_BETWEEN + case] = _CASE_SYMBOLS[case] if is_between else 0
    same = modifier[NEXT_SAME]
    pair[SAME_BETWEEN] = (
        BEFORE_HEAD
        if same < j
        else AT_HEAD
        if same == j
        else AFTER_HEAD
        if same < count
        else NOWHERE
    )
    pair[CASE_TAKEN] = modifier[CASE] & head[CHILD_CASES] != 0

    likeness, later = _likeness(modifier, head), UNLIKE
    for other in range(j + 1, min(j + _REACH, count)):
        later = max(later, _likeness(modifier, table[other]))
    pair[LIKENESS] = likeness
    pair[LIKENESS_LATER] = later if later > likeness else UNLIKE
    # Parallel phrases are alike beyond their heads, as in 東京の 大学と 京都の 大学.
    pair[LIKENESS_AFTER] = _likeness(after, table[j + 1])
    child = modifier[LAST_CHILD]
    pair[SAME_CHILD] = (
        NO_CHILD if child == NONE else LIKE_CHILD if child == head[LAST_CHILD] else OTHER_CHILD
    )


@inline
def note_link(table: Array, i: int, j: int) -> None:
    """Update the dynamic features now that i depends on j."""
    modifier, head = table[i], table[j]
    head[LAST_CHILD] = modifier[SIGNATURE]
    head[NEAREST_CHILD_WORD] = head[NEAREST_CHILD_WORD] or modifier[CONTENT + t.LEMMA]
    head[CHILD_CASES] |= modifier[CASE] & _CORE_CASES
    head[CHILDREN + head[CHILD_COUNT] % CHILDREN_KEPT] = modifier[MARKER]
    head[CHILD_COUNT] += 1
    modifier[OWN_HEAD_POS] = head[TAIL + t.POS]
