"""Training on a treebank: each token's role, and the links between phrases."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences
from jpsk.jit import Array
from jpsk.joiner import tokens as t
from jpsk.kernel.learning.notable import notable_values
from jpsk.kernel.learning.schedules import Schedule
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.sets import Vocabulary
from jpsk.pipeline import Models, Pipeline, given_tokens
from jpsk.text.value_names import packed_names
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch
from jpsk.ud import labels as n
from jpsk.ud import tokens as u
from jpsk.ud.examples import Replay, role_rows
from jpsk.ud.features import LINK_FEATURES, ROLE_FEATURES
from jpsk.ud.gold import UNKNOWN_ROLE, as_spoken, links_to_learn, roles_in, with_word_trees
from jpsk.ud.links import OUTPUTS
from jpsk.ud.model import UdModel
from jpsk.ud.names import names_in
from jpsk.ud.roles import context_of, plain_role

_COMMON_WORD = 30  # uses, after which a word is held to the roles that it had
_COMMON_CONTEXT = 60  # likewise for a context
_RARE_ROLE = 0.002  # a role that is so small a share of a tag's or a word's is taken for a slip
_UNPARSED_EVERY = 8  # such sentences are also taught without their bunsetsu
_SPOKEN_EVERY = 3  # and such without some particles
_ROLES, _LINKS = Schedule(30_000, 10, 0.15), Schedule(20_000, 8, 0.2)


class _Examples(NamedTuple):
    roles: Array  # these five by token
    parts_of_speech: Array
    words: Array
    contexts: Array
    on_next: Array
    role_rows: Array
    tokens: Array  # whose each of those rows is
    link_rows: Array
    decisions: Array


def train_ud(
    sentences: Sentences,
    *,
    model: Models = None,
    seed: int = 0,
    provenance: dict[str, Any] | None = None,
) -> UdModel:
    """Train on a treebank of Universal Dependencies in UniDic's short units, such as GSD.

    Its words are tagged and parsed afresh, by the tagger and parser in `model` or the bundled ones.
    """
    gold, pipeline = with_word_trees(sentences), Pipeline("parser", model)
    if "tagger" not in pipeline.stages or not pipeline.reads_raw_text:
        raise InputError("word-level trees are learned with a parser that reads jpsk's own tokens")
    spoken = map(as_spoken, gold[::_SPOKEN_EVERY], cycle("はが"))
    trees = [*gold, *filter(None, spoken)]
    batch = pipeline.stages["parser"](pipeline.stages["tagger"](given_tokens(trees)))
    examples = _examples(batch, trees)
    if not (examples.decisions[:, -1] >= 0).any():
        raise InputError("the corpus needs a sentence of more than one phrase")
    roles, of_tags, of_words = _train_roles(examples, seed)
    links = _train_links(examples, seed)
    names = packed_names(names_in(batch), notable_values(links))
    facts = (provenance or {}) | {"sentences": len(gold), "seed": seed}
    return UdModel(roles, links, of_tags, of_words, names, facts)


def _examples(batch: Batch, gold: Sequence[Annotation]) -> _Examples:
    replay, parts = Replay(batch), []
    tags, names = replay.seen.tokens["tag"], np.array([tag.pos for tag in replay.seen.tags.tags])
    plain = np.array(list(map(plain_role, names.tolist())))
    for number, (first, stop) in enumerate(batch.sentence_rows("first_token", "token_stop")):
        links, table = links_to_learn(gold[number]), replay.describe(number)
        known, tokens = np.array(roles_in(links)), np.arange(first, stop)
        roles = np.where(known == UNKNOWN_ROLE, plain[tags[first:stop]], known)
        is_before = n.ROLE_TABLE[roles, n.PLACE] == n.BEFORE
        is_next = np.array([link.head == token + 1 for token, link in enumerate(links)])
        on_next = np.where(is_before & np.roll(is_before, -1), is_next, np.nan)
        rows, words = role_rows(table, roles), table[u.MARGIN : -u.MARGIN, t.WORD].copy()
        before = enumerate([n.NO_ROLE, *roles[:-1].tolist()], u.MARGIN)
        contexts = np.array([context_of(table, place, role) for place, role in before])
        link_rows, decisions = replay.link_rows(2 * roles + is_next, links)
        if number % _UNPARSED_EVERY == 0:
            table[:, t.TRACKS :] = 0
            rows, tokens = np.vstack([rows, role_rows(table, roles)]), np.tile(tokens, 2)
        answers = [(each.is_linked, each.is_open, each.relation) for each in decisions]
        by_token = known, names[tags[first:stop]], words, contexts, on_next
        parts.append(
            (*by_token, rows, tokens, link_rows, np.array(answers, np.int64).reshape(-1, 3))
        )
    return _Examples(*map(np.concatenate, zip(*parts, strict=True)))


def _roles_seen(keys: Array, roles: Array) -> tuple[Array, Array, Array, Array]:
    """The distinct keys, each token's number among them, and each one's uses and set of roles."""
    distinct, numbers = np.unique(keys, return_inverse=True)
    counts, known = np.zeros((len(distinct), len(n.ROLES))), roles != UNKNOWN_ROLE
    np.add.at(counts, (numbers[known], roles[known]), 1)
    uses = counts.sum(axis=1)
    return (
        distinct,
        numbers,
        uses,
        (counts > _RARE_ROLE * uses[:, None]) @ (1 << np.arange(len(n.ROLES))),
    )


def _train_roles(examples: _Examples, seed: int) -> tuple[ExpandedModel, dict[str, int], Array]:
    """The model, and the roles that it chooses among: by part of speech, and by word or context."""
    tags, tag_numbers, _, of_tags = _roles_seen(examples.parts_of_speech, examples.roles)
    common: dict[int, int] = {}
    for given, least in (examples.contexts, _COMMON_CONTEXT), (examples.words, _COMMON_WORD):
        keys, _, uses, seen = _roles_seen(given, examples.roles)
        common.update(zip(keys[uses >= least].tolist(), seen[uses >= least].tolist(), strict=True))
    vocabulary = Vocabulary.of(*np.array(list(common.items()), np.int64).reshape(-1, 2).T.copy())

    # Each output is learned only where the tag leaves it in doubt.
    tokens = examples.tokens
    roles, allowed = examples.roles[tokens], of_tags[tag_numbers[tokens]]
    targets = np.full((len(tokens), n.ROLE_OUTPUTS), np.nan, np.float32)
    outputs = n.ROLE_TABLE[:, [n.MOVE_OUTPUT, n.UPOS_OUTPUT]]
    for role, both in enumerate(outputs):
        targets[np.ix_(allowed >> role & 1 == 1, both)] = 0
    np.put_along_axis(targets, outputs[roles], 1, axis=1)
    targets[:, 0] = examples.on_next[tokens]
    kept = (roles != UNKNOWN_ROLE) & (np.bitwise_count(allowed) > 1)
    kept = kept if kept.any() else np.ones_like(kept)
    rows, families = examples.role_rows[kept], ROLE_FEATURES.families
    model = _ROLES.train(ROLE_FEATURES.templates, rows, targets[kept], seed, families=families)
    return model, dict(zip(tags.tolist(), of_tags.tolist(), strict=True)), vocabulary.table


def _train_links(examples: _Examples, seed: int) -> ExpandedModel:
    is_linked, is_open, relations = examples.decisions.T
    targets = np.where(relations[:, None] < 0, np.nan, relations[:, None] + 1 == np.arange(OUTPUTS))
    targets[:, 0] = np.where(is_open, is_linked, np.nan)
    kept = (is_open != 0) | (relations >= 0)
    rows, families = examples.link_rows[kept], LINK_FEATURES.families
    return _LINKS.train(LINK_FEATURES.templates, rows, targets[kept], seed, families=families)
