#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Time every command on a small input and a large one, from the command line and Python.

The large input has about ten times the states or the output. Both sides read the model from
a file and produce the result: the command line as JSON or as a file's text, and Python as
that text or as fully converted objects. Python's overhead is measured against the command's
time less its start-up. The module is taken from the folder python/ beside the program.
"""

import importlib
import statistics
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import timing

MODELS = {
    "sparse30": "random --states 30 --observations 6 --successors 2 --discount 0.9",
    "sparse300": "random --states 300 --observations 60 --successors 2 --discount 0.9",
    "dense30": "random --states 30 --observations 6",
    "dense300": "random --states 300 --observations 60",
    "dense5": "random --states 5 --observations 3 --actions 2 --discount 0.9",
    "dense8": "random --states 8 --observations 4 --discount 0.9",
    "dense10": "random --states 10",
    "dense50": "random --states 50 --observations 25 --actions 2 --discount 0.9",
    "sparse12": "random --states 12 --observations 3 --successors 2 --discount 0.9",
    "mdp100": "random --states 100 --observations 100 --successors 3 --discount 0.9",
    "mdp1000": "random --states 1000 --observations 1000 --successors 3 --discount 0.9",
    "maze": "maze",
    "maze127": "random-maze --rows 8 --columns 8",
}


@dataclass(frozen=True)
class Case:
    """A command line and a call, in which {} and the second argument are each input."""

    line: str
    call: Callable[[Any, Any], object]
    inputs: tuple[str | int, str | int]


def cases() -> Iterator[Case]:
    """Yield each command. The first argument of a call is the module."""
    sparse, dense = ("sparse30", "sparse300"), ("dense30", "dense300")
    tiny = ("dense5", "dense8")
    mazes = ("maze", "maze127")
    yield Case("info {}", lambda p, m: p.info(m), dense)
    yield Case(
        "example random --states {}",
        lambda p, n: p.export(p.random_model(n)),
        (30, 300),
    )
    for to in ("json", "pomdp", "lp"):
        yield Case(f"export {{}} --to {to}", exporting(to), dense)
    yield Case("evaluate {}", lambda p, m: p.evaluate(m), sparse)
    yield Case("evaluate {}", lambda p, m: p.evaluate(m), dense)
    yield Case("solve {}", lambda p, m: p.solve(m), ("mdp100", "mdp1000"))
    yield Case(
        "solve {} --gap 1e-6", lambda p, m: p.solve(m, gap=1e-6), ("dense5", "dense50")
    )
    yield Case(
        "check {} {}.certificate",
        lambda p, m: p.check(m, f"{m}.certificate"),
        ("dense5", "sparse12"),
    )
    yield Case(
        "vertices j {} --format cdd",
        lambda p, m: p.Polytope("j", m).listing("cdd"),
        ("dense8", "dense10"),
    )
    yield Case(
        "vertices kirchhoff --states {}",
        lambda p, n: sum(1 for _ in p.Polytope("kirchhoff", n).vertices()),
        (8, 9),
    )
    yield Case("facets j {}", lambda p, m: p.Polytope("j", m).facet_rows(), sparse)
    yield Case(
        "faces kirchhoff --states {}",
        lambda p, n: (
            p.Polytope("kirchhoff", n).f_vector(),
            p.Polytope("kirchhoff", n).edges(),
        ),
        (4, 5),
    )
    yield Case("verify all {}", lambda p, m: p.verify("all", m), tiny)
    yield Case(
        "verify constructive {}", lambda p, m: p.verify("constructive", m), sparse
    )
    yield Case(
        "verify stochasticity --random {}",
        lambda p, n: p.search("stochasticity", n),
        (10, 100),
    )
    yield Case(
        "closed-form --time-limit 0 --actions {}",
        lambda p, k: p.closed_form(p.reset_chain(k), time_limit=0).json(),
        (4, 7),
    )
    yield Case("formula {} --part reward", lambda p, m: p.formula(m, law=False), tiny)
    yield Case(
        "policy-model {} --family interaction --size 3",
        lambda p, m: p.policy_model(m, size=3),
        sparse,
    )
    yield Case(
        "learn {} --size 2 --iterations 1000 --solve-limit 0",
        lambda p, m: p.learn(m, sizes=[2], iterations=1000, solve_limit=0),
        mazes,
    )
    yield Case(
        "plot reward {} --format svg",
        lambda p, m: p.plot_reward(m).svg(),
        ("dense5", "dense50"),
    )
    yield Case("report {} --format html", lambda p, m: p.report(m), tiny)
    yield Case("reproduce --only {}", lambda p, only: p.reproduce(only), ("Table", "e"))


def exporting(to: str) -> Callable[[Any, Any], object]:
    """Return the call that exports to one format."""
    return lambda pomgeo, model: pomgeo.export(model, to)


def prepare(program: Path, folder: Path, given: str | int, case: Case) -> str | int:
    """Write the model that an input names, with a certificate if need be, and return its path."""
    if given not in MODELS:
        return given
    path = folder / f"{given}.json"
    if not path.exists():
        timing.measure(
            [program, "example", *MODELS[str(given)].split(), "-o", path], repeats=1
        )
    if "certificate" in case.line:
        timing.measure(
            [program, "solve", path, "--certificate", f"{path}.certificate"], repeats=1
        )
    return str(path)


def time_call(call: Callable[[], object], budget: float) -> float:
    """Return the median time of up to five calls, with their results converted."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < budget:
        start = time.perf_counter()
        result = call()
        if isinstance(result, Mapping):
            dict(result)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


