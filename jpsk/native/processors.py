"""Which machine code this process can run."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from numpy._core._multiarray_umath import __cpu_features__

BASELINE = "x86-64"
# What each level of the x86-64 psABI adds to the last. Linux names the features in lower case.
# numpy's, in upper case, come from the processor itself, and so hold under an emulator too.
LEVELS = {
    "x86-64-v2": "cx16 lahf_lm popcnt pni sse4_1 sse4_2 ssse3 SSE42",
    "x86-64-v3": "abm avx avx2 bmi1 bmi2 f16c fma movbe xsave AVX2",
    "x86-64-v4": "avx512bw avx512cd avx512dq avx512f avx512vl AVX512F",
}
OBJECT_HEADER = 16  # bytes; free-threaded and 32-bit Pythons have others


@cache
def level() -> str | None:
    """The best level for this processor; None where numba's dispatcher must run everything."""
    if os.environ.get("JPSK_DISPATCHER") or os.environ.get("NUMBA_BOUNDSCHECK", "0") != "0":
        return None
    is_tested = sys.platform == "linux" and os.uname().machine == "x86_64"
    if not is_tested or sys.implementation.name != "cpython":
        return None
    return best_level(_features()) if object.__basicsize__ == OBJECT_HEADER else None


def best_level(features: set[str]) -> str:
    best = BASELINE
    for name, needed in LEVELS.items():
        if best == os.environ.get("JPSK_CPU") or not features.issuperset(needed.split()):
            break
        best = name
    return best


def _features() -> set[str]:
    features = {name for name, is_present in __cpu_features__.items() if is_present}
    with suppress(OSError), Path("/proc/cpuinfo").open() as lines:
        features.update(next((line for line in lines if line.startswith("flags")), "").split())
    return features
