"""What the template draws. It chooses the macro for a part by the name of its class."""

from __future__ import annotations

from dataclasses import dataclass, field

from markupsafe import Markup

from proofs.report.derivation_page.placing import Mark


@dataclass
class Words:
    """`looks` are classes of the style sheet."""

    text: str
    looks: str = ""


@dataclass
class Link:
    text: str
    target: str


@dataclass
class Maths:
    """A formula within a line."""

    markup: Markup
    marks: list[Mark]


@dataclass
class Line:
    """A row of a display."""

    cells: list[Markup]
    marks: list[Mark]
    number: str = ""
    ids: list[str] = field(default_factory=list)
    is_words: bool = False


@dataclass
class Display:
    lines: list[Line]
    is_three_columns: bool = False  # the sign has a column of its own

    @property
    def columns(self) -> int:
        return max(len(line.cells) for line in self.lines)


@dataclass
class Listing:
    code: str
    summary: str = ""  # if it has one, it starts folded


@dataclass
class Aside:
    """A comment of the author's that holds a finding."""

    content: list[Part]


@dataclass
class Notes:
    """Findings about a whole passage."""

    marks: list[Mark]


@dataclass
class Prose:
    content: list[Part]


@dataclass
class Heading:
    content: list[Part]
    depth: int
    id: str
    plain: list[Part]  # without marks, for the table of contents


@dataclass
class Title:
    """The words that run into the start of a theorem, a proof or an item."""

    content: list[Part]


@dataclass
class Box:
    looks: str
    content: list[Part]


@dataclass
class Items:
    looks: str
    start: int | None  # None for bullets
    items: list[list[Part]] = field(default_factory=list)


@dataclass
class Table:
    rows: dict[int, dict[int, list[Part]]] = field(default_factory=dict)


Part = (
    Words | Link | Maths | Display | Listing | Aside | Notes | Prose | Heading | Title | Box | Items | Table
)
