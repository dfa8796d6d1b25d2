"""Exact, interval and floating-point numbers."""
