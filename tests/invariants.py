"""What must hold for any text at all. The property tests and the fuzzer share these checks."""

import json
from itertools import pairwise

import regex

from jpsk import integrations
from jpsk.formats import dumps

_CLUSTER = regex.compile(r"\X")
LAYERS = "entities", "frames", "ud"
SAMPLE = "ヌガポスが猫の写真を（3.5枚）見た。ズヴォルとAB😀、犬や鳥も「パン」を食べて寝る"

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


def check_word_links(links):
    """They form one tree."""
    assert [link.relation for link in links if link.head == -1] == ["root"]
    children = [[] for _ in range(len(links) + 1)]  # the root is the last's
    for token, (head, relation, upos) in enumerate(links):
        assert -1 <= head < len(links) and relation and upos
        children[head].append(token)
    reached = children[-1]
    for token in reached:
        reached.extend(children[token])
    assert len(reached) == len(links)


def check_layers(sentence, text=None, are_own=False):
    """Entities and arguments lie in their sentence, and at their offsets in any `text`.

    A file's own entities may overlap, and its own links need not form a tree.
    """
    entities, frames, links = sentence.entities, sentence.frames, sentence.word_links
    arguments = [argument for frame in frames for argument in frame.arguments]
    for part in (*entities, *arguments):
        assert sentence.start <= part.start < part.end <= sentence.end
        assert text is None or part.text == text[part.start : part.end] == part.text.strip()
    assert len(links) == len(sentence.tokens)
    assert all(a.bunsetsu.index <= b.bunsetsu.index for a, b in pairwise(frames))
    for frame in frames:
        assert frame.predicate
        assert all(each.bunsetsu is not frame.bunsetsu for each in frame.arguments)
    if not are_own:
        assert all(entity.tokens and entity.label for entity in entities)
        assert all(a.end <= b.start for a, b in pairwise(entities))
        check_word_links(links)


def layers_of(sentence):
    """As JSON Lines has them."""

    def plain(part):
        fields = part._asdict()
        fields.pop("tokens", None)
        if "bunsetsu" in fields:
            fields["bunsetsu"] = part.bunsetsu.index
        if "arguments" in fields:
            fields["arguments"] = list(map(plain, part.arguments))
        if fields.get("head") == -1:
            fields["head"] = None
        return fields

    names = "entities", "frames", "word_links"
    return {name: list(map(plain, getattr(sentence, name))) for name in names}


def check_layers_in_jsonl(sentences, layers):
    """JSON Lines says what the objects do."""
    lines = dumps(sentences, "jsonl", layers=layers).split("\n")[:-1]
    for sentence, record in zip(sentences, map(json.loads, lines), strict=True):
        expected = layers_of(sentence)
        for name in ("word_links" if layer == "ud" else layer for layer in layers):
            assert record[name] == json.loads(json.dumps(expected[name]))


def check_tables(parser, texts, split=True, join_lines=False):
    """Every text has a row in each table, and the entities and arguments are the objects'."""
    documents = parser.parse_many(texts, split, join_lines=join_lines)
    placed = [(number, s) for number, sentences in enumerate(documents) for s in sentences]
    entities = [(n, e.start, e.end) for n, s in placed for e in s.entities]
    arguments = [(n, a.start, a.end) for n, s in placed for f in s.frames for a in f.arguments]
    for table_of, name, expected in (
        (integrations.entity_table, "entity", entities),
        (integrations.frame_table, "argument", arguments),
    ):
        table = table_of(texts, parser, split, join_lines=join_lines)
        table.validate(full=True)
        columns = [table[each].to_pylist() for each in ("document", f"{name}_start", f"{name}_end")]
        assert set(columns[0]) == set(range(len(texts)))
        assert [row for row in zip(*columns, strict=True) if row[1] is not None] == expected
