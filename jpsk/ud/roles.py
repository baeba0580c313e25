"""Choosing each token's role, from left to right, among those that its tag and word allow."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jpsk.grammar.unidic import NAMES
from jpsk.jit import Array, i64, inline, inner, u64
from jpsk.joiner import tokens as t
from jpsk.kernel.bits import lowest_bit
from jpsk.kernel.scoring.items import look_up_items, score_items
from jpsk.kernel.scoring.pairs import pair_score
from jpsk.kernel.sets import number_of
from jpsk.text.symbols import extended
from jpsk.trees.tags import TagSet
from jpsk.ud import labels as n
from jpsk.ud import tokens as u
from jpsk.ud.auxiliaries import AS_AUXILIARY
from jpsk.ud.features import WINDOW_START, Judge
from jpsk.ud.labels import ROLE_TABLE, ROLES, Role, roles

_FIXED = roles(role for role in ROLES if role.place == n.FIXED)
_BEFORE = roles(role for role in ROLES if role.place == n.BEFORE)
_HEADS = roles(role for role in ROLES if role.place == n.HEAD)
_BEFORE_FIXED = roles(role for role in ROLES if role.upos not in ("PUNCT", "PROPN")) & ~_BEFORE
_PARTICLE = ROLES.index(Role(n.AFTER, "mark", "PART"))
_CONJUNCTION = ROLES.index(Role(n.HEAD, "", "CCONJ"))
_CONTENT_POSITIONS = u.FIRST_SMALL + 4, u.FIRST_SMALL + 8
SEEN, PLAIN = range(2)


class Choices(NamedTuple):
    """The roles that a token may have."""

    tags: Array  # by tag, those SEEN in training, and its PLAIN role, for when none is left
    words: (
        Array  # a `Vocabulary`'s table, from a common word or context to those that it was seen in
    )
    not_auxiliary: Array  # `forbidden_roles`


class Chosen(NamedTuple):
    """By token of one sentence."""

    roles: Array  # doubled, plus 1 if it would depend on the next token
    options: Array  # the set that it was chosen from


@lru_cache(maxsize=256)
def plain_role(pos: str) -> int:
    """What the part of speech suggests by itself."""
    upos = NAMES[pos].universal
    if pos == "補助記号-括弧開":
        return ROLES.index(Role(n.BEFORE, "punct", upos))
    place = n.AFTER if upos in ("ADP", "AUX", "SCONJ", "PART", "PUNCT", "SYM") else n.HEAD
    relation = "dep" if upos == "SYM" else ""
    return next(
        number
        for number, role in enumerate(ROLES)
        if (role.place, role.upos) == (place, upos) and role.relation.startswith(relation)
    )


def tag_choices(seen: Mapping[str, int], tags: TagSet) -> Array:
    """`Choices.tags`."""
    return np.array([(seen.get(tag.pos, 0), plain_role(tag.pos)) for tag in tags.tags], np.int64)


@inline
def context_of(rows: Array, place: int, before: int) -> int:
    """The key of a token's form, its place in its bunsetsu and its neighbours."""
    key = extended(extended(i64(rows[place, t.FORM]), 0), i64(rows[place + 1, t.FORM]))
    return extended(extended(key, i64(rows[place, u.POSITION])), before)


@inline
def allowed_roles(
    choices: Choices, tag: int, rank: int, rows: Array, token: int, before: int
) -> int:
    """Never none. `before` is the role of the token before it."""
    plain, row = choices.tags[tag, PLAIN], rows[u.MARGIN + token]
    allowed = choices.tags[tag, SEEN] & number_of(choices.words, i64(row[t.WORD]))
    if allowed & (allowed - 1):
        fewer = allowed & number_of(choices.words, context_of(rows, u.MARGIN + token, before))
        allowed = fewer if fewer else allowed
    if (allowed | 1 << plain) & AS_AUXILIARY:
        forbidden = number_of(choices.not_auxiliary, i64(row[t.BASE])) & AS_AUXILIARY
        allowed &= ~forbidden
        if forbidden >> plain & 1:
            allowed, plain = allowed & _FIXED | 1 << _PARTICLE, _PARTICLE
    if not _BEFORE_FIXED >> before & 1:
        allowed &= ~_FIXED
    if rank == u.MARK and not _CONTENT_POSITIONS[0] <= row[u.POSITION] < _CONTENT_POSITIONS[1]:
        allowed &= ~_HEADS  # so that no emoji takes the place of a word
    return i64(allowed if allowed else 1 << plain)


@inner
def choose_roles(
    judge: Judge, choices: Choices, ranks: Array, tokens: Array, rows: Array, out: Chosen
) -> None:
    model, (chosen, options) = judge.model, out
    look_up_items(model.pairs, judge.scorer, rows[: len(tokens) + 2 * u.MARGIN])
    role = head = n.NO_ROLE
    has_word = False
    for token in range(len(tokens)):
        tag = u64(tokens[token]["tag"])
        allowed = allowed_roles(choices, tag, ranks[tag], rows, token, role)
        if (
            not has_word
            and ranks[tag] == u.FUNCTION
            and rows[u.MARGIN + token, u.GOVERNOR] > u.EDGE
        ):
            allowed = 1 << _CONJUNCTION  # でも and だから
        judge.own[0], judge.own[1] = u.FIRST_SMALL + role, u.FIRST_SMALL + head
        options[token] = allowed
        role, on_next = lowest_bit(u64(allowed)), False
        if allowed & (allowed - 1):
            for slot in range(len(judge.items)):
                judge.items[slot] = u.MARGIN + token + WINDOW_START + slot
            on_next = score_items(model, judge.scorer, judge.items, judge.own) > 0
            best = np.float32(-np.inf)
            while allowed:
                other = lowest_bit(u64(allowed))
                score = pair_score(
                    model.pairs, model.pair_scratch, ROLE_TABLE[other, n.MOVE_OUTPUT]
                )
                score += pair_score(
                    model.pairs, model.pair_scratch, ROLE_TABLE[other, n.UPOS_OUTPUT]
                )
                if score > best:
                    role, best = other, score
                allowed &= allowed - 1
        has_word |= ranks[tag] != u.MARK
        head = role if _HEADS >> role & 1 else head
        chosen[token] = 2 * role + on_next
