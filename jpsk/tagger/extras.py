"""Entries for what the lexicon lacks: numbers, symbols, guessed classes and the user's words."""

import re
from functools import cache

import numpy as np

from jpsk.errors import InputError
from jpsk.lexicon import unidic
from jpsk.lexicon.entries import ENTRY, lexicon
from jpsk.lexicon.user_words import UserLexicon, UserWord
from jpsk.tagger.choosing import RULED_POS, Extras
from jpsk.tagger.unknown import TaggerModel

_NOUN = "名詞-普通名詞-一般"
# IPADIC's and JUMAN's names, which users' lists often have.
_OTHER_NAMES = {
    "名詞": _NOUN, "記号": "補助記号-一般", "形容動詞": "形状詞", "形容動詞語幹": "形状詞可能",
    "サ変接続": "サ変可能", "サ変名詞": "サ変可能", "地域": "地名", "接頭詞": "接頭辞",
    "数": "数詞",
}  # fmt: skip


@cache
def typical_contexts() -> dict[str, tuple[int, int]]:
    """For each part of speech, the commonest left and right ids among its plain forms."""
    entries, tags = lexicon().entries, unidic.context_tags()
    counts = np.bincount(entries["left"], minlength=len(tags))
    rights = np.zeros(len(tags), int)
    rights[entries["left"]] = entries["right"]
    contexts: dict[str, tuple[int, int]] = {}
    for left in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        if tags[left].inflection_form in ("", "終止形-一般"):
            contexts.setdefault(tags[left].pos, (left, int(rights[left])))
    return contexts


def nearest_pos(name: str) -> str | None:
    """The UniDic part of speech that a full or partial name most likely means."""
    known = typical_contexts()
    if name in known or not name:
        return name or _NOUN
    levels = [level for level in re.split(r"[-,・\s]+", name) if level not in ("", "*")]
    if len(levels) > 1:
        levels[1:] = [_OTHER_NAMES.get(level, level) for level in levels[1:]]
    while levels:
        wanted = _OTHER_NAMES.get(levels[0], levels[0]).split("-") if len(levels) == 1 else levels
        matches = [pos for pos in known if set(wanted) <= set(pos.split("-"))]
        if matches:
            return min(matches, key=lambda pos: (pos != _NOUN, "一般" not in pos, pos.count("-")))
        levels.pop()
    return _NOUN if name.endswith("名詞") else None


def new_extras(model: TaggerModel, user: UserLexicon) -> Extras:
    typical = typical_contexts()
    resolved = {name: nearest_pos(name) for name in {word.pos for word in user.words}}
    contexts = [*(typical[pos] for pos in RULED_POS), *model.contexts.tolist()]
    rows = [(left, right, 0, 0, 0, 0) for left, right in contexts]
    first_user_row, size = len(rows), 0
    for word in user.words:
        pos = resolved[word.pos]
        if pos is None or not _fits(word):
            raise InputError(
                f"the user word {word.surface!r} needs a part of speech such as 名詞 or 固有名詞,"
                f" and a reading of at most 255 kana; it has {word.pos!r} and {word.reading[:20]!r}"
            )
        rows.append((*typical[pos], 0, 0, len(word.reading), size))
        size += len(word.reading)
    readings = "".join(word.reading for word in user.words).encode("utf-16-le", "surrogatepass")
    strings = np.frombuffer(readings, "<u2").astype(np.uint16)
    return Extras(np.array(rows, ENTRY), strings, user.trie, user.numbers + first_user_row)


def _fits(word: UserWord) -> bool:
    return len(word.reading) < 256 and max(word.reading, default="") <= "\uffff"
