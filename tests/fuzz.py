"""Fuzz with numba's bounds checks on: python tests/fuzz.py TARGET --seconds N --seed S

Each target is a file beside this one, such as fuzz_text.py. A failure names its case, which
`--first CASE --seconds 0` runs again with the same seed. The first run compiles everything afresh,
and the clock starts after the first case.
"""

import argparse
import faulthandler
import os
import random
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

TARGETS = "text", "corpus", "edits", "model"
STALL = 900  # seconds on one case, compilation included, that count as a hang


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    options = parser.parse_args()
    assert "numba" not in sys.modules
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as folder:
        case = import_module(f"fuzz_{options.target}").target(Path(folder))
        deadline, count, accepted = None, 0, 0
        while deadline is None or time.monotonic() < deadline:
            faulthandler.dump_traceback_later(STALL, exit=True)
            try:
                accepted += case(random.Random(f"{options.seed}/{options.first + count}"))
            except Exception as error:
                error.add_note(f"in case {options.first + count} of seed {options.seed}")
                raise
            count, deadline = count + 1, deadline or time.monotonic() + options.seconds
    print(f"{options.target}: {count:,} cases, {accepted:,} accepted as input, no failure")


if __name__ == "__main__":
    main()
