"""CaboCha's lattice format, and MeCab's output, which is the same without bunsetsu lines."""

import re

from jpsk.formats.escapes import unescape
from jpsk.formats.mecab_tags import GAP_FIELD, MecabTag
from jpsk.formats.readers.draft import NO_HEAD, Draft, MalformedError, bad_line, head_in
from jpsk.lexicon.mecab_csv import split_row
from jpsk.trees.annotation import LABELS, Annotation, Chunk
from jpsk.trees.tags import Tag, tag_from_fields

_BUNSETSU = re.compile(r"\* (\d+) (-?\d+|\?)([A-Z]+)(?: (\d+)/(\d+))?(?: ([-+.\deE]+))?(?: .*)?")
_JUMAN_FIELDS = 7
_UNIDIC_FIELDS = 17  # in its shortest release; IPADIC has 9


def read_sentence(lines: list[str], keep_fields: bool = False) -> Annotation:
    """With `keep_fields`, each tag remembers its line, to be written back unchanged."""
    draft = Draft()
    comment = ""
    numbers: list[int] = []
    for line in lines:
        surface, tab, features = line.partition("\t")
        if tab:
            tag, base, reading, gap = _read_features(features)
            if keep_fields:
                tag = MecabTag.of(tag, features)
            draft.add_word(unescape(surface), tag, base, reading)
            draft.add_gap(gap)
            if features.count("\t") == 1:  # CaboCha adds named entities after a tab
                draft.mark_entity(features.partition("\t")[2])
        elif match := _BUNSETSU.fullmatch(line):
            number, head, label, *places, score = match.groups()
            numbers.append(int(number))
            first = len(draft.words)
            content, function = (first + int(place) if place else -1 for place in places)
            label = label if label in tuple(LABELS) else "D"
            draft.chunks.append(
                Chunk(first, head_in(head), label, 1.0, float(score or 0), content, function)
            )
        elif line[0] == "#":
            comment = comment or line[1:].strip(" ")
        else:
            raise bad_line("a word, a tab and its features", line)
    if len(set(numbers)) == len(numbers) and numbers != list(range(len(numbers))):
        draft.chunks = _renumbered(draft.chunks, numbers)
    return draft.annotation(comment)


def _renumbered(chunks: list[Chunk], numbers: list[int]) -> list[Chunk]:
    """Heads name bunsetsu by the numbers on their lines, which an edit may leave out of step."""
    places = {number: place for place, number in enumerate(numbers)} | {NO_HEAD: NO_HEAD}
    if lost := [chunk.head for chunk in chunks if chunk.head not in places]:
        raise MalformedError(f"the head {lost[0]} is the number of no bunsetsu")
    return [chunk._replace(head=places[chunk.head]) for chunk in chunks]


def _read_features(features: str) -> tuple[Tag, str, str, str]:
    """The tag, base form, reading and following gap."""
    features, _, rest = features.partition("\t")
    if "," not in features:
        if rest.count("\t") < 4:
            raise bad_line("features separated by commas", features)
        # What unidic-lite prints by default: pronunciation, lemma's reading, lemma, tag.
        _, lemma, *tag = rest.split("\t")[:5]
        return Tag(*tag), lemma.partition("-")[0], features, ""
    fields = split_row(features)
    gap = fields.pop().removeprefix(GAP_FIELD) if fields[-1].startswith(GAP_FIELD) else ""
    count = len(fields)
    fields += ["*"] * (8 - count)
    if count >= _UNIDIC_FIELDS:
        # The reading as written ("kana") is missing from the shortest release, and later moved.
        kana = 9 if count == _UNIDIC_FIELDS else 17 if count < 29 else 20
        tag, base, reading = fields[:6], fields[10], fields[kana]
    elif count == _JUMAN_FIELDS and (
        fields[6].startswith("代表表記") or fields[5] != "*" == fields[6]
    ):
        tag, base, reading = fields[:4], fields[4], fields[5]
    else:
        tag, base, reading = fields[:6], fields[6], fields[7]
    base, reading = ("" if field == "*" else unescape(field) for field in (base, reading))
    return tag_from_fields(*tag), base, reading, unescape(gap)
