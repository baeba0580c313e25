"""Learning readings: each word's rivals, the choice among them, and the compounds that remain."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from jpsk.errors import InputError
from jpsk.grammar.sounds import half_voiced, voiced
from jpsk.jit import Array
from jpsk.kernel.learning.expanded import ExpandedLearner
from jpsk.kernel.scoring.row_models import ExpandedModel
from jpsk.kernel.sets import Vocabulary
from jpsk.pipeline import Models, Pipeline
from jpsk.readings import choices as c
from jpsk.readings.alignment import Aligner
from jpsk.readings.compounds import find_compounds
from jpsk.readings.corpora import AGREED, CHECKED, KANJI, TREEBANK, WORD_LIST, ReadText
from jpsk.readings.examples import Examples, examples_of
from jpsk.readings.model import Learned, Readings
from jpsk.readings.tables import Pool, joined_key, marks_of
from jpsk.text.symbols import EMPTY, symbol_of
from jpsk.text.units import fold_words

_WEIGHTS = {CHECKED: 6.0, TREEBANK: 1.5, AGREED: 1.0, WORD_LIST: 2.0}
_OWN_WEIGHT = 1.2  # so that one agreed example does not overrule the lexicon
_LEAST_WEIGHT, _LEAST_SHARE = 3, 0.01  # for a rival to be worth the time of scoring it
_AGREED_TO_GOLD, _AGREED_ALONE = 1.0, 100  # the most that agreed examples weigh, for one word
_MOST_RIVALS = 6
_HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ん") + 1)))
_PASSES, _RATE, _BITS = 5, 1.5, 18


class Choice(NamedTuple):
    """A word with its own reading."""

    key: int
    word: str
    own: str
    examples: Array  # places in `Examples.open`
    usual: int  # the number of a string
    rivals: dict[int, int]  # the other readings' numbers, each with its settings


def train_readings(texts: Sequence[ReadText], model: Models = None, seed: int = 0) -> Readings:
    """`model` has the segmenter and the tagger whose tokens are to be read."""
    if not texts:
        raise InputError("there is no text with readings to learn from")
    aligner = Aligner()
    kanji = _kanji_readings(aligner)
    examples = examples_of(texts, _only_guessing(model, kanji), aligner)
    sources = Counter(text.source for text in texts)
    names = {CHECKED: "checked", TREEBANK: "treebank", AGREED: "agreed", WORD_LIST: "words"}
    provenance = {name: sources[source] for source, name in names.items()}
    return Readings(*_learn(examples, kanji, seed), provenance)


def _only_guessing(model: Models, kanji: dict[str, str]) -> Pipeline:
    """The pipeline that gives each word its own reading."""
    models = Pipeline("tagger", model).models
    readings = Readings(_packed([], [], [], kanji), ExpandedLearner(c.TEMPLATES).model(), {})
    return Pipeline("tagger", [models["segmenter"], replace(models["tagger"], readings=readings)])


def _learn(examples: Examples, kanji: dict[str, str], seed: int) -> tuple[Learned, ExpandedModel]:
    tokens = examples.tokens[examples.open]
    weights = np.array([_WEIGHTS.get(source, 0) for source in range(WORD_LIST + 1)])
    weights = weights[tokens["source"]]
    choices = _choices(tokens, weights, examples.strings)
    for choice in choices:
        _discount_agreed(choice, tokens, weights)
    settings = c.setting_of(*examples.rows[:, c.SHAPES].T.astype(np.int64))
    # Most rivals win only in some settings, or never. The second model is not asked in the others.
    _, winners = _judged(choices, examples, weights, settings, kanji, seed)
    won = np.where(winners == tokens["right"], winners, 0)
    for choice in choices:
        for rival in list(choice.rivals):
            own, weight = settings[choice.examples], weights[choice.examples]
            wins = np.bincount(own, weight * (won[choice.examples] == rival))
            kept = np.flatnonzero(wins > _LEAST_SHARE * np.bincount(own, weight))
            choice.rivals[rival] = int((1 << kept).sum())
            if wins[kept].sum() < _LEAST_WEIGHT:
                del choice.rivals[rival]
    judge, winners = _judged(choices, examples, weights, settings, kanji, seed)

    found = examples.tokens["own"].copy()
    found[examples.open] = winners
    is_doubtful = found != examples.tokens["right"]
    # A listed word was seen alone. In a sentence, its rivals may score otherwise.
    for choice in choices:
        places = examples.open[choice.examples]
        is_listed = examples.tokens["source"][places] == WORD_LIST
        is_doubtful[places] |= is_listed & (found[places] != choice.usual)
    compounds = list(find_compounds(examples, is_doubtful))
    return _packed(choices, examples.strings, compounds, kanji), judge


def _choices(tokens: Array, weights: Array, strings: list[str]) -> list[Choice]:
    """Those in which the word's own reading is ever wrong."""
    order = np.lexsort((tokens["own"], tokens["key"]))
    keys, owns, is_wrong = (
        tokens["key"][order],
        tokens["own"][order],
        tokens["own"] != tokens["right"],
    )
    choices = []
    for places in np.split(order, np.flatnonzero((np.diff(keys) != 0) | (np.diff(owns) != 0)) + 1):
        if is_wrong[places].any():
            key, word, own = tokens[["key", "word", "own"]][places[0]].item()
            readings, numbers = np.unique([own, *tokens["right"][places]], return_inverse=True)
            totals = np.bincount(numbers, [_OWN_WEIGHT, *weights[places]])
            usual, *others = np.argsort(-totals, kind="stable")[:_MOST_RIVALS]
            rivals = {int(readings[each]): -1 for each in others if totals[each] >= _LEAST_WEIGHT}
            choices.append(
                Choice(key, strings[word], strings[own], places, int(readings[usual]), rivals)
            )
    return choices


