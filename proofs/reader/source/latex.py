"""The structure of a LaTeX document: sections, environments, lists and tables."""

from dataclasses import dataclass

from proofs.reader.limits import MAX_DIVISION_DEPTH
from proofs.reader.source.draft import OTHER, Draft, Node, Passage, Words, outline
from proofs.reader.source.expansion import Expander
from proofs.reader.source.latex_prose import Prose
from proofs.reader.source.overlays import take_specification
from proofs.reader.source.scanning import PARAGRAPH
from proofs.reader.source.stream import Stream
from proofs.reader.source.titles import kind_of_environment, kind_of_title
from proofs.reader.source.tokens import Source, Token
from proofs.reader.source.tree import Form, Formula, Kind, Look, Setting, Span
from proofs.reader.source.vocabulary import DISPLAYS, SECTIONS, commands, environment_of

_PICTURES = ("tikzpicture", "tikzcd", "pgfpicture", "picture", "pspicture", "axis", "forest", "circuitikz")
_NOT_READ = (*_PICTURES, "thebibliography", "asy", "CCSXML")
_EXAM_LISTS = ("questions", "parts", "subparts", "subsubparts")
_EXAM_ITEMS = {
    **dict.fromkeys(commands("question titledquestion bonusquestion"), Kind.PROBLEM),
    **dict.fromkeys(commands("part subpart subsubpart bonuspart"), Kind.PART),
    **dict.fromkeys(commands("choice CorrectChoice correctchoice"), Kind.ASIDE),
}
_TABLES = {"tabular": 1, "longtable": 1, "tabularx": 2, "tabulary": 2}
# Environments with arguments that are not prose, with the number of those.
_ARGUMENTS = {
    **_TABLES,
    "minipage": 1,
    "column": 1,
    "multicols": 1,
    "subfigure": 1,
    "wrapfigure": 2,
    "list": 2,
}
_BLOCKS = ("block", "alertblock", "exampleblock")
_WITHIN_A_PARAGRAPH = ("subequations", "center", "small", "footnotesize", "scriptsize", "tiny", "large")
_RELATIONS = ("=", "<", ">", *commands("le leq ge geq ne neq in"))


@dataclass
class _Environment:
    name: str
    node: Node | None = None  # its own division
    item: Node | None = None  # its latest item or cell


def read_latex(source: Source, expander: Expander, draft: Draft, span: tuple[int, int] | None = None) -> None:
    _Reader(expander, draft).read(Stream(expander.expand_file(source, span)))
    draft.end_paragraph()


