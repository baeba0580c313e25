"""From the tag and reading that a file gives a word to what the user means, in UniDic's terms.

A file may have IPADIC's or JUMAN's tags, a part of speech's name in short, or after a word was
divided, fields that are left over from the old one.
"""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from jpsk.adapting.facts import tag_of
from jpsk.grammar import ipadic, juman
from jpsk.grammar.inflection import to_katakana
from jpsk.lexicon.entries import entries_of
from jpsk.tagger.pos_names import matching_pos, tag_contexts, typical_contexts
from jpsk.text.units import fold_words
from jpsk.trees.annotation import Word
from jpsk.trees.tags import Tag

UNIDIC, IPADIC, JUMAN = "UniDic", "IPADIC", "JUMAN"


class InexpressibleError(Exception):
    pass


class WordEdit(NamedTuple):
    surface: str
    given: Word  # as the file has it
    own: Word  # as the tagger has it, on the file's cuts
    written: Sequence[Word]  # how jpsk may have written the words at this place
    tag_set: str

    def _is_same_span(self, word: Word) -> bool:
        return word[:2] == self.given[:2]

    def _edited(self, name: str) -> str:
        """A string field, or "" if it is empty or just as jpsk wrote it."""
        given = getattr(self.given, name)
        written = {getattr(word, name) for word in self.written}
        if name != "reading":  # a file may have the lemma for the base form, or else repeat that
            written |= {string for word in self.written for string in (word.base, word.lemma)}
        return "" if {given, normalize("NFC", given)} & written else normalize("NFC", given)

    def reading(self) -> str | None:
        """None if the file leaves it to the tagger."""
        reading = to_katakana(self._edited("reading"))
        if reading and reading != self.surface:  # some formats repeat a word that has no reading
            return reading
        return self.own.reading if self.given.reading and self._is_untouched() else None

    def _is_untouched(self) -> bool:
        return any(map(self._is_same_span, self.written))

    def word(self) -> Word | None:
        """With the tag, base form and lemma that are meant; None if the file gives none."""
        given, own = self.given, self.own
        tags = [word.tag for word in self.written if self._is_same_span(word)]
        base, lemma = self._edited("base"), self._edited("lemma")
        if not given.tag.pos or given.tag in tags:
            if not (base or lemma):
                return own if given.tag.pos else None
            wanted = [own.tag.pos]
        else:
            wanted = self._parts_of_speech()
        found = max(self._candidates(wanted, tags), key=lambda word: self._merit(word, base))
        if base and base != found.base:
            found = found._replace(base=base, lemma="")
        found = found._replace(lemma=lemma or found.lemma)
        is_lost = self.tag_set != UNIDIC and tags and given.tag.pos not in {t.pos for t in tags}
        if is_lost and tag_of(found) == tag_of(own):
            raise InexpressibleError(f"UniDic's nearest tag is {own.tag.pos}, as it was")
        return found

    def _as_written(self, word: Word) -> Tag:
        if self.tag_set == UNIDIC:
            return word.tag
        is_juman = self.tag_set == JUMAN
        return juman.from_unidic(word.tag, word.base) if is_juman else ipadic.from_unidic(word.tag)

    def _in_unidic(self) -> Tag:
        tag = self.given.tag
        if self.tag_set == UNIDIC:
            return tag
        return (
            juman.as_unidic(tag) if self.tag_set == JUMAN else ipadic.to_unidic(tag, self.surface)
        )

    def _parts_of_speech(self) -> list[str]:
        name = self.given.tag.pos
        # The tag sets' own mappings take any name that they lack for a noun.
        is_named = self.tag_set == UNIDIC or matching_pos(name) or juman.is_only_juman(Tag(name))
        nearest = self._in_unidic().pos
        if nearest == "名詞-普通名詞-一般" and not (is_named and "名詞" in name):
            nearest = name
        if not (found := matching_pos(nearest)):
            raise InexpressibleError(f"UniDic has no part of speech like {name}")
        return found

    def _candidates(self, wanted: list[str], tags: list[Tag]) -> list[Word]:
        """The analyses that fit the tag: the tagger's and the lexicon's, or else a new one."""
        (entries,) = entries_of(fold_words([self.surface]))
        start, end = self.given[:2]
        known = [
            Word(start, end, it.tag, it.base or self.surface, it.reading, None, it.lemma)
            for it in entries
        ]
        given, meant = self.given.tag, self._in_unidic()
        # Where the part of speech was changed, the old one's inflection says nothing.
        inflection = given[1:] if tags and all(tag[1:] != given[1:] for tag in tags) else ("", "")
        fitting = [
            word
            for word in (self.own, *known)
            if (word.tag.pos in wanted or self._as_written(word).pos == given.pos)
            and (
                not any(inflection)
                or inflection == self._as_written(word)[1:]
                or meant[1:] == word.tag[1:]
            )
        ]
        if fitting:
            return fitting
        new = [tag for pos in wanted if (tag := Tag(pos, *meant[1:])) in tag_contexts()]
        if not new and any(inflection):
            raise InexpressibleError(f"UniDic has no {' '.join(filter(None, given))}")
        usual = next(t for t, ids in tag_contexts().items() if ids == typical_contexts()[wanted[0]])
        tag = new[0] if new else usual
        base = self.own.base if tag.inflection_type and self.own.tag.inflection_type else ""
        return [self.own._replace(tag=tag, base=base or self.surface, lemma="")]

    def _merit(self, word: Word, base: str) -> tuple[bool, ...]:
        written, given = self._as_written(word), self.given
        return (
            word.base == base,
            written.pos == given.tag.pos,
            written[1:] == given.tag[1:],
            word.reading == to_katakana(given.reading),
        )
