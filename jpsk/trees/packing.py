"""Between annotations, which are plain values, and batches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from jpsk.jit import Array
from jpsk.text.codes import to_codes
from jpsk.text.units import Words, fold_words
from jpsk.trees.annotation import LABELS, Annotation, Chunk, Phrase, Word
from jpsk.trees.batch import Batch, LongWords, bundled_stage
from jpsk.trees.head_words import head_words
from jpsk.trees.layers import LAYERS
from jpsk.trees.records import BUNSETSU, SENTENCE, TOKEN, records_of, rows_of
from jpsk.trees.tags import Tag, TagSet

_STRING_FIELDS = "base", "reading", "lemma", "strings_end"


def pack(annotations: Iterable[Annotation]) -> Batch:
    """One sentence, and one document, for each annotation."""
    annotations = list(annotations)
    batch = Batch([annotation.text for annotation in annotations])
    set_tokens(batch, annotations)
    tokens = list(accumulate((len(each.words) for each in annotations), initial=0))
    chunks = list(accumulate((len(each.chunks) for each in annotations), initial=0))
    origins = batch.documents[:-1].tolist()
    batch.bunsetsu = _bunsetsu(annotations, tokens)
    _set_sentences(batch, tokens, chunks)
    placed = list(zip(annotations, origins, strict=True))
    if any(each.phrases for each in annotations):
        batch.phrases = [_moved(each.phrases, origin) for each, origin in placed]
    stages: dict[str, Callable[[Batch], Any]] = {}
    if annotations and all(each.long_words or not each.words for each in annotations):
        stages["joiner"] = partial(_given_long_words, annotations)
    for kind in LAYERS:
        if any(each.words and each.layer(kind) is not None for each in annotations):
            stages[kind] = partial(_given_layer, kind, annotations)
    batch.own_stages = stages
    return batch


def repacked(places: Sequence[tuple[Batch, int]]) -> Batch:
    """What `pack` would make of these sentences of other batches, none of which is blank."""
    runs: list[tuple[Batch, list[int]]] = []
    for batch, number in places:
        if not runs or runs[-1][0] is not batch:
            runs.append((batch, []))
        runs[-1][1].append(number)
    is_plain = not any(batch.own_stages or batch.phrases for batch, _ in runs)
    if is_plain and len({batch.tags for batch, _ in runs}) == 1:
        return _gathered(runs)
    return pack(unpack(batch, number) for batch, number in places)


def _gathered(runs: list[tuple[Batch, list[int]]]) -> Batch:
    """Sentences with one tag set and no layers of their own, copied from array to array."""
    texts, parts = [], []
    for source, numbers in runs:
        rows = source.sentences.take(numbers)
        firsts, stops = rows["first_token"], rows["token_stop"]
        tokens = source.tokens.take(_members(firsts, stops))
        bunsetsu = source.bunsetsu.take(_members(rows["first_bunsetsu"], rows["bunsetsu_stop"]))
        strings = source.strings.take(_members(tokens["base"], tokens["strings_end"]))
        starts, ends = source.tokens["start"][firsts], source.tokens["end"][stops - 1]
        texts += [source.text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
        parts.append((rows, tokens, bunsetsu, strings))
    rows, tokens, bunsetsu, strings = map(_joined, zip(*parts, strict=True))
    batch, sizes = Batch(texts), rows["token_stop"] - rows["first_token"]
    counts = rows["bunsetsu_stop"] - rows["first_bunsetsu"]
    _set_sentences(batch, np.append(0, sizes.cumsum()), np.append(0, counts.cumsum()))
    firsts = batch.sentences["first_token"]
    _shift(tokens, ("start", "end"), (batch.documents[:-1] - tokens["start"][firsts]).repeat(sizes))
    string_ends = (tokens["strings_end"] - tokens["base"]).cumsum()
    _shift(tokens, _STRING_FIELDS, string_ends - tokens["strings_end"])
    moves = (firsts - rows["first_token"]).repeat(counts)
    _shift(bunsetsu, ("first_token", "token_stop", "content", "function"), moves)
    bunsetsu["function"] = np.maximum(bunsetsu["function"], bunsetsu["content"])
    batch.tokens, batch.bunsetsu = tokens, bunsetsu
    batch.tags, batch.strings = runs[0][0].tags, strings
    return batch


def _members(starts: Array, stops: Array) -> Array:
    """The numbers in each range, end to end."""
    sizes = stops - starts
    shifts = (stops - sizes.cumsum()).repeat(sizes)
    return shifts + np.arange(len(shifts))


def _joined(arrays: Sequence[Array]) -> Array:
    """As bytes, since `np.concatenate` compares and copies records field by field."""
    return np.frombuffer(
        bytearray().join(array.view(np.uint8) for array in arrays), arrays[0].dtype
    )


def _shift(records: Array, fields: Iterable[str], by: Array | int) -> None:
    for field in fields:
        records[field] += by


def _set_sentences(batch: Batch, tokens: Any, bunsetsu: Any) -> None:
    """One for each text, given the bounds of their tokens and of their bunsetsu."""
    batch.order = np.arange(tokens[-1])
    batch.sentences = records_of(
        SENTENCE,
        {
            "origin": batch.documents[:-1],
            "document": range(len(tokens) - 1),
            "first_token": tokens[:-1],
            "core_stop": tokens[1:],
            "token_stop": tokens[1:],
            "first_bunsetsu": bunsetsu[:-1],
            "bunsetsu_stop": bunsetsu[1:],
        },
    )


def _given_layer(kind: str, annotations: list[Annotation], batch: Batch) -> Any:
    """The bundled model answers for the sentences that do not say."""
    shares: list[Any] = [each.layer(kind) for each in annotations]
    if None in shares:
        made, origins = bundled_stage(kind)(batch), batch.documents.tolist()
        shares = [
            made.plain(batch, number, origins[number]) if share is None else share
            for number, share in enumerate(shares)
        ]
    return LAYERS[kind].of(batch, shares)


def _given_long_words(annotations: list[Annotation], batch: Batch) -> LongWords:
    given = Batch(batch.texts())
    set_tokens(given, [each._replace(words=each.long_words) for each in annotations])
    words = given.tokens
    words["tag"] += len(batch.tags.tags)
    _shift(words, _STRING_FIELDS, len(batch.strings))
    firsts = np.append(np.searchsorted(batch.tokens["start"], words["start"]), len(batch.tokens))
    tags = TagSet(batch.tags.tags + given.tags.tags)
    return batch.regrouped(firsts, words, tags, np.concatenate([batch.strings, given.strings]))


def set_tokens(batch: Batch, annotations: list[Annotation]) -> None:
    """Give a batch the tokens of annotations, one for each of its texts."""
    words = [word for annotation in annotations for word in annotation.words]
    origins = np.repeat(batch.documents[:-1], [len(each.words) for each in annotations])
    strings = [
        string
        for annotation in annotations
        for word in annotation.words
        for string in (
            word.base or annotation.text[word.start : word.end],
            word.reading,
            word.lemma,
        )
    ]
    bounds = list(accumulate(map(len, strings), initial=0))
    tags: dict[Tag, int] = {}
    batch.tokens = records_of(
        TOKEN,
        {
            "start": origins + np.array([word.start for word in words], np.int64),
            "end": origins + np.array([word.end for word in words], np.int64),
            "tag": [tags.setdefault(word.tag, len(tags)) for word in words],
            "base": bounds[:-1:3],
            "reading": bounds[1::3],
            "lemma": bounds[2::3],
            "strings_end": bounds[3::3],
        },
    )
    batch.tags, batch.strings = TagSet(tags), to_codes("".join(strings)).copy()


def set_words(batch: Batch) -> None:
    """Derive the segmenter's layer from tokens, none of which may be only white space."""
    surfaces = [batch.text[start:end] for start, end in rows_of(batch.tokens, "start", "end")]
    starts, ends = (batch.tokens[field].astype(np.int64) for field in ("start", "end"))
    batch.words = Words(starts, ends, fold_words(surfaces))