class _Reader:
    def __init__(self, expander: Expander, draft: Draft) -> None:
        self._kinds = expander.definitions.kinds
        self._draft = draft
        self._prose = Prose(expander, draft)
        self._environments = [_Environment("")]

    def read(self, stream: Stream) -> None:
        while stream:
            token = stream.take()
            text = token.text
            if text in (PARAGRAPH, r"\par"):
                self._draft.end_paragraph()
            elif text in ("&", r"\\") and self._environments[-1].name in _TABLES:
                self._next_cell(token)
            elif text[0] != "\\" or not self._shapes(token, stream):
                self._prose.read(token, stream)

    def _shapes(self, token: Token, stream: Stream) -> bool:
        """Act on a command, and say whether it was one that gives the document its shape."""
        text = token.text
        if text.startswith(r"\begin{") and environment_of(text) not in DISPLAYS:
            self._begin(token, stream)
        elif text.startswith(r"\end{"):
            self._end(environment_of(text))
        elif text == r"\item":
            self._item(token, stream)
        elif text in _EXAM_ITEMS and self._is_in_exam(text):
            title = self._title(stream.group()) if text == r"\titledquestion" else []
            stream.option()
            self._next_item(Node(_EXAM_ITEMS[text], token.place, title, setting=Setting(Form.NUMBER)))
        elif text in SECTIONS:
            stream.accept("*")
            stream.option()
            self._draft.heading(SECTIONS.index(text), self._title(stream.argument()), token.place)
        elif text == r"\frametitle":
            take_specification(stream)
            title = self._title(stream.argument())
            if self._draft.innermost.kind is Kind.FRAME:
                self._draft.innermost.title = title
        elif text == r"\caption":
            stream.option()
            caption = self._title(stream.argument())
            node = Node(Kind.ASIDE, token.place, children=[caption], setting=Setting(name="caption"))
            self._draft.close(self._draft.open(node))
        else:
            return False
        return True

    def _is_in_exam(self, command: str) -> bool:
        return command != r"\part" or any(outer.name in _EXAM_LISTS for outer in self._environments)

    def _title(self, tokens: list[Token] | None) -> Passage:
        return self._prose.passage(tokens or [])

    def _begin(self, token: Token, stream: Stream) -> None:
        name = environment_of(token.text)
        if name in _NOT_READ:
            closer = token.text.replace(r"\begin", r"\end")
            depth = 1
            while stream and depth:
                text = stream.take().text
                depth += (text == token.text) - (text == closer)
            self._draft.add(Words(OTHER, token.source, token.start, Span(name, Look.PICTURE)))
            return
        take_specification(stream)
        option = None if name in _WITHIN_A_PARAGRAPH else stream.option()
        for _ in range(_ARGUMENTS.get(name, 0)):
            stream.group()
        kind = self._kinds.get(name) or kind_of_environment(name)
        title: Passage = []
        if kind is Kind.FRAME or name in _BLOCKS:
            title = self._title(stream.group() if stream.peek() == "{" else None)
            kind = kind or kind_of_title(outline(title)) or Kind.ITEM
        elif kind:
            title = self._title(option)
        if name not in _WITHIN_A_PARAGRAPH:
            self._draft.end_paragraph()
        if len(self._environments) <= MAX_DIVISION_DEPTH:
            node = (
                self._draft.open(Node(kind, token.place, title, setting=Setting(name=name))) if kind else None
            )
            self._environments.append(_Environment(name, node))
            if name in _TABLES:
                self._next_cell(token)

    def _end(self, name: str) -> None:
        if name not in _WITHIN_A_PARAGRAPH:
            self._draft.end_paragraph()
        while any(environment.name == name for environment in self._environments[1:]):
            environment = self._environments.pop()
            if division := environment.node or environment.item:
                self._draft.close(division)
            if environment.name == name:
                return

    def _item(self, token: Token, stream: Stream) -> None:
        take_specification(stream)
        title = self._title(stream.option())
        take_specification(stream)
        name = self._environments[-1].name
        kind = kind_of_title(outline(title)) or (Kind.CASE if _has_relation(title) else Kind.ITEM)
        if name in _EXAM_LISTS:
            kind = Kind.PROBLEM if name == "questions" else Kind.PART
        is_numbered = "enum" in name or kind is Kind.PART
        if kind is Kind.PART and name not in _EXAM_LISTS:
            kind = Kind.ITEM  # it becomes a part if it turns out to be within a problem
        setting = Setting(Form.NUMBER if is_numbered or name in _EXAM_LISTS else Form.BULLET)
        self._next_item(Node(kind, token.place, title, is_numbered=is_numbered, setting=setting))

    def _next_cell(self, token: Token) -> None:
        before = self._environments[-1].item
        if before and token.text == "&":
            setting = before.setting._replace(column=before.setting.column + 1)
        else:
            setting = Setting(Form.CELL, row=before.setting.row + 1 if before else 0)
        self._next_item(Node(Kind.ITEM, token.place, setting=setting))

    def _next_item(self, node: Node) -> None:
        environment = self._environments[-1]
        self._draft.close(environment.item)
        if len(self._environments) == 1:
            # With no list around it, the next section has to end it.
            node.level = len(SECTIONS) + (node.kind is not Kind.PROBLEM)
            self._draft.start(node)
        else:
            environment.item = self._draft.open(node)


def _has_relation(title: Passage) -> bool:
    formulas = (piece for piece in title if isinstance(piece, Formula))
    return any(token.text in _RELATIONS for formula in formulas for token in formula.tokens)
