"""KNP's format, and the Kyoto Corpus's variant with numbered bunsetsu and no tag numbers."""

import re

from jpsk.formats.escapes import WIDENED, WIDTH_DISTANCE, unescape
from jpsk.formats.readers.draft import Draft, bad_line, head_in
from jpsk.trees.annotation import Annotation, Chunk, Entity, Phrase, Relation
from jpsk.trees.tags import tag_from_fields

# The words "*", "+", "#" and "@" match none of these, as a reading follows them.
_UNIT = re.compile(r"[*+] (?:\d+ )?(-?\d+|\?)([A-Z])( <.*)?")
_WORD = re.compile(r"([^ ]+) ([^ ]+) ([^ ]+) ([^ ]+) \d+ ([^ ]+) \d+ ([^ ]+) \d+ ([^ ]+) \d+( .*)?")
_HALF_WIDTH_SPACE = re.compile(r"(?:\\?  |\\␣ ).*特殊 1 空白 ")
_GAP = re.compile(f' "(?:{WIDENED} )?後空白:([^ "]+)"')
_WAS_WIDENED = re.compile(f' "{WIDENED}[ "]')
_RELATION = re.compile(r'<rel((?: \w+="[^"]*")+) ?/>')
_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
_ENTITY = re.compile(r"<NE:(\w+):([^>]+)>")
_NARROWED = {code + WIDTH_DISTANCE: code for code in b"*+#!;E"}
_KYOTO_FIELDS, _LONGEST_GAPS = 7, 256


def read_sentence(lines: list[str]) -> Annotation:
    draft = Draft()
    comment = ""
    phrases: list[tuple[int, str]] = []  # each one's first word, and its tags
    for line in lines:
        if line[0] in "*+" and (unit := _UNIT.fullmatch(line)):
            if line[0] == "*":
                draft.chunks.append(Chunk(len(draft.words), head_in(unit[1]), unit[2]))
            else:
                phrases.append((len(draft.words), unit[3] or ""))
        elif line[0] in " \\" and _HALF_WIDTH_SPACE.match(line):
            draft.add_gap(" " if draft.words else "")
        elif word := _WORD.fullmatch(line):
            surface, reading, base, *tag, notes = word.groups("")
            if "！" <= surface[0] <= "～" and _WAS_WIDENED.match(notes):
                narrow = chr(ord(surface[0]) - WIDTH_DISTANCE) + surface[1:]
                surface, reading, base = (
                    narrow if field == surface else field for field in (surface, reading, base)
                )
            draft.add_word(
                unescape(surface), tag_from_fields(*tag), unescape(base), unescape(reading)
            )
            if gap := _GAP.match(notes):
                draft.add_gap(unescape(gap[1]))
        elif line[0] == "#" and not draft.chunks:
            if not comment.startswith("S-ID"):
                comment = line[1:].strip(" ")
        elif len(fields := line.split(" ")) == _KYOTO_FIELDS:
            surface, reading, base, *tag = fields
            draft.add_word(
                surface, tag_from_fields(*tag), surface if base == "*" else base, reading
            )
        elif not line.startswith("@ "):  # another reading of the word before
            raise bad_line("a KNP bunsetsu or morpheme", line)
    _add_phrases(draft, phrases)
    return draft.annotation(comment, settled=("entities",))


def _add_phrases(draft: Draft, phrases: list[tuple[int, str]]) -> None:
    text, stops = draft.text, [first for first, _ in phrases[1:]] + [len(draft.words)]
    for index, ((first, tags), stop) in enumerate(zip(phrases, stops, strict=False)):
        if first == stop:  # it keeps its number, by which other phrases refer to it
            start = end = draft.phrases[-1].end if index else 0
        else:
            start, end = draft.words[first].start, draft.words[stop - 1].end
        draft.phrases.append(Phrase(start, end, tuple(map(_relation, _RELATION.findall(tags)))))
        for label, name in _ENTITY.findall(tags):
            # An entity is noted on the phrase in which it ends, and may begin in an earlier one.
            if span := _place_of(unescape(name), text, start, end):
                draft.entities.append(Entity(*span, label))
    draft.entities.sort()


def _place_of(name: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    if (place := text.find(name, max(start - len(name) + 1, 0), end)) >= 0:
        return place, place + len(name)
    # We spell a name as its morphemes are: with no gaps, and with some marks widened.
    pattern = re.compile(r"\s*".join(map(re.escape, name.translate(_NARROWED))))
    origin = max(start - _LONGEST_GAPS - len(name), 0)
    found = pattern.finditer(text[origin:end].translate(_NARROWED))
    spans = ((origin + each.start(), origin + each.end()) for each in found)
    return next((span for span in spans if span[1] > start), None)


def _relation(attributes: str) -> Relation:
    get = dict(_ATTRIBUTE.findall(attributes)).get
    phrase = int(number) if (number := get("id", "")).isdecimal() else -1
    return Relation(get("type", ""), get("target", ""), get("sid", ""), phrase, get("mode", ""))