def _bunsetsu(annotations: list[Annotation], first_tokens: list[int]) -> Array:
    columns: dict[str, list[float]] = defaultdict(list)
    for annotation, first in zip(annotations, first_tokens, strict=False):
        stops = [chunk.first_word for chunk in annotation.chunks[1:]] + [len(annotation.words)]
        for chunk, stop in zip(annotation.chunks, stops, strict=False):
            content, function = chunk.content_word, chunk.function_word
            if content < 0:
                content, last = head_words(annotation.words, chunk.first_word, stop)
                function = last if function < 0 else function
            content = max(content, chunk.first_word)
            columns["first_token"].append(first + chunk.first_word)
            columns["token_stop"].append(first + stop)
            columns["content"].append(first + content)
            columns["function"].append(first + max(function, content))
            columns["head"].append(chunk.head)
            columns["label"].append(LABELS.index(chunk.label))
            columns["probability"].append(chunk.probability)
            columns["score"].append(chunk.score)
    return records_of(BUNSETSU, columns)


def _moved(spans: tuple[Phrase, ...], by: int) -> tuple[Phrase, ...]:
    return tuple(span._replace(start=span.start + by, end=span.end + by) for span in spans)


def unpack(batch: Batch, number: int, layers: Iterable[str] = ()) -> Annotation:
    """One sentence as plain values, with offsets from its own first token.

    What a bundled model can make again is left out, except for these `layers`.
    """
    sentence = batch.sentences[number]
    first, stop = int(sentence["first_token"]), int(sentence["token_stop"])
    if first == stop:
        return Annotation("", ())
    origin = int(batch.tokens["start"][first])
    words = _words(batch, number, origin)
    kinds = [kind for kind in LAYERS if kind in batch.own_stages or kind in layers]
    shares = {kind: batch.layer(kind).plain(batch, number, origin) for kind in kinds}
    if links := shares.pop("ud", ()):
        words = tuple(word._replace(link=link) for word, link in zip(words, links, strict=True))
    has_own = "joiner" in batch.own_stages
    chunks = tuple(
        Chunk(token - first, head, LABELS[label], p, score, content - first, function - first)
        for token, head, label, p, score, content, function in rows_of(
            batch.bunsetsu[sentence["first_bunsetsu"] : sentence["bunsetsu_stop"]],
            *("first_token", "head", "label", "probability", "score", "content", "function"),
        )
    )
    return Annotation(
        batch.text[origin : origin + words[-1].end],
        words,
        chunks,
        entities=shares.get("entities", ()),
        phrases=_moved(batch.phrases[number], -origin) if batch.phrases else (),
        long_words=_words(batch.long_words.batch, number, origin) if has_own else (),
        frames=shares.get("frames", ()),
        settled=tuple(shares),
    )


def _words(batch: Batch, number: int, origin: int) -> tuple[Word, ...]:
    sentence = batch.sentences[number]
    first, stop = int(sentence["first_token"]), int(sentence["token_stop"])
    tokens, pool, tags = batch.tokens[first:stop], batch.string_pool, batch.tags.tags
    return tuple(
        Word(
            start - origin,
            end - origin,
            tags[tag],
            pool[base:reading],
            pool[reading:lemma],
            None,
            pool[lemma:after],
        )
        for start, end, tag, base, reading, lemma, after in rows_of(
            tokens, "start", "end", "tag", "base", "reading", "lemma", "strings_end"
        )
    )


def unpack_all(batch: Batch, layers: Iterable[str] = ()) -> list[Annotation]:
    return [unpack(batch, number, layers) for number in range(len(batch.sentences))]
