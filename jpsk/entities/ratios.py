"""Scores and ratios, such as 3:10, which only the words around them tell from a time of day."""

import re

import numpy as np

from jpsk.jit import Array

# One pattern for each width, since a search is quick only for one that begins with a literal.
_COLONS = [re.compile(rf"{colon}(?<=\d.)\d\d") for colon in ":："]
_BEFORE = re.compile(r"(?:比|比率|割合|縮尺|スコア|得点)[はがをもの:：]?[ \u3000]?\d\d?\Z")
_AFTER = re.compile(
    r"[ \u3000]?(?:で[快圧完大辛惜惨]?[勝敗]+(?:[っちつれ利北しすだで]|\b)"
    r"|で(?:負け|引き分け|逆転|リード)|の(?:割合|比|縮尺|スコア|大差))"
)
_REACH = 8  # characters before the colon


def without_ratios(text: str, rows: Array) -> Array:
    """The ENTITY records, less those that are only such a number."""
    if ":" not in text and "：" not in text:
        return rows
    ends = [
        found.end()
        for colon in _COLONS
        for found in colon.finditer(text)
        if _BEFORE.search(text, max(found.start() - _REACH, 0), found.start())
        or _AFTER.match(text, found.end())
    ]
    if not ends:
        return rows
    return rows[~np.isin(rows["end"], ends) | (rows["end"] - rows["start"] > len("10:10"))]
