"""Each format to one document tree."""

from proofs.reader.source.scanning import tokenize
from proofs.reader.source.writing import as_expanded, as_written

__all__ = ["as_expanded", "as_written", "tokenize"]
