"""Timing, memory and printing for the benchmarks."""

import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def timed(work: Callable[[], Any], repeats: int = 3, warm: bool = True) -> tuple[float, Any]:
    """The median seconds of `work`, and its result."""
    times = []
    for _ in range(warm + repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return median(times[warm:]), result


def apart(work: Callable[..., Any], *arguments: Any) -> Any:
    """Run in a new process, whose memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """The processes that start meanwhile have only so many."""
    own = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(own)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, own)


def python_command(script: str, *arguments: Any) -> tuple[float, float]:
    """The seconds and peak GB of a whole Python process, start-up included."""
    status = "print(*open('/proc/self/status'), file=sys.stderr)"
    report = f"import atexit, sys; atexit.register(lambda: {status})"
    line = [sys.executable, "-c", f"{report}; {script}", *map(str, arguments)]
    start = time.perf_counter()
    done = subprocess.run(line, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr[-2000:])
    return time.perf_counter() - start, int(done.stderr.split("VmHWM:")[1].split()[0]) * 1024 / 1e9


def command(script: Path, *arguments: Any) -> tuple[float, float]:
    run = "import runpy; sys.argv.pop(0); runpy.run_path(sys.argv[0], run_name='__main__')"
    return python_command(run, script, *arguments)


def hf_capsule_command(*arguments: Any) -> tuple[float, float]:
    return python_command("from hf_capsule.cli import main; main()", *arguments)


def compare(work: str, ours: float, peer: str, theirs: float, unit: str = "s") -> None:
    print(
        f"{work}: {ours:.4g} {unit}; {peer}: {theirs:.4g} {unit}; ratio {theirs / ours:.1f}",
        flush=True,
    )
