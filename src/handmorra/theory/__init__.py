"""Equilibria and best responses."""

from handmorra.theory.mixes import adapted_mix, best_gain, equilibrium_mix
from handmorra.theory.numbers import format_number
from handmorra.theory.solution import Solution, solve

__all__ = ["Solution", "adapted_mix", "best_gain", "equilibrium_mix", "format_number", "solve"]
