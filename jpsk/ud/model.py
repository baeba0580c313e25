"""A trained model of word-level trees, and its file."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.scoring.pair_models import read_pair_model
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.sets import Vocabulary
from jpsk.kernel.storage import Stored, require, save_model
from jpsk.threads import PerThread
from jpsk.trees.tags import TagSet
from jpsk.ud.auxiliaries import forbidden_roles
from jpsk.ud.building import Engine
from jpsk.ud.features import LINK_FEATURES, ROLE_FEATURES
from jpsk.ud.labels import ROLE_OUTPUTS, ROLES
from jpsk.ud.links import OUTPUTS
from jpsk.ud.roles import Choices, tag_choices

_MOST_KEPT = 1 << 17  # a batch of more tokens gets scratch space of its own


@dataclass(frozen=True, eq=False)
class UdModel:
    kind: ClassVar[str] = "ud"

    roles: ExpandedModel  # both are pairs alone
    links: ExpandedModel
    roles_of_tags: dict[str, int]  # by part of speech, the set of roles that training saw
    roles_of_words: Array  # the same for common words, as a `Vocabulary`'s table
    names: Array  # of the values in the heaviest subsets, as UTF-8 lines, for explanations
    provenance: dict[str, Any]
    _compiled: PerThread = field(default_factory=PerThread, init=False, repr=False)

    def engine_for(self, tokens: int) -> Engine:
        """This thread's compiled form of the model, with room for a batch of so many tokens."""
        engine: Engine | None = self._compiled.value
        if engine is None or len(engine.chosen.roles) < tokens:
            engine = Engine.of(self.roles, self.links, tokens + tokens // 4)
            if tokens <= _MOST_KEPT:
                self._compiled.value = engine
        return engine

    @lru_cache(maxsize=8)  # noqa: B019 (it keeps few models alive, and those small)
    def choices(self, tags: TagSet) -> Choices:
        return Choices(
            tag_choices(self.roles_of_tags, tags), self.roles_of_words, forbidden_roles()
        )

    def save(self, path: StrPath) -> None:
        parts = {"roles": self.roles.contents(), "links": self.links.contents()}
        seen = {"roles_of_tags": self.roles_of_tags, "vocabulary": self.roles_of_words}
        rest = {"names": self.names, "provenance": self.provenance}
        save_model(path, self.kind, {**parts, **seen, **rest})

    @classmethod
    def read(cls, stored: Stored) -> UdModel:
        roles = read_pair_model(
            stored.part("roles"), ROLE_FEATURES.templates, ROLE_FEATURES.families, ROLE_OUTPUTS
        )
        links = read_pair_model(
            stored.part("links"), LINK_FEATURES.templates, LINK_FEATURES.families, OUTPUTS
        )
        of_tags, limit = stored.value("roles_of_tags", dict), 1 << len(ROLES)
        require(all(type(m) is int and 0 <= m < limit for m in of_tags.values()), "the roles")
        of_words = Vocabulary.read(stored, limit).table
        names, provenance = stored.array("names", np.uint8), stored.value("provenance", dict)
        return cls(roles, links, of_tags, of_words, names, provenance)
