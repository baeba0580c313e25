"""Score `token.lemma` against Sudachi's normalised forms, for the commonest words of text/."""

import argparse
import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path

from sudachipy import Dictionary, SplitMode

import jpsk
from harness import table
from jpsk.lexicon.lemmas import JAPANESE

WORDS = 5000
_HIRAGANA = re.compile("[ぁ-ゖ]+")
Pair = tuple[str, str]


def count(sources: Iterable[list[str]]) -> tuple[dict[str, Counter], dict[str, Counter]]:
    """By Sudachi's dictionary form: its normalised forms, and our lemmas for the same tokens."""
    tokenize, tagger = Dictionary(dict="core").tokenizer(SplitMode.A).tokenize, jpsk.Tagger()
    theirs, ours = defaultdict(Counter), defaultdict(Counter)
    for lines in sources:
        for line, tokens in zip(lines, tagger.tag_many(lines), strict=True):
            lemmas = {(token.start, token.end): token.lemma for token in tokens}
            for word in tokenize(line):
                spelling, form = word.dictionary_form(), word.normalized_form()
                if JAPANESE.search(form) and "記号" not in word.part_of_speech()[0]:
                    theirs[spelling][form] += 1
                    if lemma := lemmas.get((word.begin(), word.end())):
                        ours[spelling, form][lemma] += 1
    return theirs, ours


def pairs_in(groups: dict[str, str]) -> set[Pair]:
    members = defaultdict(list)
    for spelling in sorted(groups):
        members[groups[spelling]].append(spelling)
    return {pair for group in members.values() for pair in combinations(group, 2)}


def scores(theirs: dict[str, Counter], ours: dict[str, Counter]) -> Iterator[tuple[str, int, int]]:
    """Each spelling has the normalised form, and the lemma, that it has most often."""
    uses: Counter[str] = Counter()
    for each in theirs.values():
        uses.update(each)
    common = {form for form, _ in uses.most_common(WORDS)}
    forms = {spelling: each.most_common(1)[0][0] for spelling, each in theirs.items()}
    forms = {key: form for key, form in forms.items() if form in common and (key, form) in ours}
    lemmas = {key: ours[key, form].most_common(1)[0][0] for key, form in forms.items()}
    variants, joined = pairs_in(forms), pairs_in(lemmas)
    # Sudachi leaves こと and こわい in kana, and so says nothing of whether they are 事 and 怖い.
    apart = [(forms[a], forms[b]) for a, b in joined - variants]
    wrong = [pair for pair in apart if sum(bool(_HIRAGANA.fullmatch(form)) for form in pair) != 1]
    japanese = {pair for pair in variants if all(map(JAPANESE.search, pair))}
    yield "Sudachi's pairs of variants that we join", len(japanese & joined), len(japanese)
    yield "The same, with English for loan words", len(variants & joined), len(variants)
    yield "Our pairs that it takes for different words", len(wrong), len(joined)
    yield "The same, with those of which it leaves one in kana", len(apart), len(joined)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus-dir", type=Path, required=True, help="holds text/")
    folder = parser.parse_args().corpus_dir / "text"
    texts = (gzip.decompress(path.read_bytes()).decode() for path in sorted(folder.glob("*.gz")))
    print(table.header("Measure", "%", "Pairs"))
    for name, part, whole in scores(*count(text.splitlines() for text in texts)):
        print(table.row(name, f"{100 * part / whole:.2f}", f"{part:,} of {whole:,}"))
