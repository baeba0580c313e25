"""Why a word is read as it is."""

from dataclasses import replace

import numpy as np

from jpsk.errors import InputError
from jpsk.kernel.scoring.row_models import Explanation
from jpsk.kernel.sets import Vocabulary, number_of
from jpsk.pipeline import Models, Pipeline
from jpsk.readings import choices as c
from jpsk.readings.examples import contexts
from jpsk.readings.tables import reading_at
from jpsk.text.characters import KIND_NAMES
from jpsk.text.symbols import EMPTY, symbol_of, symbol_of_key
from jpsk.trees.records import rows_of


def explain_reading(text: str, at: int, model: Models = None) -> list[Explanation]:
    """The score of each rival to the usual reading of the word at offset `at` of one sentence.

    The highest wins if it is above 0. Any corrections of the word come first, and overrule those.
    The list is empty if the word's reading was no choice.
    """
    pipeline = Pipeline("tagger", model)
    tagger, batch = pipeline.models["tagger"], pipeline.tagged([text])
    bounds = list(rows_of(batch.tokens, "start", "end"))
    word = next((i for i, (start, end) in enumerate(bounds) if start <= at < end), None)
    if word is None:
        raise InputError(f"there is no word at offset {at}")
    explanations = tagger.amendments.explain(batch, word) if tagger.amendments else []
    if not tagger.readings:
        return explanations
    learned, judge = tagger.readings.learned, tagger.readings.judge
    unchosen = replace(tagger.readings, learned=learned._replace(words=Vocabulary.empty().table))
    models = [pipeline.models["segmenter"], replace(tagger, readings=unchosen, amendments=None)]
    settled = Pipeline("tagger", models).stages["tagger"].add_tokens(batch)  # type: ignore[attr-defined]
    own = batch.string_pool[batch.tokens["reading"][word] : batch.tokens["lemma"][word]]
    keys, surfaces = batch.words.folded.keys, [text[start:end] for start, end in bounds]
    with np.errstate(over="ignore"):
        first, count = divmod(max(int(number_of(learned.words, keys[word])), 0), 1 << c.COUNT_BITS)
    rivals = learned.rivals[first : first + count]
    rivals = rivals[(rivals["own"] == (symbol_of(own) or EMPTY)) & ~settled[word]]
    row = contexts(batch, np.array([word]))[0]
    setting = c.setting_of(*row[[*c.SHAPES]].tolist())
    rivals = rivals[(rivals["settings"] == 0) | (rivals["settings"] >> setting & 1 > 0)]
    readings = [reading_at(learned.kana, place) or own for place in rivals["kana"].tolist()]
    words = dict(zip(map(symbol_of_key, keys.tolist()), surfaces, strict=True))

    def describe(column: int, value: int) -> str:
        name = c.TEMPLATES[column].partition("[")[0]
        if column <= c.CHANGE:
            return f"{surfaces[word]}:{reading}"
        if column == c.SOURCE:
            return "checked"
        if name == "context":
            return "-".join(filter(None, batch.tags.tags[batch.tokens["tag"][word]]))
        if value == c.EDGE:
            return "edge"
        if name == "tag":
            return batch.tags.tags[value - c.EDGE - 1].pos
        if name == "shape":
            return "one " * (value % 2) + KIND_NAMES[value // 2]
        return chr(value) if name == "char" else words[value]

    for rival, reading in zip(rivals[1:], readings[1:], strict=True):
        row[[c.SWAP, c.NAME, c.CHANGE]] = rival["swap"], rival["name"], rival["change"]
        question = f"Is {surfaces[word]} read {reading} rather than {readings[0]}?"
        score = float(judge.exact_scores(row[None])[0, 0])
        explanations.append(Explanation(question, score, judge.explain(row, describe)))
    return explanations
