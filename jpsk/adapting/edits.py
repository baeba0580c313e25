"""Finding a file's corrections: where it differs from what the starting models would write."""

from collections.abc import Collection, Iterator
from itertools import batched
from typing import NamedTuple

from jpsk.adapting import facts as f
from jpsk.adapting.facts import Facts, Key
from jpsk.adapting.lessons import Lesson
from jpsk.adapting.report import Problem
from jpsk.adapting.sentences import by_sentence, trimmed
from jpsk.adapting.views import is_own, read_back, tag_set_of, views_of, with_own_entities
from jpsk.adapting.word_edits import IPADIC, JUMAN, InexpressibleError, WordEdit
from jpsk.formats.readers.draft import NO_HEAD
from jpsk.formats.readers.edited import Edited, EditedFile
from jpsk.kernel.correcting.goals import Rank
from jpsk.pipeline import Pipeline, given_tokens
from jpsk.trees.annotation import Annotation, Word
from jpsk.trees.packing import unpack_all

_OF_WORDS = f.CUT, f.TAG, f.READING
_AT_ONCE = 1000  # sentences


class Refused(NamedTuple):
    """A correction that no model could follow."""

    layer: str
    problem: Problem


class Comparer:
    """It gathers what cannot be expressed in `refused`, and what is left out in `notes`."""

    def __init__(self, pipeline: Pipeline, layers: Collection[str]) -> None:
        self.pipeline, self.layers = pipeline, layers
        self.refused: list[Refused] = []
        self.notes: list[str] = []

    def lessons(self, file: EditedFile) -> Iterator[Lesson]:
        sentences = [each.sentence for each in file.sentences]
        tag_set, layers = tag_set_of(file.format, sentences), set(self.layers)
        if tag_set == JUMAN and not is_own(sentences):
            layers -= {*_OF_WORDS}
            self.notes.append(f"{file.name}: its words are JUMAN's, so they are left alone")
        # Most formats cannot tell a sentence with no entities from one that says nothing of them.
        has_entities = any(each.entities for each in sentences)
        is_explicit = file.format == "jsonl" or not any(each.comment for each in sentences)
        if not (has_entities or (is_explicit and any(f.ENTITY in s.settled for s in sentences))):
            layers.discard(f.ENTITY)
        for group in batched(filter(None, map(trimmed, file.sentences)), _AT_ONCE, strict=False):
            is_by_line = file.format in ("cabocha", "wakati", "kytea")
            edited = list(by_sentence(self.pipeline, group) if is_by_line else group)
            yield from self._lessons(edited, tag_set, layers, file.format)

    def _lessons(
        self, group: list[Edited], tag_set: str, layers: set[str], format: str
    ) -> Iterator[Lesson]:
        before = f.analyses(self.pipeline, [it.sentence.text for it in group], f.ENTITY in layers)
        if f.ENTITY in layers and format in ("knp", "cabocha", "conllu"):
            group = with_own_entities(group, before, format)
        lessons, founds = [], list(map(f.facts_of, before))
        for edited, found in zip(group, founds, strict=True):
            facts = self._structure(
                edited, found, layers, "cabocha" if tag_set == IPADIC else format
            )
            changed = _changed(edited.sentence, facts, found)
            lesson = Lesson(edited.sentence.text, edited.place, facts)
            lesson.corrections = dict.fromkeys(changed, Rank.CORRECTED)
            lessons.append(lesson)
        is_tagged = any(w.tag.pos or w.reading for each in group for w in each.sentence.words)
        if layers & {f.TAG, f.READING} and is_tagged and "tagger" in self.pipeline.stages:
            recut = given_tokens(list(map(_recut, lessons, founds)))
            recut.split = False
            retagged = unpack_all(self.pipeline.stages["tagger"](recut))
            views = zip(*views_of(before, tag_set), strict=True)
            for lesson, edited, own, written in zip(lessons, group, retagged, views, strict=True):
                self._add_words(lesson, edited, own, written, tag_set, layers)
        if format == "conllu" and is_own(each.sentence for each in group):
            for lesson, edited, written in zip(
                lessons, group, read_back(before, format), strict=True
            ):
                self._refuse_links(lesson, edited.sentence, written)
        yield from lessons

    def _structure(self, edited: Edited, found: Facts, layers: set[str], format: str) -> Facts:
        """What a sentence says of all but its words' tags and readings."""
        sentence, place, open_gaps = edited
        facts = {key: value for key, value in f.tree_facts(sentence).items() if key.layer in layers}
        if format == "cabocha":  # which has D for every label
            facts = {k: value for k, value in facts.items() if (k.layer, value) != (f.LABEL, "D")}
        if f.CUT in layers and sentence.has_words:
            cuts = f.gap_facts(f.CUT, sentence.text, (word.start for word in sentence.words))
            facts |= {key: value for key, value in cuts.items() if key.start not in open_gaps}
        elif f.CUT in self.layers and f.BUNSETSU in layers:  # a bunsetsu begins with a word
            starts = (Key(f.CUT, start) for start, _ in sentence.chunk_spans())
            facts |= {key: True for key in starts if key in found}
        if f.ENTITY in layers and sentence.layer(f.ENTITY) is not None:
            facts |= {key: f.NO_ENTITY for key in found if key.layer == f.ENTITY}
            facts |= {Key(f.ENTITY, start, end): label for start, end, label in sentence.entities}
        for index, (chunk, (start, end)) in enumerate(
            zip(sentence.chunks, sentence.chunk_spans(), strict=True)
        ):
            if f.HEAD in layers and chunk.head != NO_HEAD and Key(f.HEAD, end) not in facts:
                is_left = 0 <= chunk.head <= index
                cause = "a head lies to the right" if is_left else "there is no such bunsetsu"
                what = f"the head {chunk.head} of {sentence.text[start:end]}"
                self._refuse(f.HEAD, place, what, cause)
        return facts

    def _add_words(
        self,
        lesson: Lesson,
        edited: Edited,
        retagged: Annotation,
        views: tuple[Annotation, ...],
        tag_set: str,
        layers: set[str],
    ) -> None:
        owns = {word[:2]: word for word in retagged.words}
        written: list[list[Word]] = [[] for _ in lesson.text]  # by offset
        for shown in (word for view in views for word in view.words):
            for words in written[shown.start : shown.end]:
                words.append(shown)
        for given in edited.sentence.words if edited.sentence.has_words else ():
            start, end = span = given[:2]
            if span not in owns:
                continue
            near = list(dict.fromkeys(word for words in written[start:end] for word in words))
            own, surface = owns[span], lesson.text[start:end]
            edit = WordEdit(surface, given, own, near, tag_set)
            try:
                word = edit.word() if f.TAG in layers else None
            except InexpressibleError as error:
                self._refuse(f.TAG, lesson.place, f"{surface} as {given.tag.pos}", str(error))
                word = None
            reading = edit.reading()
            if word and word.base != own.base and reading in (None, own.reading):
                reading = word.reading  # of the other word that it has become
            said = {f.TAG: word and f.tag_of(word), f.READING: reading}
            for layer, was in (f.TAG, f.tag_of(own)), (f.READING, own.reading):
                if layer in layers and said[layer] is not None:
                    lesson.facts[Key(layer, start, end)] = said[layer]
                    if said[layer] != was:
                        lesson.corrections[Key(layer, start, end)] = Rank.CORRECTED

    def _refuse_links(self, lesson: Lesson, given: Annotation, written: Annotation) -> None:
        """CoNLL-U's other columns follow from the tags and bunsetsu, and are not learned."""
        if not lesson.corrections and len(given.words) == len(written.words):
            for surface, word, old in zip(
                given.surfaces(), given.words, written.words, strict=True
            ):
                fields = zip(
                    ("HEAD", "DEPREL", "UPOS"), word.link or (), old.link or (), strict=False
                )
                for name, new, was in fields:
                    if new not in (None, "", was):
                        layer = f.TAG if name == "UPOS" else f.HEAD
                        cause = "only XPOS and the links between bunsetsu are learned"
                        self._refuse(layer, lesson.place, f"the {name} of {surface}", cause)

    def _refuse(self, layer: str, place: str, what: str, cause: str) -> None:
        self.refused.append(Refused(layer, Problem(place, what, f"cannot be expressed: {cause}")))


def _changed(sentence: Annotation, facts: Facts, found: Facts) -> Iterator[Key]:
    """The facts that differ, less those that only follow from a change of bunsetsu."""
    starts = {end: start for start, end in sentence.chunk_spans()}
    for key, value in facts.items():
        if key.layer == f.HEAD:
            is_same = starts[value] < found.get(key, 0) <= value
        elif key.layer == f.LABEL:
            is_same = found.get(key, "D") == value
        else:
            is_same = f.holds(key, value, found)
        if not is_same:
            yield key


def _recut(lesson: Lesson, found: Facts) -> Annotation:
    """The text in the lesson's words, and where it leaves those open, in the model's."""
    words: list[Word] = []
    for at, character in enumerate(lesson.text):
        key = Key(f.CUT, at)
        if key in found and not lesson.facts.get(key, found[key]):
            words[-1] = Word(words[-1].start, at + 1)
        elif not character.isspace():
            words.append(Word(at, at + 1))
    return Annotation(lesson.text, tuple(words))
