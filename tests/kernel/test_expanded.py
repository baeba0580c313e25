from itertools import product

import numpy as np
import pytest

from jpsk.errors import InputError, ModelError
from jpsk.jit import jit, jit_in_place
from jpsk.kernel import ExpandedLearner, sigmoid
from jpsk.kernel.bits import gather
from jpsk.kernel.learning.screens import screened
from jpsk.kernel.learning.svm_rows import TrainingSettings, train_rows
from jpsk.kernel.lines import RANK, add_to_line, aligned, dot_line, sum_lines
from jpsk.kernel.runs import CHUNK, copy_run
from jpsk.kernel.scoring.row_models import read_row_model
from jpsk.kernel.scoring.rows import score_row
from jpsk.kernel.storage import load_model, save_model

NAMES = "a", "b", "c", "d"


def parity(count, seed=0):
    """No single feature says anything of the answer."""
    rows = np.random.default_rng(seed).integers(1, 7, (count, 4))
    return rows, (rows[:, 0] + rows[:, 1]) % 2


def accuracy(model, rows, answers, output=0):
    return np.mean((model.exact_scores(rows)[:, output] > 0) == answers)


@pytest.fixture(scope="module")
def both():
    rows, answers = parity(3000)
    rows[::5, 3] = 0
    learner = ExpandedLearner(NAMES, [("a", "c"), ("b", "c", "d"), ("d",)], bits=10)
    return (
        learner.pair_features(rows, 24, families=[*"xyxz"]).learn(rows, answers, passes=5).model()
    )


@jit
def use_lines(lines, blocks, picks, total, floats, other):
    sum_lines(lines, blocks, picks, total)
    product = dot_line(floats, 2, other)
    add_to_line(floats, 1, 0.5, other)
    return product


@pytest.mark.parametrize(("narrow", "wide"), [(np.int8, np.int16), (np.float32, np.float32)])
@pytest.mark.parametrize("count", [0, 1, 256])
def test_vector_instructions_equal_numpy(narrow, wide, count):
    random = np.random.default_rng(count)
    lines = aligned(random.integers(-127, 128, (9, RANK)).astype(narrow))
    blocks, total = random.integers(7, size=5, dtype=np.uint32), np.ones(RANK, wide)
    picks = random.integers([5, 3], size=(count, 2), dtype=np.uint32)
    numbers = blocks[picks[:, 0]] + picks[:, 1]
    floats = random.normal(size=(4, RANK)).astype(np.float32)
    before, other = floats.copy(), floats[3].copy()
    dot = use_lines(lines, blocks, picks, total, floats, other)
    assert total.tolist() == lines[numbers].sum(axis=0, dtype=float).tolist()
    assert dot == pytest.approx(before[2] @ other, abs=1e-4)
    before[1] += 0.5 * other
    assert floats == pytest.approx(before)


@jit
def copy(target, at, source, start, count):
    return copy_run(target, at, source, start, count)


@pytest.mark.parametrize(("narrow", "wide"), [("u1", "u1"), ("u2", "u4")])
def test_a_run_is_copied_whole_and_nothing_beyond_the_array_is_touched(narrow, wide):
    source = np.arange(101, 251, dtype=narrow)
    for at, start, count in product((0, 3, 70), (0, 75), (0, 1, 8, 9, CHUNK, 33, 75)):
        room = np.zeros(200, wide)
        assert copy(room[:145], at, source, start, count) == at + count
        assert room[at : at + count].tolist() == source[start : start + count].tolist()
        assert not room[:at].any() and not room[min(at + count + CHUNK, 145) :].any()


@jit_in_place
def gather_into(table, places, out):
    gather(table, places, out)


@pytest.mark.parametrize("count", [0, 1, 47, 48, 49, 300])
def test_gathering_is_indexing(count):
    table, out = np.arange(1000) ** 2, np.zeros(count, np.int64)
    places = np.random.default_rng(0).integers(1000, size=count, dtype=np.uint32)
    gather_into(table, places, out)
    assert out.tolist() == table[places].tolist()


def test_a_family_learns_a_different_weight_for_each_of_its_templates():
    rows = np.random.default_rng(0).integers(1, 7, (3000, 4))
    answers = rows[:, 0] > rows[:, 1]
    learner = ExpandedLearner(NAMES).pair_features(rows, 100, families=["digit"] * 4)
    model = learner.learn(rows, answers, passes=5).model()
    assert accuracy(model, rows, answers) == 1
    assert sorted(model.values_of()) == [1, 2, 3, 4, 5, 6]


def test_pairs_and_a_table_each_learn_what_single_features_cannot():
    rows, answers = parity(3000)
    learners = {
        "singles": ExpandedLearner(NAMES, [(name,) for name in NAMES]),
        "table": ExpandedLearner(NAMES, [("a", "b")]),
        "pairs": ExpandedLearner(NAMES).pair_features(rows, 100),
    }
    models = {name: each.learn(rows, answers, passes=5).model() for name, each in learners.items()}
    scores = {name: accuracy(model, *parity(500, 1)) for name, model in models.items()}
    assert scores["singles"] < 0.65 and scores["table"] == scores["pairs"] == 1


