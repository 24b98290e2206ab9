# SPDX-License-Identifier: GPL-3.0-or-later
"""What every benchmark shares: whole-process timing, common options and result tables."""

import argparse
import math
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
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


def existing_program(text: str) -> Path:
    """Return the absolute path of a build of pomgeo."""
    path = Path(text).resolve()
    if not (path.is_file() and os.access(path, os.X_OK)):
        raise argparse.ArgumentTypeError(
            f"{path} is not a program; scripts/run --version builds build/pomgeo"
        )
    return path


def existing_folder(text: str) -> Path:
    """Return the path of a folder."""
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return Path(text)


def parser(description: str | None) -> argparse.ArgumentParser:
    """Return a parser with --pomgeo, the program, and --corpus, the folder of public models."""
    result = argparse.ArgumentParser(description=description)
    result.add_argument(
        "--pomgeo",
        type=existing_program,
        default=str(ROOT / "build" / "pomgeo"),
        metavar="PROGRAM",
        help="the build to time (default: build/pomgeo)",
    )
    result.add_argument(
        "--corpus",
        type=existing_folder,
        metavar="FOLDER",
        help="where the public .pomdp files are; see docs/benchmarks.md",
    )
    return result


def public_model(corpus: Path | None, name: str, source: str) -> Path | None:
    """Return a public file, or say that its row is left out and where to get it."""
    if corpus and (path := corpus / f"{name}.pomdp").is_file():
        return path
    print(
        f"left out: {name} needs {name}.pomdp in --corpus, from {source}",
        file=sys.stderr,
    )
    return None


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


def median_interval(ratios: Sequence[float]) -> tuple[float, float]:
    """Return a 95% confidence interval for the median of six or more independent samples.

    The number of samples below the median is binomial with chance 1/2, whatever their law.
    So k may be dropped from each end while the chance of k or fewer is at most 1/40.
    """
    count = len(ratios)
    dropped, ways = 0, 1 + count
    while 40 * ways <= 2**count:
        dropped += 1
        ways += math.comb(count, dropped + 1)
    ordered = sorted(ratios)
    return ordered[dropped], ordered[-1 - dropped]


class SideBySide:
    """A table of the times of two builds, which run in turn so that both meet the same load."""

    #: The ratio above which a row counts as a regression.
    SLOWER = 1.05
    #: The fewest that give a 95% interval.
    LEAST_PAIRS = 6

    @staticmethod
    def add_options(options: argparse.ArgumentParser) -> None:
        """Add --against and --row-seconds."""
        options.add_argument(
            "--against",
            type=existing_program,
            metavar="PROGRAM",
            help="compare with this other build of pomgeo instead",
        )
        options.add_argument(
            "--row-seconds",
            type=float,
            default=4,
            metavar="SECONDS",
            help="how long --against repeats a row (default: 4)",
        )

    def __init__(self, options: argparse.Namespace) -> None:
        """Print the headings."""
        self.programs: tuple[Path, Path] = (options.pomgeo, options.against)
        self.budget: float = options.row_seconds
        self.ratios: list[float] = []
        self.verdicts: list[str] = []
        self.table = Table(
            "Job",
            "This build",
            "Other build",
            "Ratio",
            "95% interval",
            "Pairs",
            "Verdict",
        )

    def row(
        self, name: str, arguments: Command, statuses: Sequence[int] = (0,)
    ) -> None:
        """Time pairs of runs, and print the median of the pairs' ratios."""
        times: tuple[list[float], list[float]] = ([], [])
        end = time.perf_counter() + self.budget
        while len(times[0]) < self.LEAST_PAIRS or time.perf_counter() < end:
            # Each build goes first in every other pair, since the second finds warmer caches.
            for side in (1, 0) if len(times[0]) % 2 else (0, 1):
                command = [self.programs[side], *arguments]
                timing = measure(command, repeats=1, statuses=statuses)
                if timing.timed_out:
                    sys.exit(f"{name}: {self.programs[side]} did not end")
                times[side].append(timing.seconds)
        ratios = [ours / other for ours, other in zip(*times, strict=True)]
        low, high = median_interval(ratios)
        verdict = (
            "slower" if low > self.SLOWER else "unclear" if high > self.SLOWER else "ok"
        )
        self.ratios.append(statistics.median(ratios))
        self.verdicts.append(verdict)
        self.table.row(
            name,
            *(duration(statistics.median(seconds)) for seconds in times),
            f"{self.ratios[-1]:.3f}",
            f"{low:.3f} to {high:.3f}",
            len(ratios),
            verdict,
        )

    def compare(
        self, jobs: Iterable[tuple[str, Command]], statuses: Sequence[int] = (0,)
    ) -> None:
        """Print a row for each name with its arguments, and then the summary."""
        for name, arguments in jobs:
            self.row(name, arguments, statuses)
        self.summarise()

    def unfinished_row(self, name: str, ours: str, other: str, verdict: str) -> None:
        """Print what each build reached, where a time would only repeat the time limit."""
        self.verdicts.append(verdict)
        self.table.row(name, ours, other, "", "", "", verdict)

    def summarise(self) -> None:
        """Print the mean ratio, and the number of rows with each verdict."""
        print()
        if self.ratios:
            mean = geometric_mean(self.ratios)
            print(
                f"Geometric mean {mean:.3f}, over {len(self.ratios)} of {len(self.verdicts)} jobs."
            )
        for verdict, count in Counter(self.verdicts).items():
            print(f"{verdict}: {count}")
