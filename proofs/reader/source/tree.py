"""The one tree that every format is read into."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from typing import NamedTuple

from proofs.reader.source.tokens import Place, Source, Tokens

UNCHECKED_FOOTNOTE = "a display in a footnote is not checked"


class Look(Flag):
    PLAIN = 0
    ITALIC = auto()
    BOLD = auto()
    CODE = auto()
    LISTING = auto()  # lines of code
    PICTURE = auto()
    CITATION = auto()


class Span(NamedTuple):
    """A stretch of prose as a page shows it. Of a picture, the text is its description or its file."""

    text: str
    look: Look = Look.PLAIN


@dataclass(frozen=True)
class Text:
    """Prose without its markup. Code, a citation or a picture leaves the word `[other]`.

    Any run of blanks is one space, or one line break if the source's line ends there.
    `spans` are the same for showing, with the emphasis and with what each `[other]` stands for.
    """

    words: str
    place: Place
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Formula:
    """Maths with its macros expanded, and without its outer delimiters or environment.

    `environment` is that environment's name without a star, if it had one. `\\label` and `\\tag` stay among
    the tokens, and a label that Markdown writes outside the maths is added as a `\\label`.
    With a `fault`, such as a missing `$$` or a macro that never ends, the tokens are only for showing.
    """

    tokens: Tokens
    is_displayed: bool
    place: Place
    environment: str = ""
    fault: str = ""


@dataclass(frozen=True)
class Reference:
    """`\\eqref{label}` or its kin in any format."""

    label: str
    place: Place


@dataclass(frozen=True)
class Comment:
    """A comment in prose. Comment lines that follow each other are one, with a line break in the words."""

    content: tuple[Text | Formula, ...]
    place: Place
    is_in_formula: bool = False  # it was written inside the formula that it precedes


Inline = Text | Formula | Reference | Comment


@dataclass(frozen=True)
class Paragraph:
    """Displays stand inside paragraphs. One with blank lines around it is a paragraph of its own."""

    content: tuple[Inline, ...]


class Kind(Enum):
    SECTION = "section"  # any heading, with all up to the next one of its level
    FRAME = "frame"  # a slide, or what stands between horizontal rules
    PROBLEM = "problem"  # also an exercise or a question
    PART = "part"  # of a problem: \part, "(a)"
    ITEM = "item"  # of any other list; a cell of a table
    CASE = "case"  # also a base case and an inductive step
    THEOREM = "theorem"  # also a lemma, corollary, proposition, claim or fact
    PROOF = "proof"  # also a solution or an answer
    DEFINITION = "definition"
    ASSUMPTION = "assumption"
    EXAMPLE = "example"
    ASIDE = "aside"  # a remark, note, quotation, caption or algorithm


class Form(Enum):
    """How a division is written, whatever its kind."""

    BOX = "box"  # an environment, a directive or a div
    HEADING = "heading"
    RULE = "rule"
    RUN_IN = "run-in"
    BULLET = "bullet"
    NUMBER = "number"
    CELL = "cell"
    QUOTE = "quote"


class Setting(NamedTuple):
    """What only a page needs to know of a division."""

    form: Form = Form.BOX
    name: str = ""  # of a box, such as "lemma"; the number written on an item
    row: int = 0  # the same for the cells of one row
    column: int = 0


@dataclass(frozen=True)
class Division:
    """A part of the document. `title` is its heading, with a run-in one such as "Case 2: $x < 0$".

    It `is_marked` if the markup says where it ends. The end of a run-in one is a guess.
    """

    kind: Kind
    title: tuple[Inline, ...]
    blocks: tuple[Block, ...]
    place: Place
    is_marked: bool = True
    setting: Setting = field(default_factory=Setting)


Block = Paragraph | Division


@dataclass(frozen=True)
class Remark:
    """Something that was left out. It `is_error` if that is a chapter, or maths that renders."""

    place: Place
    message: str
    is_error: bool = False


@dataclass(frozen=True)
class Document:
    """The title, the footnotes and a notebook's code are never checked, and are read only on request."""

    blocks: tuple[Block, ...]
    remarks: tuple[Remark, ...] = ()
    title: tuple[Inline, ...] = ()
    footnotes: tuple[Paragraph, ...] = ()
    code_cells: tuple[Source, ...] = ()
