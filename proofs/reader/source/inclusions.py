"""The commands with which a LaTeX file brings in another."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofs.reader.source.files import Files, NotLoaded
from proofs.reader.source.scanning import BLANKS, text_of
from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Token
from proofs.reader.source.vocabulary import commands

_IMPORTS = commands("import subimport inputfrom subinputfrom includefrom subincludefrom")
_IF_THERE = commands("InputIfFileExists IfFileExists")
_SUBFILES = commands("subfile subfileinclude")
INCLUDING = {*commands("input include includestandalone SweaveInput"), *_SUBFILES, *_IMPORTS, *_IF_THERE}
SUFFIXES = (".tex", "")
_NO_CHAPTER = re.compile(
    r"macro|preamble|header|defs|notation|commands|symbols|shortcuts|style|latex-math|\bfig|tikz"
    r"|\.(?:sty|cls|bbl|pgf|pdf_tex)$",
    re.IGNORECASE,
)


def is_chapter(name: str) -> bool:
    """For a file that cannot be had, only its name tells whether it held text, or macros or a picture."""
    return not _NO_CHAPTER.search(name)


@dataclass(frozen=True)
class Inclusion:
    command: Token
    name: str
    then: Sequence[Token] = ()
    otherwise: Sequence[Token] | None = None  # if given, the file may be missing

    @property
    def moves(self) -> bool:
        """Whether the names in that file are relative to its own folder."""
        return self.command.text in _IMPORTS or self.command.text in _SUBFILES

    @property
    def reads(self) -> bool:
        return self.command.text != r"\IfFileExists"

    def find(self, files: Files, *, may_have_moved: bool) -> Path:
        try:
            return files.find(self.name, SUFFIXES)
        except NotLoaded:
            if may_have_moved and (path := files.find_moved(self.name, SUFFIXES)):
                return path
            raise


def inclusion_in(command: Token, stream: Stream, expand: Callable[[list[Token]], list[Token]]) -> Inclusion:
    """Take the command's arguments from the stream."""
    stream.accept("*")
    stream.option()
    is_braced = stream.next_text() == "{"
    written = stream.argument()
    while not is_braced and len(stream.peek()) == 1 and stream.peek() not in (*BLANKS, "}"):
        written.append(stream.take())
    name = text_of(expand(written)).strip('"')
    if command.text in _IMPORTS:
        name = os.path.join(name, text_of(expand(stream.argument())))
    if command.text in _IF_THERE:
        return Inclusion(command, name, stream.argument(), stream.argument())
    return Inclusion(command, name)
