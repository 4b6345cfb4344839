"""Numbers as people write them."""

import math
from fractions import Fraction

# Past this denominator a fraction says less to a reader than a decimal does.
MAX_DENOMINATOR = 1000
# A float this near a fraction, relative to its size, is that fraction but for rounding.
_ROUNDING = 1e-11
# Larger numbers read better with an exponent.
_MAX_PLAIN = 1e15


def simple_fraction(number: float) -> Fraction | None:
    """The fraction with a small denominator that `number` stands for, if there is one."""
    fraction = Fraction(number).limit_denominator(MAX_DENOMINATOR)
    tolerance = max(min(abs(number), 1.0) * _ROUNDING, 2 * math.ulp(number))
    return fraction if abs(fraction - number) <= tolerance else None


def format_number(number: float) -> str:
    """`-1/12` where the fraction is simple, and otherwise a decimal."""
    number = float(number)
    if abs(number) >= _MAX_PLAIN:
        return f"{number:.6g}"
    fraction = simple_fraction(number)
    if fraction is not None:
        return str(fraction)
    whole_digits = len(str(int(abs(number))))
    return f"{number:.{max(6, whole_digits + 3)}g}"
