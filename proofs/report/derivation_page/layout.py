"""A document's divisions as parts of the page: headings, theorems, lists and tables."""

import re
from collections.abc import Sequence
from dataclasses import replace

from proofs.reader.source.titles import kind_of_environment, kind_of_title
from proofs.reader.source.tree import Block, Division, Document, Form, Kind, Paragraph, Text
from proofs.report.derivation_page.parts import Box, Heading, Items, Part, Prose, Table, Title, Words
from proofs.report.derivation_page.passages import Passages, listing
from proofs.report.derivation_page.placing import Mark, Placing

# For an environment with a short name, where its kind would give another word.
_NAMES = ("lemma", "corollary", "proposition", "solution", "answer", "exercise", "remark")
_UNNAMED = (Kind.SECTION, Kind.FRAME, Kind.ITEM, Kind.PART, Kind.CASE)


class Layout:
    """`marks` are in the order of the page, and `elsewhere` has those with no place in the document."""

    def __init__(self, document: Document, marks: Sequence[Mark], prefix: str) -> None:
        placing = Placing(document.blocks, marks)
        self._prefix = prefix
        self._passages = Passages(document.blocks, placing, prefix)
        self._unmarked = Passages((), Placing((), ()), prefix)
        self._code_cells = [cell for cell in reversed(document.code_cells) if cell.text.strip()]
        self.marks, self.elsewhere = placing.in_order, placing.elsewhere
        self.headings: list[Heading] = []
        self.title = self._unmarked.parts(document.title)
        self.body = [*self._blocks(document.blocks, 0), *self._code_before(float("inf"))]
        self.footnotes = [
            Prose(
                [
                    Words(f"line {note.content[0].place.line}", "citation"),
                    Words(" "),
                    *self._unmarked.parts(note.content),
                ]
            )
            for note in document.footnotes
            if note.content
        ]

    def _blocks(self, blocks: Sequence[Block], depth: int) -> list[Part]:
        parts: list[Part] = []
        for block in blocks:
            if isinstance(block, Division):
                parts += self._code_before(block.place.cell or 0)
                self._add_division(block, parts, depth)
            elif block.content:
                parts += self._code_before(block.content[0].place.cell or 0)
                parts += self._paragraph(block)
        return parts

    def _paragraph(self, paragraph: Paragraph) -> list[Part]:
        content = self._passages.parts(paragraph.content)
        is_blank = all(isinstance(part, Words) and not part.text.strip() for part in content)
        return [] if is_blank else [Prose(content)]

    def _code_before(self, cell: float) -> list[Part]:
        parts: list[Part] = []
        while self._code_cells and (self._code_cells[-1].cell or 0) < cell:
            source = self._code_cells.pop()
            parts.append(listing(source.text, f"code in cell {source.cell}"))
        return parts

    def _add_division(self, division: Division, parts: list[Part], depth: int) -> None:
        """An item or a cell joins the list or the table that `parts` ends with."""
        form, name, row, column = division.setting
        last = parts[-1] if parts else None
        if form is Form.HEADING or (division.kind is Kind.FRAME and division.title):
            content = self._headed(division, depth)
            parts += content if form is Form.HEADING else [Box("frame", content)]
        elif form is Form.CELL:
            if not isinstance(last, Table) or (row, column) <= _last_cell(last):
                parts.append(last := Table())
            last.rows.setdefault(row, {})[column] = self._titled(division, depth)
        elif form in (Form.BULLET, Form.NUMBER):
            looks = "titled" if division.title else "parts" if division.kind is Kind.PART and not name else ""
            start = (int(name) if name.isdecimal() else 1) if form is Form.NUMBER else None
            if not isinstance(last, Items) or (last.looks, last.start is None) != (looks, start is None):
                parts.append(last := Items(looks, start))
            last.items.append(self._titled(division, depth))
        else:
            looks = "caption" if name == "caption" else f"{form.value} {division.kind.value}"
            content = (
                self._blocks(division.blocks, depth) if form is Form.RULE else self._titled(division, depth)
            )
            parts.append(Box(looks, content))

    def _headed(self, division: Division, depth: int) -> list[Part]:
        target = f"{self._prefix}-heading-{len(self.headings) + 1}"
        heading = Heading(
            self._passages.parts(division.title), depth, target, self._unmarked.parts(division.title)
        )
        self.headings.append(heading)
        return [heading, *self._blocks(division.blocks, depth + 1)]

    def _titled(self, division: Division, depth: int) -> list[Part]:
        match division.blocks:
            case [Division() as only] if only.setting.form is Form.HEADING and not division.title:
                # Quarto names a theorem by a heading inside it.
                division = replace(division, title=only.title, blocks=only.blocks)
        title = self._passages.parts(division.title)
        if name := _name_of(division):
            title = [Words(f"{name} ("), *title, Words(").")] if title else [Words(f"{name}.")]
        content = self._blocks(division.blocks, depth)
        if not title:
            return content
        if content and isinstance(content[0], Prose):
            return [Prose([Title(title), *content[0].content]), *content[1:]]
        return [Prose([Title(title)]), *content]


def _last_cell(table: Table) -> tuple[int, int]:
    row = next(reversed(table.rows))
    return row, max(table.rows[row])


def _name_of(division: Division) -> str:
    """The word that a box is printed under, unless its title has it."""
    title = "".join(inline.words for inline in division.title if isinstance(inline, Text))
    if division.setting.form is not Form.BOX or division.kind in _UNNAMED or kind_of_title(title):
        return ""
    words = re.findall("[a-z]+", division.setting.name.lower())
    word = next((word for word in words if kind_of_environment(word) is division.kind), "")
    if kind_of_title(word) or word == "abstract":
        return word.capitalize()
    spelled_out = (name for name in _NAMES if word and name.startswith(word[:4]))
    name = next((name for name in spelled_out if kind_of_title(name) is division.kind), division.kind.value)
    return "" if name == Kind.ASIDE.value else name.capitalize()
