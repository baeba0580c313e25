"""The one place that chooses models, chains stages, and cuts text into batches and windows."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, Protocol, runtime_checkable

import numpy as np

from jpsk.adapting.model import Adapted
from jpsk.errors import InputError, ModelError
from jpsk.files import StrPath
from jpsk.jit import Array
from jpsk.kernel.storage import Stored, load_model
from jpsk.lexicon.user_words import UserWordsLike, user_lexicon
from jpsk.segmenter.sentences.stage import add_sentences
from jpsk.text.codes import ShortText
from jpsk.text.strings import BOM, checked, one_column, without_bom
from jpsk.text.wrapping import unwrap
from jpsk.threads import PerThread
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch, Lent
from jpsk.trees.packing import pack, set_tokens, set_words

# The stages that have a model, in the order that they run. Each is imported when first needed.
STAGES = {
    "segmenter": "jpsk.segmenter.stage:SegmenterStage",
    "tagger": "jpsk.tagger.stage:TaggerStage",
    "parser": "jpsk.parser.stage:ParserStage",
}
# Those that run only when a batch is asked for their layer, which they return (`Batch.layer`).
ON_REQUEST = {
    "joiner": "jpsk.joiner.stage:JoinerStage",
    "entities": "jpsk.entities.stage:EntityStage",
    "frames": "jpsk.frames.stage:FrameStage",
    "ud": "jpsk.ud.stage:UdStage",
}
BUNDLED = Path(__file__).with_name("models")
TOKENIZERS = "jpsk", "fugashi"
PIECE = 1 << 16  # characters; small enough for a batch's arrays to stay in the processor's cache
MAX_UNSPLIT = 5_000_000  # characters in one tree
_LOOK_AHEAD = PIECE // 8  # what follows a sentence can move its end, but not from this far
_SOLID = re.compile(r"\S")
_TOKEN_STAGES = "segmenter", "tagger"


@runtime_checkable
class Model(Protocol):
    """A trained model of one of the STAGES or of those ON_REQUEST, or several that are Adapted."""

    kind: ClassVar[str]

    def save(self, path: StrPath) -> None: ...


Models = StrPath | Model | Iterable[StrPath | Model] | None
Stage = Callable[..., Batch]  # takes a batch, and returns it with one more layer


class Pipeline:
    """The stages up to `last`, with the given models in place of the bundled ones."""

    def __init__(
        self,
        last: str,
        models: Models = None,
        user_words: UserWordsLike = (),
        tokenizer: str | None = None,
    ) -> None:
        if tokenizer not in (None, *TOKENIZERS):
            raise InputError(f"the tokenizer must be jpsk or fugashi, not {tokenizer!r}")
        kinds = list(STAGES)[: list(STAGES).index(last) + 1]
        self.last, self.user_words = last, user_lexicon(user_words)
        # What another process needs to open the same models.
        self.sources, self.given, self.adapted = _open_given(models, kinds)
        self.models = dict(self.given)
        trained_on = self.models["parser"].tokens if "parser" in self.models else "jpsk"
        own = [kind for kind in _TOKEN_STAGES if kind in self.given]
        self.tokenizer = tokenizer or ("fugashi" if trained_on == "fugashi" and not own else "jpsk")
        self.reads_raw_text = trained_on != "gold"
        if own and not self.reads_raw_text:
            raise ModelError(
                f"the parser reads only a corpus's own tokens, so no {own[0]} can feed it"
            )

        self.stages: dict[str, Stage] = {}
        if self.tokenizer == "fugashi":
            if own:
                raise ModelError(f"a {own[0]} model needs the jpsk tokenizer; fugashi replaces it")
            if self.user_words.words:
                raise InputError("user words need the jpsk tokenizer")
            self.stages["segmenter"] = resolve_name("jpsk.lexicon.mecab:add_mecab_tokens")
            kinds = [kind for kind in kinds if kind not in _TOKEN_STAGES]
        for kind in kinds:
            if kind not in self.models:
                self.models[kind] = bundled_model(kind)
            self.stages[kind] = _stage_class(kind)(self.models[kind], self.user_words)
        self._later = [stage for kind, stage in self.stages.items() if kind != "segmenter"]
        self._own_stages = {
            kind: _stage_class(kind)(self.given[kind]) for kind in ON_REQUEST if kind in self.given
        }
        if self.user_words.has_entities:
            listed = resolve_name("jpsk.entities.listed:ListedEntities")
            self._own_stages["entities"] = listed(self.user_words, self._own_stages.get("entities"))
        if self._own_stages:
            self._later.append(self._with_own_stages)
        self._has_short_run = "tagger" in self.stages and self.reads_raw_text
        self._short_run = PerThread()

    def batches(
        self,
        texts: Iterable[str],
        split: bool = True,
        first_document: int = 0,
        join_lines: bool = False,
    ) -> Iterator[Batch]:
        """The texts through every stage, in bounded batches. Each has at least one sentence."""
        self._require_raw_text()
        for group in grouped(texts):
            if join_lines:
                group, breaks = _unwrapped(group)
            if split and len(group[0]) > PIECE:
                batches: Iterable[Batch] = self._windows(without_bom(group[0]))
            elif len(group[0]) > MAX_UNSPLIT:
                raise InputError(
                    f"one tree holds at most {MAX_UNSPLIT:,} characters; split the text"
                )
            else:
                batches = [self._sentences(_new_batch(group, split))]
            for batch in map(self._finished, batches):
                if join_lines:
                    _set_breaks(batch, breaks)
                if first_document:
                    batch.sentences["document"] += first_document
                yield batch
            first_document += len(group)

    def batches_of(
        self, text: str, split: bool = True, join_lines: bool = False
    ) -> Iterable[Batch]:
        """`batches` of one text, by the quickest way."""
        run = None if join_lines else self._short_run_for(text)
        if run and (batch := run(text, bool(split))):
            return [self._with_own_stages(batch) if self._own_stages else batch]
        return self.batches([text], split, join_lines=join_lines)

    def lent_tokens(self, text: str, long: bool) -> Lent | None:
        """Quicker still, for the tokens alone. None if the text needs `batches`."""
        run = self._short_run_for(text)
        return run.lend(text, long) if run else None

    def _short_run_for(self, text: str) -> Any:
        is_short = type(text) is str and len(text) <= ShortText.LONGEST and BOM not in text
        if is_short and self._has_short_run:
            return self._short_run.value or self._short_run.get(self._new_short_run)
        return None

    def _new_short_run(self) -> Any:
        joiner = self._own_stages.get("joiner")
        return resolve_name("jpsk.short_run:ShortRun")(joiner, **self.stages)

    def tagged(self, texts: Sequence[str]) -> Batch:
        """One batch of any size, with one sentence for each text, as the parser would get it."""
        self._require_raw_text()
        batch = self._sentences(_new_batch(list(map(checked, texts)), split=False))
        self._with_own_stages(batch)
        return self.stages["tagger"](batch) if "tagger" in self.stages else batch

    def parse_given(
        self,
        sentences: Sequence[Annotation],
        keep_bunsetsu: bool = False,
        shown: Sequence[Annotation] | None = None,
    ) -> Batch:
        """Parse given tokens, and with `keep_bunsetsu` given bunsetsu, one tree for each sentence.

        The tags must be of the kind that the model was trained on. The result has the tags of
        `shown` instead, if that is given: the same sentences in another tag set.
        """
        batch = given_tokens([each.without_spaces() for each in sentences], not keep_bunsetsu)
        begins = np.zeros(len(batch.tokens) if keep_bunsetsu else 0, np.bool_)
        if keep_bunsetsu:
            begins[batch.bunsetsu["first_token"]] = True
        batch = self.stages["parser"](batch, begins)
        if shown is not None:
            set_tokens(batch, [each.without_spaces() for each in shown])
        return self._with_own_stages(batch)

    def _with_own_stages(self, batch: Batch) -> Batch:
        batch.own_stages = {**batch.own_stages, **self._own_stages}
        return batch

    def _require_raw_text(self) -> None:
        if not self.reads_raw_text:
            raise ModelError(
                "this model was trained on a corpus's own tokens, and cannot read raw text"
            )

    def _sentences(self, batch: Batch) -> Batch:
        return add_sentences(self.stages["segmenter"](batch))

    def _finished(self, batch: Batch) -> Batch:
        for stage in self._later:
            batch = stage(batch)
        return batch

    def _windows(self, text: str) -> Iterator[Batch]:
        """A long text as batches of whole sentences. A blank one is one blank batch."""
        start = _next_solid(text, 0)
        while True:
            batch = self._sentences(Batch([text[start : start + PIECE]], split=True))
            if start + PIECE < len(text):
                batch = self._without_doubtful_end(batch)
            batch.sentences["origin"] = -start
            yield batch
            start = _next_solid(text, start + len(batch.text))
            if start == len(text):
                return

    def _without_doubtful_end(self, window: Batch) -> Batch:
        """Leave to the next window the sentences that might go on, or end elsewhere, in it."""
        words = window.words
        if len(words.starts) < 2 or window.text[-_LOOK_AHEAD:].isspace():
            return window
        starts = words.starts[window.sentences["first_token"]]
        if len(starts) == 1:  # a sentence longer than the window ends with its last whole word
            return self._sentences(Batch([window.text[: words.starts[-1]]], split=True))
        # The last sentence that begins before the look-ahead is the first that may reach into it.
        doubtful = int(np.searchsorted(starts, PIECE - _LOOK_AHEAD)) - 1
        return window.before_sentence(max(doubtful, 1))


def given_tokens(annotations: Sequence[Annotation], asides: bool = True) -> Batch:
    """A batch of tokens from elsewhere. None may be white space (`Annotation.without_spaces`)."""
    batch = pack(annotations)
    set_words(batch)
    return add_sentences(batch) if asides else batch


def tokens_for(sentences: Sequence[Annotation], source: str, models: Models = None) -> Batch:
    """The sentences' own tokens ("gold"), or those that "jpsk" or "fugashi" finds in their text."""
    if source != "gold":
        return Pipeline("tagger", models, tokenizer=source).tagged([s.text for s in sentences])
    if models:
        raise ModelError("a corpus's own tokens come from no segmenter or tagger model")
    return given_tokens(sentences, asides=False)


