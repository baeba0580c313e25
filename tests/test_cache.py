import errno
import os
import time
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from jpsk import cache, cli, rehearsal
from jpsk.errors import JpskError
from jpsk.jit import jit, jit_in_place
from jpsk.lexicon.store import built_arrays
from jpsk.native import loader


def double(number):
    return 2 * number


def squares():
    return {"squares": np.arange(1000) ** 2}


def use_everything():
    """As a new process would."""
    loader.dispatcher.cache_clear()
    assert (jit(double)(2), jit_in_place(double)(0.25)) == (4, 0.5)
    assert built_arrays(squares)["squares"].sum() == 332_833_500


def files(folder):
    return {path: path.stat().st_ino for path in folder.glob("*/*")}


@pytest.fixture
def built(tmp_path, monkeypatch):
    monkeypatch.setenv("JPSK_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "unsaved", [])
    return tmp_path / "built"


@pytest.fixture
def fill_the_disk(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    def fill():
        for owner, name in (Path, "replace"), (os, "utime"):
            monkeypatch.setattr(owner, name, refuse)

    return fill


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], flipped])
def test_what_is_damaged_is_built_again_and_then_kept(built, damage):
    use_everything()
    damaged = {path: damage(path.read_bytes()) for path in files(built)}
    assert len(damaged) == 3
    for path, data in damaged.items():
        path.write_bytes(data)
    use_everything()
    assert all(path.read_bytes() != data for path, data in damaged.items())
    mended = files(built)
    use_everything()
    assert files(built) == mended


def test_a_full_disk_stops_nothing_and_leaves_nothing(built, fill_the_disk):
    fill_the_disk()
    use_everything()
    assert len(cache.unsaved) == 3 and not files(built)


def test_a_cache_that_cannot_be_written_is_still_read(built, fill_the_disk):
    use_everything()
    fill_the_disk()
    use_everything()
    assert not cache.unsaved


def test_warming_up_fails_if_nothing_can_be_kept(built, fill_the_disk, monkeypatch):
    monkeypatch.setattr(rehearsal, "ANALYSIS", [use_everything])
    fill_the_disk()
    with pytest.raises(JpskError, match="cannot write"):
        CliRunner().invoke(cli.jpsk, ["warm-up"], catch_exceptions=False)


def test_old_versions_do_not_pile_up(built):
    days = {f"jpsk.a-{age:016x}": age for age in range(5)}
    days |= {f"jpsk.b-{0:016x}": 29, f"jpsk.c-{0:016x}": 31, "f" * 16: 31, "not ours": 99}
    for name, age in days.items():
        (built / name).mkdir(parents=True)
        os.utime(built / name, (0, time.time() - age * 24 * 3600))
    cache.save_bytes(Path(f"jpsk.d-{0:016x}", "new"), b"code")
    left = sorted(folder.name.replace("0" * 15, "") for folder in built.iterdir())
    assert left == ["jpsk.a-0", "jpsk.a-1", "jpsk.a-2", "jpsk.b-0", "jpsk.d-0", "not ours"]


def test_a_source_edited_during_a_run_is_not_taken_for_what_was_imported(tmp_path):
    edited, old = tmp_path / "edited", tmp_path / "old"
    for path in edited, old, tmp_path / "as old":
        path.write_text("1")
        if path != edited:
            os.utime(path, (0, 0))
    assert cache.folder_for("jpsk", old) == cache.folder_for("jpsk", tmp_path / "as old")
    assert cache.folder_for("jpsk", old) != cache.folder_for("jpsk", edited)
