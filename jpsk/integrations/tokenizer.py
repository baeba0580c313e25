"""A tokenizer for scikit-learn's vectorizers, or anything else that wants a list of words."""

from collections.abc import Iterable

from jpsk.errors import InputError
from jpsk.lexicon.entries import unidic_tags
from jpsk.lexicon.user_words import UserWordsLike
from jpsk.tagger.api import Tagger
from jpsk.trees.results import normalize

FORMS = "text", "base", "normalized", "normalized_base"


class Tokenizer:
    """A picklable function from a text to its words, each in one of FORMS.

    `pos` keeps only these parts of speech, given to any depth: "名詞", or "名詞-固有名詞".

    >>> Tokenizer(pos=["名詞", "動詞"], form="base")("本を読んだ。")
    ['本', '読む']
    """

    def __init__(
        self,
        pos: str | Iterable[str] | None = None,
        form: str = "text",
        user_words: UserWordsLike = (),
    ) -> None:
        if form not in FORMS:
            raise InputError(f"the form must be one of {', '.join(FORMS)}, not {form!r}")
        self.pos = None if pos is None else (pos,) if isinstance(pos, str) else tuple(pos)
        self.form = form
        self._tagger = Tagger(user_words=user_words)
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
        for forest in self._tagger.forests([text]):
            # A window of a long text ends with tokens that belong to the next.
            rows = forest.tokens[: forest.sentences["token_stop"][-1]].tolist()
            if self.form.endswith("base"):
                pool = forest.string_pool
                words += [pool[start:end] for _, _, tag, start, end, _ in rows if is_kept[tag]]
            else:
                words += [forest.text[start:end] for start, end, tag, *_ in rows if is_kept[tag]]
        return list(map(normalize, words)) if self.form.startswith("normalized") else words

    def __repr__(self) -> str:
        return f"Tokenizer(pos={self.pos!r}, form={self.form!r})"
