"""Integrals, limits and series. sympy proposes their values, and the kernel checks each."""
