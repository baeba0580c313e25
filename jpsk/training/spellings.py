"""Learning from raw text which spelling stands for each word, for `lexicon/lemmas.py`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from jpsk.grammar.inflection import to_hiragana
from jpsk.lexicon import unidic
from jpsk.lexicon.lemmas import JAPANESE, KATAKANA, Spellings, lemma_of
from jpsk.lexicon.unidic import Lexeme
from jpsk.pipeline import Models, Pipeline
from jpsk.trees.records import rows_of

_KANJI, _HIRAGANA = re.compile("[一-鿿]"), re.compile("[ぁ-ゖ]+")
_WIDESPREAD = 6  # sources. Other kanji for a word in so many mean another word, not an old habit.
_IN_USE = 5  # sources
_SIBLING_DISCOUNT = 4  # taking みる for 見る where 観る was meant does little harm
_AMBIGUOUS = 0.25  # the share of kanji spellings that other words of the same sound may have
_UNSETTLED = re.compile(
    "[ーアイウエオァィゥェォッヤャヴバビブベボ]"
)  # in loan words: メイン, メーン
_KANJI_BONUS = 2  # kana are shown only where they are much commoner, as they tell less
_LEAST_USES = 5  # of a spelling, for it to replace UniDic's
_WELL_KNOWN, _DOMINANT = 50, 0.8  # the uses, and the share, of a name's usual spelling
_LEAST_PAIRS, _LEAST_SHARE = 2, 0.7  # of the words that show a kanji to be an old form of another


@dataclass
class Usage:
    """How one lexeme is written, by base form."""

    uses: Counter[str] = field(default_factory=Counter)
    sources: Counter[str] = field(default_factory=Counter)
    # Each source counts as the square root of its uses, so that no one's habits decide.
    weights: Counter[str] = field(default_factory=Counter)
    kinds: Counter[tuple[str, str]] = field(default_factory=Counter)  # part of speech, inflection


def train_spellings(sources: Iterable[Sequence[str]], model: Models = None) -> Spellings:
    """`sources` are the lines of texts by different writers, and of different kinds."""
    entries = unidic.read_entries()
    bases: dict[Lexeme, set[str]] = defaultdict(set)
    for lexeme, base in zip(entries.lexemes, entries.bases, strict=True):
        bases[lexeme].add(base)
    return spellings_from(_usages(entries, sources, model), bases)


def as_rows(spellings: Spellings) -> str:
    return "".join("\t".join((*key, lemma)) + "\n" for key, lemma in sorted(spellings.items()))


def _usages(
    entries: unidic.Entries, sources: Iterable[Sequence[str]], model: Models
) -> dict[Lexeme, Usage]:
    order, lefts = entries.records["cost"].argsort(kind="stable"), entries.records["left"].tolist()
    cheapest = {(entries.surfaces[at], lefts[at]): at for at in order[::-1].tolist()}
    usages: dict[Lexeme, Usage] = defaultdict(Usage)
    for lines in sources:
        words: Counter[tuple[str, int]] = Counter()
        for batch in Pipeline("tagger", model).batches(lines):
            rows = rows_of(batch.tokens, "start", "end", "left")
            words.update((batch.text[start:end], left) for start, end, left in rows)
        counts: Counter[tuple[Lexeme, str]] = Counter()
        for word, count in words.items():
            if (at := cheapest.get(word)) is not None:
                counts[entries.lexemes[at], entries.bases[at]] += count
                tag = unidic.context_tags()[word[1]]
                kind = tag.pos.partition("-")[0], tag.inflection_type
                usages[entries.lexemes[at]].kinds[kind] += count
        for (lexeme, base), count in counts.items():
            usages[lexeme].uses[base] += count
            usages[lexeme].sources[base] += count > 1
            usages[lexeme].weights[base] += round(count**0.5)
    return usages


def spellings_from(usages: dict[Lexeme, Usage], bases: dict[Lexeme, set[str]]) -> Spellings:
    common = {
        lexeme: usage
        for lexeme, usage in usages.items()
        if not lexeme.is_proper and (usage.uses.total() >= _LEAST_USES or not _is_fit(lexeme.name))
    }
    new_forms = _new_forms(bases)
    words = {each: _words(each, common[each], bases[each], new_forms) for each in common}
    alike: dict[object, list[int]] = defaultdict(list)  # the uses in kanji of each, by its sound
    for lexeme, usage in common.items():
        main_uses, *other_uses = (_uses_in_kanji(word, usage) for word in words[lexeme])
        alike[_sound(lexeme, usage)] += [main_uses, sum(other_uses) // _SIBLING_DISCOUNT]

    spelt: dict[str, list[Lexeme]] = defaultdict(list)
    for lexeme in sorted(common):
        for base in bases[lexeme]:
            spelt[base].append(lexeme)
    lemmas: dict[Lexeme, dict[str, str]] = {}
    for lexeme, usage in common.items():
        main, *others = words[lexeme]
        rivals, own = sum(alike[_sound(lexeme, usage)]), _uses_in_kanji(main, usage)
        unsure = set()
        # In kana it could be any of several words, and a guess would join different ones.
        if own and rivals - own >= max(_AMBIGUOUS * rivals, _LEAST_USES):
            in_kana = (base for base in main if not _KANJI.search(base))
            unsure = {
                b for b in in_kana if len(spelt[b]) > 1 or (others and _HIRAGANA.fullmatch(b))
            }
        # A spelling in kana stands only for the word that has it most.
        taken = {
            base
            for base in main
            if max(spelt[base], key=lambda each: common[each].uses[base]) != lexeme
        }
        lemmas[lexeme] = {base: base for base in unsure}
        for word in filter(None, [main - unsure, *others]):
            lemmas[lexeme] |= dict.fromkeys(word, _shown(lexeme, word, usage, taken))
    for lexeme in bases:
        if lexeme.is_proper:
            lemmas[lexeme] = _of_name(lexeme, bases[lexeme], usages.get(lexeme, Usage()), new_forms)
    return dict(_exceptions(lemmas))


def _of_name(
    lexeme: Lexeme, bases: set[str], usage: Usage, new_forms: dict[int, int]
) -> dict[str, str]:
    """Names with other kanji are other names, unless they are foreign ones such as 仏蘭西."""
    renewed = {base: base.translate(new_forms) for base in bases}
    lemmas = {base: new for base, new in renewed.items() if new != base and new in bases}
    for usual, uses in usage.uses.most_common(1):
        if uses >= max(_WELL_KNOWN, _DOMINANT * usage.uses.total()) and JAPANESE.search(usual):
            is_foreign = "-" in lexeme.name
            others = (
                b for b in bases if JAPANESE.search(b) and (is_foreign or not _KANJI.search(b))
            )
            lemmas |= dict.fromkeys(others, usual)
    return lemmas


def _sound(lexeme: Lexeme, usage: Usage) -> object:
    return lexeme.reading, usage.kinds.most_common(1)[0][0]


def _uses_in_kanji(word: set[str], usage: Usage) -> int:
    return sum(usage.uses[base] for base in word if _KANJI.search(base))


def _words(
    lexeme: Lexeme, usage: Usage, bases: set[str], new_forms: dict[int, int]
) -> list[set[str]]:
    """A lexeme's base forms, parted into the words that writers tell apart, UniDic's first."""
    name = lexeme.name.partition("-")[0]
    by_core: dict[str, set[str]] = defaultdict(set)
    for base in sorted(filter(JAPANESE.search, bases)):
        by_core[_core(base.translate(new_forms), name)].add(base)
    others = [
        word
        for core, word in by_core.items()
        if core not in ("", _core(name, name))
        and max(usage.sources[base] for base in word) >= _WIDESPREAD
    ]
    main = set().union(*by_core.values()).difference(*others)
    # Where UniDic's own kanji are out of use, the commonest others only stand in for them.
    if others and max((usage.sources[b] for b in main if _core(b, name)), default=0) < _IN_USE:
        others.sort(key=lambda word: sum(usage.uses[base] for base in word))
        main |= others.pop()
    return [main, *others]


def _core(base: str, name: str) -> str:
    """What may set a spelling apart in its lexeme: a lone kanji, or a loan word's consonants."""
    if KATAKANA.fullmatch(name):
        return _UNSETTLED.sub("", base) if KATAKANA.fullmatch(base) else ""
    kanji = _KANJI.findall(base)
    return kanji[0] if len(kanji) == len(_KANJI.findall(name)) == 1 else ""


