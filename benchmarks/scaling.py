"""Whether time stays linear and memory bounded on pathological input.

    python benchmarks/scaling.py [--size CHARACTERS] [--megabytes SMALL LARGE]

It exits with 1 if ten times the input takes more than 15 times as long.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import timeit
import tracemalloc
from collections import deque
from collections.abc import Callable
from pathlib import Path

import jpsk

MAX_RATIO = 15
PROSE = "今朝は早くから冷たい雨が降り続いている。"
REPEATED = {
    "prose on one line": PROSE,
    "no full stop": "猫が走り、",
    "noun chain": "犬の",
    "one digit": "7",
    "one katakana": "ア",
    "one kanji": "山",
    "spaced letters": "x ",
    "spaces": " ",
    "line feeds": "\n",
    "full stops": "。",
    "open brackets": "「（",
    "asides": "猫（ねこ）",
    "combining marks": "\u0301",
    "joined emoji": "👩\u200d",
    "no scheme": "://",
    "no domain": "a@",
}
LAUNCHER = Path(__file__).with_name("harness") / "launcher.py"


def seconds(call: Callable[[str], object], text: str) -> float:
    return min(timeit.repeat(lambda: call(text), number=1, repeat=3))


def peak_megabytes(call: Callable[[str], object], text: str) -> float:
    tracemalloc.start()
    call(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare_sizes(size: int) -> float:
    """Print a row for each input and call, and return the worst ratio of times."""
    parser = jpsk.Parser()
    calls: dict[str, Callable[[str], object]] = {
        "segment": jpsk.Segmenter().wakati,
        "parse": lambda text: deque(parser.pipeline.batches([text]), 0),
        "one tree": lambda text: deque(parser.pipeline.batches([text], split=False), 0),
    }
    print(
        f"{'input':<20}{'call':<10}{'1× ms':>9}{'10× ms':>9}{'ratio':>7}{'1× MB':>8}{'10× MB':>8}"
    )
    worst = 0.0
    for name, unit in REPEATED.items():
        texts = [unit * (scale * size // len(unit)) for scale in (1, 10)]
        for label, call in calls.items():
            small, large = (1000 * seconds(call, text) for text in texts)
            peaks = "".join(f"{peak_megabytes(call, text):8.1f}" for text in texts)
            print(f"{name:<20}{label:<10}{small:9.1f}{large:9.1f}{large / small:7.1f}{peaks}")
            worst = max(worst, large / small)
    return worst


def compare_files(sizes: list[int]) -> None:
    megabyte = f"{PROSE}\n".encode() * (1_000_000 // len(f"{PROSE}\n".encode()))
    print(f"\n{'command':<10}{'file MB':>8}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        for size in sizes:
            with path.open("wb") as file:
                file.writelines([megabyte] * size)
            for command in ("segment", "parse"):
                pipeline = json.dumps([[sys.executable, "-m", "jpsk", command, str(path)]])
                report = subprocess.check_output([sys.executable, LAUNCHER, pipeline, os.devnull])
                print(f"{command:<10}{size:>8}{json.loads(report)[2] / 1e6:9.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", type=int, default=70_000, help="characters at 1×")
    parser.add_argument("--megabytes", type=int, nargs=2, default=[10, 100], help="of the files")
    options = parser.parse_args()
    worst = compare_sizes(options.size)
    if hasattr(os, "wait4"):
        compare_files(options.megabytes)
    else:
        print("\nThis system does not report a command's peak memory.")
    print(f"\nworst ratio {worst:.1f}, of at most {MAX_RATIO}")
    sys.exit(worst > MAX_RATIO)


if __name__ == "__main__":
    main()
