# SPDX-License-Identifier: GPL-3.0-or-later
"""What every benchmark shares: whole-process timing, common options and the result table."""

import argparse
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Timing:
    """One run of a program, from its start to its exit."""

    seconds: float
    cpu_seconds: float
    #: Peak resident memory. The kernel reports at least that of this script.
    megabytes: float
    status: int
    timed_out: bool
    output: str
    errors: str


def run(
    command: Command,
    *,
    timeout: float = 600,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
) -> Timing:
    """Run a program once, and kill it at the timeout. `env` adds to the environment."""
    with (
        tempfile.TemporaryFile("w+") as given,
        tempfile.TemporaryFile("w+") as output,
        tempfile.TemporaryFile("w+") as errors,
    ):
        given.write(stdin)
        given.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdin=given,
            stdout=output,
            stderr=errors,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            start_new_session=True,
        )
        # A peer may be a wrapper script, so its whole process group is ended.
        killer = threading.Timer(timeout, os.killpg, (process.pid, signal.SIGKILL))
        killer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        except KeyboardInterrupt:
            os.killpg(process.pid, signal.SIGKILL)
            raise
        finally:
            killer.cancel()
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        return Timing(
            seconds=seconds,
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            megabytes=usage.ru_maxrss / 1024,
            status=process.returncode,
            timed_out=seconds >= timeout,
            output=output.read(),
            errors=errors.read(),
        )


def measure(
    command: Command,
    *,
    repeats: int = 5,
    budget: float = 2,
    statuses: Sequence[int] = (0,),
    timeout: float = 600,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
) -> Timing:
    """Return the median of up to `repeats` runs; no run starts after `budget` seconds.

    A run that ends in time with a status outside `statuses` ends the benchmark.
    """
    runs: list[Timing] = []
    while len(runs) < repeats and sum(timing.seconds for timing in runs) < budget:
        timing = run(command, timeout=timeout, cwd=cwd, env=env, stdin=stdin)
        if timing.timed_out:
            return timing
        if timing.status not in statuses:
            sys.exit(
                f"{' '.join(map(str, command))}: status {timing.status}\n{timing.errors}"
            )
        runs.append(timing)
    return sorted(runs, key=lambda timing: timing.seconds)[len(runs) // 2]


def parser(description: str | None) -> argparse.ArgumentParser:
    """Return a parser with --pomgeo, the program, and --shared, the folder of outside models."""
    result = argparse.ArgumentParser(description=description)
    result.add_argument(
        "--pomgeo",
        type=lambda text: Path(text).resolve(),
        default=ROOT / "build" / "pomgeo",
    )
    result.add_argument("--shared", type=Path, help="folder with bench/ and corpus/")
    return result


def find_peer(*names: str) -> str | None:
    """Return the first of these programs that is installed, or say that the peer is skipped."""
    for name in names:
        if path := shutil.which(name):
            return path
    print(f"skipped: {names[0]} is not installed", file=sys.stderr)
    return None


def geometric_mean(ratios: Iterable[float]) -> float:
    """Return the mean that suits speed ratios."""
    return statistics.geometric_mean(ratios)


def duration(seconds: float) -> str:
    """Return three significant digits, in ms below a second."""
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


class Table:
    """A Markdown table on standard output, printed a row at a time."""

    def __init__(self, *headings: str) -> None:
        """Print the headings."""
        self.row(*headings)
        print("|---" * len(headings) + "|")

    def row(self, *cells: object) -> None:
        """Print one row."""
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
