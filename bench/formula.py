#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Time `pomgeo formula` against the fastest of SymPy's routes to the same reduced functions.

pomgeo's time is that of the whole process, printing included. SymPy's leaves out Python's start,
the imports, the reading and all printing.
"""

import json
import re
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

from timing import SideBySide, Table, duration, geometric_mean, measure, parser, run

#: Those that SymPy has. "minors", pomgeo's own method written on its polynomials, is timed apart.
ROUTES = ("berkowitz", "determinants")
#: States, observations, actions, successors of a row (0 is all), observations of a state.
FLAGS = ("states", "observations", "actions", "successors", "noise")
SHAPES = (
    (6, 3, 3, 0, 2),
    (7, 3, 3, 0, 1),
    (8, 2, 3, 0, 2),
    (8, 4, 3, 2, 1),
    (9, 3, 3, 3, 1),
    (10, 5, 2, 0, 1),
    (10, 2, 3, 0, 2),
    (10, 3, 3, 0, 1),
)


def fastest_route(
    routes: tuple[str, ...], python: str, model: Path, timeout: float
) -> tuple[str, float, str, float]:
    """Return the best route's name, seconds, check value and whole-process seconds."""
    best = ("none in time", timeout, "", timeout)
    for route in routes:
        script = Path(__file__).with_name("formula_sympy.py")
        timing = run([python, script, route, model], timeout=best[1] + 0.6)
        if timing.timed_out:
            continue
        if timing.status != 0:
            sys.exit(timing.errors)
        seconds, value = timing.output.split()
        if float(seconds) < best[1]:
            best = (route, float(seconds), value, timing.seconds)
    return best


def value_at_centre(formula: str, actions: int) -> Fraction:
    """Return a printed quotient's value where every variable is 1/actions."""
    shallow = re.sub(r"p_\w+", "x", formula).replace("^", "**")
    shallow = shallow.replace(" + ", ", ").replace(" - ", ", -").replace("(", "add(")
    names = {"x": Fraction(1, actions), "add": lambda *terms: Fraction(sum(terms))}
    return Fraction(eval(f"add({shallow})", names))


def draw(pomgeo: Path, shape: tuple[int, ...], seed: int, folder: Path) -> Path:
    """Write a random model of one shape."""
    path = folder / f"{'-'.join(map(str, shape))}.json"
    sizes = [f"--{flag}={size}" for flag, size in zip(FLAGS, shape, strict=True)]
    measure(
        [pomgeo, "example", "random", f"--seed={seed}", *sizes, "-o", path], repeats=1
    )
    return path


def main() -> None:
    """Print the table."""
    options = parser(__doc__)
    SideBySide.add_options(options)
    options.add_argument("--python", default=sys.executable, help="one with SymPy")
    options.add_argument("--seed", type=int, default=1)
    options.add_argument("--timeout", type=float, default=120)
    options.add_argument("--rows", type=int, nargs="*", default=range(len(SHAPES)))
    args = options.parse_args()
    shapes = [SHAPES[row] for row in args.rows]

    if args.against:
        with tempfile.TemporaryDirectory() as folder:
            models = [
                draw(args.pomgeo, shape, args.seed, Path(folder)) for shape in shapes
            ]
            SideBySide(args).compare(
                (model.stem, ["formula", model]) for model in models
            )
        return
    if run([args.python, "-c", "import sympy"]).status != 0:
        print(f"skipped: {args.python} has no SymPy; see --python", file=sys.stderr)
        return

    table = Table(
        *FLAGS,
        "pomgeo",
        "one thread",
        "SymPy",
        "route",
        "ratio",
        "with its start",
        "ratio",
        "our method in SymPy",
        "ratio",
    )
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for shape in shapes:
            model = draw(args.pomgeo, shape, args.seed, Path(folder))
            command = [args.pomgeo, "formula", model]
            ours, alone = (
                measure(command, repeats=15),
                measure([*command, "--threads=1"], repeats=15),
            )
            route, seconds, value, whole = fastest_route(
                ROUTES, args.python, model, args.timeout
            )
            ported = fastest_route(("minors",), args.python, model, args.timeout)[1]
            reward = json.loads(run([*command, "--format=json"]).output)["reward"]
            if value and value_at_centre(reward, shape[2]) != Fraction(value):
                sys.exit(f"the rewards differ on {shape}")
            ratios.append(seconds / ours.seconds)
            times = map(duration, (ours.seconds, alone.seconds, seconds))
            table.row(
                *shape,
                *times,
                route,
                f"{ratios[-1]:.0f}",
                duration(whole),
                f"{whole / ours.seconds:.0f}",
                duration(ported),
                f"{ported / ours.seconds:.0f}",
            )
    print(
        f"\ngeometric mean: {geometric_mean(ratios):.0f}, over {len(ratios)} of the rows"
    )


if __name__ == "__main__":
    main()
