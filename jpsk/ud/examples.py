"""The decisions that lead to a given tree, as rows of features, for training and explaining."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jpsk.jit import Array
from jpsk.trees.annotation import WordLink
from jpsk.trees.batch import Batch
from jpsk.ud import tokens as u
from jpsk.ud.features import LINK_FEATURES, ROLE_FEATURES, WINDOW_START
from jpsk.ud.labels import HEAD, LINKS, NO_ROLE, NUMBER, PLACE, ROLE_TABLE
from jpsk.ud.links import allowed_links, attach, pose
from jpsk.ud.phrases import IN_ONE_BUNSETSU, Phrases, Tree, find_targets, gather_phrases
from jpsk.ud.retagging import retagged


class LinkDecision(NamedTuple):
    token: int  # the heads of the two phrases
    candidate: int
    is_linked: bool
    is_open: bool  # the model, not the bunsetsu tree, says whether they are
    relation: int  # in LINKS; -1 where there is none to learn
    allowed: int  # the set of relations that it may have


def role_rows(table: Array, roles: Array) -> Array:
    """A row for each token of a sentence, whose `Described.rows` are `table`."""
    tokens = np.arange(len(roles))
    items = u.MARGIN + WINDOW_START + tokens[:, None] + np.arange(len(ROLE_FEATURES.items))
    before = np.append(NO_ROLE, roles[:-1])
    is_head = np.append(True, ROLE_TABLE[roles[:-1], PLACE] == HEAD)
    head = before[np.maximum.accumulate(tokens * is_head)]
    return ROLE_FEATURES.rows(table, items, u.FIRST_SMALL + np.column_stack([before, head]))


class Replay:
    """Goes through a parsed batch's sentences as the stage does, but is told the answers."""

    def __init__(self, batch: Batch) -> None:
        self.seen = retagged(batch)
        self.source = u.Source.of(batch, self.seen)
        longest = int((batch.sentences["token_stop"] - batch.sentences["first_token"]).max())
        self._described = u.Described.room_for(longest, len(batch.tokens))
        self._phrases = Phrases.room_for(longest)

    def describe(self, number: int) -> Array:
        """Turn to a sentence, and return its tokens' table, which the next call overwrites."""
        sentence = self.source.sentences[number]
        u.describe_tokens(self.source, number, self._described)
        self._bunsetsu = self.source.bunsetsu[
            sentence["first_bunsetsu"] : sentence["bunsetsu_stop"]
        ]
        return self._described.rows[
            : sentence["token_stop"] - sentence["first_token"] + 2 * u.MARGIN
        ]

    def link_rows(
        self, roles: Array, links: Sequence[WordLink]
    ) -> tuple[Array, list[LinkDecision]]:
        """The decisions between that sentence's phrases, given what `Chosen.roles` holds."""
        phrases, bunsetsu = self._phrases, self._bunsetsu
        tree, records = Tree(*np.empty((3, len(roles)), np.int32)), phrases.records
        count = gather_phrases(roles, self._described.rows, tree, phrases)
        find_targets(bunsetsu, self._described, phrases, count)
        heads, owners = records["head"][:count].tolist(), phrases.owners[: len(roles)].tolist()
        items = np.empty((2 * count, len(LINK_FEATURES.items)), np.int64)
        own = np.empty((2 * count, len(LINK_FEATURES.own)), np.uint32)
        decisions: list[LinkDecision] = []
        top = -1
        for candidate in range(count):
            while top >= 0:
                (head, name, _), pair = links[heads[top]], (top, candidate)
                target = owners[head] if head is not None and head >= 0 else count - 1
                pose(phrases, pair, items[len(decisions)], own[len(decisions)])
                relation = NUMBER[name] if target == candidate and name in LINKS else -1
                is_inside = records[top]["label"] == IN_ONE_BUNSETSU
                answer = (
                    target <= candidate,
                    is_inside and candidate < records[top]["target"],
                    relation,
                )
                allowed = int(allowed_links(phrases, tree, pair))
                decisions.append(LinkDecision(heads[top], heads[candidate], *answer, allowed))
                if target > candidate:
                    break
                attach(phrases, tree, pair, relation if relation >= 0 else NUMBER["dep"])
                top = int(records[top]["below"])
            records[candidate]["below"], top = top, candidate
        size = len(decisions)
        return LINK_FEATURES.rows(phrases.rows, items[:size], own[:size]), decisions
