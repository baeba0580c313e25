"""CaboCha's lattice (-f1) and MeCab's output, with IPADIC's fields."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jpsk.formats.fields import Fields
from jpsk.formats.mecab_tags import GAP_FIELD, MecabTag
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Number, Phrases, Template, When, decimal, styled
from jpsk.grammar.ipadic import from_unidic
from jpsk.grammar.juman import as_unidic
from jpsk.jit import Array
from jpsk.trees.tags import Tag, TagSet

# UniDic says what a word can be, and IPADIC what it is here. A cue is a tag just before the word
# in its bunsetsu, or the word's own spelling.
_NO_CUE, _AFTER_CONJUNCTIVE, _AFTER_NUMERAL, _AFTER_COPULA, _SPELT_NO = _CUES = range(5)
_CUE_OF = {
    Tag("助詞-接続助詞"): _AFTER_CONJUNCTIVE,
    Tag("名詞-数詞"): _AFTER_NUMERAL,
    Tag("助動詞", "助動詞-ダ", "連用形-一般"): _AFTER_COPULA,
}
# The key is a part of speech, with an inflection type where that matters.
_IN_CONTEXT = {
    ("動詞-非自立可能", ""): {_AFTER_CONJUNCTIVE: "動詞-非自立"},
    ("動詞-非自立可能", "五段-ラ行"): {_AFTER_CONJUNCTIVE: "動詞-非自立", _AFTER_COPULA: "助動詞"},
    ("形容詞-非自立可能", ""): {_AFTER_CONJUNCTIVE: "形容詞-非自立"},
    ("名詞-普通名詞-助数詞可能", ""): {_AFTER_NUMERAL: "名詞-接尾-助数詞"},
    ("助詞-格助詞", ""): {_SPELT_NO: "助詞-連体化"},
}
_POS_LEVELS = 4


class _TagTable(NamedTuple):
    features: Phrases  # for each tag, its fields under each cue
    cue_given: Array
    is_whole: Array  # the features include the base form and the rest


def _features(tag: Tag, pos: str) -> str:
    if isinstance(tag, MecabTag):
        return tag.features
    usual, kind, form = from_unidic(as_unidic(tag))
    levels = (pos or usual).split("-")
    fields = [*levels, *[""] * (_POS_LEVELS - len(levels)), kind, form]
    return "".join(f"{styled(field, Style.MECAB_FIELD) or '*'}," for field in fields)


@lru_cache(maxsize=8)
def _tag_table(tags: TagSet) -> _TagTable:
    features = []
    for tag in tags.tags:
        usual = _features(tag, "")
        names = _IN_CONTEXT.get(tag[:2]) or _IN_CONTEXT.get((tag.pos, ""), {})
        features += [_features(tag, names[cue]) if cue in names else usual for cue in _CUES]
    return _TagTable(
        Phrases(features),
        np.array([_CUE_OF.get(tag, _NO_CUE) for tag in tags.tags], np.int8),
        np.array([isinstance(tag, MecabTag) for tag in tags.tags], bool),
    )


def _word_line(columns: Fields) -> Template:
    table = _tag_table(columns.batch.tags)
    cues = np.roll(table.cue_given[columns.tag], 1)
    cues[columns.begins_sentence | columns.begins_bunsetsu] = _NO_CUE
    cues[columns.spells(columns.start, columns.end, "の")] = _SPELT_NO
    reading = columns.reading(Style.MECAB_FIELD)
    word_fields: Template = [
        columns.base(Style.MECAB_FIELD),
        When(columns.has_reading, [",", reading, ",", reading]),
        When(~columns.has_reading, [",*,*"]),
        When(columns.has_gap, [f",{GAP_FIELD}", columns.gap(Style.NOTE)]),
    ]
    return [
        *(columns.surface(Style.MECAB_WORD), "\t"),
        Choice(table.features, len(_CUES) * columns.tag + cues),
        When(~table.is_whole[columns.tag], word_fields),
        "\n",
    ]


def mecab_template(columns: Fields) -> Template:
    return [columns.each_token(_word_line(columns)), "EOS\n"]


def template(columns: Fields) -> Template:
    # CaboCha has only the label D, and programs get the head by stripping that letter.
    bunsetsu_line: Template = [
        *("* ", Number(columns.index), " ", Number(columns.bunsetsu["head"]), "D "),
        *(columns.word_place("content"), "/", columns.word_place("function"), " "),
        *(decimal(columns.bunsetsu["score"], 6), "\n"),
    ]
    lines = [columns.before_bunsetsu(bunsetsu_line), *_word_line(columns)]
    return [columns.each_token(lines), "EOS\n"]
