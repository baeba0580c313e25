"""Between UniDic's tags, which the models use, and IPADIC's, which CaboCha's users expect."""

import unicodedata

from jpsk.grammar.unidic import NAMES, by_prefix, inverse
from jpsk.trees.tags import Tag

_COMMON_NOUN = "名詞-普通名詞-一般"
_TYPES = {
    "五段-カ行": "五段・カ行イ音便",
    "五段-ワア行": "五段・ワ行促音便",
    **{f"五段-{row}行": f"五段・{row}行" for row in "ガサタナバマラ"},
    "下一段": "一段",
    "上一段": "一段",
    "助動詞-レル": "一段",
    "サ行変格": "サ変・スル",
    "カ行変格": "カ変・クル",
    "形容詞": "形容詞・アウオ段",
    "助動詞-ラシイ": "形容詞・イ段",
    "助動詞-マイ": "不変化型",
    "無変化型": "不変化型",
    **{
        f"助動詞-{word}": f"特殊・{word}"
        for word in ("タ", "ダ", "デス", "マス", "ナイ", "タイ", "ヌ", "ジャ", "ヤ")
    },
    **{
        f"文語助動詞-{word}": f"文語・{word}"
        for word in ("キ", "ケリ", "ゴトシ", "ベシ", "マジ", "リ")
    },
    "文語助動詞-ナリ-断定": "文語・ナリ",
    "文語助動詞-ズ": "特殊・ヌ",
}
_FORMS = {
    "終止形-一般": "基本形",
    "未然形-一般": "未然形",
    "連用形-一般": "連用形",
    "仮定形-一般": "仮定形",
    "語幹-一般": "ガル接続",
    "未然形-サ": "未然レル接続",
    "未然形-セ": "未然ヌ接続",
    "未然形-撥音便": "未然特殊",
    "意志推量形": "未然ウ接続",
    "連用形-促音便": "連用タ接続",
    "連用形-イ音便": "連用タ接続",
    "連用形-撥音便": "連用タ接続",
    "連用形-ウ音便": "連用ゴザイ接続",
    "仮定形-融合": "仮定縮約１",
    "命令形": "命令ｅ",
    **dict.fromkeys(("終止形", "連体形"), "基本形"),
    **dict.fromkeys(("仮定形", "已然形"), "仮定形"),
    "未然形": "未然形",
    "連用形": "連用形",
    "語幹": "ガル接続",
}
_UNIDIC_POS = {
    **inverse({pos: names.ipadic for pos, names in NAMES.items()}),
    "名詞": _COMMON_NOUN,
    "名詞-固有名詞": "名詞-固有名詞-一般",
    "名詞-固有名詞-人名": "名詞-固有名詞-人名-一般",
    "名詞-固有名詞-地名": "名詞-固有名詞-地名-一般",
    "名詞-代名詞": "代名詞",
    "名詞-接尾": "接尾辞-名詞的-一般",
    "名詞-接尾-助動詞語幹": "形状詞-助動詞語幹",
    "名詞-非自立-一般": _COMMON_NOUN,
    "名詞-非自立-副詞可能": "名詞-普通名詞-副詞可能",
    "動詞": "動詞-一般",
    "動詞-非自立": "動詞-非自立可能",
    "形容詞": "形容詞-一般",
    "形容詞-非自立": "形容詞-非自立可能",
    "助詞": "助詞-副助詞",
    "助詞-連体化": "助詞-格助詞",
    "助詞-副詞化": "助詞-格助詞",
    "助詞-副助詞／並立助詞／終助詞": "助詞-終助詞",
    "接頭詞": "接頭辞",
    "記号": "補助記号-一般",
    "その他": "感動詞-一般",
    **{pos: pos for pos in NAMES},
}
_UNIDIC_TYPES = {
    **inverse(_TYPES),
    **dict.fromkeys(("五段・カ行促音便", "五段・カ行促音便ユク"), "五段-カ行"),
    **dict.fromkeys(("五段・ラ行特殊", "五段・ラ行アル"), "五段-ラ行"),
    "五段・ワ行ウ音便": "五段-ワア行",
    "サ変": "サ行変格",
    "カ変": "カ行変格",
    "形容詞": "形容詞",
}
_UNIDIC_FORMS = {
    **inverse(_FORMS),
    **dict.fromkeys(("体言接続", "体言接続特殊", "体言接続特殊２"), "連体形-一般"),
    **dict.fromkeys(("文語基本形", "音便基本形", "現代基本形", "基本形-促音便"), "終止形-一般"),
    **dict.fromkeys(("連用テ接続", "連用デ接続", "連用ニ接続"), "連用形-一般"),
    **dict.fromkeys(("命令ｉ", "命令ｒｏ", "命令ｙｏ"), "命令形"),
    "仮定縮約２": "仮定形-融合",
}
_EUPHONY = {"い": "連用形-イ音便", "ん": "連用形-撥音便"}
_ROWS = dict(zip("KGSZTDNHBMR", "カガサザタダナハバマラ", strict=True))
_LIGHT_VERBS = {"サ行変格", "カ行変格"}


