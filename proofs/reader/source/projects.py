"""The project around a document: which files bring in which, and where its build finds macros."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from proofs.reader.limits import MAX_PROJECT_FILES, DocumentError
from proofs.reader.source.expansion import Expander
from proofs.reader.source.files import Files, NotLoaded, source_of
from proofs.reader.source.settings import learn_settings

LATEX_SUFFIXES = (".tex", ".rnw", ".ltx")
_LATEX_COMMENT = re.compile(r"(?<!\\)%[^\n]*")
_BRINGS_IN = re.compile(
    r"""\\(?:input|include|subfile(?:include)?|InputIfFileExists|includestandalone|SweaveInput)
          (?:\[[^\[\]]{0,200}\])?(?:\s*\{(?P<name>[^{}]{1,300})\}|[ ](?P<bare>[\w./-]{1,300}))
      | \\(?:sub)?(?:import|inputfrom|includefrom)\*?
        \s*\{(?P<folder>[^{}]{0,300})\}\s*\{(?P<file>[^{}]{1,300})\}""",
    re.VERBOSE,
)
_INCLUDES = re.compile(
    r"""(?:\{\{<\s*include\s+|\{include\}\s+|\bchild\s*=\s*(?:c\()?|--8<--\s+|\{%\s*include_relative\s+)
        ["']?(?P<name>[^\s"'>]{1,300})""",
    re.VERBOSE,
)
_SETTINGS = [
    *("_config.yml", "conf.py", "myst.yml", "_quarto.yml", "_metadata.yml", "mkdocs.yml", "book.toml"),
    *("astro.config.mjs", "docusaurus.config.js", "_output.yml", "_bookdown.yml", "_site.yml", "index.Rmd"),
]
_JEKYLL_FOLDERS = ("_includes", "_layouts")
_NAMED_FILE = re.compile(r"(?<![\w./:-])[\w./-]{1,200}\.(?:tex|sty|js|html)\b")


def brought_in(path: Path, files: Files) -> set[Path]:
    """The files that this one brings in, at any depth, resolved. It is a glance: no macro is expanded."""
    reached: set[Path] = set()
    waiting = [path]
    while waiting:
        current = waiting.pop()
        for name in _names_in(current, files.glance(current)):
            with suppress(NotLoaded):
                found = files.find(name, (".tex", ""), [path.parent, current.parent])
                if found.resolve() not in reached:
                    reached.add(found.resolve())
                    waiting.append(found)
    return reached


def _names_in(path: Path, text: str) -> set[str]:
    if path.suffix.lower() not in LATEX_SUFFIXES:
        return {found["name"].lstrip("/") for found in _INCLUDES.finditer(text)}
    return {
        (found["name"] or found["bare"] or os.path.join(found["folder"], found["file"])).strip()
        for found in _BRINGS_IN.finditer(_LATEX_COMMENT.sub("", text))
    }


def is_main(text: str) -> bool:
    return bool(re.search(r"\\documentclass|\\begin\{document\}", _LATEX_COMMENT.sub("", text)))


def learn_from_main_file(expander: Expander) -> None:
    """For a chapter that is named alone: read its main file, up to where that brings the chapter in."""
    files = expander.files
    for path in islice(_latex_files_above(files), MAX_PROJECT_FILES):
        text = files.glance(path)
        if is_main(text) and files.document.resolve() in brought_in(path, files):
            files.base = path.parent
            with suppress(DocumentError):  # a book may be past the limits that its chapter is within
                expander.learn(source_of(text, str(path)))
            return


def _latex_files_above(files: Files) -> Iterator[Path]:
    for folder in files.folders_above():
        yield from sorted(folder.glob("*.tex"))


def learn_from_site(expander: Expander) -> None:
    """The settings of the site or book that a page belongs to. Nearer ones win."""
    files = expander.files
    for folder in reversed(list(files.folders_above())):
        is_bookdown = os.path.isfile(folder / "index.Rmd") or os.path.isfile(folder / "_bookdown.yml")
        for name in [*_SETTINGS, "preamble.tex"] if is_bookdown else _SETTINGS:
            if (folder / name).resolve() != files.document.resolve():
                learn_from_settings(files.glance(folder / name), folder, expander)
        pages = (page for name in _JEKYLL_FOLDERS for page in sorted((folder / name).glob("**/*.html")))
        for page in islice(pages, MAX_PROJECT_FILES):
            learn_settings(files.glance(page), expander)


def learn_from_settings(text: str, folder: Path, expander: Expander) -> None:
    """Settings or front matter, with the headers and scripts that they name."""
    files = expander.files
    for name in list(dict.fromkeys(_NAMED_FILE.findall(text)))[:MAX_PROJECT_FILES]:
        with suppress(NotLoaded):
            path = files.find(name, folders=[folder, folder / "docs", folder / "_static"])
            if path.suffix in (".tex", ".sty"):
                expander.learn(source_of(files.glance(path), str(path)))
            elif not path.name.endswith(".min.js"):
                learn_settings(files.glance(path), expander)
    learn_settings(text, expander)
