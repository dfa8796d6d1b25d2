"""Macros that are written in a site's settings: YAML, JavaScript, Python or HTML. Nothing is run."""

import re

from proofs.reader.source.expansion import Expander
from proofs.reader.source.macros import Macro, Parameter, Takes, latex
from proofs.reader.source.packages import PACKAGES

_DEFINITION = re.compile(
    r"(\\?)\\(?:(?:re)?newcommand|providecommand|g?def|Declare(?:Math|Paired)\w+|usepackage)\b"
)
_PART = re.compile(
    r"[ \t]*(?:\\(?!begin\b)[A-Za-z@]+\*?|\[[^\[\]\n]{0,200}\]|#\d|[*=])|\s{0,20}(?P<group>\{)"
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_LONGEST_DEFINITION = 5000

_TABLE = re.compile(r"""(?:(?i:macros)|\bmath)["']?\]?[ \t]*[:=][ \t]*(?:(?P<brace>\{)|(?=\n))""")
_STRING = r"""(?:r?"(?:[^"\\\n]|\\.){0,2000}+"|r?'(?:[^'\n]|''){0,2000}+')"""
_ENTRY = re.compile(
    rf"""(?:\s|,|//[^\n]*+|\#[^\n]*+)*+ (?:r?["'])?\\{{0,2}}(?P<name>[A-Za-z]+)["']?[ \t]*:\s*(?:macro:\s*)?
         (?:(?:\[|-)\s*(?P<body>{_STRING})\s*(?:[,-]\s*\d\s*(?:,\s*(?P<default>{_STRING})\s*)?)?\]?
           | (?P<string>{_STRING}) | (?P<plain>\\[^\n]*+))""",
    re.VERBOSE,
)


def learn_settings(text: str, expander: Expander) -> None:
    """Learn MathJax's, KaTeX's and MyST's tables of macros, and any definition that is written in LaTeX."""
    if re.search(r"\[tex\]/physics|\\require\{physics\}", text):
        expander.expand(latex(PACKAGES["physics"]))
    position = 0
    while table := _TABLE.search(text, position):
        position = table.end()
        while entry := _ENTRY.match(text, position):
            body = entry["plain"] or _unquoted(entry["body"] or entry["string"])
            parameters = [Parameter()] * max(map(int, re.findall(r"#(\d)", body)), default=0)
            if entry["default"] and parameters:
                parameters[0] = Parameter(Takes.OPTION, default=latex(_unquoted(entry["default"])))
            expander.macros.define("\\" + entry["name"], Macro(latex(body), parameters))
            position = entry.end()
    position = 0
    while found := _DEFINITION.search(text, position):
        if found[1]:  # it stands in a string, with its backslashes doubled
            line = text[found.start() : found.start() + _LONGEST_DEFINITION].partition("\n")[0]
            written = line.replace("\\\\", "\\")
            end = definition_end(written, 0, len(written))
            expander.expand(latex(written[:end]))
            position = found.start() + end
        else:
            position = definition_end(text, found.start(), len(text))
            expander.expand(latex(text[found.start() : position]))


def definition_end(text: str, position: int, limit: int) -> int:
    """Where a LaTeX definition ends that stands in other text."""
    limit = min(limit, position + _LONGEST_DEFINITION)
    while part := _PART.match(text, position, limit):
        position = part.end()
        if part["group"]:
            depth = 1
            for brace in _BRACE.finditer(text, position, limit):
                depth += (brace[0] == "{") - (brace[0] == "}")
                if not depth:
                    position = brace.end()
                    break
            else:
                return limit
    return position


def _unquoted(string: str) -> str:
    """Whether quotes undo a doubled backslash depends on the language, so the string itself decides."""
    inner = string.removeprefix("r")[1:-1]
    return inner if re.search(r"(?<!\\)\\[A-Za-z]", inner) else inner.replace("\\\\", "\\")
