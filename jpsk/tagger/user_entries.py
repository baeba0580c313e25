"""The entries among which the tagger chooses for a user word."""

from collections import defaultdict
from functools import lru_cache

from jpsk.errors import InputError
from jpsk.grammar.inflection import STEM_FORM
from jpsk.lexicon.entries import Entry, entries_of
from jpsk.lexicon.user_forms import Form
from jpsk.lexicon.user_words import UserLexicon, UserWord
from jpsk.tagger.candidates import RULED_POS
from jpsk.tagger.pos_names import NOUN, matching_pos, tag_contexts, typical_contexts
from jpsk.text.characters import DIGIT, SYMBOL
from jpsk.text.units import fold_words
from jpsk.trees.tags import Tag

_MAX_FIELD = 255
_COST = 6000  # of a fairly common word, as a new form may compete with the dictionary's words
_NUMBER, _MARK = RULED_POS[:2]


def user_entries(user: UserLexicon) -> dict[int, list[Entry]]:
    """The entries for each cell of the user's trie, unless they are just the dictionary's."""
    if not user.forms:
        return {}
    meanings = {name: matching_pos(name) for name in {word.pos for word, _ in user.forms}}
    places = defaultdict(list)
    for place, (cell, (word, _)) in enumerate(zip(user.cells.tolist(), user.forms, strict=True)):
        _check(word, meanings[word.pos])
        places[cell].append(place)
    folded = fold_words([user.forms[first].word.surface for first, *_ in places.values()])
    kinds, offsets = folded.kinds.tolist(), folded.offsets.tolist()
    found = {}
    for index, (cell, known) in enumerate(zip(places, entries_of(folded), strict=True)):
        units = kinds[offsets[index] : offsets[index + 1]]
        default = _NUMBER if max(units) == DIGIT else _MARK if min(units) >= SYMBOL else NOUN
        known = [] if default == _NUMBER else known  # the lexicon reads １０ as a loan word
        forms = [user.forms[place] for place in places[cell]]
        entries = _entries(forms, known, meanings, default)
        if entries != known or any(word.reading for word, _ in forms):
            found[cell] = entries
    return found


def given_readings(user: UserLexicon) -> set[tuple[int, str]]:
    """The readings that the user gave, each after its word's cell."""
    cells = zip(user.cells.tolist(), user.forms, strict=True) if user.forms else ()
    return {(cell, word.reading) for cell, (word, _) in cells if word.reading}


def _check(word: UserWord, meanings: list[str]) -> None:
    if word.pos and not meanings:
        raise InputError(
            f"the user word {word.surface!r} needs a part of speech such as 名詞 or 固有名詞,"
            f" not {word.pos[:20]!r}"
        )
    if max(len(word.reading), len(word.base)) > _MAX_FIELD:
        raise InputError(
            f"the user word {word.surface[:20]!r} may have at most {_MAX_FIELD} characters"
            " in its reading and its base form"
        )


def _entries(
    forms: list[Form], known: list[Entry], meanings: dict[str, list[str]], default: str
) -> list[Entry]:
    """The entries of one spelling. Of equals the first wins, so the last row comes first."""
    if len(forms) == 1 and forms[0].is_listed and not known:  # as most are, so it is done quickly
        return [_new_entry(forms[0].word, (meanings[forms[0].word.pos] or [default])[0], known)]
    if any(any(word[1:]) for word, _ in forms):  # a bare repeat of a word says nothing
        forms = [form for form in forms if any(form.word[1:])]
    entries, rivals = [], known
    for word, _ in reversed(forms):
        allowed = meanings[word.pos]
        own = [entry for entry in known if _agrees(entry.tag, word, allowed)]
        rivals = [entry for entry in rivals if entry not in own]
        for entry in own or [_new_entry(word, allowed[0] if allowed else default, known)]:
            base, reading = word.base or entry.base, word.reading or entry.reading
            lemma = entry.lemma if word.base in ("", entry.base) else ""
            entries.append(entry._replace(base=base, reading=reading, lemma=lemma))
    if not any(form.is_listed for form in forms):  # the user has not said that it is nothing else
        entries += rivals
        if not known and forms[0].word.inflection_form == STEM_FORM:
            entries.append(Entry(*typical_contexts()[NOUN], _COST))
    return list(dict.fromkeys(entries))


def _agrees(tag: Tag, word: UserWord, allowed: list[str]) -> bool:
    inflection = word.inflection_type, word.inflection_form
    is_unidic = Tag(tag.pos, *inflection) in tag_contexts() and all(inflection)
    return (not allowed or tag.pos in allowed) and (not is_unidic or tag[1:] == inflection)


def _new_entry(word: UserWord, pos: str, known: list[Entry]) -> Entry:
    """An entry for a use that the dictionary lacks, which is read as its other uses are."""
    left, right = _context(pos, word.inflection_type, word.inflection_form)
    return Entry(left, right, _COST, word.base, word.reading or (known[0].reading if known else ""))


@lru_cache(maxsize=1024)
def _context(pos: str, kind: str, form: str) -> tuple[int, int]:
    contexts = tag_contexts()
    # Some forms, such as 未然形-サ, are in the dictionary only under another part of speech.
    others = (ids for tag, ids in contexts.items() if form and tag[1:] == (kind, form))
    return contexts.get(Tag(pos, kind, form)) or next(others, typical_contexts()[pos])
