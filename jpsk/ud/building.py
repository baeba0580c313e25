"""The compiled loop from a batch of sentences to their word-level trees."""

from typing import NamedTuple

import numpy as np

from jpsk.jit import jit_in_place, specialized
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.trees.layers import NO_LINK
from jpsk.ud.features import LINK_FEATURES, ROLE_FEATURES, Judge
from jpsk.ud.labels import NUMBER
from jpsk.ud.links import link_phrases
from jpsk.ud.phrases import Phrases, Tree, find_targets, gather_phrases
from jpsk.ud.roles import Choices, Chosen, choose_roles
from jpsk.ud.tokens import Described, Source, describe_tokens

_NONE = NUMBER[""]


class Engine(NamedTuple):
    """A model as compiled code takes it, with scratch space for one thread."""

    roles: Judge
    links: Judge
    sentence: Described
    chosen: Chosen
    phrases: Phrases

    @classmethod
    def of(cls, roles: ExpandedModel, links: ExpandedModel, tokens: int) -> Engine:
        """With room for a batch of so many tokens. Only a sentence's worth is ever touched."""
        sentence, phrases = Described.room_for(tokens, tokens), Phrases.room_for(tokens)
        judges = (
            ROLE_FEATURES.judge(roles, len(sentence.rows)),
            LINK_FEATURES.judge(links, len(phrases.rows)),
        )
        return cls(*judges, sentence, Chosen(*np.empty((2, tokens), np.int64)), phrases)


@specialized
@jit_in_place
def build_trees(engine: Engine, choices: Choices, source: Source, out: Tree) -> None:
    """A sentence with no bunsetsu gets only its UPOS."""
    described, phrases = engine.sentence, engine.phrases
    for number, sentence in enumerate(source.sentences):
        first, stop = sentence["first_token"], sentence["token_stop"]
        if first == stop:
            continue
        tree = Tree(out.heads[first:stop], out.relations[first:stop], out.upos[first:stop])
        tokens, chosen = source.tokens[first:stop], engine.chosen.roles[: stop - first]
        describe_tokens(source, number, described)
        choose_roles(engine.roles, choices, source.ranks, tokens, described.rows, engine.chosen)
        count = gather_phrases(chosen, described.rows, tree, phrases)
        bunsetsu = source.bunsetsu[sentence["first_bunsetsu"] : sentence["bunsetsu_stop"]]
        if len(bunsetsu):
            find_targets(bunsetsu, described, phrases, count)
            link_phrases(engine.links, phrases, count, tree)
        else:
            for token in range(len(tokens)):
                tree.heads[token], tree.relations[token] = NO_LINK, _NONE
