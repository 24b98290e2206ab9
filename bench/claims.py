#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Time `verify`, `closed-form` and `reproduce`."""

import json
import random
import tempfile
from pathlib import Path

from timing import ROOT, SideBySide, Table, duration, measure, parser


def ortner_cases(pomgeo: Path, folder: Path) -> dict[str, list[str | Path]]:
    """Return checks of Ortner's formula for 50 varying states of a dense model of 100."""
    model = folder / "dense.json"
    measure(
        [pomgeo, "example", "random", "--states", "100", "--actions", "2", "-o", model]
    )
    generator = random.Random(0)
    words = ",".join(f"{generator.getrandbits(50):050b}" for _ in range(51))
    command: list[str | Path] = ["verify", "ortner", model]
    return {
        "`verify ortner`, n = 50 of 100 states, named policies and target": [
            *command, "--policies", words, "--target", "1" * 50,
        ],
        "The same, with picked policies and 8 targets": [
            *command, "--varying", ",".join(map(str, range(50))),
        ],
    }  # fmt: skip


def main() -> None:
    """Print one row for each job."""
    options = parser(__doc__)
    options.add_argument("--only", default="", help="keep the rows that hold this text")
    SideBySide.add_options(options)
    chosen = options.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        cases = ortner_cases(chosen.pomgeo, Path(folder))
        cases["`verify all data/maze.json`"] = [
            "verify",
            "all",
            ROOT / "data" / "maze.json",
        ]
        for line in (
            "verify stochasticity --random 1000",
            "closed-form --actions 8 --time-limit 0",
            "reproduce",
        ):
            cases[f"`{line}`"] = [*line.split()]
        jobs: dict[str, list[str | Path]] = {
            name: [*arguments, "--format", "json"]
            for name, arguments in cases.items()
            if chosen.only in name
        }
        if chosen.against:
            SideBySide(chosen).compare(jobs.items(), statuses=(0, 3))
            return
        table = Table("Job", "Time", "Result")
        for name, arguments in jobs.items():
            timing = measure([chosen.pomgeo, *arguments], statuses=(0, 3))
            result = json.loads(timing.output)
            shown = ("tally", "degree", "undecided", "verdict")
            key = next(key for key in shown if key in result)
            table.row(name, duration(timing.seconds), f"{key}: {result[key]}")


if __name__ == "__main__":
    main()
