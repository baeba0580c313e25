"""A batch's entities as CaboCha marks them: on each token, and in the text of a tree."""

from copy import copy

import numpy as np

from jpsk.formats.fields import Fields
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Phrases, styled
from jpsk.text.codes import to_codes
from jpsk.trees.layers import Entities


def token_marks(columns: Fields, entities: Entities, style: Style) -> Choice:
    """B-PERSON, I-PERSON or O. A token has the mark of the first entity that any of it is in."""
    rows, labels = entities.rows, [styled(label, style) for label in entities.labels]
    # A corpus may nest its entities, so their ends need not rise.
    owners = np.maximum.accumulate(rows["end"]).searchsorted(columns.start, "right")
    is_inside = np.append(rows["start"], len(columns.codes))[owners] < columns.end
    goes_on = np.roll(is_inside, 1) & (np.diff(owners, prepend=-1) == 0)
    numbers = is_inside * (1 + 2 * np.append(rows["label"], 0)[owners] + goes_on)
    return Choice(Phrases(["O", *(f"{at}-{label}" for label in labels for at in "BI")]), numbers)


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