def _shown(lexeme: Lexeme, word: set[str], usage: Usage, taken: set[str]) -> str:
    """The commonest of a word's spellings that end as its plain form does: 書く, never 書ける."""
    name = lexeme.name.partition("-")[0]
    kana, inflects = to_hiragana(lexeme.reading), usage.kinds.most_common(1)[0][0][1]

    is_loan = bool(KATAKANA.fullmatch(name))

    def is_plain(base: str) -> bool:
        if not _KANJI.search(base):
            return base in (kana, name) or (not inflects and lexeme.reading == base) or is_loan
        return not inflects or kana.endswith(_KANJI.split(base)[-1])

    plain = [base for base in sorted(word) if is_plain(base) and usage.uses[base] >= _LEAST_USES]
    otherwise = min(
        word, key=lambda b: (b != name or not _is_fit(b), not is_plain(b), -usage.uses[b], b)
    )
    if any(map(_KANJI.search, plain)):
        plain = [base for base in plain if _KANJI.search(base) or base not in taken]
    shown = max(
        plain,
        key=lambda b: usage.weights[b] * (_KANJI_BONUS if _KANJI.search(b) else 1),
        default=otherwise,
    )
    modern = re.sub("ずる$", "じる", shown)  # 感じ is counted as a form of 感ずる
    return modern if modern in word else shown


