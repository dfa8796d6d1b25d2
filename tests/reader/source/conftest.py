"""Ways to look at a document tree."""

import pytest

from proofs.reader.source import as_expanded, parse_document
from proofs.reader.source.tree import Comment, Division, Formula, Reference, Text


def _formulas(blocks):
    for block in blocks:
        content = block.title if isinstance(block, Division) else block.content
        yield from (inline for inline in content if isinstance(inline, Formula))
        if isinstance(block, Division):
            yield from _formulas(block.blocks)


def _prose(content):
    parts = []
    for inline in content:
        match inline:
            case Text():
                parts.append(inline.words)
            case Formula():
                dollars = "$$" if inline.is_displayed else "$"
                parts.append(dollars + as_expanded(inline.tokens) + dollars)
            case Reference():
                parts.append(f"@{inline.label}")
            case Comment():
                parts.append(f"<{_prose(inline.content)}>")
    return "".join(parts)


def _sketch(blocks):
    parts = []
    for block in blocks:
        if isinstance(block, Division):
            title = f"({_prose(block.title)})" if block.title else ""
            parts.append(f"{block.kind.name}{title}[{_sketch(block.blocks)}]")
        else:
            parts.append(_prose(block.content).replace("\n", " "))
    return " | ".join(parts)


@pytest.fixture
def formulas():
    """The formulas of a document, in order."""
    return lambda document: list(_formulas(document.blocks))


@pytest.fixture
def maths(formulas):
    """The formulas of a document or a text, expanded and without spaces, in one string."""

    def read(document, name="notes.md"):
        document = parse_document(document, name) if isinstance(document, str) else document
        shown = ("fault" if f.fault else as_expanded(f.tokens).replace(" ", "") for f in formulas(document))
        return " ".join(shown)

    return read


@pytest.fixture
def sketch():
    """A text's tree on one line, as `KIND(title)[block | block]`."""
    return lambda text, name="notes.md": _sketch(parse_document(text, name).blocks)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes files below a new current folder."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")

    return write
