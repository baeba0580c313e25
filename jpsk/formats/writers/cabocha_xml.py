"""CaboCha's XML (-f3). As there, the sentences have no element around them."""

import numpy as np

from jpsk.formats.entity_marks import token_marks
from jpsk.formats.fields import Fields
from jpsk.formats.styles import Style
from jpsk.formats.templates import Number, Template, When, decimal
from jpsk.formats.writers.cabocha import features
from jpsk.trees.layers import Entities


def template(columns: Fields, entities: Entities | None) -> Template:
    part, rows = columns.part, columns.bunsetsu
    firsts = columns.sentences["first_token"] - part.tokens_before
    first_of_bunsetsu = firsts[columns.sentence_of_bunsetsu]
    chunk: Template = [
        *(' <chunk id="', columns.number, '" link="', columns.link, '" rel="D"'),
        *(' score="', decimal(rows["score"], 6)),
        *('" head="', Number(rows["content"] - first_of_bunsetsu)),
        *('" func="', Number(rows["function"] - first_of_bunsetsu), '">\n'),
    ]
    numbers = np.arange(len(columns.tokens)) - firsts[columns.sentence_of_token]
    mark: Template = ['" ne="', token_marks(columns, entities, Style.XML)] if entities else []
    fields = features(columns, bool(entities), in_xml=True)
    token: Template = [
        columns.before_bunsetsu(chunk),
        *('  <tok id="', Number(numbers), '" feature="', *fields, *mark, '">'),
        *(columns.surface(Style.XML), "</tok>\n"),
        When(columns.marked(rows["token_stop"] - 1), [" </chunk>\n"]),
    ]
    opening = "" if part.tokens_before else "<sentence>\n"
    return [opening, columns.each_token(token), "" if part.goes_on else "</sentence>\n"]
