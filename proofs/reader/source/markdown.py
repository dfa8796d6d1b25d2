"""The structure of a Markdown page, in all its dialects, read line by line so that offsets are kept."""

import re
import textwrap
from collections.abc import Callable
from typing import assert_never

from proofs.reader.source.draft import OTHER, Draft, Node, Passage, Words, has_content, outline
from proofs.reader.source.expansion import Expander
from proofs.reader.source.latex import read_latex
from proofs.reader.source.markdown_boxes import Box, Holds, fenced_box
from proofs.reader.source.markdown_containers import ITEM, QUOTE, RULE, Containers
from proofs.reader.source.markdown_maths import labelled
from proofs.reader.source.markdown_prose import Prose
from proofs.reader.source.titles import kind_of_environment, kind_of_title
from proofs.reader.source.tokens import Place, Source
from proofs.reader.source.tree import UNCHECKED_FOOTNOTE, Form, Formula, Kind, Look, Remark, Setting, Span

_UNDERLINE = re.compile(r"(?:={2,}|-{2,})[ \t]*$", re.MULTILINE)
_HEADING = re.compile(
    r"(?P<hashes>#{1,6})(?:[ \t]+|$|(?=[A-Z][a-z]))|<h(?P<level>[1-6])\b[^<>]*>", re.MULTILINE
)
_FENCE = re.compile(r"(?P<fence>`{3,}+(?![^\n`]*```)|~{3,}+|:{3,}+)[ \t]*(?P<info>[^\n]*)")
_ADMONITION = re.compile(
    r"""(?:!!!|\?\?\?\+?|===(?= +"))[ \t]*(?P<name>[\w-]*)[^"\n]*(?:"(?P<title>[^\n]*)")?"""
)
_OPTIONS = re.compile(r"(?:[ \t]*:[\w-]+:[^\n]*\n)+|[ \t]*---\n(?:[ \t]*[\w-]+:[^\n]*\n)+[ \t]*---\n")
_INCLUDE = re.compile(
    r"""\{\{<\s*include\s+"?([^\s">]+)"?\s*>\}\}|--8<--\s+"([^"\n]+)"|\{%\s*include_relative\s+(\S+)\s*%\}"""
)
_SILENT = re.compile(
    r"\([\w:-]+\)=[ \t]*$|\[[^\[\]\n]+\]:[ \t]+\S+[ \t]*$|\|?[ \t]*:?-+:?[ \t]*\|[-:| \t]*$|\+\+\+",
    re.MULTILINE,
)
_INDENTED_LINES = r"(?:\n(?:(?: {4}|\t)[^\n]*|[ \t]*(?=\n)))*+"
_INDENTED_CODE = re.compile(r"[^\n]*" + _INDENTED_LINES)
_FOOTNOTE = re.compile(r"\[\^[^\[\]\s]+\]:[^\n]*(?:\n[^\s\[#][^\n]*)*+" + _INDENTED_LINES)
_BLOCK_STARTS = (QUOTE, ITEM, RULE, _HEADING, _FENCE, _ADMONITION)
_CODE_INDENT = 4


