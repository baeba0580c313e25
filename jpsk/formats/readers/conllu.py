"""CoNLL-U, with the marks for bunsetsu and long units of the Japanese treebanks."""

import re
from itertools import accumulate

from jpsk.formats.escapes import CONLLU_SPACES, unescape
from jpsk.formats.readers.draft import NO_HEAD, Draft, MalformedError, bad_line, tree_fault
from jpsk.trees.annotation import Annotation, Chunk, WordLink
from jpsk.trees.tags import Tag

_COLUMNS = 10
_LONG_STRINGS = "LUWBase", "LUWReading", "LUWNorm"
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_SPACE_ESCAPES = {written: space for space, written in CONLLU_SPACES.items()}


def read_sentence(lines: list[str], partial: bool = False) -> Annotation:
    """Unless it may be `partial`, a sentence has bunsetsu only if they make a whole tree."""
    draft = Draft()
    notes_of_words: list[dict[str, str]] = []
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
        number, form, lemma, upos, xpos, _, head, relation, _, notes = columns
        misc = dict(note.partition("=")[::2] for note in notes.split("|"))
        expected = len(draft.words) + 1
        if number != str(expected):
            if not _RANGE_OR_EMPTY_NODE.fullmatch(number):
                raise bad_line(f"word {expected}", line)
            if "-" in number:
                joined_until, range_gap = int(number.partition("-")[2]), _gap(misc)
            continue
        tag = _tag("" if xpos == "_" else xpos, misc.get("Inflection", ""))
        base = "" if lemma == "_" else unescape(misc.get("Base", lemma))
        reading, norm = (unescape(misc.get(name, "")) for name in ("Reading", "Norm"))
        draft.add_word(unescape(form), tag, base, reading, _word_link(head, relation, upos), norm)
        if misc.get("LUWBILabel") == "B":
            tag = _tag(misc.get("LUWPOS", ""), misc.get("LUWInflection", ""))
            base, reading, norm = (unescape(misc.get(name, "")) for name in _LONG_STRINGS)
            draft.begin_long_word(expected - 1, tag, base, reading, norm)
        draft.mark_entity(unescape(misc.get("NE", "")))
        if expected >= joined_until:
            draft.add_gap(range_gap if expected == joined_until else _gap(misc))
        notes_of_words.append(misc)
    heads = [word.link.head if word.link else None for word in draft.words]
    in_bunsetsu_tree = list(map(_bunsetsu_head, heads, notes_of_words))
    if beyond := [head for head in heads + in_bunsetsu_tree if head and head >= len(heads)]:
        raise MalformedError(f"the head {beyond[0] + 1} is out of range")
    chunks = _chunks(in_bunsetsu_tree, notes_of_words)
    if partial or not (None in in_bunsetsu_tree or tree_fault(chunks)):
        draft.chunks = chunks
    return draft.annotation(comment, settled=("entities",))


def _tag(pos: str, inflection: str) -> Tag:
    kind, _, form = inflection.partition(",")
    return Tag(unescape(pos), unescape(kind), unescape(form))


def _gap(misc: dict[str, str]) -> str:
    if spaces := misc.get("SpacesAfter"):
        return unescape(re.sub(r"\\[strn]", lambda match: _SPACE_ESCAPES[match[0]], spaces))
    return "" if misc.get("SpaceAfter") == "No" else " "


def _word_link(head: str, relation: str, upos: str) -> WordLink | None:
    if head == relation == upos == "_":
        return None
    if head != "_" and not head.isdecimal():
        raise MalformedError(f"the head {head!r} is out of range")
    names = ("" if name == "_" else name for name in (relation, upos))
    return WordLink(None if head == "_" else int(head) - 1, *names)


def _bunsetsu_head(head: int | None, misc: dict[str, str]) -> int | None:
    """Our writer notes where the bunsetsu tree parts from the words'."""
    link = _word_link(misc.get("BunsetuHead", "_"), "_", "_")
    return link.head if link else head


def _chunks(word_heads: list[int | None], notes: list[dict[str, str]]) -> list[Chunk]:
    begins = [misc.get("BunsetuBILabel") == "B" for misc in notes]
    if not any(begins):
        return []
    bunsetsu_of = list(accumulate(begins, initial=-1))  # by word, counted from 1; 0 is the root
    heads = [NO_HEAD if head is None else bunsetsu_of[head + 1] for head in word_heads]
    roles = [misc.get("BunsetuPositionType") for misc in notes]
    firsts = [word for word, begin in enumerate(begins) if begin]
    chunks = []
    for index, (first, stop) in enumerate(zip(firsts, [*firsts[1:], len(notes)], strict=True)):
        # Where several words depend on other bunsetsu, the one marked as the head decides.
        content = max(
            range(first, stop),
            key=lambda word: (heads[word] != index, roles[word] in ("SEM_HEAD", "ROOT"), word),
        )
        function = next((word for word in range(first, stop) if roles[word] == "SYN_HEAD"), content)
        misc = notes[content]
        label, probability = misc.get("BunsetuLabel", "D"), misc.get("BunsetuProbability", 1)
        chunks.append(
            Chunk(first, heads[content], label, float(probability), 0.0, content, function)
        )
    return chunks
