# SPDX-License-Identifier: GPL-3.0-or-later
"""SymPy's routes to the reduced stationary law and reward of an irreducible model.

Usage: formula_sympy.py ROUTE MODEL. Prints the seconds taken after the imports, and the reward
of the uniform policy.
"""

import importlib
import json
import math
import sys
import time
from pathlib import Path
from typing import Any

# SymPy has no types, and the type checker need not have it.
sympy: Any = importlib.import_module("sympy")
DomainMatrix: Any = importlib.import_module("sympy.polys.matrices").DomainMatrix

Poly = Any
Rows = list[list[Poly]]


def by_minors(rows: Rows, domain: Any) -> list[Poly]:
    """Expand in minors, on SymPy's sparse polynomials: pomgeo's own method."""
    minors = {0: domain.one}
    for equation in rows:
        larger: dict[int, Poly] = {}
        for used, minor in minors.items():
            for state, entry in enumerate(equation):
                if entry and not used >> state & 1:
                    signed = -entry if (used >> state).bit_count() % 2 else entry
                    key = used | 1 << state
                    larger[key] = larger.get(key, domain.zero) + signed * minor
        minors = larger
    every = (1 << len(rows) + 1) - 1
    return [
        (-1) ** w * minors.get(every ^ 1 << w, domain.zero)
        for w in range(len(rows) + 1)
    ]


def by_determinants(rows: Rows, domain: Any) -> list[Poly]:
    """Use Cramer's rule, with DomainMatrix's fraction-free determinant."""
    size = len(rows)
    return [
        (-1) ** w
        * DomainMatrix([r[:w] + r[w + 1 :] for r in rows], (size, size), domain).det()
        for w in range(size + 1)
    ]


def by_berkowitz(rows: Rows, domain: Any) -> list[Poly]:
    """Use DomainMatrix's division-free characteristic polynomial, then Cayley-Hamilton."""
    size = len(rows)
    square = DomainMatrix([row[:-1] for row in rows], (size, size), domain)
    right = DomainMatrix([row[-1:] for row in rows], (size, 1), domain)
    coefficients = square.charpoly()
    column = right
    for coefficient in coefficients[1:-1]:
        column = square * column + right * coefficient
    return [column[i, 0].element for i in range(size)] + [coefficients[-1]]


ROUTES = {
    "minors": by_minors,
    "determinants": by_determinants,
    "berkowitz": by_berkowitz,
}


def table(value: Any, *axes: list[str]) -> Any:
    """Return nested lists of rationals from a model file's arrays or objects."""
    if not axes:
        return sympy.QQ.from_sympy(sympy.Rational(value or 0))
    if not isinstance(value, list):
        value = [(value or {}).get(name) for name in axes[0]]
    return [table(item, *axes[1:]) for item in value]


def main() -> None:
    """Time one route."""
    model = json.loads(Path(sys.argv[2]).read_text())
    states, seen, actions = model["states"], model["observations"], model["actions"]
    alpha = table(model["transition"], states, actions, states)
    beta = table(model["observation"], states, seen)
    reward = table(model["reward"], states, actions)
    start = time.perf_counter()

    free = len(actions) - 1
    rationals, *variables = sympy.ring(f"p:{len(seen) * free}", sympy.QQ)
    integers = rationals.clone(domain=sympy.ZZ)
    policy = [variables[s * free : (s + 1) * free] for s in range(len(seen))]
    policy = [[*row, 1 - sum(row)] for row in policy]

    def mean(w: int, values: list[Any]) -> Poly:
        return sum(
            policy[s][a] * (chance * value)
            for s, chance in enumerate(beta[w])
            for a, value in enumerate(values)
        )

    size = len(states)
    rows = [
        [mean(w, [law[v] for law in alpha[w]]) - int(v == w) for w in range(size)]
        for v in range(size - 1)
    ]
    rows.append([mean(w, reward[w]) for w in range(size)])
    scale = math.lcm(*(int(x.clear_denoms()[0]) for row in rows for x in row))
    *rows, earned = [[(x * scale).set_ring(integers) for x in row] for row in rows]
    weights = ROUTES[sys.argv[1]](rows, integers.to_domain())
    total = sum(weights)
    for weight in weights:
        weight.cancel(total)
    weighted: Poly = sum(x * y for x, y in zip(earned, weights, strict=True))
    above, below = weighted.cancel(total * scale)
    seconds = time.perf_counter() - start

    centre = [sympy.QQ(1, len(actions))] * len(variables)
    print(
        seconds,
        above.set_ring(rationals)(*centre) / below.set_ring(rationals)(*centre),
    )


if __name__ == "__main__":
    main()