def test_the_subsets_add_up_to_the_score(both):
    rows = np.array([[1, 2, 3, 4], [6, 5, 4, 0], [99, 1, 1, 2**32 - 1], [0, 0, 0, 0]])
    for row, (score,) in zip(rows, both.exact_scores(rows), strict=True):
        assert sum(reason.weight for reason in both.explain(row)) == pytest.approx(score, abs=1e-3)
    assert {len(reason.features) for reason in both.explain(rows[0])} == {0, 1, 2, 3}


def test_the_heaviest_subsets_are_those_that_decide(both):
    heaviest = both.heaviest(5, lambda _, value: str(value))
    assert [sorted(dict(reason.features)) for reason in heaviest] == [["a", "b"]] * 5


def test_soft_targets_and_weights_set_the_probabilities():
    rows = np.repeat([[1], [2], [2], [3], [3]], 200, axis=0)
    targets = np.repeat([0.8, 1, 0, 1, np.nan], 200)
    weights = np.repeat([1, 1, 3, 1, 9], 200)
    learner = ExpandedLearner(["a"], [("a",)]).learn(rows, targets, weights, passes=30)
    found = sigmoid(learner.model().exact_scores([[1], [2], [3]])[:, 0])
    assert found == pytest.approx([0.8, 0.25, 1], abs=0.03)


def test_outputs_share_their_vectors():
    rows, answers = parity(3000)
    targets = np.column_stack([answers, rows[:, 2] > rows[:, 3]])
    learner = ExpandedLearner(NAMES, outputs=2).pair_features(rows, 100)
    model = learner.learn(rows, targets, passes=10).model()
    assert [accuracy(model, rows, targets[:, k], k) for k in range(2)] == [1, 1]


def test_a_starting_model_is_kept_and_then_corrected(both):
    rows, answers = parity(500, 1)
    learner = ExpandedLearner.starting_from(both)
    assert learner.model().exact_scores(rows) == pytest.approx(both.exact_scores(rows), abs=0.15)
    odd = np.array([[1, 1, 1, 1]])
    assert accuracy(both, odd, 1) == 0
    corrected = learner.learn(odd, [1], passes=30, dropout=0).model()
    assert accuracy(corrected, odd, 1) == 1 and accuracy(corrected, rows, answers) > 0.9


def test_a_seed_fixes_the_model():
    rows, answers = parity(200)

    def scores(seed):
        learner = ExpandedLearner(NAMES, seed=seed).pair_features(rows, 100)
        return learner.learn(rows, answers).model().exact_scores(rows).tolist()

    assert scores(0) == scores(0) != scores(1)


def test_a_model_is_saved_whole_and_checked(both, tmp_path):
    path, rows = tmp_path / "model.npz", parity(50)[0]
    readers = {"rows": lambda stored: read_row_model(stored, NAMES)}
    save_model(path, "rows", contents := both.contents())
    assert (load_model(path, readers).exact_scores(rows) == both.exact_scores(rows)).all()
    contents["pairs"]["vectors"] = both.pairs.vectors[:-1]
    save_model(path, "rows", contents)
    with pytest.raises(ModelError, match="the vocabulary"):
        load_model(path, readers)


@pytest.mark.parametrize(
    ("rows", "targets", "weights", "cause"),
    [
        ([[1, 2]], [1], None, "4 columns"),
        ([[0.5] * 4], [1], None, "integers"),
        ([[-1] * 4], [1], None, "from 0 to 2"),
        ([[1] * 4], [-1], None, "probabilities"),
        ([[1] * 4], [1, 0], None, "do not match"),
        ([[1] * 4], [1], [-1], "one weight"),
    ],
)
def test_bad_examples_are_refused(rows, targets, weights, cause):
    with pytest.raises(InputError, match=cause):
        ExpandedLearner(NAMES, [("a",)]).learn(rows, targets, weights)


@jit
def first_scores(scorer, rows):
    return [score_row(scorer, row) for row in rows]


def test_a_screen_settles_clear_cases_as_the_svm_would():
    (rows, answers), held_out = parity(2000), parity(6000, 1)[0].astype(np.uint32)
    svm = train_rows(NAMES, rows, 2 * answers - 1, TrainingSettings(2, 0.1, 0, 1))
    model = screened(svm, NAMES, ["a b"], rows, held_out)
    exact = svm.exact_scores(held_out)[:, 0]
    found = np.array(first_scores(model.compiled(), held_out))
    assert ((found > 0) == (exact > 0)).all() and (found != exact).mean() > 0.9
    assert first_scores(model.exact().compiled(), held_out) == exact.tolist()
