"""What must hold for any text at all. The property tests and the fuzzer share these checks."""

from itertools import pairwise

import regex

_CLUSTER = regex.compile(r"\X")

# Pieces that the rules treat specially, so that random texts meet them in every combination.
FRAGMENTS = (
    *'「」『』（）()【】"。、！？!?.,:/@…♪ 　\t\n\r\0\x85\u2028\ufeff\ud83d\udc00',
    *"\u3099\uff9e\u0301\u200d\ufe0f\u20e3\u0600\u094d\u0915\u093f\u1100\u1161\u11a8가",
    *"😀👩❤🇯🇵🏽𠮷1９aＷーｶかっとはが",
    *("http://", "www.", "a.jp", "3.14", "1,000", "EOS", "猫が", "走った", "東京", "です"),
    *("(笑)", "(^", "^", "_", "m(", ":)", "．", "とはいえ"),
)


def check_spans(text, spans):
    """Every character but white space and a leading BOM is in exactly one span."""
    place = int(text.startswith("\ufeff"))
    for start, end in spans:
        assert place <= start < end <= len(text)
        assert not text[place:start].strip()
        assert text[start:end].split() == [text[start:end]]
        place = end
    assert not text[place:].strip()


def check_clusters(text, spans):
    """No two words meet inside a grapheme cluster. White space starts the clusters afresh."""
    solid = regex.finditer(r"[^\s\x1c-\x1f]+", text)
    edges = {m.start() for run in solid for m in _CLUSTER.finditer(text, *run.span())}
    assert {start for start, _ in spans} <= edges


def check_tree(text, sentence):
    """The bunsetsu share out the tokens, and form one projective, head-final tree."""
    bunsetsu = sentence.bunsetsu
    assert [token for b in bunsetsu for token in b.tokens] == list(sentence.tokens)
    for part in (sentence, *bunsetsu, *sentence.tokens):
        assert part.text == text[part.start : part.end] == part.text.strip() != ""
    assert bunsetsu[-1].head is None
    open_heads = []
    for b in bunsetsu[:-1]:
        while open_heads and open_heads[-1] == b.index:
            open_heads.pop()
        assert b.index < b.head.index <= (open_heads[-1] if open_heads else len(bunsetsu) - 1)
        open_heads.append(b.head.index)
        assert 0 <= b.probability <= 1
    assert all({b.content_word, b.function_word} <= set(b.tokens) for b in bunsetsu)


def check_long_words(text, sentence):
    """They share out the tokens, and only function words span bunsetsu."""
    words, bounds = sentence.long_words, {b.start for b in sentence.bunsetsu}
    assert "".join(word.text for word in words) == "".join(t.text for t in sentence.tokens)
    assert {word.start for word in words} <= {token.start for token in sentence.tokens}
    for word in words:
        assert word.text == text[word.start : word.end] and word.base and word.lemma
        assert word.pos.startswith("助") or bounds.isdisjoint(range(word.start + 1, word.end))


def check_parse(parser, text, split=True):
    """Parse a text, check the result, and return its tokens' spans."""
    sentences = parser.parse(text, split)
    spans = [(token.start, token.end) for sentence in sentences for token in sentence.tokens]
    check_spans(text, spans)
    for sentence in sentences:
        check_tree(text, sentence)
        check_long_words(text, sentence)
        assert not split or all(map(str.strip, sentence.text.splitlines()))
    assert all(a.end <= b.start for a, b in pairwise(sentences))
    assert split or len(sentences) == bool(spans)
    return spans


def check_segment(segmenter, text, unit="short"):
    """Segment a text in every way, check that they agree, and return the spans."""
    spans = segmenter.spans(text, unit=unit)
    check_spans(text, spans)
    words = [text[start:end] for start, end in spans]
    assert segmenter.segment(text, unit=unit) == segmenter.wakati(text, unit=unit).split() == words
    assert segmenter.segment_many(["前の文", text, "後"], unit=unit)[1] == words
    return spans
