import pytest

from jpsk.formats.readers.draft import Draft
from jpsk.trees.annotation import Chunk
from jpsk.trees.packing import pack
from jpsk.trees.tags import Tag

NOUN, CASE = Tag("名詞-普通名詞-一般"), Tag("助詞-格助詞")


def build(*bunsetsu):
    """An annotation from (words, head) pairs. A word is a noun's text, a gap or a tuple."""
    draft = Draft()
    for words, head in bunsetsu:
        first = len(draft.words)
        for word in words:
            if isinstance(word, tuple):
                draft.add_word(*word)
            elif word.isspace():
                draft.add_gap(word)
            else:
                draft.add_word(word, NOUN, word)
        last = len(draft.words) - 1
        figures = (1.0, 0.0) if head < 0 else (0.75, 1.5)
        draft.chunks.append(Chunk(first, head, "D", *figures, first, last))
    return draft.annotation()


@pytest.fixture(scope="session", name="build")
def build_fixture():
    return build


@pytest.fixture(scope="session")
def reading():
    """猫が 本を読んだ"""
    verb = Tag("動詞-一般", "五段-マ行", "連用形-撥音便")
    past = Tag("助動詞", "助動詞-タ", "終止形-一般")
    return build(
        ([("猫", NOUN, "猫", "ネコ"), ("が", CASE, "が", "ガ"), " "], 2),
        ([("本", NOUN, "本", "ホン"), ("を", CASE, "を", "ヲ")], 2),
        ([("読ん", verb, "読む", "ヨン"), ("だ", past, "だ", "ダ")], -1),
    )


@pytest.fixture(scope="session")
def awkward():
    """Sentences whose words look like some format's own marks."""
    words = [
        *("EOS", "*", "+", "@", "#", "_", ",", '"', "'", "\\", "\\u0041", "\\t", "\\␣", "|", "="),
        *("<script>", "</svg>", "&amp;", "1D", "NIL", "* 0 -1D", "a b", "SpacesAfter=x"),
        *("\0", "\x1b[0m", "\ud83d", "\ufeff", "\uffff", "か\u3099", "\U0002f800", "👨\u200d👩"),
    ]
    gaps = ["\t", "  ", "\u3000", "\r\n", "\u2028", "\x85"]
    return [
        *(build(([word], -1)) for word in words),
        build(*(([word, word], number + 1) for number, word in enumerate(words)), (["終"], -1)),
        *(build((["前", gap, "中", gap], 1), (["後"], -1)) for gap in gaps),
    ]


@pytest.fixture(scope="session")
def awkward_batch(awkward):
    return pack(awkward)
