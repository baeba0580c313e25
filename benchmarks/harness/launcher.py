"""Runs a pipeline, and prints its wall seconds, CPU seconds and peak bytes.

The stages run one after another, through files, which costs them less CPU time than a pipe.

A child's peak memory starts at its parent's, so the parent has to be this small process
rather than the benchmark, which holds every peer's model.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


def launch(pipeline: list[list[str]], output_path: str) -> tuple[float, float, int]:
    wall, cpu, peak = 0.0, 0.0, 0
    with ExitStack() as files:
        source = None
        for command in pipeline:
            path = output_path if command is pipeline[-1] else f"{output_path}.stage"
            sink = files.enter_context(open(path, "w+b"))  # noqa: PTH123 - pathlib adds to the peak
            if path != output_path:
                os.unlink(path)  # noqa: PTH108 - it lasts until it is closed
            start = time.perf_counter()
            stage = subprocess.Popen(command, stdin=source, stdout=sink)
            _, status, usage = os.wait4(stage.pid, 0)
            wall += time.perf_counter() - start
            if code := os.waitstatus_to_exitcode(status):
                sys.exit(f"ended by signal {-code}" if code < 0 else code)
            cpu += usage.ru_utime + usage.ru_stime
            peak = max(peak, usage.ru_maxrss * MAXRSS_BYTES)
            os.lseek(sink.fileno(), 0, os.SEEK_SET)
            source = sink
    return wall, cpu, peak


if __name__ == "__main__":
    print(json.dumps(launch(json.loads(sys.argv[1]), sys.argv[2])))
