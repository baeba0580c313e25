"""Parse the `text` column of a Parquet corpus on two worker processes, and write Parquet.

Needs: pip install ".[dask]". For several machines, give `Client` their scheduler's address.
"""

import argparse

import dask.dataframe as dd
import pandas as pd
from distributed import Client, LocalCluster

from jpsk.integrations import dask_dependency_frame


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?", help="a Parquet file or folder; else a made-up sample")
    parser.add_argument("-o", "--output", default="dependencies.parquet")
    options = parser.parse_args()
    if options.corpus:
        texts = dd.read_parquet(options.corpus)["text"]
    else:
        texts = dd.from_pandas(pd.Series(["猫が鳴く。", "本を読んだ。"] * 50), npartitions=4)

    no_dashboard = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=2, host="127.0.0.1", scheduler_kwargs=no_dashboard)
    with cluster, Client(cluster):
        dask_dependency_frame(texts).to_parquet(options.output)
        print(len(dd.read_parquet(options.output)), "rows in", options.output)


if __name__ == "__main__":
    main()
