from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from jpsk.grammar.automata import automaton, longest_match, value_of
from jpsk.text.codes import to_codes

PATTERNS = [("こと は|も| ない", 1), ("こと", 2), ("ことも ない|なく", 3)]
SPELT = {
    "".join(choices): value
    for pattern, value in PATTERNS
    for choices in product(*(slot.split("|") for slot in pattern.split()))
}
AUTOMATON = automaton(PATTERNS)


@given(
    st.lists(st.sampled_from(["こと", "こ", "と", "は", "も", "ない", "なく", "😀"]), max_size=5)
)
def test_it_matches_as_a_set_of_all_the_spellings_does(words):
    text, tokens = "".join(words), []
    for word in words:
        start = tokens[-1]["end"] if tokens else 0
        tokens.append({"start": start, "end": start + len(word)})
    matches = [(SPELT.get(text[: token["end"]]), stop) for stop, token in enumerate(tokens, 1)]
    longest = [(0, 0), *(match for match in matches if match[0])][-1]
    assert longest_match(AUTOMATON, to_codes(text), tokens, 0, len(tokens)) == longest
    assert value_of(AUTOMATON, to_codes(text), 0, len(text)) == SPELT.get(text, 0)
