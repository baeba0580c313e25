"""Entries for what the lexicon lacks: numbers, symbols, guessed classes and the user's words."""

import numpy as np

from jpsk.lexicon.entries import Entry, pack_entries
from jpsk.lexicon.user_words import UserLexicon
from jpsk.tagger.candidates import RULED_POS, Extras
from jpsk.tagger.model import TaggerModel
from jpsk.tagger.pos_names import typical_contexts
from jpsk.tagger.user_entries import given_readings, user_entries
from jpsk.text.codes import to_codes


def new_extras(model: TaggerModel, user: UserLexicon) -> Extras:
    contexts = [*(typical_contexts()[pos] for pos in RULED_POS), *model.contexts.tolist()]
    entries = [Entry(left, right, 0) for left, right in contexts]
    user_rows = np.zeros((len(user.trie.cells), 2), np.int32)
    given = given_readings(user)
    is_read_by_user = [False] * len(entries)
    for cell, candidates in user_entries(user).items():
        is_read_by_user += [(cell, entry.reading) in given for entry in reversed(candidates)]
        entries += reversed(candidates)  # the rows are numbered downwards
        user_rows[cell] = len(entries) - 1, len(candidates)
    packed, strings = pack_entries(entries)
    # A copy is writable, as it would be after pickling, so the compiled code sees one type.
    return Extras(packed, to_codes(strings).copy(), user.trie, user_rows, np.array(is_read_by_user))
