"""The kinds of document, and the way from each to pieces."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from proofs.old_reader.files import read_source
from proofs.old_reader.latex import latex_pieces
from proofs.old_reader.limits import MAX_NOTEBOOK_BYTES, MAX_TEXT_BYTES, DocumentError
from proofs.old_reader.macros import Macros
from proofs.old_reader.markdown import markdown_pieces
from proofs.old_reader.pieces import Break, Piece
from proofs.old_reader.tokens import Place

SUFFIXES = (".md", ".markdown", ".qmd", ".rmd", ".ipynb", ".tex")


def document_text(path: Path) -> str:
    return read_source(path, MAX_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else MAX_TEXT_BYTES)


def document_pieces(text: str, name: str, macro_files: Sequence[str | Path]) -> list[Piece]:
    """The name's suffix says what kind of document it is, and its folder is where `\\input` looks."""
    suffix = Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise DocumentError("it is not a .md, .qmd, .ipynb or .tex file")
    macros = Macros(Path(name).parent)
    for path in macro_files:
        try:
            macros.learn(read_source(Path(path)), Place(str(path), 1))
        except DocumentError as error:
            raise DocumentError(f"the macro file {path}: {error}") from None
    text = text.removeprefix("\ufeff")
    cells = list(_markdown_cells(text)) if suffix == ".ipynb" else [(None, text)]
    if sum(len(source) for _, source in cells) > MAX_TEXT_BYTES:
        raise DocumentError(f"its text is past the limit of {MAX_TEXT_BYTES:,} bytes")
    read = latex_pieces if suffix == ".tex" else markdown_pieces
    pieces: list[Piece] = []
    for cell, source in cells:
        source = source.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
        pieces += [*read(source, Place(name, 1, cell), macros), Break()]
    return pieces


def _markdown_cells(text: str) -> Iterator[tuple[int | None, str]]:
    try:
        for number, cell in enumerate(json.loads(text)["cells"], 1):
            if cell["cell_type"] == "markdown":
                yield number, "".join(cell["source"])
    except json.JSONDecodeError as error:
        raise DocumentError(f"it is not a Jupyter notebook: its JSON breaks on line {error.lineno}") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DocumentError("it is not a Jupyter notebook of format 4") from None
