"""The kinds of document, and the way from each to the tree."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from proofs.reader.limits import MAX_NOTEBOOK_BYTES, MAX_TEXT_BYTES, DocumentError
from proofs.reader.source.arranging import blocks_of
from proofs.reader.source.draft import Draft
from proofs.reader.source.expansion import Expander
from proofs.reader.source.files import Files, NotLoaded, read_text, source_of
from proofs.reader.source.inclusions import is_chapter
from proofs.reader.source.latex import read_latex
from proofs.reader.source.markdown import Page
from proofs.reader.source.markdown_maths import is_kramdown
from proofs.reader.source.markdown_prose import Prose
from proofs.reader.source.projects import (
    LATEX_SUFFIXES,
    is_main,
    learn_from_main_file,
    learn_from_settings,
    learn_from_site,
)
from proofs.reader.source.tokens import Place, Source
from proofs.reader.source.tree import Document, Paragraph, Remark
from proofs.reader.source.unchecked import prose_of, title_of

SUFFIXES = (".md", ".markdown", ".qmd", ".rmd", ".mdx", ".ipynb", *LATEX_SUFFIXES)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w#\"'-])(?:.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_LATEX_MAGIC = "%%latex"


def document_text(path: Path) -> str:
    return read_text(path, MAX_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else MAX_TEXT_BYTES)


def read_document(path: str | Path, *, macros: Sequence[str | Path] = ()) -> Document:
    """Read a file, with the definitions in the files `macros` and those that its project has."""
    return parse_document(document_text(Path(path)), str(path), macros=macros)


def parse_document(
    text: str,
    name: str,
    *,
    macros: Sequence[str | Path] = (),
    whole: bool = False,
    within: Path | None = None,
) -> Document:
    """The name's suffix says what kind of document it is, and its folder is where other files are sought.

    `whole` also reads what is only for showing: the title, the footnotes and a notebook's code.
    With `within`, a file or a folder, the document can bring in nothing from outside it.
    """
    suffix = Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise DocumentError("it is not a .md, .qmd, .ipynb or .tex file")
    sources, code = _cells(text, name) if suffix == ".ipynb" else ([source_of(text, name)], [])
    if sum(len(source.text) for source in sources) > MAX_TEXT_BYTES:
        raise DocumentError(f"its text is past the limit of {MAX_TEXT_BYTES:,} bytes")
    expander = Expander(files := Files(Path(name), within))
    expander.has_groups = is_latex = suffix in LATEX_SUFFIXES
    if not is_latex:
        learn_from_site(expander)
    elif not is_main(text):
        learn_from_main_file(expander)
    base = files.base
    for path in macros:
        try:
            expander.files = Files(Path(path)) if within else files
            expander.files.base = Path(path).parent
            expander.learn(source_of(read_text(Path(path)), str(path)))
        except DocumentError as error:
            raise DocumentError(f"the macro file {path}: {error}") from None
    expander.files, files.base = files, base
    expander.start_document()
    draft = Draft(Place(name, 1))
    for source in sources:
        if is_latex:
            read_latex(source, expander, draft)
        elif source.cell and source.text.startswith(_LATEX_MAGIC):
            read_latex(source, expander, draft, (len(_LATEX_MAGIC), len(source.text)))
        else:
            _read_markdown(source, expander, draft)
    document = Document(blocks_of(draft.root), tuple(dict.fromkeys(expander.remarks)))
    if not whole:
        return document
    title = title_of(sources[0], expander, is_latex=is_latex) if sources else ()
    footnotes = tuple(Paragraph(prose_of(footnote, expander)) for footnote in draft.footnotes)
    return replace(document, title=title, footnotes=footnotes, code_cells=tuple(code))


def _cells(text: str, name: str) -> tuple[list[Source], list[Source]]:
    """Those of prose, and those of code."""
    prose: list[Source] = []
    code: list[Source] = []
    try:
        for number, cell in enumerate(json.loads(text.removeprefix("\ufeff"))["cells"], 1):
            if cell["cell_type"] in ("markdown", "code"):
                written = "".join(cell.get("source", ""))
                is_prose = cell["cell_type"] == "markdown" or written.startswith(_LATEX_MAGIC)
                (prose if is_prose else code).append(source_of(written, name, number))
    except json.JSONDecodeError as error:
        raise DocumentError(f"it is not a Jupyter notebook: its JSON breaks on line {error.lineno}") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DocumentError("it is not a Jupyter notebook of format 4") from None
    return prose, code


def _read_markdown(source: Source, expander: Expander, draft: Draft) -> None:
    files = expander.files

    def include(name: str, place: Place) -> None:
        files.count_request()
        # Quarto takes a leading slash for the top of the project.
        folders = list(files.folders_above()) if name.startswith("/") else [files.current.parent]
        try:
            with files.opened(files.find(name.lstrip("/"), folders=folders)) as included:
                if Path(name).suffix.lower() in (*SUFFIXES, ".html", ".txt"):
                    _read_markdown(included, expander, draft)
        except NotLoaded as error:
            is_error = Path(name).suffix.lower() in SUFFIXES and is_chapter(Path(name).stem)
            expander.remarks.append(Remark(place, f"{name} was not read: {error}", is_error))

    front = _FRONT_MATTER.match(source.text) if source.cell in (None, 1) else None
    if front and re.search(r"(?m)^[\w-]+:|\A\s*---\s*---", front[0]):
        learn_from_settings(front[0], files.current.parent, expander)
    else:
        front = None
    # Notebooks, Quarto and R Markdown display every `$$`.
    may_be_kramdown = Path(source.file).suffix.lower() in (".md", ".markdown")
    prose = Prose(source, expander, draft, is_kramdown=may_be_kramdown and is_kramdown(source.text))
    Page(source, expander, draft, include, prose).read(front.end() if front else 0)
