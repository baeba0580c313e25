"""KNP's format, and the Kyoto Corpus's variant with numbered bunsetsu and no tag numbers."""

import re

from jpsk.formats.escapes import unescape
from jpsk.formats.readers.draft import Draft, bad_line
from jpsk.trees.annotation import Annotation, Chunk
from jpsk.trees.tags import tag_from_fields

# The words "*", "+", "#" and "@" match none of these, as a reading follows them.
_UNIT = re.compile(r"[*+] (?:\d+ )?(-?\d+)([A-Z])(?: <.*)?")
_WORD = re.compile(r"([^ ]+) ([^ ]+) ([^ ]+) ([^ ]+) \d+ ([^ ]+) \d+ ([^ ]+) \d+ ([^ ]+) \d+( .*)?")
_HALF_WIDTH_SPACE = re.compile(r"(?:\\?  |\\␣ ).*特殊 1 空白 ")
_GAP = re.compile(r' "後空白:([^ "]+)"')
_KYOTO_FIELDS = 7


def read_sentence(lines: list[str]) -> Annotation:
    draft = Draft()
    comment = ""
    for line in lines:
        if line[0] in "*+" and (unit := _UNIT.fullmatch(line)):
            if line[0] == "*":
                draft.chunks.append(Chunk(len(draft.words), int(unit[1]), unit[2]))
        elif line[0] in " \\" and _HALF_WIDTH_SPACE.match(line):
            draft.add_gap(" " if draft.words else "")
        elif word := _WORD.fullmatch(line):
            surface, reading, base, *tag, notes = word.groups("")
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
    return draft.annotation(comment)
