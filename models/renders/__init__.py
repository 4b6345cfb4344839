"""Rendered hands and people, from MakeHuman's body (CC0)."""
