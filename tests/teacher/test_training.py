from dataclasses import replace

import pytest

from jpsk.errors import InputError
from teacher.evaluation import score
from teacher.gold import read_gold

torch = pytest.importorskip("torch", reason="needs PyTorch: see teacher/requirements.txt")
pytest.importorskip("transformers", reason="needs transformers: see teacher/requirements.txt")

from teacher import encoders  # noqa: E402
from teacher.model import Teacher  # noqa: E402
from teacher.training import train  # noqa: E402


def test_it_learns_boundaries_heads_and_labels(trained, corpus):
    gold = [sentence.tree() for sentence in read_gold([corpus])]
    found = Teacher.load(trained).parse([tree.text for tree in gold])
    assert score(gold, found) == (100, 100, len(gold))
    assert [tree.labels for tree in found] == [tree.labels for tree in gold]


def test_only_the_layers_above_the_frozen_ones_change(trained, settings):
    before = encoders.pretrained(settings)[0].state_dict()
    after = Teacher.load(trained).network.encoder.state_dict()
    changed = {name.split(".")[2] for name in before if not before[name].equal(after[name])}
    assert changed == {"1", "2"}


def test_tokens_find_their_subwords(trained):
    (sentence,) = Teacher.load(trained).reader.read(["猫が先生を"])
    assert sentence.starts == [0, 1, 2, 4]
    assert sentence.edges == [(1, 1), (1, 1), (2, 3), (4, 4)]


def test_padding_changes_no_parse(trained):
    teacher = Teacher.load(trained)
    texts = ["猫", "犬を猫を見る", "学生が先生と犬と猫が学生を探すと見る。"]
    for text, together in zip(texts, teacher.parse(texts), strict=True):
        (alone,) = teacher.parse([text])
        assert alone[:3] == together[:3]
        assert alone.probabilities == pytest.approx(together.probabilities, abs=1e-4)


def test_resuming_gives_the_same_weights(tmp_path, trained, corpus, settings):
    def interrupt(message):
        if message.startswith("step"):
            raise KeyboardInterrupt

    gold, messages = read_gold([corpus]), []
    dev = {"dev": [gold[0].tree()]}
    with pytest.raises(KeyboardInterrupt):
        train(gold, dev, tmp_path, settings, interrupt, checkpoint_seconds=0)
    for other in (gold[1:], settings), (gold, replace(settings, head_rate=0.1)):
        with pytest.raises(InputError, match="other settings, corpora"):
            train(other[0], dev, tmp_path, other[1], print)
    train(gold, dev, tmp_path, settings, messages.append)
    assert messages[0].endswith("; 25 done")
    assert messages[-1].startswith("dev: span F1 100.00")
    assert [path.name for path in tmp_path.iterdir()] == ["model.pt"]
    resumed, straight = (Teacher.load(path).network.state_dict() for path in (tmp_path, trained))
    torch.testing.assert_close(resumed, straight, rtol=0, atol=0)


def test_a_finished_teacher_is_not_overwritten(trained, corpus, settings):
    messages = []
    train(read_gold([corpus]), {}, trained, settings, messages.append)
    assert messages == [f"{trained} is already trained"]
    with pytest.raises(InputError, match="other settings"):
        train(read_gold([corpus]), {}, trained, replace(settings, seed=1), print)