# Cutting text


def grouped(texts: Any) -> Iterator[list[str]]:
    """Lists of texts that come to about one piece. A longer text has a list to itself."""
    texts = one_column(texts)
    is_plain = isinstance(texts, list) and len(texts) < PIECE and set(map(type, texts)) == {str}
    if is_plain and sum(map(len, texts)) + len(texts) <= PIECE:
        yield texts  # as the commands give them, with no Python loop over their lines
        return
    group: list[str] = []
    size = 0
    for text in texts:
        size += len(checked(text)) + 1
        if size > PIECE and group:
            yield group
            group, size = [], len(text) + 1
        group.append(text)
    if group:
        yield group


def whole_lines(text: str) -> Iterator[tuple[int, str]]:
    """Pieces that end at a line's end, each with its offset."""
    start = 0
    while start < len(text):
        stop = text.find("\n", start + PIECE) + 1 or len(text)
        yield start, text[start:stop]
        start = stop


def _unwrapped(texts: list[str]) -> tuple[list[str], Array]:
    """Each text with its lines joined, and where the breaks stood in a batch of them."""
    joined, breaks, origin = [], [], 0
    for text, places in map(unwrap, map(without_bom, texts)):
        joined.append(text)
        breaks += [origin + place for place in places]
        origin += len(text) + 1
    return joined, np.array(breaks, np.int64)