@dataclass(frozen=True)
class Job:
    """A case on one of its inputs."""

    case: Case
    #: The input's name, and what stands for it in the command line and the call.
    given: str | int
    value: str | int

    def arguments(self) -> list[str]:
        """Return the command line's words."""
        words = [word.replace("{}", str(self.value)) for word in self.case.line.split()]
        if "--format" not in words and "--to" not in words:
            words += ["--format", "json"]
        return words


def beside_python(program: Path, jobs: Iterable[Job], budget: float) -> None:
    """Print the time of each command beside that of its call."""
    sys.path.insert(0, str(program.parent / "python"))
    try:
        module = importlib.import_module("pomgeo")
    except ImportError as error:
        sys.exit(f"{error}: build with -DPOMGEO_PYTHON=ON, for {sys.executable}")
    warnings.simplefilter("ignore", module.RepairWarning)

    start_up = timing.measure([program, "--version"], repeats=21).seconds
    print(f"Start-up: {timing.duration(start_up)}\n")
    table = timing.Table("Command", "Input", "Command line", "Python", "Overhead")
    for job in jobs:
        line = timing.measure(
            [program, *job.arguments()], budget=budget, statuses=(0, 3)
        ).seconds
        call = time_call(partial(job.case.call, module, job.value), budget)
        work = line - start_up
        table.row(
            f"`{job.case.line.replace('{}', '…')}`",
            job.given,
            timing.duration(line),
            timing.duration(call),
            f"{call / work - 1:+.0%}" if work > 0.01 else "",
        )


def main() -> None:
    """Print the table."""
    parser = timing.parser(__doc__)
    timing.SideBySide.add_options(parser)
    parser.add_argument("only", nargs="*", help="commands to time (default: all)")
    parser.add_argument(
        "--budget", type=float, default=1, help="seconds for each median"
    )
    options = parser.parse_args()
    # Files come from the other build, which is usually the older: a newer one reads them too.
    writer = options.against or options.pomgeo
    with tempfile.TemporaryDirectory() as folder:
        jobs = (
            Job(case, given, prepare(writer, Path(folder), given, case))
            for case in cases()
            if not options.only or case.line.split()[0] in options.only
            for given in case.inputs
        )
        if options.against:
            named = (
                (f"`{job.case.line.replace('{}', str(job.given))}`", job.arguments())
                for job in jobs
            )
            timing.SideBySide(options).compare(named, statuses=(0, 3))
        else:
            beside_python(options.pomgeo, jobs, options.budget)


if __name__ == "__main__":
    main()
