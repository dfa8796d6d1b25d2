"""A released path. A proof's own facts now reach `met_obligations` without being passed to it."""

from proofs.decide.obligations import met_obligations

__all__ = ["met_obligations"]
