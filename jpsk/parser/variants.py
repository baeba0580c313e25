"""Known trees over other wordings of their sentences, as people write when they are less formal."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from jpsk.training.respelling import LONGEST, any_share, respelt
from jpsk.trees.annotation import Annotation, Word
from jpsk.trees.batch import Batch
from jpsk.trees.packing import unpack

# The shares of the short sentences that get each change.
_RESPELT, _CLIPPED, _UNPUNCTUATED = 0.25, 0.12, 0.05
_DROPPED_PARTICLES = "は", "が", "を"
_NOUNS = "名詞", "代名詞", "接尾辞-名詞的"
# Before anything else, a noun with no particle would read as the start of a compound.
_OPENERS = "動詞", "形容詞", "副詞", "連体詞", "代名詞"
_MARKS = "補助記号-読点", "補助記号-句点"
Piece = tuple[str, Word]  # a token's spelling, and the token


def variants_of(trees: Sequence[Annotation], batch: Batch, seed: int) -> Iterator[Annotation]:
    """Some of the trees again: in kana, with particles dropped, or with no commas or stop.

    `batch` has their texts' tokens. Each bunsetsu of a variant is one word.
    """
    chance = random.Random(seed)
    lengths = (batch.sentences["token_stop"] - batch.sentences["first_token"]).tolist()
    for number, tree in enumerate(trees):
        changes = [chance.random() < share for share in (_RESPELT, _CLIPPED, _UNPUNCTUATED)]
        if lengths[number] > LONGEST or not any(changes):
            continue
        bunsetsu = _pieces(tree, unpack(batch, number), any_share(chance) * changes[0], chance)
        if changes[1]:
            _drop_particles(bunsetsu, chance)
        if changes[2]:
            bunsetsu = list(map(_unpunctuated, bunsetsu))
        texts = ["".join(spelling for spelling, _ in each) for each in bunsetsu]
        if texts and all(texts) and "".join(texts) != tree.text:
            bounds = list(accumulate(map(len, texts), initial=0))
            chunks = (chunk._replace(first_word=index) for index, chunk in enumerate(tree.chunks))
            yield Annotation("".join(texts), tuple(map(Word, bounds, bounds[1:])), tuple(chunks))


def _pieces(
    tree: Annotation, tagged: Annotation, share: float, chance: random.Random
) -> list[list[Piece]]:
    """The tokens of each bunsetsu; none at all if a token lies across two, or there are spaces."""
    words, surfaces = tagged.words, tagged.surfaces()
    numbers = {word.start: number for number, word in enumerate(words)} | {
        len(tree.text): len(words)
    }
    spans = tree.chunk_spans()
    if "".join(surfaces) != tree.text or not all(start in numbers for start, _ in spans):
        return []
    spellings = respelt(surfaces, [word.reading for word in words], share, chance)
    pieces = list(zip(spellings, words, strict=True))
    return [pieces[numbers[start] : numbers[end]] for start, end in spans]


def _unpunctuated(pieces: list[Piece]) -> list[Piece]:
    """A comma after a bare noun stays, since 東京大阪 would be one bunsetsu."""
    words = [piece for piece in pieces if not piece[1].tag.pos.startswith(_MARKS)]
    is_needed = (
        words and words[-1][1].tag.pos.startswith(_NOUNS) and pieces[-1][1].tag.pos == _MARKS[0]
    )
    return pieces if is_needed else words


def _drop_particles(bunsetsu: list[list[Piece]], chance: random.Random) -> None:
    for pieces, following in pairwise(bunsetsu):
        if len(pieces) < 2 or pieces[-1][0] not in _DROPPED_PARTICLES:
            continue
        noun, next_word = pieces[-2][1].tag.pos, following[0][1]
        # 勉強をする without its particle is one bunsetsu, and so is 問題がない.
        would_join = next_word.base in ("する", "できる", "出来る", "ない", "くださる", "下さる")
        would_join &= "可能" in noun or next_word.base == "する"
        is_clear = noun.startswith(_NOUNS) and next_word.tag.pos.startswith(_OPENERS)
        if is_clear and not would_join and chance.random() < 0.7:
            pieces.pop()
