import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jpsk.errors import InputError
from jpsk.kernel import PSKE, PowerSetKernel, train_multiclass
from jpsk.kernel.scoring.codes import (
    class_scores,
    code_for,
    decode_all,
    error_correcting_code,
    hamming_distances,
    minimum_distance,
    one_versus_one,
    one_versus_rest,
)

LECTURE = [
    [1, 1, 1, 1, 1, 1],
    [1, -1, 1, -1, -1, -1],
    [-1, -1, -1, 1, -1, 1],
    [-1, 1, 1, -1, -1, 1],
]
QUADRATIC = PowerSetKernel.polynomial(2)


def test_the_lectures_hamming_table():
    expected = [[0, 4, 4, 3], [0, 0, 4, 3], [0, 0, 0, 3], [0, 0, 0, 0]]
    assert np.triu(hamming_distances(LECTURE)).tolist() == expected


def test_the_lectures_code_corrects_any_one_error():
    for row, word in enumerate(LECTURE):
        assert (decode_all(LECTURE, word * (1 - 2 * np.eye(6))) == row).all()


@pytest.mark.parametrize("classes", [2, 3, 7])
def test_one_versus_one_has_a_model_for_each_unordered_pair(classes):
    code = one_versus_one(classes)
    assert code.shape[1] == classes * (classes - 1) // 2
    assert np.array_equal(hamming_distances(code), 1 - np.eye(classes))


@pytest.mark.parametrize(
    ("classes", "length"), [(2, 1), (3, 3), (4, 7), (5, 15), (10, 15), (16, 15), (30, 31)]
)
def test_designed_codes_are_equidistant_and_waste_no_column(classes, length):
    code = code_for(error_correcting_code(classes), classes)
    assert np.array_equal(hamming_distances(code), (length + 1) // 2 * (1 - np.eye(classes)))
    assert code.shape[1] == np.unique(code * code[0], axis=1).shape[1] == length


def test_a_code_can_be_designed_for_a_greater_distance():
    assert minimum_distance(error_correcting_code(10, distance=20)) == 32


@given(st.sampled_from(["ovr", "ovo", "ecoc"]), st.lists(st.integers(-9, 9), min_size=7))
def test_decoding_takes_the_first_row_of_least_hinge_loss(method, quarters):
    code = code_for(method, 4)
    scores = np.array(quarters[: code.shape[1]]) / 4
    losses = np.maximum(0, 1 - code * scores).sum(axis=1)
    assert decode_all(code, [scores]).tolist() == [losses.argmin()]
    assert np.ptp(class_scores(code, [scores]) + losses) == 0


@given(st.lists(st.floats(-1e9, 1e9, width=32), min_size=2, max_size=9))
def test_decoding_one_versus_rest_is_argmax(scores):
    assert decode_all(one_versus_rest(len(scores)), [scores]).tolist() == [np.argmax(scores)]


@pytest.mark.parametrize("method", ["ovr", "ovo", "ecoc", "softmax", LECTURE])
def test_every_method_learns_into_one_trie(problem, method):
    machine, code = train_multiclass(
        problem.sets[:90], problem.classes[:90], QUADRATIC, method=method
    )
    scores = PSKE.mine(machine).decision_function(problem.sets)
    right = decode_all(code, scores) == problem.classes
    assert code.dtype == np.int8 and scores.shape == (120, code.shape[1])
    assert right[:90].mean() > 0.95 and right[90:].mean() > 0.6


@pytest.mark.parametrize(
    ("classes", "method"),
    [
        ([0, 1, 3], "ovr"),
        ([0, 0, 0], "softmax"),
        ([0, 1], "ovr"),
        ([0, 1, 2], "vote"),
        ([0, 1, 2], LECTURE),
        ([0, 1, 2], [[1], [-1], [-1]]),
        ([0, 1, 1], [[1, 1], [-1, 1]]),
        ([0, 1, 1], [[2], [-1]]),
    ],
)
def test_bad_classes_and_codes_are_refused(classes, method):
    with pytest.raises(InputError):
        train_multiclass([{1}, {2}, {3}], classes, QUADRATIC, method=method)


def test_scores_must_fit_the_code():
    with pytest.raises(InputError):
        decode_all(LECTURE, np.zeros((1, 5)))
