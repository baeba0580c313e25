"""A tokenizer for scikit-learn's vectorizers, or anything else that wants a list of words."""

from collections.abc import Iterable

from jpsk.errors import InputError
from jpsk.lexicon.entries import unidic_tags
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.pipeline import Models
from jpsk.tagger.api import Tagger
from jpsk.trees.records import rows_of
from jpsk.trees.results import normalize

FORMS = "text", "base", "normalized", "normalized_base"


class Tokenizer:
    """A picklable function from a text to its words, each in one of FORMS.

    `pos` keeps only these parts of speech, given to any depth: "名詞", or "名詞-固有名詞".
    `user_words`, `model` and `join_lines` are those of `Tagger`.

    >>> Tokenizer(pos=["名詞", "動詞"], form="base")("本を読んだ。")
    ['本', '読む']
    """

    join_lines = False  # for a pickle that lacks it

    def __init__(
        self,
        pos: str | Iterable[str] | None = None,
        form: str = "text",
        user_words: UserWordsLike = (),
        model: Models = None,
        join_lines: bool = False,
    ) -> None:
        if form not in FORMS:
            raise InputError(f"the form must be one of {', '.join(FORMS)}, not {form!r}")
        self.pos = None if pos is None else (pos,) if isinstance(pos, str) else tuple(pos)
        self.form, self.join_lines = form, join_lines
        self._tagger = Tagger(model, user_words)
        names = [f"{tag.pos}-" for tag in unidic_tags().tags]
        prefixes = ("",) if self.pos is None else tuple(f"{name}-" for name in self.pos)
        for prefix in prefixes:
            if not any(name.startswith(prefix) for name in names):
                known = ", ".join(sorted({name.partition("-")[0] for name in names}))
                raise InputError(f"{prefix[:-1]!r} is no part of speech; they begin with {known}")
        self._is_kept = [name.startswith(prefixes) for name in names]

    def __call__(self, text: str) -> list[str]:
        words: list[str] = []
        is_kept = self._is_kept
        for batch in self._tagger.pipeline.batches([text], join_lines=self.join_lines):
            if self.form.endswith("base"):
                source, rows = batch.string_pool, rows_of(batch.tokens, "base", "reading", "tag")
            else:
                source, rows = batch.text, rows_of(batch.tokens, "start", "end", "tag")
            words += [source[start:end] for start, end, tag in rows if is_kept[tag]]
        return list(map(normalize, words)) if self.form.startswith("normalized") else words

    def __repr__(self) -> str:
        return f"Tokenizer(pos={self.pos!r}, form={self.form!r})"
