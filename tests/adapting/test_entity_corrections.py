import json

import pytest

import jpsk
from jpsk.formats import dumps
from jpsk.training import adapt


def entities(text, model=None):
    return [(each.text, each.label) for each in jpsk.Parser(model).parse(text)[0].entities]


@pytest.fixture
def marked(file_of):
    def marked(text, *wanted):
        record = json.loads(dumps(jpsk.parse(text), "jsonl", layers="entities"))
        record["entities"] = [{"text": name, "label": label} for name, label in wanted]
        return file_of("a.jsonl", json.dumps(record))

    return marked


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("田中さんが京都へ行った。", [("田中", "ORGANIZATION")]),
        ("昨日、古い土鍋を買った。", [("古い土鍋", "ARTIFACT")]),
        ("渡蘭の準備をする。", [("蘭", "LOCATION")]),
    ],
)
def test_entities_are_added_removed_and_renamed(marked, text, wanted):
    adapted = adapt(marked(text, *wanted))
    assert entities(text, adapted) == wanted != entities(text)
    assert list(adapted.stages) == ["entities"] and not adapted.report.problems


def test_a_new_class_survives_saving_and_adapting_again(marked, tmp_path):
    adapt(marked("朝にワルファリンを飲む。", ("ワルファリン", "DRUG"))).save(tmp_path / "m.npz")
    again = adapt(marked("頭痛が続く。", ("頭痛", "SIGN")), tmp_path / "m.npz")
    again.save(tmp_path / "m.npz")
    assert entities("ワルファリンを止めた。", tmp_path / "m.npz") == [("ワルファリン", "DRUG")]
    assert entities("頭痛が続く。", tmp_path / "m.npz") == [("頭痛", "SIGN")]
    assert entities("田中さんが京都へ行った。", again) == entities("田中さんが京都へ行った。")


def test_a_price_stays_an_entity(marked):
    (problem,) = adapt(marked("これは500円だ")).report.problems
    assert "always an entity" in problem.cause


def test_overlapping_entities_are_named(marked):
    (problem,) = adapt(marked("古い土鍋を買う", ("古い土鍋", "A"), ("土鍋", "B"))).report.problems
    assert "overlaps" in problem.cause


def test_white_space_cannot_be_an_entity(marked):
    (problem,) = adapt(marked("パンを 食べた。", (" ", "A"))).report.problems
    assert "cannot be expressed" in problem.cause
