"""Plain text with one sentence a line and white space between its words."""

from jpsk.formats.readers.draft import Draft
from jpsk.trees.annotation import Annotation
from jpsk.trees.tags import Tag


def read_sentence(lines: list[str]) -> Annotation:
    draft = Draft()
    previous = ""
    for word in lines[0].split():
        edges = previous[-1:] + word[0]
        if previous and edges.isascii() and edges.isalnum():
            draft.add_gap(" ")
        draft.add_word(word, Tag(""))
        previous = word
    return draft.annotation()
