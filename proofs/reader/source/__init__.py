"""Each format to one document tree."""

from proofs.reader.source.documents import SUFFIXES, document_text, parse_document, read_document
from proofs.reader.source.folders import documents_in
from proofs.reader.source.scanning import tokenize
from proofs.reader.source.writing import as_expanded, as_written

__all__ = [
    "SUFFIXES",
    "as_expanded",
    "as_written",
    "document_text",
    "documents_in",
    "parse_document",
    "read_document",
    "tokenize",
]