def from_unidic(tag: Tag) -> Tag:
    """The nearest IPADIC tag, whatever the word's neighbours."""
    pos = NAMES[by_prefix(_UNIDIC_POS, tag.pos, _COMMON_NOUN)].ipadic
    kind = by_prefix(_TYPES, tag.inflection_type, tag.inflection_type)
    form = by_prefix(_FORMS, tag.inflection_form, tag.inflection_form)
    if pos == "助動詞" and kind == "一段":  # れる, られる, せる and させる
        pos = "動詞-接尾"
    if kind == "特殊・ダ" and tag.inflection_form.startswith("連体形"):
        form = "体言接続"
    elif form == "連用形" and kind in ("形容詞・アウオ段", "特殊・ナイ", "特殊・タイ"):
        form = "連用テ接続"
    return Tag(pos, kind, form)


def to_unidic(tag: Tag, surface: str = "", following: Tag | None = None) -> Tag:
    """The nearest UniDic tag to an IPADIC one. A UniDic tag stays as it is.

    IPADIC's 基本形 is UniDic's 終止形 or 連体形; the tag of the `following` word tells which.
    """
    pos = by_prefix(_UNIDIC_POS, tag.pos, _COMMON_NOUN)
    kind = by_prefix(_UNIDIC_TYPES, tag.inflection_type, tag.inflection_type, "・")
    form = _UNIDIC_FORMS.get(tag.inflection_form, tag.inflection_form)
    if tag.pos.startswith("名詞-非自立") and surface in ("の", "ん"):
        pos = "助詞-準体助詞"
    elif (
        tag.pos in ("記号-一般", "名詞-サ変接続") and surface and not any(map(str.isalnum, surface))
    ):
        pos = "補助記号-一般"  # IPADIC takes an unknown symbol for a noun
    elif tag.pos == "助詞-並立助詞" and surface == "と":
        pos = "助詞-格助詞"
    elif (
        tag.pos == "動詞-自立" and kind in _LIGHT_VERBS and surface[:1] in tuple("さしすせきくこ来")
    ):
        pos = "動詞-非自立可能"
    if tag.pos == "動詞-接尾" and surface.startswith(("れ", "られ")):
        pos, kind = "助動詞", "助動詞-レル"
    elif tag.pos == "動詞-接尾" and surface.startswith(("せ", "させ")):
        pos, kind = "助動詞", "下一段-サ行"
    elif pos != "助動詞" and tag.inflection_type == "形容詞・イ段":
        kind = "形容詞"
    elif kind == "下一段":
        kind = _vowel_stem_type(surface)
    elif pos == "助動詞" and tag.inflection_type == "五段・ラ行アル":  # the ある of である
        pos = "動詞-非自立可能"
    if tag.inflection_form == "連用タ接続":
        form = _EUPHONY.get(surface[-1:], form)
    elif tag.inflection_form == "基本形" and following and _is_modified(following):
        form = "連体形-一般"
    return Tag(pos, kind, form)


def _is_modified(tag: Tag) -> bool:
    """Whether a predicate just before this word modifies a noun."""
    return tag.pos.startswith(("名詞", "接頭詞", "連体詞", "形容詞-自立", "記号-括弧開"))


def _vowel_stem_type(surface: str) -> str:
    """UniDic names a 一段 verb after its stem's last kana: 食べ is 下一段-バ行."""
    stem = surface.removesuffix("る") or "見"
    script, _, sound = unicodedata.name(stem[-1], "").rpartition(" ")
    if script != "HIRAGANA LETTER":
        return "上一段-マ行"
    return f"{'上' if sound.endswith('I') else '下'}一段-{_ROWS.get(sound[0], 'ア')}行"
