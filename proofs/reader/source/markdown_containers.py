"""The blocks of a Markdown page that hold other blocks: quotations, items, boxes and HTML elements."""

import re
from dataclasses import dataclass
from enum import Enum

from proofs.reader.limits import MAX_DIVISION_DEPTH
from proofs.reader.source.draft import Draft, Node
from proofs.reader.source.markdown_boxes import kind_of_classes
from proofs.reader.source.titles import kind_of_environment
from proofs.reader.source.tokens import Source
from proofs.reader.source.tree import Form, Kind, Setting

QUOTE = re.compile(r"[ \t]*> ?")
ITEM = re.compile(r"(?:[-+*]|(?P<number>\d{1,9}|#)[.)])(?:[ \t]|(?=\n))")
RULE = re.compile(r"(?:([-*_])(?:[ \t]*\1){2,}+|<hr ?/?>)[ \t]*$", re.MULTILINE)
_ELEMENT = re.compile(
    r"<(?P<slash>/?)(?P<name>div|details|blockquote|center|figure|table|ul|ol|li|td|p)\b(?P<rest>[^<>]*)>"
)
_ELEMENT_KINDS = {"li": Kind.ITEM, "td": Kind.ITEM, "details": Kind.ASIDE, "blockquote": Kind.ASIDE}
_ELEMENT_FORMS = {"li": Form.BULLET, "blockquote": Form.QUOTE}
_CLASS = re.compile(r"""class=["']([^"']*)""")
_ENVIRONMENT = re.compile(r"\\(?P<side>begin|end)\{(?P<name>[A-Za-z]+)\*?\}")
_INDENT = re.compile(r"[ \t]*")
_LEAST_INDENT = 2  # the dialects differ in how much more they ask for


class _Ends(Enum):
    QUOTE = "at a line without >"
    INDENT = "at a line that is not indented"
    MARK = "at its closing mark"


@dataclass(frozen=True)
class _Container:
    ends: _Ends
    node: Node | None
    indent: int = 0  # the column of its content
    closer: str = ""


class Containers:
    """Those that are open at the line being read."""

    def __init__(self, source: Source, draft: Draft) -> None:
        self._source, self._text, self._draft = source, source.text, draft
        self._open: list[_Container] = []
        self._line_start = 0

    def __bool__(self) -> bool:
        return bool(self._open)

    @property
    def quotes(self) -> int:
        return sum(container.ends is _Ends.QUOTE for container in self._open)

    def column(self, position: int) -> int:
        return len(self._text[self._line_start : position].expandtabs(4))

    def enter(self, position: int) -> tuple[int, int]:
        """Start a line. Returns where its own text starts, and how many containers go on in it."""
        self._line_start = position
        start = self._skip_indent(position)
        for count, container in enumerate(self._open):
            if container.ends is _Ends.QUOTE:
                if not (quote := QUOTE.match(self._text, start)):
                    return start, count
                start = self._skip_indent(quote.end())
            elif self._text[start : start + 1] != "\n" and self.column(start) < container.indent:
                return start, count
        return start, len(self._open)

    def open_at(self, start: int) -> int:
        """Act on the marks that start the line's own text, and return where they end."""
        while (end := self._mark_at(start)) is not None:
            start = self._skip_indent(end)
        return start

    def open_indented(self, node: Node | None, start: int) -> None:
        self._push(_Container(_Ends.INDENT, node, self.column(start) + _LEAST_INDENT))

    def open_marked(self, node: Node | None, closer: str) -> None:
        self._push(_Container(_Ends.MARK, node, closer=closer))

    def close_from(self, count: int) -> None:
        while len(self._open) > count:
            self._draft.close(self._open.pop().node)

    def close_marked(self, closer: str) -> bool:
        for count in reversed(range(len(self._open))):
            if self._open[count].closer == closer:
                self.close_from(count)
                return True
        return False

    def close_elements(self, start: int, end: int) -> None:
        """Act on the end tags in a line of prose, other than those of elements that start in it."""
        inner: set[str] = set()
        for element in _ELEMENT.finditer(self._text, start, end):
            if not element["slash"]:
                inner.add(element["name"])
            elif element["name"] not in inner:
                self.close_marked(element["name"])

    def _skip_indent(self, position: int) -> int:
        indent = _INDENT.match(self._text, position)
        return indent.end() if indent else position

    def _push(self, container: _Container) -> None:
        self._draft.end_paragraph()
        if len(self._open) < MAX_DIVISION_DEPTH:
            self._open.append(container)
            if container.node:
                self._draft.open(container.node)

    def _mark_at(self, start: int) -> int | None:
        text, place = self._text, self._source.place(start)
        has_room = len(self._open) < MAX_DIVISION_DEPTH
        if has_room and (quote := QUOTE.match(text, start)):
            self._push(_Container(_Ends.QUOTE, Node(Kind.ASIDE, place, setting=Setting(Form.QUOTE))))
            return quote.end()
        if has_room and (item := ITEM.match(text, start)) and not RULE.match(text, start):
            number = item["number"]
            setting = Setting(Form.NUMBER, number) if number else Setting(Form.BULLET)
            self.open_indented(Node(Kind.ITEM, place, is_numbered=bool(number), setting=setting), start)
            return item.end()
        if element := _ELEMENT.match(text, start):
            if element["slash"]:
                self.close_marked(element["name"])
            elif not element["rest"].endswith("/"):
                kind = kind_of_classes(" ".join(_CLASS.findall(element["rest"])))
                kind = kind or _ELEMENT_KINDS.get(element["name"])
                setting = Setting(_ELEMENT_FORMS.get(element["name"], Form.BOX))
                self.open_marked(Node(kind, place, setting=setting) if kind else None, element["name"])
            return element.end()
        environment = _ENVIRONMENT.match(text, start)
        if environment and (kind := kind_of_environment(environment["name"])):
            if environment["side"] == "begin":
                self.open_marked(
                    Node(kind, place, setting=Setting(name=environment["name"])), environment["name"]
                )
            else:
                self.close_marked(environment["name"])
            return environment.end()
        return None