def _exceptions(lemmas: dict[Lexeme, dict[str, str]]) -> Iterator[tuple[tuple[str, ...], str]]:
    """The fewest rows that make `lemma_of` give these."""
    for lexeme, by_base in lemmas.items():
        rows: Spellings = {}
        if by_base and not lexeme.is_proper:
            usual = Counter(sorted(by_base.values())).most_common(1)[0][0]
            if usual != lexeme.name.partition("-")[0]:
                rows[lexeme.name, lexeme.reading, ""] = usual
        for base, lemma in by_base.items():
            if lemma != lemma_of(lexeme, base, rows):
                rows[lexeme.name, lexeme.reading, base] = lemma
        yield from rows.items()


@cache
def _is_everyday(kanji: str) -> bool:
    """Whether JIS X 0208 has it among the 2,965 of its first level."""
    return b"\xb0" <= kanji.encode("euc_jp", "ignore")[:1] <= b"\xcf"


def _is_fit(spelling: str) -> bool:
    return all(map(_is_everyday, _KANJI.findall(spelling)))


def _new_forms(bases: dict[Lexeme, set[str]]) -> dict[int, int]:
    """For `str.translate`: rare kanji that nearly always stand for an everyday one, like 國."""
    swaps: dict[str, Counter[str]] = defaultdict(Counter)
    for lexeme, spellings in bases.items():
        pairs = {
            pair
            for base in spellings
            if len(base) == len(lexeme.name) and not lexeme.is_proper
            for pair in zip(base, lexeme.name, strict=True)
        }
        for old, new in sorted(pairs):
            if old != new and _KANJI.match(old) and _KANJI.match(new) and not _is_everyday(old):
                swaps[old][new] += 1
    return {
        ord(old): ord(new)
        for old, counts in swaps.items()
        for new, count in counts.most_common(1)
        if _is_everyday(new) and count >= max(_LEAST_PAIRS, _LEAST_SHARE * counts.total())
    }