def _discount_agreed(choice: Choice, tokens: Array, weights: Array) -> None:
    """Dictionaries agree mostly on the easy uses of a word, so they must not drown its gold."""
    sources = tokens["source"][choice.examples]
    agreed = choice.examples[sources == AGREED]
    gold = weights[choice.examples[sources < AGREED]].sum()
    weights[agreed] *= min(1, max(_AGREED_TO_GOLD * gold, _AGREED_ALONE) / max(len(agreed), 1))


def _features(choice: Choice, usual: str, rival: str, kanji: dict[str, str]) -> tuple[int, ...]:
    """The columns `swap`, `rival` and `change`."""
    ending = len(choice.word) - len(choice.word.rstrip(_HIRAGANA))
    stem = choice.word[: len(choice.word) - ending] + rival[: len(rival) - ending]
    likeliest = kanji.get(choice.word)
    change = (
        rival in (voiced(usual), half_voiced(usual)),
        usual in (voiced(rival), half_voiced(rival)),
        rival == likeliest,
        usual == likeliest,
    )
    return symbol_of(f"{choice.word} {choice.own} {rival}"), symbol_of(stem), symbol_of(str(change))


def _judged(
    choices: list[Choice],
    examples: Examples,
    weights: Array,
    settings: Array,
    kanji: dict[str, str],
    seed: int,
) -> tuple[ExpandedModel, Array]:
    """The model that asks of each rival whether it is right, and its reading of each example."""
    tokens, strings = examples.tokens[examples.open], examples.strings
    winners, contests = tokens["own"].copy(), [np.zeros((0, 5), np.int64)]
    for choice in choices:
        winners[choice.examples] = choice.usual
        for rival, allowed in choice.rivals.items():
            asked = choice.examples[allowed >> settings[choice.examples] & 1 > 0]
            columns = rival, *_features(choice, strings[choice.usual], strings[rival], kanji)
            contests.append(np.column_stack(np.broadcast_arrays(asked, *columns)))
    table = np.concatenate(contests)
    places, rivals, rows = table[:, 0], table[:, 1], examples.rows[table[:, 0]]
    rows[:, [c.SWAP, c.NAME, c.CHANGE]] = table[:, 2:]
    learner = ExpandedLearner(
        c.TEMPLATES, c.SUBSETS, bits=min(_BITS, len(rows).bit_length() + 4), seed=seed
    )
    targets = rivals == tokens["right"][places]
    judge = learner.learn(rows, targets, weights[places], passes=_PASSES, rates=(_RATE, 0)).model()
    scores = judge.exact_scores(rows)[:, 0]
    order = np.argsort(scores, kind="stable")[np.count_nonzero(scores <= 0) :]
    winners[places[order]] = rivals[order]  # the last, which is the highest, stays
    return judge, winners


def _kanji_readings(aligner: Aligner) -> dict[str, str]:
    """Each kanji's commonest reading in the dictionary's words of two."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for word, readings in aligner.known.items():
        if len(word) == 2 and all(map(KANJI.match, word)) and "々" not in word:
            for reading in dict.fromkeys(readings):
                for kanji, share in zip(
                    word, aligner.shares(tuple(word), ("", ""), reading, False), strict=False
                ):
                    tallies[kanji][share] += 1
    return {kanji: tally.most_common(1)[0][0] for kanji, tally in tallies.items()}


def _packed(
    choices: list[Choice],
    strings: list[str],
    compounds: list[tuple[list[int], list[str]]],
    kanji: dict[str, str],
) -> Learned:
    pool = Pool()
    by_word: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    for choice in sorted(choices, key=lambda choice: -len(choice.examples)):
        usual = strings[choice.usual]
        readings = {usual: 0} | {strings[rival]: bits for rival, bits in choice.rivals.items()}
        for rival, settings in readings.items() if [*readings] != [choice.own] else ():
            place = 0 if rival == choice.own else pool.add(rival)
            features = _features(choice, usual, rival, kanji)
            by_word[choice.key].append((symbol_of(choice.own) or EMPTY, *features, place, settings))
    firsts = accumulate(map(len, by_word.values()), initial=0)
    words = {key: next(firsts) << c.COUNT_BITS | len(rivals) for key, rivals in by_word.items()}
    runs: dict[int, int] = {}
    beginnings = []
    for keys, shares in compounds:  # the shortest first
        chain = np.concatenate(list(accumulate(np.array(keys)[:, None], joined_key)))[1:].tolist()
        runs |= {key: runs.get(key, 0) for key in chain} | {chain[-1]: pool.add(*shares)}
        beginnings.append(chain[0])
    codes = fold_words(list(kanji)).codes.tolist()
    characters = dict(zip(codes, map(pool.add, kanji.values()), strict=True))
    of_words, of_runs, of_kanji = (
        Vocabulary.of(
            np.array([*table], np.int64), np.array([*table.values()], np.int64), 1.3
        ).table
        for table in (words, runs, characters)
    )
    rivals = np.array([rival for rivals in by_word.values() for rival in rivals], c.RIVAL)
    return Learned(
        of_words, of_runs, of_kanji, rivals, pool.array(), marks_of([*words, *beginnings])
    )
