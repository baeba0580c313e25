import json
from dataclasses import replace

import pytest

import jpsk
from jpsk.entities.evaluation import evaluate_entities
from jpsk.entities.hints import read_hints, reconciled
from jpsk.entities.training import train_entities
from jpsk.errors import InputError, ModelError
from jpsk.pipeline import bundled_model
from jpsk.training import read_corpus
from jpsk.trees.annotation import Annotation, Entity

FOODS = "寿司", "天ぷら", "カレー", "うどん", "焼き魚"
FRAMES = "昨日は{}を食べた。", "{}を食べたい", "猫が{}を食べる"


def labelled(frame, name, label):
    start = frame.index("{")
    return Annotation(frame.format(name), (), entities=(Entity(start, start + len(name), label),))


@pytest.mark.parametrize("unlabelled", [[], ["犬がそばを食べた。", "雨が降る"]])
def test_a_tiny_corpus_with_a_class_of_its_own(tmp_path, unlabelled):
    corpus = [labelled(frame, food, "FOOD") for frame in FRAMES for food in FOODS]
    train_entities(corpus, unlabelled=unlabelled).save(path := tmp_path / "foods.npz")
    (sentence,) = jpsk.Parser(model=path).parse("猫がうどんを食べた")
    assert [(e.text, e.label) for e in sentence.entities] == [("うどん", "FOOD")]
    assert evaluate_entities(corpus, path)["food_f1"].value == 100


def test_bad_corpora_and_models(tmp_path):
    with pytest.raises(InputError, match="marks no entities"):
        train_entities([Annotation("猫", ())])
    with pytest.raises(InputError, match="letters, digits"):
        train_entities([labelled("{}だ", "猫", "A B")])
    replace(bundled_model("entities"), labels=("A",)).save(tmp_path / "bad.npz")
    with pytest.raises(ModelError):
        jpsk.Parser(model=tmp_path / "bad.npz")


def test_hints_get_irexs_classes(tmp_path):
    record = {"text": "昨日、蔵前堂の猫", "entities": [{"span": [3, 6], "type": "施設名"}]}
    (path := tmp_path / "hints.json").write_text(json.dumps([record]), "utf-8")
    guesses = Entity(0, 2, "DATE"), Entity(4, 6, "ORGANIZATION"), Entity(7, 8, "PERSON")
    (hint,) = read_hints([path])
    assert reconciled(hint, guesses).entities == (guesses[0], Entity(3, 6, "ORGANIZATION"))
    path.write_text('[{"text": "猫", "entities": [{"span": [0], "type": "人名"}]}]', "utf-8")
    with pytest.raises(InputError, match="expected a list of records"):
        read_hints([path])


@pytest.mark.parametrize(("name", "floor"), [("wac", 78), ("kwdlc", 72)])
def test_the_bundled_model_on_dev(shared, name, floor):
    corpus = read_corpus(shared / "corpora" / name / "dev.knp.gz")
    assert evaluate_entities(corpus)["entity_f1"].value >= floor
