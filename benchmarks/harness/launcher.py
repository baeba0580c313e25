"""Runs a pipeline, and prints its wall seconds, CPU seconds and peak bytes.

A child's peak memory starts at its parent's, so the parent has to be this small process
rather than the benchmark, which holds every peer's model.
"""

import json
import os
import subprocess
import sys
import time

MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


def launch(pipeline: list[list[str]], output_path: str) -> tuple[float, float, int]:
    with open(output_path, "wb") as output:  # noqa: PTH123 - pathlib would add to the peak
        start = time.perf_counter()
        stages, source = [], None
        for command in pipeline:
            sink = output if command is pipeline[-1] else subprocess.PIPE
            stages.append(subprocess.Popen(command, stdin=source, stdout=sink))
            if source:
                source.close()
            source = stages[-1].stdout
        endings = [os.wait4(stage.pid, 0) for stage in stages]
        wall = time.perf_counter() - start
    for _, status, _ in endings:
        if (code := os.waitstatus_to_exitcode(status)) < 0:
            sys.exit(f"ended by signal {-code}")
        elif code:
            sys.exit(code)
    cpu = sum(usage.ru_utime + usage.ru_stime for _, _, usage in endings)
    return wall, cpu, sum(usage.ru_maxrss for _, _, usage in endings) * MAXRSS_BYTES


if __name__ == "__main__":
    print(json.dumps(launch(json.loads(sys.argv[1]), sys.argv[2])))
