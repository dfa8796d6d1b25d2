"""The top-level statements of a script or notebook, without running any."""

import ast
import json
import linecache
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from proofs.empirical.adapting.errors import Explained

_MAX_FILE_BYTES, _MAX_CODE_CHARACTERS = 100 * 2**20, 10**6
# A line for IPython: a magic, a shell command or a request for help.
_MAGIC = re.compile(r"(\s*)(?:(?:\w+\s*=\s*)?[%!]|\?|pip\s+install|[\w.]+\?+\s*$)")


class Cell(NamedTuple):
    """`name` is what a traceback calls it. A script is one cell."""

    name: str
    text: str

    def statements(self) -> list[ast.stmt]:
        """Raises SyntaxError."""
        lines = self.text.split("\n")
        linecache.cache[self.name] = (len(self.text), None, [f"{line}\n" for line in lines], self.name)
        with warnings.catch_warnings(action="ignore"):
            try:
                return ast.parse(self.text, self.name).body
            except SyntaxError:
                plain = [f"{magic[1]}pass" if (magic := _MAGIC.match(line)) else line for line in lines]
                return ast.parse("\n".join(plain), self.name).body


def cells_of(path: Path) -> list[Cell]:
    if not path.is_file():
        raise Explained("there is no such file")
    if not is_source(path):
        raise Explained("it is neither a Python file nor a notebook")
    if path.stat().st_size > _MAX_FILE_BYTES:
        raise Explained(f"it is larger than {_MAX_FILE_BYTES >> 20} MiB")
    text, name = path.read_text(encoding="utf-8-sig", errors="replace"), str(path.absolute())
    cells = list(_code_cells(text, name)) if is_notebook(path) else [Cell(name, text)]
    if sum(len(cell.text) for cell in cells) > _MAX_CODE_CHARACTERS:
        raise Explained(f"it has more than {_MAX_CODE_CHARACTERS:,} characters of code")
    return cells


def is_source(path: Path) -> bool:
    return path.suffix.lower() in (".py", ".ipynb")


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def _code_cells(text: str, name: str) -> Iterator[Cell]:
    try:
        for number, cell in enumerate(json.loads(text)["cells"], start=1):
            if cell["cell_type"] == "code":
                yield Cell(f"{name}, cell {number}", "".join(cell["source"]).replace("\r\n", "\n"))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise Explained(f"it is no notebook of format 4 ({type(error).__name__}: {error})") from None
