"""Runs whole processes and takes their time and memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# These would hold numpy to an older kernel or to fewer cores than Siglum has.
HANDICAPS = ("OPENBLAS_", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


class Failed(Exception):
    """A step could not be done; the message says why."""


@dataclass(frozen=True)
class Program:
    name: str
    command: Sequence[str | Path]
    # A peer's packages. Its command is then the arguments of peers.py.
    packages: Sequence[str] = ()
    # Whether it prints the seconds of its kernel, which then stand for its wall time.
    times_itself: bool = False


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    megabytes: float


def run_once(program: Program) -> Timing:
    environment = {key: value for key, value in os.environ.items() if not key.startswith(HANDICAPS)}
    with (
        tempfile.TemporaryDirectory() as cache,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        # An empty cache, so that no run gains from an earlier one's parses.
        environment["SIGLUM_CACHE"] = cache
        start = time.perf_counter()
        try:
            process = subprocess.Popen(
                program.command, stdout=output, stderr=errors, env=environment, cwd=cache
            )
        except OSError as error:
            raise Failed(f"cannot start {program.name}: {error}") from error
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            message = errors.read().decode(errors="replace").strip()[-1000:]
            raise Failed(f"{program.name} ended with status {process.returncode}: {message}")
        if program.times_itself:
            output.seek(0)
            seconds = float(output.read())
    return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * PEAK_UNIT / 1e6)


def in_turn(programs: Sequence[Program], runs: int) -> dict[str, Timing]:
    """Median times and the highest peak. The programs alternate, so that drift hits all alike."""
    rounds = [[run_once(program) for program in programs] for _ in range(runs)]
    return {
        program.name: Timing(
            statistics.median(timing.seconds for timing in timings),
            statistics.median(timing.cpu_seconds for timing in timings),
            max(timing.megabytes for timing in timings),
        )
        for program, timings in zip(programs, zip(*rounds))
    }
