"""The names of Universal Dependencies, and which of them go together in a valid tree.

A *phrase* is one word with the words that lean on it: 東京 大学 に は. It is much like a bunsetsu,
but follows the treebank, in which 病気に対して is one phrase. A token's *role* is its place in
its phrase, its relation there, and its UPOS. Sets of roles and of names are bit masks.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

UPOS = (
    *("NOUN", "PROPN", "PRON", "NUM", "VERB", "ADJ", "ADV", "DET", "CCONJ", "INTJ", "SYM"),
    *("ADP", "AUX", "SCONJ", "PART", "PUNCT"),
)
# The relations between phrases that the model chooses from.
LINKS = (
    *("nsubj", "csubj", "obj", "obl", "nmod", "acl", "advcl", "ccomp", "advmod", "amod", "det"),
    *("cc", "compound", "nummod", "discourse"),
)
NAMES = (
    *LINKS,
    *("nsubj:outer", "csubj:outer", "conj", "root", "case", "mark", "aux", "cop", "fixed"),
    *("punct", "dep", "parataxis", "", *UPOS, "X"),
)
NUMBER = {name: number for number, name in enumerate(NAMES)}
# A token heads its phrase, stands before or after the head, or goes on with a fixed expression.
HEAD, BEFORE, AFTER, FIXED = range(4)
PLACES = "head", "before", "after", "fixed"


class Role(NamedTuple):
    place: int
    relation: str  # empty for a head, whose relation is its phrase's
    upos: str

    def __str__(self) -> str:
        place = f"{self.relation} {PLACES[self.place]} the head"
        return f"{self.upos}, {place if self.place in (BEFORE, AFTER) else PLACES[self.place]}"


# Only pairs of a relation and a UPOS that UD's validator allows.
ROLES = tuple(
    Role(place, relation, upos)
    for place, relation, parts_of_speech in (
        (HEAD, "", "NOUN PROPN PRON NUM VERB ADJ ADV DET CCONJ INTJ SYM SCONJ"),
        (BEFORE, "compound", "NOUN PROPN PRON NUM VERB ADJ ADV SYM"),
        (BEFORE, "nummod", "NUM"),
        (BEFORE, "punct", "PUNCT"),
        (AFTER, "case", "ADP NOUN"),
        (AFTER, "mark", "SCONJ PART"),
        (AFTER, "aux", "AUX"),
        (AFTER, "cop", "AUX"),
        (AFTER, "punct", "PUNCT"),
        (AFTER, "compound", "NOUN PROPN NUM VERB SYM"),
        (AFTER, "advcl", "VERB"),
        (AFTER, "dep", "SYM ADJ"),
        (AFTER, "discourse", "SYM"),
        (FIXED, "fixed", "ADP AUX SCONJ VERB ADJ"),
    )
    for upos in parts_of_speech.split()
)
NO_ROLE = len(ROLES)  # of the token before a sentence's first

# A role's score is the sum of two outputs: one for its place and relation, and one for its UPOS.
# The first output says whether a token before the head depends on the very next token.
_MOVES = tuple(dict.fromkeys(role[:2] for role in ROLES))
ROLE_OUTPUTS = 1 + len(_MOVES) + len(UPOS)
PLACE, RELATION, PART_OF_SPEECH, MOVE_OUTPUT, UPOS_OUTPUT = range(5)
ROLE_TABLE = np.array(
    [
        (
            *(role.place, NUMBER[role.relation], NUMBER[role.upos]),
            *(1 + _MOVES.index(role[:2]), 1 + len(_MOVES) + UPOS.index(role.upos)),
        )
        for role in ROLES
    ],
    np.int64,
)


def roles(chosen: Iterable[Role]) -> int:
    return sum(1 << ROLES.index(role) for role in set(chosen))


def names(spaced: str) -> int:
    return sum(1 << NUMBER[name] for name in spaced.split())


def _links_of(upos: str) -> int:
    if only := {"INTJ": "discourse", "CCONJ": "cc advmod", "DET": "det nmod"}.get(upos):
        return names(only)
    own = {"ADV": "advmod", "ADJ": "amod", "NUM": "nummod", "SYM": "discourse"}.get(upos, "")
    return names(f"nsubj csubj obj obl nmod acl advcl ccomp compound {own}")


# By the number of a UPOS, the relations that a phrase with such a head may have.
LINKS_OF = np.array([_links_of(name) for name in NAMES], np.int64)
