"""A bunsetsu's content and function words, where its file marks none. The parser has like rules."""

from collections.abc import Sequence
from functools import lru_cache

from jpsk.trees.annotation import Word

_CONTENT, _LIGHT, _FUNCTION, _BRACKET, _MARK = range(5)
# By the beginnings of UniDic's, JUMAN's and IPADIC's names. A light word, such as する or いる, is
# the content word only when there is no other.
_ROLES = {
    _BRACKET: ("補助記号-括弧", "特殊-括弧", "記号-括弧"),
    _MARK: ("補助記号", "特殊", "空白", "記号-句点", "記号-読点", "記号-空白"),
    _FUNCTION: ("助詞", "助動詞", "判定詞"),
    _LIGHT: (
        "動詞-非自立", "動詞-接尾", "形容詞-非自立", "形状詞-助動詞語幹", "名詞-助動詞語幹",
        "接尾辞-形状詞的", "接尾辞-動詞", "接尾辞-形容詞",
    ),
}  # fmt: skip
_LIGHT_VERBS = "する", "できる", "出来る", "なる", "ある"  # JUMAN has no tag for these


@lru_cache(maxsize=1024)
def _role(pos: str) -> int:
    roles = (role for role, names in _ROLES.items() if pos.startswith(names))
    return next(roles, _CONTENT if pos else _MARK)


def head_words(words: Sequence[Word], first: int, stop: int) -> tuple[int, int]:
    """The last content word before any particle, and the last word that is no mark."""
    content, function, is_closed = -1, first, False
    for number in range(first, stop):
        word = words[number]
        role = _LIGHT if word.base in _LIGHT_VERBS else _role(word.tag.pos)
        if role <= _FUNCTION:
            function = number
        if (role == _CONTENT and not is_closed) or (content < 0 and role <= _FUNCTION):
            content = number
        elif role == _FUNCTION:  # in 男の子 the content word is still to come
            is_closed |= word.base != "の" or not words[number - 1].tag.pos.startswith("名詞")
        elif role == _BRACKET:
            is_closed = False
    return max(content, first), function
