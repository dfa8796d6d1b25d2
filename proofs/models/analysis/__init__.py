"""Integrals, limits and series at given values, with rigorous error bounds."""
