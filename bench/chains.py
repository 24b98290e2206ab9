#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Time `evaluate` on large chains, beside PARI's matsolve for the stationary law."""

import json
import random
import sys
import tempfile
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from timing import Table, duration, find_peer, measure, parser, public_model, run


def dense_chain(states: int, *, shared_denominator: bool) -> list[list[Fraction]]:
    """Return rows of ten-thousandths, or of weights up to 100 over each row's own sum."""
    generator = random.Random(states)
    rows = []
    for _ in range(states):
        if shared_denominator:
            cuts = [0, *sorted(generator.sample(range(1, 10000), states - 1)), 10000]
            weights = [b - a for a, b in pairwise(cuts)]
        else:
            weights = [generator.randint(1, 100) for _ in range(states)]
        total = sum(weights)
        rows.append([Fraction(weight, total) for weight in weights])
    return rows


def pari_script(rows: list[list[Fraction]]) -> str:
    """Return a script that prints the milliseconds of matsolve alone, and then the law.

    It clears each state's denominator first, since matsolve is far faster on integers.
    """
    matrix = ";".join(",".join(map(str, row)) for row in rows)
    return (
        f"P=[{matrix}];n=#P;A=(P-matid(n))~;A[n,]=vector(n,j,1);\n"
        "D=vector(n,j,denominator(A[,j]));for(j=1,n,A[,j]*=D[j]);b=vectorv(n,i,i==n);\n"
        "t=getwalltime();x=matsolve(A,b);print(getwalltime()-t);\n"
        "for(j=1,n,print(x[j]*D[j]));quit\n"
    )


def compare_with_pari(pomgeo: Path, gp: str, folder: Path) -> None:
    """Print whole-process times, after checking that both programs find the same law."""
    table = Table(
        "Dense chain", "`--law-only`", "`evaluate`", "PARI", "its `matsolve`", "Ratio"
    )
    for states, shared in ((100, False), (300, False), (300, True)):
        rows = dense_chain(states, shared_denominator=shared)
        model, script = folder / "chain.json", folder / "chain.gp"
        transition = [[[str(x) for x in row]] for row in rows]
        reward = [[w % 7] for w in range(states)]
        model.write_text(json.dumps({"transition": transition, "reward": reward}))
        script.write_text(pari_script(rows))
        command: list[str | Path] = [pomgeo, "evaluate", model, "--format", "json"]
        law = measure([*command, "--law-only"])
        whole = measure(command)
        peer = measure([gp, "-q", "-f", "-s", "1G", script])
        milliseconds, *expected = peer.output.split()
        if list(json.loads(law.output)["stationary_law"].values()) != expected:
            sys.exit("the stationary laws differ")
        table.row(
            f"{states} states, {'one denominator' if shared else 'a denominator a row'}",
            duration(law.seconds),
            duration(whole.seconds),
            duration(peer.seconds),
            duration(int(milliseconds) / 1000),
            f"{peer.seconds / law.seconds:.1f}",
        )


def time_sparse(pomgeo: Path, corpus: Path | None, folder: Path) -> None:
    """Print the times for the uniform policy of sparse discounted models."""
    models = {}
    for states in (100, 1000):
        path = folder / f"sparse-{states}.json"
        sizes = f"--states {states} --observations {states} --actions 1 --successors 3"
        measure(
            [
                pomgeo,
                "example",
                "random",
                *sizes.split(),
                "--discount",
                "0.95",
                "-o",
                path,
            ]
        )
        models[f"{states} states, 3 random successors"] = path
    if tag := public_model(
        corpus, "tag-avoid", "https://github.com/abaisero/gym-pomdps"
    ):
        models["tag-avoid, 870 states"] = tag
    table = Table("Discounted model", "`--law-only`", "`evaluate`")
    for name, path in models.items():
        command: list[str | Path] = [pomgeo, "evaluate", path, "--format", "json"]
        times = (measure([*command, "--law-only"]), measure(command))
        table.row(name, *(duration(timing.seconds) for timing in times))


def time_large(pomgeo: Path, folder: Path) -> None:
    """Print the CPU time and memory of the reward alone, on large sparse chains."""
    table = Table("Random model", "CPU time", "Memory")
    path = folder / "large.json"
    for states, discount in ((3000, "1"), (10000, "1"), (10000, "0.95")):
        sizes = f"--states {states} --successors 2 --discount {discount}"
        run([pomgeo, "example", "random", *sizes.split(), "-o", path])
        timing = measure(
            [pomgeo, "evaluate", path, "--value-only", "--time-limit", "600"], repeats=1
        )
        criterion = "average" if discount == "1" else f"discount {discount}"
        table.row(
            f"{states:,} states, {criterion}",
            duration(timing.cpu_seconds),
            f"{timing.megabytes:.0f} MB",
        )


def main() -> None:
    """Print the tables."""
    arguments = parser(__doc__)
    arguments.add_argument(
        "--large", action="store_true", help="time the reward of large chains instead"
    )
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.large:
            time_large(options.pomgeo, Path(folder))
            return
        if gp := find_peer("gp"):
            compare_with_pari(options.pomgeo, gp, Path(folder))
            print()
        time_sparse(options.pomgeo, options.corpus, Path(folder))


if __name__ == "__main__":
    main()
