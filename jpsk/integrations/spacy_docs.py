"""A spaCy pipeline whose tokenizer does the whole analysis."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np

from jpsk.errors import InputError, import_extra
from jpsk.files import StrPath
from jpsk.integrations.noun_phrases import noun_phrases
from jpsk.integrations.spacy_words import ATTRIBUTES, Analysis
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.pipeline import Models, Pipeline
from jpsk.text.strings import checked

spacy = import_extra("spacy", "spacy")

TOKENIZER = "jpsk.Tokenizer.v1"  # also an entry point, by which `spacy.load` finds this module
BUNSETSU, LONG_WORDS = "bunsetsu", "long_words"
_SETTINGS_FILE = "settings.json"
_SURROGATE = re.compile("[\ud800-\udfff]")
_EXTENSION = "._."  # begins the keys under which `span._` keeps its values, and is slow to set them
_OUTSIDE, _BEGINS, _GOES_ON = map(spacy.tokens.Token.iob_strings().index, "OBI")


def spacy_pipeline(
    model: Models = None, user_words: UserWordsLike = (), join_lines: bool = False
) -> Any:
    """A Japanese `Language` that gives tags, lemmas, heads, entities, bunsetsu and long words."""
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": TOKENIZER}}})
    nlp.tokenizer.configure(model, user_words, join_lines)
    return nlp


@spacy.registry.tokenizers(TOKENIZER)
def tokenizer_factory() -> Callable[[Any], DocMaker]:
    return lambda nlp: DocMaker(nlp.vocab)


class DocMaker:
    """Turns a text into a parsed `Doc`. It has the methods that spaCy saves a tokenizer with."""

    def __init__(self, vocab: Any) -> None:
        self.vocab, vocab.get_noun_chunks = vocab, noun_phrases
        self.configure(None, ())

    def configure(
        self, model: Models, user_words: UserWordsLike, join_lines: bool = False
    ) -> DocMaker:
        self._pipeline, self._join_lines = Pipeline("parser", model, user_words), join_lines
        return self

    def __call__(self, text: str) -> Any:
        text = _SURROGATE.sub("\ufffd", checked(text))  # spaCy keeps its strings in UTF-8
        found = Analysis(self.vocab)
        for batch in self._pipeline.batches_of(text, join_lines=self._join_lines):
            found.add(batch)
        words, spaces, values, places = found.as_tokens(text)
        doc = spacy.tokens.Doc(self.vocab, words, spaces)
        marks, labels = [_OUTSIDE] * len(words), [0] * len(words)
        for first, last, label in found.entities:
            start, size = places[first], places[last] - places[first]
            marks[start : start + size + 1] = [_BEGINS, *[_GOES_ON] * size]
            labels[start : start + size + 1] = [label] * (size + 1)
        table = np.array([*values, marks, labels], np.uint64).T
        doc.from_array([*ATTRIBUTES, "ENT_IOB", "ENT_TYPE"], table)
        for name, spans in (BUNSETSU, found.bunsetsu), (LONG_WORDS, found.long_words):
            doc.spans[name] = [
                spacy.tokens.Span(doc, places[first], places[last] + 1, label)
                for first, last, label in spans
            ]
        for (first, last, _), (probability, distance) in zip(
            found.bunsetsu, found.links, strict=True
        ):
            start, end = found.starts[first], found.ends[last]
            doc.user_data[_EXTENSION, "probability", start, end] = probability
            doc.user_data[_EXTENSION, "head_distance", start, end] = distance
        return doc

    def to_bytes(self, **_: Any) -> bytes:
        if not all(isinstance(source, Path) for source in self._pipeline.sources):
            raise InputError("save the model to a file first, and make the pipeline from that")
        return self._settings(list(map(str, self._pipeline.sources)))

    def from_bytes(self, data: bytes, **_: Any) -> DocMaker:
        return self.configure(**json.loads(data))

    def to_disk(self, path: StrPath, **_: Any) -> None:
        """The user's models are copied, so that the folder works on another machine."""
        folder = Path(path)
        folder.mkdir(parents=True, exist_ok=True)
        models = {f"{kind}.npz": model for kind, model in self._pipeline.given.items()}
        for name, model in models.items():
            model.save(folder / name)
        (folder / _SETTINGS_FILE).write_bytes(self._settings(list(models)))

    def from_disk(self, path: StrPath, **_: Any) -> DocMaker:
        settings = json.loads(Path(path, _SETTINGS_FILE).read_bytes())
        names = settings["model"] or []
        if isinstance(names, str):  # 0.1.0 saved one parser, and noted where it had come from
            names = ["parser.npz"]
        return self.configure(**settings | {"model": [Path(path, name) for name in names]})

    def _settings(self, models: list[str]) -> bytes:
        settings = {"user_words": self._pipeline.user_words.words, "join_lines": self._join_lines}
        return json.dumps({"model": models, **settings}).encode()


def _head_bunsetsu(span: Any) -> Any:
    """By the bunsetsu tree. Another span, or a Doc that lost its user data, has only the words'."""
    distance = span._.head_distance
    if distance == 0 or (distance is None and span.root.head == span.root):
        return None
    offset = span.start_char + distance if distance else span.root.head.idx
    spans = span.doc.spans.get(BUNSETSU, ())
    after = bisect_right(spans, offset, key=attrgetter("start_char"))
    return spans[after - 1] if after and offset < spans[after - 1].end_char else None


spacy.tokens.Span.set_extension("head_bunsetsu", getter=_head_bunsetsu, force=True)
spacy.tokens.Span.set_extension("head_distance", default=None, force=True)
spacy.tokens.Span.set_extension("probability", default=None, force=True)
