"""CoNLL-U, with the bunsetsu and any long words marked in MISC as in the Japanese treebanks."""

import unicodedata
from functools import lru_cache

import numpy as np

from jpsk.formats.escapes import escape
from jpsk.formats.fields import Fields
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Each, Number, Phrases, Template, When, styled
from jpsk.grammar.universal import RELATIONS, universal_pos, word_links
from jpsk.trees.batch import Batch
from jpsk.trees.tags import Tag, TagSet

_RELATIONS = Phrases(RELATIONS)
_POSITIONS = Phrases(
    f"BunsetuBILabel={label}|BunsetuPositionType={role}|"
    for role in ("CONT", "FUNC", "SYN_HEAD", "SEM_HEAD", "ROOT")
    for label in "IB"
)
_LONG_LABELS = Phrases(f"LUWBILabel={label}|" for label in "IB")
_CONT, _FUNC, _SYN_HEAD, _SEM_HEAD, _ROOT = range(5)
_HANGUL_VOWELS_AND_FINALS = range(0x1161, 0x11C3)


def _inflection(tag: Tag, key: str = "Inflection") -> str:
    kind, form = styled(tag.inflection_type, Style.NOTE), styled(tag.inflection_form, Style.NOTE)
    return f"{key}={kind},{form}|" if kind or form else ""


@lru_cache(maxsize=8)
def _tag_phrases(tags: TagSet) -> tuple[Phrases, Phrases]:
    """UPOS, XPOS and FEATS; and the inflection for MISC."""
    parts_of_speech = Phrases(
        f"\t{universal_pos(tag)}\t{styled(tag.pos, Style.CONLLU_FIELD) or '_'}\t_\t"
        for tag in tags.tags
    )
    return parts_of_speech, Phrases(map(_inflection, tags.tags))


@lru_cache(maxsize=8)
def _long_tag_phrases(tags: TagSet) -> tuple[Phrases, Phrases]:
    names = (styled(tag.pos, Style.NOTE) for tag in tags.tags)
    return (
        Phrases(f"LUWPOS={name}|" if name else "" for name in names),
        Phrases(_inflection(tag, "LUWInflection") for tag in tags.tags),
    )


def _long_word_marks(columns: Fields, long: Fields) -> Template:
    """GSD's two keys on every token, and the rest of the analysis on a word's first."""
    parts_of_speech, inflections = _long_tag_phrases(long.batch.tags)
    layer = columns.batch.long_words
    owners, begins = layer.owners(), columns.marked(layer.firsts[:-1])
    analysis: Template = [
        *(Choice(inflections, long.tag), "LUWBase=", long.base(Style.NOTE), "|"),
        When(long.has_reading, ["LUWReading=", long.reading(Style.NOTE), "|"]),
        When(long.has_own_lemma, ["LUWNorm=", long.lemma(Style.NOTE), "|"]),
    ]
    return [
        *(Choice(_LONG_LABELS, begins), Choice(parts_of_speech, long.tag[owners])),
        Each(owners, owners + begins, analysis),
    ]


def _bunsetsu_marks(columns: Fields) -> Template:
    rows = columns.bunsetsu
    if not len(rows):
        return []
    owner = columns.bunsetsu_of_token
    tokens, content = np.arange(len(owner)), rows["content"][owner]
    roles = np.where((content < tokens) & (tokens < rows["function"][owner]), _FUNC, _CONT)
    roles[rows["function"]] = _SYN_HEAD
    roles[rows["content"]] = np.where(rows["head"] < 0, _ROOT, _SEM_HEAD)
    link: Template = [
        *("BunsetuLabel=", columns.label, "|BunsetuProbability=", columns.probability(), "|")
    ]
    return [
        Choice(_POSITIONS, 2 * roles + columns.begins_bunsetsu),
        Each(owner, owner + (roles == _SEM_HEAD), link),
    ]


def template(columns: Fields, long: Fields | None = None) -> Template:
    parts_of_speech, inflections = _tag_phrases(columns.batch.tags)
    firsts = columns.sentences["first_token"][columns.sentence_of_token]
    parsed = ~columns.only_tagged[columns.sentence_of_token]
    heads, relations = word_links(columns)
    form = columns.surface(Style.CONLLU_FIELD)
    word: Template = [
        *(Number(np.arange(len(firsts)) - firsts + 1), "\t", form, "\t"),
        *(columns.base(Style.CONLLU_FIELD), Choice(parts_of_speech, columns.tag)),
        When(parsed, [Number(np.where(heads < 0, 0, heads - firsts + 1))]),
        When(~parsed, ["_"]),
        *("\t", Choice(_RELATIONS, relations), "\t_\t"),
        When(parsed, _bunsetsu_marks(columns)),
        Choice(inflections, columns.tag),
        *(_long_word_marks(columns, long) if long else []),
        When(columns.has_reading, ["Reading=", columns.reading(Style.NOTE), "|"]),
        When(columns.has_own_lemma, ["Norm=", columns.lemma(Style.NOTE), "|"]),
        When(columns.has_gap, ["SpacesAfter=", columns.gap(Style.CONLLU_SPACES), "\n"]),
        When(~columns.has_gap, ["SpaceAfter=No\n"]),
    ]
    sentence: Template = [
        *("# sent_id = ", *columns.sentence_id, "\n"),
        *("# text = ", columns.each_token([form, When(columns.has_gap, [" "])]), "\n"),
        *(columns.each_token(word), "\n"),
    ]
    return [When(columns.has_tokens, sentence)]  # the format has no empty sentence


def in_normal_form(written: memoryview, batch: Batch) -> memoryview:
    """CoNLL-U must be in NFC. Escaping what NFC would change keeps the text's own spelling."""
    if all(unicodedata.is_normalized("NFC", text) for text in (batch.text, batch.string_pool)):
        return written
    sentences = str(written, "utf-8").split("\n\n")
    stable = "\n\n".join(
        text if unicodedata.is_normalized("NFC", text) else "".join(map(_stable, text))
        for text in sentences
    )
    return memoryview(stable.encode())


@lru_cache(maxsize=1 << 14)
def _stable(character: str) -> str:
    may_change = (
        unicodedata.category(character).startswith("M")
        or ord(character) in _HANGUL_VOWELS_AND_FINALS
        or not unicodedata.is_normalized("NFC", character)
    )
    return escape(ord(character)) if may_change else character
