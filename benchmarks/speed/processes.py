"""Timing a command in a process of its own."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

# Runs a module, and ends its standard error with the CPU time of that process alone.
_TIMED = (
    "import atexit, runpy, sys, time; atexit.register(lambda: print('', time.process_time(), file=sys.stderr));"
    "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)"
)


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float  # with the processes that it started
    own_cpu_seconds: float
    peak_megabytes: float  # of its largest process


def run_module(*arguments: str | Path) -> Cost:
    """`python -m ARGUMENTS` on one thread."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-c", _TIMED, *arguments],
        env=os.environ | {"OMP_NUM_THREADS": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    errors = process.stderr.read() if process.stderr else b""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(errors.decode())
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, float(errors.split()[-1]), megabytes)
