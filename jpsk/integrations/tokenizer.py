"""A tokenizer for scikit-learn's vectorizers, or anything else that wants a list of words."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from jpsk.errors import InputError
from jpsk.joiner.classes import SHORT_ONLY
from jpsk.lexicon.entries import unidic_tags
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.pipeline import Models
from jpsk.tagger.api import Tagger
from jpsk.text.codes import from_codes
from jpsk.trees.records import TOKEN, TOKEN_FIELDS, picker
from jpsk.trees.tags import TagSet
from jpsk.trees.tokens import normalize
from jpsk.trees.units import in_long_units, is_long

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
        pipeline, long, words = self._tagger.pipeline, self.unit == "long", list[str]()
        if not self.join_lines and (lent := pipeline.lent_tokens(text, long)):
            tags, tokens, strings = lent
            words = self._words(
                text, from_codes(strings), tags, picker(TOKEN, TOKEN_FIELDS)(tokens)
            )
        else:
            batches = pipeline.batches([text], join_lines=self.join_lines)
            for batch in map(in_long_units, batches) if long else batches:
                rows = batch.token_rows(0, None, *TOKEN_FIELDS)
                words += self._words(batch.text, batch.string_pool, batch.tags, rows)
        return list(map(normalize, words)) if self.form.startswith("normalized") else words

    def _words(self, text: str, pool: str, tags: TagSet, rows: Iterable[Any]) -> list[str]:
        is_kept = _kept_tags(tags, self.pos)
        if self.form == "lemma":
            return [pool[c:d] or pool[a:b] for _, _, tag, a, b, c, d in rows if is_kept[tag]]
        if self.form.endswith("base"):
            return [pool[a:b] for _, _, tag, a, b, _, _ in rows if is_kept[tag]]
        return [text[start:end] for start, end, tag, _, _, _, _ in rows if is_kept[tag]]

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
