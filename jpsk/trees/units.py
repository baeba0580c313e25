"""Choosing between UniDic's short units and its long ones."""

import numpy as np

from jpsk.errors import InputError
from jpsk.trees.batch import Batch


def is_long(unit: str) -> bool:
    if unit not in ("short", "long"):
        raise InputError(f"the unit must be short or long, not {unit!r}")
    return unit == "long"


def in_long_units(batch: Batch) -> Batch:
    """A batch whose tokens are the long words, with any bunsetsu and trees as they were.

    A word that spans bunsetsu, as について may, has no place in one, and stays in short units.
    """
    long, firsts = batch.long_words
    if not len(batch.bunsetsu):
        return long
    owners, bounds = batch.long_words.owners(), batch.bunsetsu["first_token"]
    is_parted = np.zeros(len(long.tokens), bool)
    is_parted[owners[bounds[firsts[owners[bounds]] != bounds]]] = True
    kept = np.flatnonzero(is_parted[owners] | (firsts[owners] == np.arange(len(owners))))
    tokens = np.where(is_parted[owners[kept]], batch.tokens[kept], long.tokens[owners[kept]])
    nested = batch.regrouped(np.append(kept, len(owners)), tokens, long.tags, long.strings).batch
    nested.bunsetsu = batch.bunsetsu.copy()
    nested.own_stages = {"entities": lambda _: batch.entities}  # as the short units have them
    for field in "first_token", "token_stop":
        nested.bunsetsu[field] = np.searchsorted(kept, batch.bunsetsu[field])
    for field in "content", "function":
        nested.bunsetsu[field] = np.searchsorted(kept, batch.bunsetsu[field], "right") - 1
    for field in "first_bunsetsu", "bunsetsu_stop":
        nested.sentences[field] = batch.sentences[field]
    return nested
