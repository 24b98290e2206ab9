# SPDX-License-Identifier: GPL-3.0-or-later
"""Numbers of over 4,300 digits, which Python refuses to turn into text."""

from decimal import Decimal
from fractions import Fraction


def digits(number: int) -> str:
    """Return an integer of any length in decimal."""
    return str(Decimal(number))


class LongFraction(Fraction):
    """A Fraction that prints at any length."""

    __slots__ = ()

    def __str__(self) -> str:
        below = "" if self.denominator == 1 else f"/{digits(self.denominator)}"
        return digits(self.numerator) + below

    def __repr__(self) -> str:
        return f"Fraction({digits(self.numerator)}, {digits(self.denominator)})"
