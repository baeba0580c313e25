import numpy as np
import pytest

from jpsk.kernel import PowerSetKernel
from jpsk.kernel.learning import expansion


@pytest.mark.filterwarnings("ignore:overflow")  # 0 × (0 − 1), in plain Python's uint32
@pytest.mark.parametrize("outputs", [1, 3])
@pytest.mark.parametrize(("degree", "common"), [(1, 64), (2, 128), (3, 64), (3, 0), (5, 0)])
def test_the_expansion_equals_plain_sums(monkeypatch, degree, common, outputs):
    monkeypatch.setattr(expansion, "_COMMON_CHOICES", (common,))
    # Run as plain Python, where every index is checked and the intrinsic cannot be called.
    monkeypatch.setattr(expansion, "count_bits", lambda word: int(word).bit_count())
    random = np.random.default_rng(degree)
    matrix = random.random((40, 300)) < np.minimum(0.5, 0.03 + 1 / np.arange(1, 301))
    matrix[0] = False
    examples = expansion.SetExamples(map(np.flatnonzero, matrix), PowerSetKernel.polynomial(degree))
    f = examples.expansion(np.ones(40, bool), outputs)
    assert f.common_counts.any() == (common > 0)
    assert f.common_counts.sum() < matrix.sum()

    for index in random.integers(40, size=50):
        steps = random.normal(size=outputs)
        f.coefficients[index] += steps
        f.total[:] += steps
        expansion.raise_subsets(f, index, steps)
    values = np.empty((40, outputs))
    for index in range(40):
        expansion.sum_subsets(f, index, values[index])
    gram = (1.0 + matrix.astype(int) @ matrix.T) ** degree
    assert values == pytest.approx(gram @ f.coefficients)
    assert f.diagonal == pytest.approx(gram.diagonal())
