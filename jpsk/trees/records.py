"""The rows of a batch's arrays. Code reads them by name, so a field can be added anywhere."""

from collections.abc import Callable, Iterator, Mapping, Sized
from functools import cache
from operator import itemgetter
from struct import Struct
from typing import Any

import numpy as np

from jpsk.jit import Array

# `start` and `end` index Batch.text. The base form is strings[base:reading], the reading
# strings[reading:lemma], and the lemma strings[lemma:strings_end], which is empty where it is the
# base form. `left` and `right` are the lexicon's context ids, where known.
TOKEN = np.dtype(
    [(name, "i4") for name in ("start", "end", "tag", "left", "right")]
    + [(name, "i4") for name in ("base", "reading", "lemma", "strings_end")]
)
TOKEN_FIELDS = "start", "end", "tag", "base", "reading", "lemma", "strings_end"  # that users see
# Tokens are numbered through the batch; `head` counts from the sentence's first bunsetsu, and
# is -1 at the root. `label` indexes LABELS. `score` is the margin of the decision to attach.
BUNSETSU = np.dtype(
    [(name, "i4") for name in ("first_token", "token_stop", "content", "function", "head", "label")]
    + [("probability", "f4"), ("score", "f4")]
)
# An offset in Batch.text, `with_breaks` and less `origin`, is the offset in the caller's own
# string, which is number `document` of those given. A blank text is a sentence with no tokens.
# Batch.order[first_token:core_stop] is the sentence without its asides in parentheses, and
# Batch.order[core_stop:token_stop] is the asides.
SENTENCE = np.dtype(
    [(name, "i8") for name in ("origin", "document")]
    + [(name, "i4") for name in ("first_token", "core_stop", "token_stop")]
    + [(name, "i4") for name in ("first_bunsetsu", "bunsetsu_stop")],
    align=True,
)
# `start` and `end` index Batch.text, and `label` the layer's labels.
ENTITY = np.dtype([(name, "i4") for name in ("start", "end", "label")])
# A predicate and a case are ranges of the layer's strings, and an argument one of Batch.text.
# `bunsetsu` is numbered through the batch, and `voice` indexes VOICES.
FRAME = np.dtype(
    [(name, "i4") for name in ("predicate", "predicate_end", "bunsetsu", "negated", "voice")]
    + [(name, "i4") for name in ("first_argument", "argument_stop")]
)
ARGUMENT = np.dtype([(name, "i4") for name in ("case", "case_end", "start", "end", "bunsetsu")])
_FEW = 32


def rows_of(records: Array, *names: str) -> Iterator[tuple[Any, ...]]:
    """The named fields of each record, as Python's own numbers."""
    if len(records) < _FEW:  # as in single calls, where each call of numpy's counts
        return picker(records.dtype, names)(records.tobytes())
    return zip(*[records[name].tolist() for name in names], strict=True)


@cache
def picker(kind: np.dtype, names: tuple[str, ...]) -> Callable[[Any], Iterator[tuple[Any, ...]]]:
    """What gives `rows_of` from the records' bytes."""
    fields, layout, size = sorted(names, key=lambda name: word_offset(kind, name)), "=", 0
    for name in fields:
        code = "f" if kind[name].kind == "f" else {4: "i", 8: "q"}[kind[name].itemsize]
        layout += f"{4 * word_offset(kind, name) - size}x{code}"
        size = 4 * word_offset(kind, name) + kind[name].itemsize
    unpack = Struct(f"{layout}{kind.itemsize - size}x").iter_unpack
    if fields == list(names):
        return unpack
    pick = itemgetter(*map(fields.index, names))
    return lambda data: map(pick, unpack(data))


def word_offset(kind: np.dtype, name: str) -> int:
    """Where a field is in its record, in words of four bytes."""
    fields: Any = kind.fields
    return int(fields[name][1]) // 4


def records_of(kind: np.dtype, columns: Mapping[str, Sized]) -> Array:
    """Records from the values of each field. Fields that are not named are 0."""
    records = np.zeros(max(map(len, columns.values()), default=0), kind)
    for name, values in columns.items():
        records[name] = values
    return records
