"""CoNLL-U, with the bunsetsu and any long words marked in MISC as in the Japanese treebanks."""

import unicodedata
from functools import lru_cache

import numpy as np

from jpsk.formats.entity_marks import token_marks
from jpsk.formats.escapes import escape
from jpsk.formats.fields import Fields
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Each, Number, Phrases, Template, When, styled
from jpsk.jit import Array
from jpsk.trees.batch import Batch
from jpsk.trees.layers import NO_LINK, WordTrees
from jpsk.trees.tags import Tag, TagSet
from jpsk.ud.spellings import LISTED_LEMMAS, listed_lemmas

_LISTED_LEMMAS = Phrases(LISTED_LEMMAS)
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


def _field(name: str) -> str:
    return f"\t{styled(name, Style.CONLLU_FIELD) or '_'}"


@lru_cache(maxsize=8)
def _name_phrases(names: tuple[str, ...]) -> Phrases:
    return Phrases(map(_field, names))


@lru_cache(maxsize=8)
def _tag_phrases(tags: TagSet) -> tuple[Phrases, Phrases]:
    """XPOS and FEATS; and the inflection for MISC."""
    parts_of_speech = Phrases(f"{_field(tag.pos)}\t_\t" for tag in tags.tags)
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


def _unshown_heads(columns: Fields, heads: Array) -> Template:
    """By bunsetsu, the HEAD that its content word would need, where it has another.

    The treebank's phrases are not ours: in 病気に対して, 対し depends on に.
    """
    rows, content = columns.bunsetsu, columns.bunsetsu["content"]
    firsts = columns.sentences["first_token"][columns.sentence_of_bunsetsu]
    own, is_root = heads[content], rows["head"] < 0
    reaches = (own >= 0) & (columns.bunsetsu_of_token[firsts + own.clip(0)] == columns.head_row)
    needed = np.where(is_root, 0, content[columns.head_row] - firsts + 1)
    return [When(np.where(is_root, own != -1, ~reaches), ["BunsetuHead=", Number(needed), "|"])]


def _bunsetsu_marks(columns: Fields, heads: Array) -> Template:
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
        Each(
            owner,
            owner + (roles >= _SEM_HEAD),
            [*_unshown_heads(columns, heads), When(rows["head"] >= 0, link)],
        ),
    ]


def _lemmas(columns: Fields, trees: WordTrees) -> tuple[Template, Template]:
    """LEMMA, and the note that keeps a base form which that spells otherwise."""
    numbers, base = listed_lemmas(columns.batch, trees), columns.base(Style.CONLLU_FIELD)
    is_listed = numbers > 0
    unless_listed = base._replace(stops=np.where(is_listed, base.starts, base.stops))
    return [unless_listed, Choice(_LISTED_LEMMAS, numbers)], [When(is_listed, ["Base=", base, "|"])]


def template(columns: Fields, long: Fields | None = None) -> Template:
    batch = columns.batch
    trees, entities = batch.word_trees, token_marks(columns, batch.entities, Style.NOTE)
    names, (parts_of_speech, inflections) = _name_phrases(trees.names), _tag_phrases(batch.tags)
    firsts = columns.sentences["first_token"][columns.sentence_of_token]
    parsed = ~columns.only_tagged[columns.sentence_of_token]
    form, (lemma, own_base) = columns.surface(Style.CONLLU_FIELD), _lemmas(columns, trees)
    word: Template = [
        *(Number(np.arange(len(firsts)) - firsts + 1), "\t", form, "\t", *lemma),
        *(Choice(names, trees.upos), Choice(parts_of_speech, columns.tag)),
        When(trees.heads != NO_LINK, [Number(trees.heads + 1)]),
        When(trees.heads == NO_LINK, ["_"]),
        *(Choice(names, trees.relations), "\t_\t", *own_base),
        When(parsed, _bunsetsu_marks(columns, trees.heads)),
        Choice(inflections, columns.tag),
        *(_long_word_marks(columns, long) if long else []),
        When(entities.numbers > 0, ["NE=", entities, "|"]),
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
