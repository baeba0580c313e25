import mmap
import os

import numpy as np
import pytest

from jpsk.errors import ModelError
from jpsk.kernel import PSKE, PSKI, KernelSVM, PowerSetKernel, SupportVectors, storage, train_svm


@pytest.fixture(scope="module")
def models(problem):
    svm = train_svm(problem.sets, problem.signs, PowerSetKernel.polynomial(2))
    return {
        "svm": svm,
        "pske": PSKE.mine(svm),
        "sets": KernelSVM().fit(problem.sets, problem.classes),
        "vectors": KernelSVM("vectors").fit(problem.matrix, problem.classes),
    }


@pytest.fixture(params=["read", "mapped"])
def path(request, tmp_path, models, monkeypatch):
    if request.param == "mapped":
        monkeypatch.setattr(storage, "_PACKAGE", tmp_path)
    models["pske"].save(tmp_path / "model.npz")
    return tmp_path / "model.npz"


def test_round_trips(problem, models, path):
    def scores(classifier):
        return classifier.decision_function(problem.sets).tolist()

    assert scores(PSKE.load(path)) == scores(models["pske"])
    models["svm"].save(path)
    assert scores(PSKI(SupportVectors.load(path))) == scores(PSKI(models["svm"]))


def test_only_the_packages_own_files_are_mapped(request, path):
    arrays = {"a": np.arange(5, dtype="i1"), "名前": np.eye(3).T[:2], "none": np.zeros((0, 2))}
    storage.save_model(path, "plain", arrays | {"f": np.arange(6).reshape(2, 3).T})
    found = storage.load_model(path, {"plain": storage.Stored.arrays})
    with np.load(path) as archive:
        for name, array in found.items():
            np.testing.assert_array_equal(array, archive[name], strict=True)
    if request.node.callspec.params["path"] == "mapped" and os.name == "posix":
        assert all(found[name].ctypes.data % storage.ALIGNMENT == 0 for name in ("a", "名前", "f"))
        assert isinstance(found["a"].base.base.obj, mmap.mmap)
    else:
        path.write_bytes(b"")
    assert found["a"].tolist() == [0, 1, 2, 3, 4]


def test_a_failed_save_leaves_the_old_file(models, path, monkeypatch):
    def fill_the_disk(file, array, **options):
        file.write(b"half")
        raise OSError("no space left")

    before = path.read_bytes()
    monkeypatch.setattr(np.lib.format, "write_array", fill_the_disk)
    with pytest.raises(OSError, match="no space"):
        models["svm"].save(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.999])
def test_a_truncated_file_is_refused(path, share):
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(ModelError, match="cut short"):
        PSKE.load(path)


def test_a_flipped_bit_is_refused(models, path):
    data = bytearray(path.read_bytes())
    data[data.index(models["pske"].weights.tobytes()) + 40] ^= 1
    path.write_bytes(data)
    with pytest.raises(ModelError, match="damaged"):
        PSKE.load(path)


@pytest.mark.parametrize(
    ("model", "name", "alter"),
    [
        ("pske", "base", lambda array: array + 10**6),
        ("pske", "check", lambda array: array // 2),
        ("pske", "weights", lambda array: array[:-1]),
        ("pske", "weights", lambda array: array * np.nan),
        ("pske", "bias", lambda array: array.astype(object)),
        ("pske", "vocabulary", np.abs),
        ("svm", "features", lambda array: array + 1000),
        ("svm", "features", lambda array: array[::-1]),
        ("svm", "offsets", lambda array: array + 1),
        ("svm", "coefficients", lambda array: array.astype(np.float32)),
        ("svm", "kernel", np.negative),
        ("sets", "code", lambda array: array[:, :3]),
        ("sets", "code", lambda array: array[:3]),
        ("vectors", "machine.vectors", lambda array: array[1:]),
        ("vectors", "machine.bias", lambda array: array[1:]),
    ],
)
def test_an_altered_array_is_refused(models, path, model, name, alter):
    models[model].save(path)
    with np.load(path) as archive:
        arrays = dict(archive)
    np.savez(path, **arrays)
    type(models[model]).load(path)  # so the refusal below is for the alteration alone
    (name,) = (stored for stored in arrays if stored.removeprefix("model.") == name)
    np.savez(path, **arrays | {name: alter(arrays[name])})
    with pytest.raises(ModelError, match="damaged"):
        type(models[model]).load(path)


def test_another_kind_of_model_is_named(path):
    with pytest.raises(ModelError, match="is a PSKE model, not a kernel SVM model"):
        KernelSVM.load(path)


def test_a_newer_format_asks_for_an_upgrade(models, path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "FORMAT_VERSION", storage.FORMAT_VERSION + 1)
        models["pske"].save(path)
    with pytest.raises(ModelError, match="upgrade"):
        PSKE.load(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ModelError, match="absent"):
        PSKE.load(tmp_path / "absent")
