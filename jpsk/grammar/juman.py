"""Between UniDic's tags and JUMAN's, which KNP's format holds with their numbers."""

from jpsk.grammar import ipadic
from jpsk.grammar.juman_words import I_ROW_ENDING, TYPES, After, pos_by_rule
from jpsk.grammar.unidic import NAMES, by_prefix, inverse
from jpsk.trees.tags import Tag


def _numbered(names: str) -> dict[str, int]:
    return {name: number for number, name in enumerate(names.split(), 1)}


_POS = _numbered(
    "特殊 動詞 形容詞 判定詞 助動詞 名詞 指示詞 副詞 助詞"
    " 接続詞 連体詞 感動詞 接頭辞 接尾辞 未定義語"
)
_SUB_POS = {
    "特殊": _numbered("句点 読点 括弧始 括弧終 記号 空白"),
    "名詞": _numbered(
        "普通名詞 サ変名詞 固有名詞 地名 人名 組織名 数詞 形式名詞 副詞的名詞 時相名詞"
    ),
    "指示詞": _numbered("名詞形態指示詞 連体詞形態指示詞 副詞形態指示詞"),
    "助詞": _numbered("格助詞 副助詞 接続助詞 終助詞"),
    "接頭辞": _numbered("名詞接頭辞 動詞接頭辞 イ形容詞接頭辞 ナ形容詞接頭辞"),
    "接尾辞": _numbered(
        "名詞性述語接尾辞 名詞性名詞接尾辞 名詞性名詞助数辞 名詞性特殊接尾辞"
        " 形容詞性述語接尾辞 形容詞性名詞接尾辞 動詞性接尾辞"
    ),
    "未定義語": _numbered("その他 カタカナ アルファベット"),
}
_TYPE_NUMBERS = _numbered(
    "母音動詞 子音動詞カ行 子音動詞カ行促音便形 子音動詞ガ行 子音動詞サ行 子音動詞タ行 子音動詞ナ行"
    " 子音動詞バ行 子音動詞マ行 子音動詞ラ行 子音動詞ラ行イ形 子音動詞ワ行 子音動詞ワ行文語音便形"
    " カ変動詞 カ変動詞来 サ変動詞 ザ変動詞 イ形容詞アウオ段 イ形容詞イ段 イ形容詞イ段特殊"
    " ナ形容詞 ナノ形容詞 ナ形容詞特殊 タル形容詞 判定詞 無活用型 助動詞ぬ型 助動詞だろう型"
    " 助動詞そうだ型 助動詞く型 動詞性接尾辞ます型 動詞性接尾辞うる型"
)
_TYPES = {
    **dict.fromkeys(("下一段", "上一段", "助動詞-レル"), "母音動詞"),
    **{f"五段-{row}行": f"子音動詞{row}行" for row in "カガサタナバマラ"},
    "五段-ワア行": "子音動詞ワ行",
    "カ行変格": "カ変動詞",
    "サ行変格": "サ変動詞",
    **dict.fromkeys(("形容詞", "助動詞-ナイ", "助動詞-タイ"), "イ形容詞アウオ段"),
    **dict.fromkeys(("助動詞-ダ", "助動詞-デス"), "判定詞"),
}
# These are not read back, since a tag from a corpus must keep the features that models know.
_WRITTEN_TYPES = _TYPES | {
    "助動詞-マス": "動詞性接尾辞ます型",
    "助動詞-ヌ": "助動詞ぬ型",
    "助動詞-ラシイ": "イ形容詞イ段",
    "文語助動詞-ベシ": "助動詞く型",
    "文語サ行変格": "サ変動詞",
}
# JUMAN names and numbers the forms of each type separately.
_PLAIN_FORMS = {"語幹": ("語幹", 1), "終止形": ("基本形", 2), "連体形": ("基本形", 2)}
_VERB_FORMS = _PLAIN_FORMS | {
    "未然形": ("未然形", 3),
    "意志推量形": ("意志形", 4),
    "命令形": ("命令形", 6),
    "仮定形": ("基本条件形", 7),
    "連用形": ("基本連用形", 8),
}
_ADJECTIVE_FORMS = _PLAIN_FORMS | {"仮定形": ("基本条件形", 6), "連用形": ("基本連用形", 7)}
_FORMS = {
    **dict.fromkeys(("イ形容詞アウオ段", "イ形容詞イ段", "イ形容詞イ段特殊"), _ADJECTIVE_FORMS),
    "判定詞": _PLAIN_FORMS
    | {
        "連体形": ("ダ列基本連体形", 3),
        "意志推量形": ("ダ列基本推量形", 5),
        "仮定形": ("ダ列基本条件形", 7),
        "連用形": ("ダ列タ系連用テ形", 12),
        "連用形-融合": ("ダ列タ系連用ジャ形", 14),
    },
    "サ変動詞": _VERB_FORMS | {"未然形-セ": ("文語未然形", 19)},
    "助動詞ぬ型": _PLAIN_FORMS
    | {"連用形": ("基本連用形", 4)}
    | dict.fromkeys(("終止形-撥音便", "連体形-撥音便"), ("音便基本形", 12)),
    "助動詞く型": _PLAIN_FORMS | {"連用形": ("基本連用形", 3), "連体形": ("文語連体形", 4)},
    "動詞性接尾辞ます型": _VERB_FORMS | {"仮定形": ("", 0), "連用形": ("", 0)},
}
_POLITE_COPULA_FORMS = {
    **dict.fromkeys(("終止形", "連体形"), ("デス列基本形", 27)),
    "意志推量形": ("デス列基本推量形", 29),
}
_UNIDIC_POS = {
    **inverse({pos: names.juman for pos, names in NAMES.items()}),
    "判定詞": "助動詞",
    "名詞-形式名詞": "名詞-普通名詞-一般",
    "名詞-組織名": "名詞-固有名詞-一般",
    "名詞-副詞的名詞": "名詞-普通名詞-副詞可能",
    "指示詞-名詞形態指示詞": "代名詞",
    "指示詞-連体詞形態指示詞": "連体詞",
    "指示詞-副詞形態指示詞": "副詞",
    "接尾辞-名詞性述語接尾辞": "接尾辞-名詞的-一般",
    "接尾辞-名詞性特殊接尾辞": "接尾辞-名詞的-一般",
}
_UNIDIC_TYPES = inverse(_TYPES)
_UNIDIC_FORMS = inverse({form: name for form, (name, _) in _VERB_FORMS.items()})


