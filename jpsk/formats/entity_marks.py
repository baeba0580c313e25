"""A batch's entities as CaboCha marks them: on each token, and in the text of a tree."""

from copy import copy
from functools import lru_cache

import numpy as np

from jpsk.formats.fields import Fields
from jpsk.formats.pieces import Phrases
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, styled
from jpsk.jit import Array, jit_in_place, u64
from jpsk.text.codes import to_codes
from jpsk.trees.layers import Entities


def token_marks(columns: Fields, entities: Entities, style: Style) -> Choice:
    """B-PERSON, I-PERSON or O. A token has the mark of the first entity that any of it is in."""
    numbers = np.empty(len(columns.tokens), np.int64)
    _mark_tokens(columns.tokens, entities.rows, numbers)
    return Choice(_marks(entities.labels, style), numbers)


@lru_cache(maxsize=8)
def _marks(labels: tuple[str, ...], style: Style) -> Phrases:
    return Phrases.of(["O", *(f"{at}-{styled(label, style)}" for label in labels for at in "BI")])


@jit_in_place
def _mark_tokens(tokens: Array, entities: Array, numbers: Array) -> None:
    owner, marked = 0, -1
    for number in range(len(tokens)):
        while owner < len(entities) and entities[u64(owner)]["end"] <= tokens[number]["start"]:
            owner += 1
        numbers[number] = 0
        if owner < len(entities) and entities[u64(owner)]["start"] < tokens[number]["end"]:
            numbers[number] = 1 + 2 * entities[u64(owner)]["label"] + (marked == owner)
            marked = owner


def with_tagged_bunsetsu(columns: Fields, entities: Entities) -> Fields:
    """A copy whose bunsetsu read <PERSON>太郎</PERSON>は. Its codes begin with those it had."""
    rows, tagged = entities.rows, copy(columns)
    tags = [f"<{slash}{label}>" for slash in ("/", "") for label in entities.labels]
    # An end comes before a start at the same place, and a bunsetsu's bound between the two.
    keys = np.concatenate([2 * rows["end"].astype(np.int64), 2 * rows["start"] + 1])
    order = np.argsort(keys, kind="stable")
    numbers = np.concatenate([rows["label"], rows["label"] + len(entities.labels)])[order]
    keys, sizes = keys[order], np.array(list(map(len, tags)), np.int64)[numbers]
    added = to_codes("".join(map(tags.__getitem__, numbers.tolist())))
    text = np.insert(columns.batch.codes, np.repeat(keys // 2, sizes), added)
    shifts = len(columns.codes) + np.append(0, np.cumsum(sizes))
    starts, stops = (at + shifts[keys.searchsorted(2 * at + 1)] for at in columns.bunsetsu_span)
    tagged.codes = np.concatenate([columns.codes, text])
    tagged.pool_start, tagged.bunsetsu_span = len(tagged.codes), (starts, stops)
    return tagged
