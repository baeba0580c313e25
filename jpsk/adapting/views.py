"""How jpsk's own analyses look in a file, so that what a format loses is not taken for an edit."""

import re
from collections.abc import Iterable

from jpsk.adapting.word_edits import IPADIC, JUMAN, UNIDIC
from jpsk.formats import Writer
from jpsk.formats.readers.edited import Edited
from jpsk.formats.readers.registry import READERS
from jpsk.text.lines import split_lines
from jpsk.trees.annotation import Annotation
from jpsk.trees.packing import pack

_OWN_ID = re.compile(r"(S-ID:|sent_id = )\d+-\d+\b")
_FORMATS = {IPADIC: "cabocha", JUMAN: "knp"}
_ONLY_UNIDIC = "名詞-普通名詞-", "補助記号", "動詞-一般", "動詞-非自立可能"
_ONLY_IPADIC = "名詞-一般", "名詞-サ変接続", "記号-句点", "記号-読点", "動詞-自立", "助詞-連体化"
_ONLY_JUMAN = "特殊", "判定詞", "名詞-サ変名詞", "接尾辞-動詞性"
_VOTERS = 1000  # sentences


def tag_set_of(format: str, sentences: list[Annotation]) -> str:
    """By a vote of the tags that only one set has, as a user may type a few of another's."""
    if format in ("knp", "kytea"):
        return JUMAN if format == "knp" else UNIDIC
    tags = [word.tag for each in sentences[:_VOTERS] for word in each.words]
    votes = {
        IPADIC: sum(tag.pos.startswith(_ONLY_IPADIC) for tag in tags),
        UNIDIC: sum(tag.pos.startswith(_ONLY_UNIDIC) for tag in tags),
        JUMAN: sum(tag.pos.startswith(_ONLY_JUMAN) or tag.pos == "名詞-普通名詞" for tag in tags),
    }
    votes[IPADIC if format == "cabocha" else UNIDIC] += 1  # the format's own
    return max(votes, key=votes.__getitem__)


def is_own(sentences: Iterable[Annotation]) -> bool:
    """Whether jpsk wrote them. If so, even with JUMAN's tags they have UniDic's words."""
    return any(_OWN_ID.match(sentence.comment) for sentence in sentences)


def views_of(before: list[Annotation], tag_set: str) -> list[list[Annotation]]:
    """The analyses as they read back from a file. IPADIC's tags depend on any bunsetsu."""
    if tag_set == UNIDIC:
        return [before]
    variants = [before, [each._replace(chunks=()) for each in before]][: 1 + (tag_set == IPADIC)]
    return [read_back(variant, _FORMATS[tag_set]) for variant in variants]


def with_own_entities(group: list[Edited], before: list[Annotation], format: str) -> list[Edited]:
    """With the model's entities in place of their looks: 米 where a format has all of 訪米."""
    views = read_back(before, format, with_entities=format == "cabocha")
    if not any(view.entities for view in views):
        return group
    restored = []
    for edited, own, view in zip(group, before, views, strict=True):
        given, shown = set(edited.sentence.entities), set(view.entities)
        if shown.difference(own.entities) <= given:
            given = given - shown.difference(own.entities) | set(own.entities) - shown
        restored.append(
            edited._replace(sentence=edited.sentence._replace(entities=(*sorted(given),)))
        )
    return restored


def read_back(
    analyses: list[Annotation], format: str, with_entities: bool = False
) -> list[Annotation]:
    written = str(Writer(format, with_entities).write(pack(analyses)), "utf-8")
    return list(READERS[format].read_all(split_lines(written), format))
