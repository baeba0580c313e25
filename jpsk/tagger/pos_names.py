"""From the names that people give parts of speech to UniDic's, and from those to context ids."""

import re
from functools import cache

import numpy as np

from jpsk.grammar.inflection import PLAIN_FORM
from jpsk.lexicon import unidic
from jpsk.lexicon.entries import lexicon
from jpsk.trees.tags import Tag

NOUN = "名詞-普通名詞-一般"
# IPADIC's and JUMAN's names, which users' lists often have.
_OTHER_NAMES = {"名詞-一般": NOUN, "記号": "補助記号-一般"}
_OTHER_FIRST_LEVELS = {"形容動詞": "形状詞", "接頭詞": "接頭辞"}
_OTHER_LEVELS = {
    "形容動詞語幹": "形状詞可能", "サ変接続": "サ変可能", "サ変名詞": "サ変可能", "地域": "地名",
    "数": "数詞", "自立": "",
}  # fmt: skip


@cache
def tag_contexts() -> dict[Tag, tuple[int, int]]:
    """For each tag, the commonest first, the left and right ids that most of its entries have."""
    entries, tags = lexicon().entries, unidic.context_tags()
    counts = np.bincount(entries["left"], minlength=len(tags))
    rights = np.zeros(len(tags), int)
    rights[entries["left"]] = entries["right"]
    contexts: dict[Tag, tuple[int, int]] = {}
    for left in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        contexts.setdefault(tags[left], (left, int(rights[left])))
    return contexts


@cache
def typical_contexts() -> dict[str, tuple[int, int]]:
    """For each part of speech, the commonest left and right ids among its plain forms."""
    contexts: dict[str, tuple[int, int]] = {}
    for tag, ids in tag_contexts().items():
        if tag.inflection_form in ("", PLAIN_FORM):
            contexts.setdefault(tag.pos, ids)
    return contexts


def matching_pos(name: str) -> list[str]:
    """UniDic's parts of speech that a full or partial name may mean, the likeliest first."""
    known = typical_contexts()
    given = [level for level in re.split(r"[-－,，、・/／\s]+", name) if level not in ("", "*")]
    name = _OTHER_NAMES.get("-".join(given), "-".join(given))
    if name in known:
        return [name]
    names = _OTHER_FIRST_LEVELS | _OTHER_LEVELS
    levels = list(filter(None, (names.get(level, level) for level in given)))
    for depth in range(len(levels), 0, -1):
        matches = [pos for pos in known if set(levels[:depth]) <= set(pos.split("-"))]
        matches.sort(key=lambda pos: (pos != NOUN, "一般" not in pos, pos.count("-")))
        if matches:  # a level that UniDic lacks, such as 組織, still rules out its siblings
            return matches if depth == len(levels) else matches[:1]
    return [NOUN] if name.endswith("名詞") else []