def _set_breaks(batch: Batch, breaks: Array) -> None:
    """Give a batch, which may be one window of its text, its share of the removed breaks."""
    origins = batch.sentences["origin"]
    start = -origins[0]
    first, stop = np.searchsorted(breaks, [start, start + len(batch.text)], "right")
    batch.breaks = breaks[first:stop] - start
    origins += np.searchsorted(batch.breaks, origins) - first


def _new_batch(texts: list[str], split: bool) -> Batch:
    batch = Batch(texts, split)
    return Batch(list(map(without_bom, texts)), split) if BOM in batch.text else batch


def _next_solid(text: str, start: int) -> int:
    found = _SOLID.search(text, start)
    return found.start() if found else len(text)


# Choosing models


def bundled_model(kind: str) -> Any:
    return _open(BUNDLED / f"{kind}.npz")


def new_bundled_stage(kind: str) -> Any:
    """One of those ON_REQUEST."""
    return _stage_class(kind)(bundled_model(kind))


@cache
def _stage_class(kind: str) -> Any:
    return resolve_name((STAGES | ON_REQUEST)[kind])


def _open_given(
    given: Models, kinds: list[str]
) -> tuple[list[Path | Model], dict[str, Any], list[Adapted]]:
    """The models' full paths, or themselves if they have no file; the models by kind; and the
    adapted ones, whose stages are among those if they are needed.
    """
    sources: list[Path | Model] = []
    models: dict[str, Any] = {}
    adapted = []
    is_one = isinstance(given, str | os.PathLike | Model)
    listed: Any = [] if given is None else [given] if is_one else given
    for source in listed:
        if isinstance(source, Model):
            model, name = source, "the given model"
            sources.append(source)
        else:
            model, name = _open(Path(source)), os.fspath(source)
            sources.append(Path(source).resolve())
        if isinstance(model, Adapted):
            adapted.append(model)
            stages = {k: stage for k, stage in model.stages.items() if k in (*kinds, *ON_REQUEST)}
        elif model.kind in (*kinds, *ON_REQUEST):
            stages = {model.kind: model}
        else:
            raise ModelError(f"{name} is a {model.kind} model, not a {' or '.join(kinds)} model")
        if twice := [kind for kind in stages if kind in models]:
            raise ModelError(f"{name} is a second {twice[0]} model; a stage takes only one")
        models |= stages
    return sources, models, adapted


def _open(path: Path) -> Model:
    """The model in a file, which is shared for as long as the file is unchanged."""
    try:
        status = path.stat()
    except OSError as error:
        raise ModelError(f"cannot open the model {path}: {error.strerror}") from error
    return _load(path, (path.resolve(), status.st_ino, status.st_size, status.st_mtime_ns))


@lru_cache(maxsize=8)
def _load(path: Path, identity: object) -> Any:
    readers: dict[str, Any] = {kind: partial(_read, kind) for kind in STAGES | ON_REQUEST}
    return load_model(path, readers | {Adapted.kind: partial(Adapted.read, readers=readers)})


def _read(kind: str, stored: Stored) -> Any:
    return _stage_class(kind).Model.read(stored)
