"""CaboCha's lattice (-f1) and MeCab's output, with IPADIC's fields."""

from functools import lru_cache
from html import escape
from typing import NamedTuple

import numpy as np

from jpsk.formats.entity_marks import token_marks
from jpsk.formats.fields import Fields
from jpsk.formats.line_writer import OUTPUT_CHUNK, OUTPUT_POS, OUTPUT_SELECTION
from jpsk.formats.mecab_tags import GAP_FIELD, MecabTag
from jpsk.formats.pieces import Phrases
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Template, When, decimal, styled
from jpsk.grammar.ipadic import from_unidic
from jpsk.grammar.juman import as_unidic
from jpsk.jit import Array
from jpsk.trees.layers import Entities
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
    is_mark: Array  # IPADIC gives a mark itself as its reading


def _features(tag: Tag, pos: str, is_marked: bool) -> str:
    if isinstance(tag, MecabTag):  # an entity's mark that it came with is not written twice
        has_mark = is_marked and tag.features.count("\t") == 1
        return tag.features.partition("\t")[0] if has_mark else tag.features
    usual, kind, form = from_unidic(as_unidic(tag))
    levels = (pos or usual).split("-")
    fields = [*levels, *[""] * (_POS_LEVELS - len(levels)), kind, form]
    return "".join(f"{styled(field, Style.MECAB_FIELD) or '*'}," for field in fields)


@lru_cache(maxsize=8)
def _tag_table(tags: TagSet, in_xml: bool, is_marked: bool) -> _TagTable:
    features = []
    for tag in tags.tags:
        usual = _features(tag, "", is_marked)
        names = _IN_CONTEXT.get(tag[:2]) or _IN_CONTEXT.get((tag.pos, ""), {})
        features += [
            _features(tag, names[cue], is_marked) if cue in names else usual for cue in _CUES
        ]
    return _TagTable(
        Phrases.of(map(escape, features) if in_xml else features),
        np.array([_CUE_OF.get(tag, _NO_CUE) for tag in tags.tags], np.int8),
        np.array([isinstance(tag, MecabTag) for tag in tags.tags], bool),
        np.array([usual.startswith("記号,") for usual in features[:: len(_CUES)]], bool),
    )


def features(columns: Fields, is_marked: bool, in_xml: bool = False) -> Template:
    """All that follows a word and its tab, up to any entity's mark."""
    field, note = (Style.XML_FIELD, Style.XML_NOTE) if in_xml else (Style.MECAB_FIELD, Style.NOTE)
    table = _tag_table(columns.batch.tags, in_xml, is_marked)
    cues = np.roll(table.cue_given[columns.tag], 1)
    cues[columns.begins_sentence | columns.begins_bunsetsu] = _NO_CUE
    cues[columns.spells(columns.start, columns.end, "の")] = _SPELT_NO
    reading = columns.reading(field, or_surface=True)
    is_read = columns.has_reading | table.is_mark[columns.tag]
    word_fields: Template = [
        columns.base(field),
        When(is_read, [",", reading, ",", reading]),
        When(~is_read, [",*,*"]),
        When(columns.has_gap, [f",{GAP_FIELD}", columns.gap(note)]),
    ]
    return [
        Choice(table.features, len(_CUES) * columns.tag + cues),
        When(~table.is_whole[columns.tag], word_fields),
    ]


def _bunsetsu_line(columns: Fields, layer: int) -> Template:
    if layer == OUTPUT_CHUNK:
        return ["* ", columns.number, " -1D \n"]
    places: Template = [columns.word_place("content"), "/", columns.word_place("function")]
    if layer == OUTPUT_SELECTION:
        return ["* ", columns.number, " -1D ", *places, " 0.000000\n"]
    # CaboCha has only the label D, and programs get the head by stripping that letter.
    score = decimal(columns.bunsetsu["score"], 6)
    return ["* ", columns.number, " ", columns.link, "D ", *places, " ", score, "\n"]


def template(columns: Fields, layer: int, entities: Entities | None) -> Template:
    mark: Template = ["\t", token_marks(columns, entities, Style.MECAB_WORD)] if entities else []
    fields = features(columns, bool(entities))
    lines: Template = [columns.surface(Style.MECAB_WORD), "\t", *fields, *mark, "\n"]
    if layer != OUTPUT_POS:
        lines = [columns.before_bunsetsu(_bunsetsu_line(columns, layer)), *lines]
    return [columns.each_token(lines), columns.eos]
