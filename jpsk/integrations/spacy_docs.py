"""A spaCy pipeline whose tokenizer does the whole analysis."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby, tee
from operator import attrgetter
from pathlib import Path
from typing import Any

from jpsk.errors import InputError, import_extra
from jpsk.files import StrPath
from jpsk.integrations.noun_phrases import noun_phrases
from jpsk.integrations.spacy_words import BUNSETSU, Analysis, Numbers
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.pipeline import Models, Pipeline, grouped
from jpsk.text.strings import checked
from jpsk.trees.batch import Batch

spacy = import_extra("spacy", "spacy")

TOKENIZER = "jpsk.Tokenizer.v1"  # also an entry point, by which `spacy.load` finds this module
_SETTINGS_FILE = "settings.json"
_SURROGATE = re.compile("[\ud800-\udfff]")


def spacy_pipeline(
    model: Models = None, user_words: UserWordsLike = (), join_lines: bool = False
) -> Any:
    """A Japanese `Language` that gives tags, lemmas, heads, entities, bunsetsu and long words."""
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": TOKENIZER}}})
    nlp.tokenizer.configure(model, user_words, join_lines)
    return nlp


@spacy.registry.tokenizers(TOKENIZER)
def tokenizer_factory() -> Callable[[Any], DocMaker]:
    def doc_maker(nlp: Any) -> DocMaker:
        # spaCy's `pipe` gives a tokenizer one text at a time. `spacy.load` would lose a subclass.
        nlp.pipe = partial(_pipe, nlp)
        return DocMaker(nlp.vocab)

    return doc_maker


def _pipe(nlp: Any, texts: Iterable[Any], **options: Any) -> Iterator[Any]:
    """`Language.pipe`, which is given Docs that were made in batches."""
    is_ours = isinstance(nlp.tokenizer, DocMaker) and (
        getattr(nlp.make_doc, "__func__", None) is spacy.Language.make_doc
    )
    if is_ours and options.get("n_process", 1) == 1:
        size = options.get("batch_size") or nlp.batch_size
        if options.get("as_tuples"):
            ahead, behind = tee(texts)
            docs = _as_docs(nlp, (text for text, _ in ahead), size)
            texts = zip(docs, (context for _, context in behind), strict=True)
        else:
            texts = _as_docs(nlp, texts, size)
    yield from type(nlp).pipe(nlp, texts, **options)


def _as_docs(nlp: Any, given: Iterable[Any], batch_size: int) -> Iterator[Any]:
    """What is no text, or too long a one, is left for spaCy to take or refuse."""
    runs = groupby(given, lambda each: isinstance(each, str) and len(each) <= nlp.max_length)
    return chain.from_iterable(
        nlp.tokenizer.pipe(run, batch_size) if is_text else run for is_text, run in runs
    )


def _encodable(text: str) -> str:
    return _SURROGATE.sub("\ufffd", checked(text))  # spaCy keeps its strings in UTF-8


class DocMaker:
    """Turns a text into a parsed `Doc`. It has the methods that spaCy saves a tokenizer with."""

    def __init__(self, vocab: Any) -> None:
        self.vocab, vocab.get_noun_chunks = vocab, noun_phrases
        self.configure(None, ())

    def configure(
        self, model: Models, user_words: UserWordsLike, join_lines: bool = False
    ) -> DocMaker:
        self._pipeline, self._join_lines = Pipeline("parser", model, user_words), join_lines
        self._numbers = Numbers(self.vocab)
        return self

    def __call__(self, text: str) -> Any:
        text = _encodable(text)
        batches = self._pipeline.batches_of(text, join_lines=self._join_lines)
        (doc,) = self._docs([text], batches)
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Any]:
        """The same Docs in less time. It reads `batch_size` texts ahead."""
        for some in spacy.util.minibatch(texts, batch_size):
            for group in grouped(list(map(_encodable, some))):
                batches = self._pipeline.batches(group, join_lines=self._join_lines)
                yield from self._docs(group, batches)

    def _docs(self, texts: list[str], batches: Iterable[Batch]) -> Iterator[Any]:
        # A memory zone frees the strings that were added in it, so their numbers must not be kept.
        numbers = Numbers(self.vocab) if self.vocab.in_memory_zone else self._numbers
        return Analysis(numbers, texts, batches).docs()

    def __getstate__(self) -> tuple[Any, ...]:
        pipeline = self._pipeline
        return self.vocab, pipeline.sources, pipeline.user_words.words, self._join_lines

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.vocab, *settings = state
        self.configure(*settings)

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
