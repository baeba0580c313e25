"""The feature values in readable form."""

from jpsk.jit import Array
from jpsk.joiner import gaps
from jpsk.joiner import names as of_joiner
from jpsk.joiner.tokens import token_table
from jpsk.kernel.scoring.row_models import Describe
from jpsk.trees.batch import Batch
from jpsk.ud.features import FeatureSet
from jpsk.ud.labels import NAMES, ROLES
from jpsk.ud.links import VALUE_NAMES
from jpsk.ud.retagging import retagged
from jpsk.ud.tokens import EDGE, FIRST_SMALL, POSITIONS

_ROLE_NAMES = [*map(str, ROLES), "none"]
_CHOICES = {
    **VALUE_NAMES,
    **{"role": _ROLE_NAMES, "last-role": _ROLE_NAMES, "position": POSITIONS, "upos": NAMES},
}


def names_in(batch: Batch) -> dict[int, str]:
    """The string behind each of a batch's hashed values."""
    tokens, tags, _ = retagged(batch)
    batch = batch.with_tokens(batch.sentences, tokens, tags, batch.strings)
    return of_joiner.names_in(batch, token_table(batch))


def describer(features: FeatureSet, packed: Array, more: dict[int, str]) -> Describe:
    as_joiner = of_joiner.describer(packed, more)
    families = [template.partition("[")[0] for template in features.templates]

    def describe(column: int, value: int) -> str:
        family, choice = families[column], value - FIRST_SMALL
        if family == "inside" and value != EDGE:
            return "+".join(name for bit, name in enumerate(NAMES) if choice >> bit & 1) or "none"
        if 0 <= choice < len(_CHOICES.get(family, ())):
            return _CHOICES[family][choice]
        like = f"{family}[-1]" if family in ("shape", "last-char") else "word[-1]"
        return as_joiner(gaps.TEMPLATES.index(like), value)

    return describe
