"""Radon partitions and shattering, in exact arithmetic."""