def as_unidic(tag: Tag) -> Tag:
    """The nearest UniDic tag to a JUMAN, IPADIC or UniDic one, as readers may give any."""
    return ipadic.to_unidic(
        Tag(
            _UNIDIC_POS.get(tag.pos, tag.pos),
            _UNIDIC_TYPES.get(tag.inflection_type, tag.inflection_type),
            _UNIDIC_FORMS.get(tag.inflection_form, tag.inflection_form),
        )
    )


def numbered_fields(tag: Tag) -> list[tuple[str, int]]:
    """JUMAN's POS, sub-POS, inflection type and form, with 0 for a number that is not known."""
    tag = tag if _is_juman(tag) else from_unidic(as_unidic(tag))
    pos, _, sub_pos = tag.pos.partition("-")
    kind, form = tag.inflection_type, tag.inflection_form
    is_verb = "動詞" in kind and not kind.startswith(("助動詞", "動詞性"))
    forms = _FORMS.get(kind, _VERB_FORMS if is_verb else _PLAIN_FORMS)
    numbers = dict([*forms.values(), *_POLITE_COPULA_FORMS.values()])
    return [
        (pos, _POS[pos]),
        (sub_pos, _SUB_POS.get(pos, {}).get(sub_pos, 0)),
        (kind, _TYPE_NUMBERS.get(kind, 0)),
        (form, numbers.get(form, 0)),
    ]


def _is_juman(tag: Tag) -> bool:
    pos, _, sub_pos = tag.pos.partition("-")
    known = sub_pos in _SUB_POS[pos] if pos in _SUB_POS else pos in _POS and not sub_pos
    return known and (not tag.inflection_type or tag.inflection_type in _TYPE_NUMBERS)


def is_only_juman(tag: Tag) -> bool:
    """Whether the tag shows that its sentence is JUMAN's. The sets share some, such as 連体詞."""
    return _is_juman(tag) and as_unidic(tag) != tag


def from_unidic(tag: Tag, base: str = "", after: After = After.OTHER) -> Tag:
    """JUMAN's tag. The base form matters only if it is one of `juman_words.WORDS`."""
    pos = pos_by_rule(tag.pos, base, after) or NAMES[tag.pos].juman
    if pos in ("形容詞", "接尾辞-形容詞性名詞接尾辞") and not tag.inflection_type:
        return Tag(pos, "タル形容詞" if tag.pos.endswith("タリ") else "ナ形容詞", "語幹")
    if not (kind := by_prefix(_WRITTEN_TYPES, tag.inflection_type, "")):
        return Tag(pos)
    if kind == "イ形容詞アウオ段" and base == I_ROW_ENDING:
        kind = "イ形容詞イ段"
    kind = TYPES.get(base, kind)
    is_polite = tag.inflection_type == "助動詞-デス"
    if is_polite and pos_by_rule(tag.pos, base, after):  # as in 高いです
        return Tag(pos, "無活用型", "基本形")
    forms = _POLITE_COPULA_FORMS if is_polite else _FORMS.get(kind, _VERB_FORMS)
    form, _ = by_prefix(forms, tag.inflection_form, ("", 0))
    return Tag(kind if kind == "判定詞" else pos, kind, form)
