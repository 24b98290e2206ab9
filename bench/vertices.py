#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Time `pomgeo vertices --format cdd`, written to a file, beside 4ti2-rays."""

import json
import math
import random
import sys
import tempfile
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import timing

ACTIONS = 3

#: [state][action][next state]; for the Kirchhoff polytope an action is an edge.
Kernel = list[list[list[Fraction]]]


@dataclass(frozen=True)
class Case:
    """The Kirchhoff polytope if there are no successors, else J of a random model."""

    name: str
    states: int
    successors: int = 0
    #: Each row is proportional to random integers from 1 to this.
    weights: int = 9


COMPARED = [
    Case("Ξ, 9 states", 9),
    Case("sparse J, 12 states", 12, 2),
    Case("dense J, 10 states", 10, 10),
    Case("dense J, 10 states, weights to 1000", 10, 10, 1000),
    Case("dense J, 10 states, weights to 10⁶", 10, 10, 10**6),
]
STREAMED = [
    Case("Ξ, 11 states", 11),
    Case("sparse J, 16 states", 16, 2),
    Case("dense J, 13 states", 13, 13),
]


def draw_kernel(case: Case, seed: int) -> Kernel:
    """Return the transitions of a case."""
    states = range(case.states)
    if not case.successors:
        return [
            [[Fraction(to == edge) for to in states] for edge in states] for _ in states
        ]
    generator = random.Random(seed)

    def row() -> list[Fraction]:
        reached = generator.sample(states, case.successors)
        weights = [
            generator.randint(1, case.weights) if to in reached else 0 for to in states
        ]
        return [Fraction(weight, sum(weights)) for weight in weights]

    return [[row() for _ in range(ACTIONS)] for _ in states]


def write_cone(kernel: Kernel, stem: Path) -> None:
    """Write the balance equations for 4ti2, each column scaled to the least integers."""
    columns = []
    for state, rows in enumerate(kernel):
        for row in rows:
            scale = math.lcm(*(p.denominator for p in row))
            columns.append([scale * (p - (to == state)) for to, p in enumerate(row)])
    lines = [" ".join(map(str, equation)) for equation in zip(*columns, strict=True)]
    stem.with_suffix(".mat").write_text(
        f"{len(lines)} {len(columns)}\n" + "\n".join(lines) + "\n"
    )
    stem.with_suffix(".sign").write_text(
        f"1 {len(columns)}\n" + "1 " * len(columns) + "\n"
    )


def polytope_arguments(case: Case, kernel: Kernel, folder: Path) -> list[str]:
    """Write the model of a case, and return the arguments that name its polytope."""
    if not case.successors:
        return ["kirchhoff", "--states", str(case.states)]
    path = folder / "model.json"
    path.write_text(json.dumps({"transition": kernel}, default=str))
    return ["j", str(path)]


def time_listing(command: timing.Command, target: Path) -> timing.Timing:
    """Return the median of five runs, each of which writes a new file."""
    runs = []
    for _ in range(5):
        target.unlink(missing_ok=True)
        runs.append(timing.measure([*command, "--output", target], repeats=1))
    return sorted(runs, key=lambda run: run.seconds)[2]


def compare(
    pomgeo: Path, peer: str, cases: list[Case], seed: int, folder: Path
) -> None:
    """Print our time on all threads and on one, against the peer's."""
    table = timing.Table(
        "Polytope", "Vertices", "4ti2", "pomgeo", "Ratio", "One thread", "Ratio"
    )
    for case in cases:
        kernel = draw_kernel(case, seed)
        write_cone(kernel, folder / "cone")
        # 64-bit arithmetic is faster, but overflows on J.
        precision = "-parb" if case.successors else "-p64"
        theirs = timing.measure([peer, "-q", precision, "cone"], cwd=folder)
        command = [str(pomgeo), "vertices", *polytope_arguments(case, kernel, folder)]
        command += ["--format", "cdd"]
        listing = folder / "vertices.ext"
        cells = []
        for threads in ("0", "1"):
            ours = time_listing([*command, "--threads", threads], listing)
            cells += [
                timing.duration(ours.seconds),
                f"{theirs.seconds / ours.seconds:.0f}",
            ]
        with listing.open() as rows, (folder / "cone.ray").open() as rays:
            count = sum(row.startswith("1 ") for row in rows)
            if count != int(rays.readline().split()[0]):
                sys.exit(f"{case.name}: 4ti2 finds another number of vertices")
        table.row(case.name, f"{count:,}", timing.duration(theirs.seconds), *cells)


def stream(pomgeo: Path, seed: int, folder: Path) -> None:
    """Print the time and memory of long listings."""
    table = timing.Table("Polytope", "Vertices", "Time", "For each vertex", "Memory")
    for case in STREAMED:
        command = [str(pomgeo), "vertices"]
        command += polytope_arguments(case, draw_kernel(case, seed), folder)
        count = int(timing.measure([*command, "--count"], repeats=1).output)
        run = timing.measure(
            [*command, "--format", "cdd", "--output", "/dev/null"], repeats=1
        )
        each = f"{run.seconds / count * 1e9:.0f} ns"
        memory = f"{run.megabytes:.0f} MB"
        table.row(case.name, f"{count:,}", timing.duration(run.seconds), each, memory)


def memory(pomgeo: Path, folder: Path) -> None:
    """Print the peak memory of each command on a sparse model, and on one twice its size."""
    sizes = (1500, 3000)
    table = timing.Table("Command", *(f"{states:,} states" for states in sizes))
    for states in sizes:
        family = f"random --states {states} --observations {states} --successors 2"
        timing.run(
            [pomgeo, "example", *family.split(), "-o", folder / f"{states}.json"]
        )
    for command in (
        "vertices g --count",
        "facets g",
        "faces g",
        "facets j",
        "facets kirchhoff",
        "vertices kirchhoff --limit 1",
    ):
        name, polytope, *options = command.split()
        runs = (
            timing.measure(
                [
                    pomgeo,
                    name,
                    polytope,
                    folder / f"{n}.json",
                    *options,
                    "-o",
                    "/dev/null",
                ],
                repeats=1,
            )
            for n in sizes
        )
        table.row(f"`{command}`", *(f"{run.megabytes:.0f} MB" for run in runs))


def main() -> None:
    """Run the comparison, the long listings, or the large models."""
    parser = timing.parser(__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the random models")
    parser.add_argument(
        "--only", default="", help="compare the cases whose name has this text"
    )
    parser.add_argument(
        "--long", action="store_true", help="time long listings instead"
    )
    parser.add_argument(
        "--memory", action="store_true", help="measure large sparse models instead"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.memory:
            memory(arguments.pomgeo, Path(folder))
        elif arguments.long:
            stream(arguments.pomgeo, arguments.seed, Path(folder))
        elif peer := timing.find_peer("4ti2-rays", "rays"):
            cases = [case for case in COMPARED if arguments.only in case.name]
            compare(arguments.pomgeo, peer, cases, arguments.seed, Path(folder))


if __name__ == "__main__":
    main()
