"""Equilibria and best responses."""
