import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import jpsk
from jpsk.entities import gaps, spans
from jpsk.entities import pieces as p
from jpsk.entities.api import EntityFinder
from jpsk.errors import InputError
from jpsk.formats import dumps, loads, write
from jpsk.kernel.learning.calibration import sigmoid
from jpsk.kernel.scoring.table import WEIGHT_SCALE
from jpsk.pipeline import Pipeline, bundled_model
from jpsk.trees.packing import pack
from jpsk.trees.tags import Tag

CASES = {
    "明日、渋谷で田中さんと会う。": "明日/DATE 渋谷/LOCATION 田中/PERSON",
    "首相は来月、訪米する。": "来月/DATE 米/LOCATION",
    "ｿﾆｰの株が５．２％上がった": "ｿﾆｰ/ORGANIZATION ５．２％/PERCENT",
    "2024/4/1 10:30に¥500で買った": "2024/4/1/DATE 10:30/TIME ¥500/MONEY",
    "このイヤホンは音が良い。": "",
    "日中は暑いですね": "",
    " ": "",
}


def named(sentences):
    return " ".join(f"{e.text}/{e.label}" for sentence in sentences for e in sentence.entities)


def test_alone_in_a_batch_in_threads_and_pickled():
    together = jpsk.Parser().parse_many(list(CASES))
    with ThreadPoolExecutor(3) as pool:
        alone = list(pool.map(lambda text: named(jpsk.parse(text)), CASES))
    pickled = map(named, pickle.loads(pickle.dumps(together)))
    assert alone == list(map(named, together)) == list(pickled) == list(CASES.values())


def test_no_entity_crosses_a_tab_or_a_line_break():
    (sentence,) = jpsk.parse("東京都\t港区\n4月\n1日", split=False)
    assert sentence.entities
    assert all(len(entity.text.split()) == 1 for entity in sentence.entities)


def test_other_tag_sets():
    parsed = jpsk.parse("田中さんが1,980円を払った")
    assert named(loads(dumps(parsed, "mecab"), "mecab")) == "田中/PERSON 1,980円/MONEY"
    given = parsed[0].annotation()
    bare = given._replace(words=tuple(w._replace(tag=Tag("")) for w in given.words), chunks=())
    assert pack([bare]).entities.bounds[0] == len(pack([]).entities.rows) == 0


@pytest.mark.parametrize("unit", ["東京", "1,", "$", "訪米"])
def test_a_long_run_gives_entities_in_order(unit):
    rows = Pipeline("tagger").tagged([unit * 20_000]).entities.rows
    assert (np.diff(np.column_stack([rows["start"], rows["end"]]).ravel()) >= 0).all()


def test_the_compiled_loops_agree_with_plain_scoring(raw_lines):
    model, batch = bundled_model("entities"), Pipeline("tagger").tagged(raw_lines[-60:])
    values, width = p.pieces_of(batch, model.words)
    scores, columns = gaps.gap_scores(model.gaps, values, width), np.arange(3, width - 3)
    for table, fast in zip(model.gaps, scores, strict=True):
        plain = sum(weights for _, weights in table.subsets_of(gaps.gap_rows(values, columns)))
        assert (plain * WEIGHT_SCALE == fast[columns]).all()

    found = gaps.likely_spans(values, scores)
    judged = model.spans.exact_scores(spans.span_rows(batch.codes, values, found))
    bounds = values[p.START, found["first"]].tolist(), values[p.END, found["last"]].tolist()
    keys = zip(*bounds, judged[:, 1:].argmax(axis=1).tolist(), strict=True)
    shares = sigmoid(judged[:, 1:])
    chances = sigmoid(judged[:, 0]) * shares.max(axis=1) / shares.sum(axis=1)
    gains = dict(zip(keys, chances - spans.THRESHOLD, strict=True))
    best = {0: 0.0}  # the greatest gain up to each offset
    for (start, end, _), gain in sorted(gains.items(), key=lambda item: item[0][1]):
        before = max(total for stop, total in best.items() if stop <= start)
        best[end] = max(best.get(end, 0), before + gain)
    chosen = [each for each in batch.entities.rows.tolist() if gains.get(each, 0) > 0]
    assert len(chosen) > 50
    assert sum(map(gains.__getitem__, chosen)) == pytest.approx(max(best.values()), abs=0.01)


def test_explanations_add_up():
    finder, text = EntityFinder(), "「猫」が渋谷駅で寝る"
    made = finder.explain(text, 4) + finder.explain(text, 9)
    for each in made:
        assert sum(reason.weight for reason in each.reasons) == pytest.approx(each.score, abs=0.01)
    assert made[0].question == "渋谷駅 is an entity (LOCATION)"
    assert made[0].score > 0 > made[2].score
    assert len(finder.heaviest(5)) == 5
    with pytest.raises(InputError, match="no word is at offset 99"):
        finder.explain(text, 99)


def test_formats_with_no_place_for_entities_do_not_find_them():
    (batch,) = Pipeline("parser").batches(["田中さんが来た"])
    batch.own_stages = {"entities": lambda _: pytest.fail("entities were asked for")}
    for format in "tree", "cabocha", "cabocha-both", "cabocha-xml", "mecab", "jsonl", "dot":
        assert "田中" in write(batch, format)
