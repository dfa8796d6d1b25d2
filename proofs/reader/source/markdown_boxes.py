"""The lines with which Markdown's dialects open a box: directives, divs, callouts and admonitions."""

import re
from dataclasses import dataclass
from enum import Enum

from proofs.reader.source.titles import kind_of_environment
from proofs.reader.source.tree import Kind


class Holds(Enum):
    PROSE = "prose"
    MATHS = "maths"
    CODE = "code"
    LATEX = "latex"
    FILE = "file"  # nothing, but it names a file to bring in


@dataclass(frozen=True)
class Box:
    holds: Holds
    kind: Kind | None = None
    title: tuple[int, int] | None = None  # a span of the line's text after the fence
    file: str = ""


_DIRECTIVE = re.compile(r"\{(?P<name>[A-Za-z][\w:-]*)\}[ \t]*(?P<title>.*)")
_CHUNK = re.compile(r"\{(?P<name>\w+)[ ,}]")
_CHILD = re.compile(r"""\bchild\s*=\s*(?:c\()?["']([^"']+)["']""")
_TITLE = re.compile(r"""\b(?:title|name)=["']([^"']*)["']""")
_CODE = re.compile(
    r"code.*|sourcecode|literalinclude|raw|eval-rst|mermaid|tikz|graphviz|dot|toctree|tableofcontents|image"
    r"|bibliography|index|r|python|julia|bash|sh|ojs|css|js|sql|stan|rcpp|cat|ipython3?|youtube|glue.*",
    re.IGNORECASE,
)
_QUARTO_PREFIXES = {"exr": Kind.PROBLEM, "prp": Kind.THEOREM, "cnj": Kind.THEOREM}


def fenced_box(fence: str, info: str) -> Box:
    """What a fence of backticks, tildes or colons opens, by the text after it."""
    if info in ("math", "katex", "{math}") or info.startswith("{math}"):
        return Box(Holds.MATHS)
    if info in ("{=latex}", "{=tex}"):
        return Box(Holds.LATEX)
    if child := _CHILD.search(info):
        return Box(Holds.FILE, file=child[1])
    if directive := _DIRECTIVE.fullmatch(info):
        name = directive["name"]
        if name == "include":
            return Box(Holds.FILE, file=directive["title"].strip())
        if _CODE.fullmatch(name):
            return Box(Holds.CODE)
        if name == "figure":
            return Box(Holds.PROSE, Kind.ASIDE)
        return Box(Holds.PROSE, kind_of_environment(name) or Kind.ITEM, directive.span("title"))
    title = _TITLE.search(info)
    span = title.span(1) if title else None
    if fence.startswith(":"):
        return Box(Holds.PROSE, kind_of_classes(info), span)
    chunk = _CHUNK.match(info)
    kind = kind_of_environment(chunk["name"]) if chunk else None
    if kind or (chunk and chunk["name"] in ("block", "block2", "asis")):
        return Box(Holds.PROSE, kind, span)
    return Box(Holds.CODE)


def kind_of_classes(attributes: str) -> Kind | None:
    """For a div: `{#thm-line .callout-note}` is a theorem first."""
    names = re.findall(r"[A-Za-z]+", _TITLE.sub("", attributes))
    kinds = [kind for name in names if (kind := _QUARTO_PREFIXES.get(name) or kind_of_environment(name))]
    kinds = [kind for kind in kinds if kind is not Kind.FRAME]
    return min(kinds, key=lambda kind: kind is Kind.ASIDE, default=None)