class Page:
    def __init__(
        self,
        source: Source,
        expander: Expander,
        draft: Draft,
        include: Callable[[str, Place], None],
        prose: Prose,
    ) -> None:
        self._source, self._text = source, source.text
        self._expander, self._draft = expander, draft
        self._include, self._prose = include, prose
        self._containers = Containers(source, draft)

    def read(self, position: int) -> None:
        while position < len(self._text):
            position = self._line(position)
        self._containers.close_from(0)
        self._draft.end_paragraph()

    def _line(self, position: int) -> int:
        """Read the line, with any that its maths or code takes up, and return where the next one starts."""
        containers = self._containers
        start, kept = containers.enter(position)
        is_blank = self._text[start : start + 1] in ("", "\n")
        is_in_paragraph = has_content(self._draft.passage[-20:])
        starts_block = any(pattern.match(self._text, start) for pattern in _BLOCK_STARTS)
        if is_blank or starts_block or not is_in_paragraph:  # or else it is a paragraph's lazy next line
            containers.close_from(kept)
        if is_blank:
            self._draft.end_paragraph()
            return start + 1
        if not is_in_paragraph and not containers and containers.column(start) >= _CODE_INDENT:
            return self._indented_code(start)
        start = containers.open_at(start)
        self._prose.quotes = containers.quotes
        return self._leaf(start)

    def _line_end(self, position: int) -> int:
        return self._text.find("\n", position) + 1 or len(self._text)

    def _leaf(self, start: int) -> int:
        text, place = self._text, self._source.place(start)
        if fence := _FENCE.match(text, start):
            return self._fence(fence)
        if underline := _UNDERLINE.match(text, start):
            passage = self._draft.passage
            if has_content(passage) and not any(isinstance(p, Formula) and p.is_displayed for p in passage):
                self._draft.heading(
                    1 if text[start] == "=" else 2, self._draft.take_passage(), passage[0].place
                )
                return underline.end() + 1
        if RULE.match(text, start):
            self._draft.rule(place)
        elif heading := _HEADING.match(text, start):
            return self._heading(heading, place)
        elif admonition := _ADMONITION.match(text, start):
            box = Box(Holds.PROSE, kind_of_environment(admonition["name"]) or Kind.ITEM)
            node = self._node(box, self._title(*admonition.span("title")), place, admonition["name"])
            self._containers.open_indented(node, start)
        elif included := _INCLUDE.match(text, start):
            self._include(included[1] or included[2] or included[3], place)
        elif footnote := _FOOTNOTE.match(text, start):
            if "$$" in footnote[0]:
                self._expander.remarks.append(Remark(place, UNCHECKED_FOOTNOTE))
            self._draft.footnotes.append(Words(footnote[0], self._source, start))
            return footnote.end()
        elif text.startswith("% ", start) and not self._draft.passage:  # MyST's comment
            self._prose.comment(start, start + 1, self._line_end(start))
        elif not _SILENT.match(text, start):
            return self._row(start) if text.startswith("|", start) else self._paragraph_line(start)
        return self._line_end(start)

    def _paragraph_line(self, start: int) -> int:
        end = self._prose.read_line(start)
        self._containers.close_elements(start, end)
        return end

    def _title(self, start: int, end: int) -> Passage:
        self._draft.end_paragraph()
        if start < end:
            self._prose.read_line(start, end)
        return self._draft.take_passage()

    def _heading(self, heading: re.Match[str], place: Place) -> int:
        self._draft.end_paragraph()
        end = self._prose.read_line(heading.end())
        title = self._draft.take_passage()
        self._draft.heading(int(heading["level"] or len(heading["hashes"])), title, place)
        return end

    def _row(self, start: int) -> int:
        position, column = start + 1, 0
        while position < len(self._text) and self._text[position - 1] != "\n":
            setting = Setting(Form.CELL, row=start, column=column)
            cell = self._draft.open(Node(Kind.ITEM, self._source.place(position), setting=setting))
            position = self._prose.read_line(position, is_row=True)
            self._draft.close(cell)
            column += 1
        return position

    def _node(self, box: Box, title: Passage, place: Place, name: str) -> Node | None:
        """A box that is only a note by its type may be a solution by its title."""
        kind = box.kind
        if kind in (None, Kind.ASIDE, Kind.ITEM, Kind.EXAMPLE):
            kind = kind_of_title(outline(title)) or kind
        return Node(kind, place, title, setting=Setting(name=name)) if kind else None

    def _fence(self, found: re.Match[str]) -> int:
        fence, info, place = found["fence"], found["info"].strip(), self._source.place(found.start())
        content = self._line_end(found.start())
        if not info and (self._containers.close_marked(fence) or fence.startswith(":")):
            return content
        box = fenced_box(fence, info)
        options = _OPTIONS.match(self._text, content) if info.startswith("{") else None
        content = options.end() if options else content
        if box.holds is Holds.PROSE:
            start, end = box.title or (0, 0)
            title = self._title(found.start("info") + start, found.start("info") + end)
            self._containers.open_marked(self._node(box, title, place, info), fence)
            return content
        closing = re.compile(rf"^[ \t>]*{fence}{fence[0]}*[ \t]*$", re.MULTILINE).search(self._text, content)
        end = closing.start() if closing else len(self._text)
        match box.holds:
            case Holds.MATHS:
                label = re.search(r"label:[ \t]*(\S+)", options[0]) if options else None
                start = found.start("info") + len("{math}") if info.startswith("{math} ") else content
                formula = self._prose.maths((start, end), found.start(), is_displayed=True)
                self._prose.add(labelled(formula, label[1] if label else ""))
            case Holds.LATEX:
                read_latex(self._source, self._expander, self._draft, (content, end))
            case Holds.FILE:
                self._include(box.file, place)
            case Holds.CODE:
                self._code(found.start(), self._text[content:end])
            case _:
                assert_never(box.holds)
        return self._line_end(end)

    def _code(self, start: int, code: str) -> None:
        self._draft.end_paragraph()
        self._draft.add(Words(OTHER, self._source, start, Span(textwrap.dedent(code), Look.LISTING)))
        self._draft.end_paragraph()

    def _indented_code(self, start: int) -> int:
        if self._text.startswith("<", start):
            return self._paragraph_line(start)
        block = _INDENTED_CODE.match(self._text, start)
        assert block
        if "$$" in block[0] or r"\begin{" in block[0]:
            message = "this indented block is code to Markdown, so its maths was not checked"
            self._expander.remarks.append(Remark(self._source.place(start), message))
        self._code(start, " " * self._containers.column(start) + block[0])
        return block.end() + 1
