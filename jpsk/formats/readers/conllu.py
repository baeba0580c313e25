"""CoNLL-U, with the bunsetsu marks of the Japanese treebanks."""

import re
from itertools import accumulate
from typing import NamedTuple

from jpsk.formats.escapes import unescape
from jpsk.formats.readers.draft import Draft, MalformedError, bad_line, tree_fault
from jpsk.trees.annotation import Annotation, Chunk
from jpsk.trees.tags import Tag

_COLUMNS = 10
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_SPACE_ESCAPES = {r"\s": " ", r"\t": "\t", r"\r": "\r", r"\n": "\n"}


class _Link(NamedTuple):
    head: str
    misc: dict[str, str]


def read_sentence(lines: list[str]) -> Annotation:
    draft = Draft()
    links: list[_Link] = []
    comment = ""
    joined_until, range_gap = 0, ""
    for line in lines:
        if line[0] == "#":
            if line.startswith("# sent_id"):
                comment = line[2:]
            continue
        columns = line.rstrip("\t").split("\t")
        if len(columns) != _COLUMNS:
            raise bad_line(f"{_COLUMNS} columns separated by tabs", line)
        number, form, lemma, _, xpos, _, head, _, _, notes = columns
        misc = dict(note.partition("=")[::2] for note in notes.split("|"))
        expected = len(links) + 1
        if number != str(expected):
            if not _RANGE_OR_EMPTY_NODE.fullmatch(number):
                raise bad_line(f"word {expected}", line)
            if "-" in number:
                joined_until, range_gap = int(number.partition("-")[2]), _gap(misc)
            continue
        kind, _, inflected = misc.get("Inflection", "").partition(",")
        tag = Tag("" if xpos == "_" else unescape(xpos), unescape(kind), unescape(inflected))
        base = "" if lemma == "_" else unescape(lemma)
        draft.add_word(unescape(form), tag, base, unescape(misc.get("Reading", "")))
        if expected >= joined_until:
            draft.add_gap(range_gap if expected == joined_until else _gap(misc))
        links.append(_Link(head, misc))
    chunks = _chunks(links)
    if not tree_fault(chunks):
        draft.chunks = chunks
    return draft.annotation(comment)


def _gap(misc: dict[str, str]) -> str:
    if spaces := misc.get("SpacesAfter"):
        return unescape(re.sub(r"\\[strn]", lambda match: _SPACE_ESCAPES[match[0]], spaces))
    return "" if misc.get("SpaceAfter") == "No" else " "


def _chunks(links: list[_Link]) -> list[Chunk]:
    begins = [link.misc.get("BunsetuBILabel") == "B" for link in links]
    if not any(begins) or any(link.head == "_" for link in links):
        return []
    # Indexed by HEAD, whose 0 is the root.
    bunsetsu_of = list(accumulate(begins, initial=-1))
    for link in links:
        if not link.head.isdecimal() or int(link.head) > len(links):
            raise MalformedError(f"the head {link.head!r} is out of range")
    heads = [bunsetsu_of[int(link.head)] for link in links]
    roles = [link.misc.get("BunsetuPositionType") for link in links]
    firsts = [word for word, begin in enumerate(begins) if begin]
    chunks = []
    for index, (first, stop) in enumerate(zip(firsts, [*firsts[1:], len(links)], strict=True)):
        # Where several words depend on other bunsetsu, the one marked as the head decides.
        content = max(
            range(first, stop),
            key=lambda word: (heads[word] != index, roles[word] in ("SEM_HEAD", "ROOT"), word),
        )
        function = next((word for word in range(first, stop) if roles[word] == "SYN_HEAD"), content)
        misc = links[content].misc
        label, probability = misc.get("BunsetuLabel", "D"), misc.get("BunsetuProbability", 1)
        chunks.append(
            Chunk(first, heads[content], label, float(probability), 0.0, content, function)
        )
    return chunks
