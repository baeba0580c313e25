import os

import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import jpsk
from jpsk.integrations import dask_dependency_frame, dependency_frame

PARTITIONS = 12


@pytest.fixture
def texts():
    kinds = ["客{}人がもちふわ食パンを買った。味は良くない。", "", "{}点。"]
    values = [kinds[n % 3].format(n) if n % 7 else None for n in range(240)]
    return pd.Series(values, pd.Index(range(1000, 1240), name="id"), name="text")


def test_a_cluster_that_loses_a_worker_gives_the_serial_result(texts, tmp_path):
    death_note = tmp_path / "killed"

    # Local definitions travel by value; the workers cannot import this file.
    class DieOnce(WorkerPlugin):
        """The first worker to finish two tasks with a parser exits with its results unsent."""

        parsed = 0

        def transition(self, key, start, finish, **_):
            # Dask renames tasks as it fuses them, so parsing is known by the parser it loads.
            self.parsed += (start, finish) == ("executing", "memory") and parsers_made() > 0
            if self.parsed == 2 and not death_note.exists():
                death_note.touch()
                os._exit(1)

    def parsers_made():
        from jpsk.integrations.partitions import _unpickled

        return _unpickled.cache_info().misses

    parser = jpsk.Parser(user_words=["もちふわ食パン"])
    serial = dependency_frame(texts, parser)
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster,
        Client(cluster) as client,
    ):
        client.register_plugin(DieOnce())
        frame = dask_dependency_frame(dd.from_pandas(texts, PARTITIONS), parser)
        frame.to_parquet(tmp_path / "out")
        assert max(client.run(parsers_made).values()) == 1
    assert death_note.exists()
    written = dd.read_parquet(tmp_path / "out").compute(scheduler="sync")
    pd.testing.assert_frame_equal(written, serial)


def test_empty_partitions(texts):
    partitioned = dd.from_pandas(texts, PARTITIONS)
    frame = dask_dependency_frame(partitioned[partitioned == "200点。"]).compute(scheduler="sync")
    pd.testing.assert_frame_equal(frame, dependency_frame(texts[texts == "200点。"]))


def test_a_pandas_series_is_refused(texts):
    with pytest.raises(TypeError, match="Dask Series"):
        dask_dependency_frame(texts)
