"""A tokenizer for scikit-learn's vectorizers, or anything else that wants a list of words."""

from collections.abc import Iterable
from functools import lru_cache

from jpsk.errors import InputError
from jpsk.joiner.classes import SHORT_ONLY
from jpsk.lexicon.entries import unidic_tags
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.pipeline import Models
from jpsk.tagger.api import Tagger
from jpsk.trees.results import normalize
from jpsk.trees.tags import TagSet
from jpsk.trees.units import is_long

FORMS = "text", "base", "lemma", "normalized", "normalized_base"


class Tokenizer:
    """A picklable function from a text to its words, each in one of FORMS.

    `pos` keeps only these parts of speech, given to any depth: "名詞", or "名詞-固有名詞".
    `unit` is "long" for whole compounds, or "short". `user_words`, `model` and `join_lines`
    are those of `Tagger`.

    >>> Tokenizer(pos=["名詞", "動詞"], form="base")("説明書を読んだ。")
    ['説明書', '読む']
    """

    join_lines, unit = False, "short"  # for a pickle that lacks them

    def __init__(
        self,
        pos: str | Iterable[str] | None = None,
        form: str = "text",
        user_words: UserWordsLike = (),
        model: Models = None,
        join_lines: bool = False,
        unit: str = "long",
    ) -> None:
        if form not in FORMS:
            raise InputError(f"the form must be one of {', '.join(FORMS)}, not {form!r}")
        self.pos = None if pos is None else (pos,) if isinstance(pos, str) else tuple(pos)
        self.form, self.join_lines, self.unit = form, join_lines, unit
        self._tagger = Tagger(model, user_words)
        _check(self.pos or (), is_long(unit))

    def __call__(self, text: str) -> list[str]:
        words: list[str] = []
        pipeline = self._tagger.pipeline
        for batch in pipeline.batches_of(text, True, self.join_lines, self.unit == "long"):
            is_kept = _kept_tags(batch.tags, self.pos)
            if self.form == "lemma":
                pool = batch.string_pool
                rows = batch.token_rows(0, None, "base", "reading", "lemma", "strings_end", "tag")
                words += [pool[c:d] or pool[a:b] for a, b, c, d, tag in rows if is_kept[tag]]
                continue
            if self.form.endswith("base"):
                source, rows = (
                    batch.string_pool,
                    batch.token_rows(0, None, "base", "reading", "tag"),
                )
            else:
                source, rows = batch.text, batch.token_rows(0, None, "start", "end", "tag")
            words += [source[start:end] for start, end, tag in rows if is_kept[tag]]
        return list(map(normalize, words)) if self.form.startswith("normalized") else words

    def __repr__(self) -> str:
        return f"Tokenizer(pos={self.pos!r}, form={self.form!r}, unit={self.unit!r})"


def _check(parts_of_speech: tuple[str, ...], are_long: bool) -> None:
    names = {tag.pos for tag in unidic_tags().tags}
    for pos in parts_of_speech:
        if not any(f"{name}-".startswith(f"{pos}-") for name in names):
            known = ", ".join(sorted({name.partition("-")[0] for name in names}))
            raise InputError(f"{pos!r} is no part of speech; they begin with {known}")
        if are_long and pos in SHORT_ONLY:
            raise InputError(f'no long unit is tagged {pos}; pass unit="short", or fewer levels')


@lru_cache(maxsize=32)
def _kept_tags(tags: TagSet, parts_of_speech: tuple[str, ...] | None) -> list[bool]:
    prefixes = ("",) if parts_of_speech is None else tuple(f"{pos}-" for pos in parts_of_speech)
    return [f"{tag.pos}-".startswith(prefixes) for tag in tags.tags]
