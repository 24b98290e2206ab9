#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Time `pomgeo solve` beside SCIP, as whole processes."""

import csv
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import timing

GAP = "1e-6"

# The kinds and sizes of the closed rows, as arguments of `pomgeo example`.
FRESH = {
    "dense-5": "random --states 5 --observations 2 --actions 3 --discount 9/10",
    "sparse-12": "random --states 12 --observations 3 --successors 2 --discount 9/10",
    "sparse-20": "random --states 20 --observations 4 --successors 2 --discount 9/10",
    "noisy-8": "random --states 8 --observations 4 --successors 2 --noise 2 --discount 19/20",
    "noisy-16": "random --states 16 --observations 6 --successors 2 --noise 2 --discount 19/20",
    "maze-7": "random-maze --rows 2 --columns 2 --discount 99/100",
    "maze-17": "random-maze --rows 3 --columns 3 --discount 99/100",
}


@dataclass(frozen=True)
class Result:
    """What one solver reached."""

    run: timing.Timing
    value: float
    bound: float
    closed: bool
    status: str

    def summary(self) -> str:
        """Return the time if it closed the gap, and else its enclosure."""
        if self.closed:
            return timing.duration(self.run.seconds)
        return f"[{self.value:.4g}, {self.bound:.4g}]"


@dataclass(frozen=True)
class Solvers:
    """The two programs, with a scratch folder and a time limit."""

    pomgeo: Path
    scip: str
    folder: Path
    seconds: int

    def ours(self, model: Path, *options: str) -> Result:
        """Solve with pomgeo."""
        command: timing.Command = [
            self.pomgeo,
            "solve",
            model,
            "--format",
            "json",
            *options,
        ]
        run = timing.measure(
            [*command, "--time-limit", str(self.seconds)], statuses=(0, 3)
        )
        result = json.loads(run.output)
        value = float(result["value"]["decimal"])
        return Result(
            run,
            value,
            float(Fraction(result["bound"])),
            run.status == 0,
            result["status"],
        )

    def peer(self, model: Path) -> Result:
        """Solve the bilinear program in state-action frequencies with SCIP, on one thread."""
        program = self.folder / f"{model.stem}.lp"
        timing.measure(
            [self.pomgeo, "export", model, "--to", "lp", "--output", program], repeats=1
        )
        script = f"set limits gap {GAP} set limits time {self.seconds} read {program} optimize quit"
        run = timing.measure(
            [self.scip, "-c", script], env={"OMP_NUM_THREADS": "1"}, repeats=3, budget=1
        )
        value, bound = (
            float(re.findall(rf"^{side} Bound\s*: (\S+)", run.output, re.MULTILINE)[-1])
            for side in ("Primal", "Dual")
        )
        return Result(run, value, bound, "time limit reached" not in run.output, "")


def listed(shared: Path, tier: str) -> Iterator[Path]:
    """Yield the models of one tier of reference.tsv."""
    lines = (shared / "bench" / "reference.tsv").read_text().splitlines()
    for row in csv.DictReader(
        (line for line in lines if not line.startswith("#")), delimiter="\t"
    ):
        if row["tier"] == tier:
            yield shared / row["model"]


def fresh(solvers: Solvers, seeds: list[int]) -> Iterator[Path]:
    """Yield newly drawn models."""
    for name, arguments in FRESH.items():
        for seed in seeds:
            path = solvers.folder / f"{name}-{seed}.json"
            command: timing.Command = [solvers.pomgeo, "example", *arguments.split()]
            timing.measure([*command, "--seed", str(seed), "--output", path], repeats=1)
            yield path


def compare(solvers: Solvers, models: Iterator[Path]) -> None:
    """Print the times to the gap on one thread, and that of the whole proof."""
    table = timing.Table("Model", "SCIP", "pomgeo", "Ratio", "Proof of optimality")
    ratios = []
    for model in models:
        peer = solvers.peer(model)
        ours = solvers.ours(model, "--gap", GAP, "--threads", "1")
        proof = solvers.ours(model, "--no-polynomials", "--threads", "1")
        ratios.append(peer.run.seconds / ours.run.seconds)
        table.row(
            model.stem,
            peer.summary(),
            ours.summary(),
            f"{ratios[-1]:.0f}",
            proof.summary(),
        )
    print(
        f"\nGeometric mean {timing.geometric_mean(ratios):.0f}, least {min(ratios):.1f}\n"
    )


def frontier(solvers: Solvers, models: list[Path]) -> None:
    """Print what each reaches within the time limit; pomgeo has two threads."""
    table = timing.Table("Model", "SCIP", "pomgeo", "Memory")
    # SCIP uses one thread, so two of its runs share the two cores.
    with ThreadPoolExecutor(2) as pool:
        peers = list(pool.map(solvers.peer, models))
    for model, peer in zip(models, peers, strict=True):
        ours = solvers.ours(model, "--gap", GAP, "--threads", "2")
        table.row(
            model.stem,
            peer.summary(),
            ours.summary(),
            f"{ours.run.megabytes:.0f} MB",
        )
    print()


def threads(solvers: Solvers, models: list[Path]) -> None:
    """Print the gain from a second thread, and stop if it changes an answer."""
    table = timing.Table("Model", "One thread", "Two threads", "Ratio")
    for model in models:
        one, two = (
            solvers.ours(model, "--gap", GAP, "--threads", count) for count in "12"
        )
        if one.closed and one.run.output != two.run.output:
            sys.exit(f"{model}: the answers differ")
        table.row(
            model.stem,
            one.summary(),
            two.summary(),
            f"{one.run.seconds / two.run.seconds:.2f}",
        )


def main() -> None:
    """Run the chosen parts."""
    parser = timing.parser(__doc__)
    parser.add_argument(
        "parts", nargs="+", choices=["closed", "fresh", "frontier", "threads"]
    )
    parser.add_argument(
        "--scip", default="scip", help="the program, as conda-forge's scip has it"
    )
    parser.add_argument(
        "--seconds", type=int, default=60, help="the time limit of each run"
    )
    parser.add_argument(
        "--seeds", type=int, nargs="+", default=[101, 102], help="of fresh models"
    )
    arguments = parser.parse_args()
    scip = timing.find_peer(arguments.scip)
    if scip is None:
        return
    with tempfile.TemporaryDirectory() as folder:
        solvers = Solvers(arguments.pomgeo, scip, Path(folder), arguments.seconds)
        shared = arguments.shared
        for part in arguments.parts:
            if part == "fresh":
                compare(solvers, fresh(solvers, arguments.seeds))
            elif shared is None:
                print(f"skipped: {part} needs --shared", file=sys.stderr)
            elif part == "closed":
                compare(solvers, listed(shared, part))
            elif part == "frontier":
                frontier(solvers, list(listed(shared, part)))
            else:
                names = ("chain-1x6", "sparse-30-1")
                threads(solvers, [shared / "bench" / f"{name}.json" for name in names])


if __name__ == "__main__":
    main()
