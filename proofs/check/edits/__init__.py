"""The small edits by which a slip is repaired."""

from proofs.check.edits.proposing import Edit, EditKind, edits

__all__ = ["Edit", "EditKind", "edits"]
