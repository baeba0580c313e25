"""A spaCy pipeline whose tokenizer does the whole analysis."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from jpsk.errors import InputError, import_extra
from jpsk.files import StrPath
from jpsk.grammar.universal import RELATIONS, universal_pos, word_links
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.pipeline import Models, Pipeline
from jpsk.text.strings import checked
from jpsk.trees.annotation import LABELS
from jpsk.trees.batch import Batch
from jpsk.trees.columns import Columns
from jpsk.trees.records import rows_of
from jpsk.trees.tags import Tag

spacy = import_extra("spacy", "spacy")

TOKENIZER = "jpsk.Tokenizer.v1"  # also an entry point, by which `spacy.load` finds this module
BUNSETSU, LONG_WORDS = "bunsetsu", "long_words"
_SETTINGS_FILE = "settings.json"
_SURROGATE = re.compile("[\ud800-\udfff]")
_DEPS = tuple("ROOT" if name == "root" else name for name in RELATIONS)
_universal_pos = cache(universal_pos)


class _Word(NamedTuple):
    start: int
    end: int
    head: int  # the start of the head word
    dep: str = "dep"
    tag: str = "空白"
    pos: str = "SPACE"
    lemma: str = ""
    norm: str = ""
    morph: str = ""


def spacy_pipeline(
    model: Models = None, user_words: UserWordsLike = (), join_lines: bool = False
) -> Any:
    """A Japanese `Language` that gives tags, lemmas, readings, heads, bunsetsu and long words."""
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": TOKENIZER}}})
    nlp.tokenizer.configure(model, user_words, join_lines)
    return nlp


@spacy.registry.tokenizers(TOKENIZER)
def tokenizer_factory() -> Callable[[Any], DocMaker]:
    return lambda nlp: DocMaker(nlp.vocab)


class DocMaker:
    """Turns a text into a parsed `Doc`. It has the methods that spaCy saves a tokenizer with."""

    def __init__(self, vocab: Any) -> None:
        self.vocab = vocab
        self.configure(None, ())

    def configure(
        self, model: Models, user_words: UserWordsLike, join_lines: bool = False
    ) -> DocMaker:
        self._pipeline, self._join_lines = Pipeline("parser", model, user_words), join_lines
        return self

    def __call__(self, text: str) -> Any:
        text = _SURROGATE.sub("\ufffd", checked(text))  # spaCy keeps its strings in UTF-8
        batches = list(self._pipeline.batches([text], join_lines=self._join_lines))
        words = list(_with_spaces(text, [word for batch in batches for word in _words(batch)]))
        numbers = {word.start: number for number, word in enumerate(words)}
        next_starts = [word.start for word in words[1:]] + [len(text)]
        doc = spacy.tokens.Doc(
            self.vocab,
            words=[text[word.start : word.end] for word in words],
            spaces=[word.end < start for word, start in zip(words, next_starts, strict=False)],
            heads=[numbers[word.head] for word in words],
            deps=[word.dep for word in words],
            tags=[word.tag for word in words],
            pos=[word.pos for word in words],
            lemmas=[word.lemma or text[word.start : word.end] for word in words],
            morphs=[word.morph for word in words],
        )
        norms = [word.norm or text[word.start : word.end] for word in words]
        doc.from_array(["NORM"], np.array(list(map(self.vocab.strings.add, norms)), np.uint64))
        spans, long_words = [], []
        for batch in batches:
            starts, _ = _bounds(batch)
            rows = rows_of(batch.bunsetsu, "first_token", "token_stop", "label", "probability")
            for first, stop, label, probability in rows:
                bounds = numbers[starts[first]], numbers[starts[stop - 1]] + 1
                spans.append(spacy.tokens.Span(doc, *bounds, LABELS[label]))
                spans[-1]._.probability = probability
            long, firsts = batch.long_words
            for (first, stop), tag in zip(
                pairwise(firsts.tolist()), long.tokens["tag"].tolist(), strict=True
            ):
                bounds = numbers[starts[first]], numbers[starts[stop - 1]] + 1
                long_words.append(spacy.tokens.Span(doc, *bounds, long.tags.tags[tag].pos))
        doc.spans[BUNSETSU], doc.spans[LONG_WORDS] = spans, long_words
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


def _bounds(batch: Batch) -> tuple[list[int], list[int]]:
    """Where the tokens begin and end in the one text that the batch is part of."""
    starts, ends = batch.with_breaks(batch.tokens["start"], batch.tokens["end"])
    origin = batch.sentences["origin"][0]
    return (starts - origin).tolist(), (ends - origin).tolist()


def _words(batch: Batch) -> Iterator[_Word]:
    heads, relations = (column.tolist() for column in word_links(Columns(batch)))
    (starts, ends), pool, tags = _bounds(batch), batch.string_pool, batch.tags.tags
    rows = rows_of(batch.tokens, "tag", "base", "reading", "lemma", "strings_end")
    for number, (tag, base, reading, lemma, after) in enumerate(rows):
        head = number if heads[number] < 0 else heads[number]
        yield _Word(
            starts[number],
            ends[number],
            starts[head],
            _DEPS[relations[number]],
            tags[tag].pos,
            _universal_pos(tags[tag]),
            pool[base:reading],
            pool[lemma:after] or pool[base:reading],
            _morph(tags[tag], pool[reading:lemma]),
        )


@lru_cache(maxsize=1 << 14)
def _morph(tag: Tag, reading: str) -> str:
    """The features that spaCy's own Japanese tokenizer gives."""
    inflection = ";".join(filter(None, [tag.inflection_type, tag.inflection_form]))
    features = {"Inflection": inflection, "Reading": re.sub("[=|]", "_", reading)}
    return "|".join(f"{name}={value}" for name, value in features.items() if value)


def _with_spaces(text: str, words: list[_Word]) -> Iterator[_Word]:
    """The words, and a token for any white space but the one space that may follow a word."""
    first = words[0].start if words else len(text)
    if first:
        yield _Word(0, first, first) if words else _Word(0, first, 0, "ROOT")
    for word, stop in zip(words, [word.start for word in words[1:]] + [len(text)], strict=False):
        yield word
        start = word.end + text.startswith(" ", word.end)
        if start < stop:
            yield _Word(start, stop, word.start)


def _head_bunsetsu(span: Any) -> Any:
    root = span.root
    if root.head.i == root.i:
        return None
    spans = span.doc.spans.get(BUNSETSU, ())
    return next((other for other in spans if other.start <= root.head.i < other.end), None)


spacy.tokens.Span.set_extension("head_bunsetsu", getter=_head_bunsetsu, force=True)
spacy.tokens.Span.set_extension("probability", default=None, force=True)
