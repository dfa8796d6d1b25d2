"""A Markdown document as pieces.

Maths is lifted out before Markdown is parsed, as notebooks do, because a formula's line may well
start with `-`, `+` or `>`.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from proofs.old_reader.macros import Macros
from proofs.old_reader.pieces import (
    Break,
    Comment,
    Formula,
    Heading,
    Piece,
    Remark,
    case_in,
    require_few_formulas,
)
from proofs.old_reader.signs import signs_of, unreadable
from proofs.old_reader.tokens import Place, tokenise
from proofs.old_reader.vocabulary import LAYOUTS

_ENVIRONMENTS = "|".join(map(re.escape, LAYOUTS))
_START = re.compile(
    rf"""<!-- | \$\$ | \\\\?\[ | \\begin\{{(?P<environment>{_ENVIRONMENTS})\}}
      | (?P<macro>\\(?:(?:re)?newcommand|def|DeclareMathOperator|input)\b(?:(?![ ]\$)[^\n])*)
      | (?P<code>(?<!`)(?P<ticks>`{{1,3}})(?!`)(?:[^\n]|\n(?!\s*\n)){{1,1000}}?(?P=ticks))
      | \$`(?P<quoted>[^`\n]{{1,2000}})`\$
      | \\\((?P<round>(?:(?!\\\().){{1,2000}}?)\\\)
      | (?P<price>\$\d[^$]{{0,300}}\s(?=\$[^\s.,;:)]))
      | \$(?P<inline>(?:[^$\\\n]|\\.|\n(?![ \t]*\n)){{1,2000}}+)\$(?!\d)
      | (?P<escape>\\[\\$`])""",
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {"<!--": "-->", "$$": "$$", r"\[": r"\]", r"\\[": r"\\]"}
# Tags, entities, a link's address, Quarto's labels and fences, and what is struck out.
_MARKUP = re.compile(
    r"</?[a-z]+( [^<>\ue000]*)?/?>|&#?\w{1,9};|\]\([^()\s\ue000]*\)|\{#[\w:-]+\}|^:::+( *\{[^{}]*\})?"
    r"|~~[^\s~][^~]{0,2000}~~"
)
_RUNS_ON = re.compile(r"\n#{1,6} |\n[ \t]*\n[^$\\\n]*\$")  # a heading, or a paragraph with inline maths
_MARK = "\ue000"  # from the private use area; it stands around the number of what was lifted out


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).use(front_matter_plugin).disable(["reference", "inline"])


def markdown_pieces(text: str, place: Place, macros: Macros) -> list[Piece]:
    lifter = _Lifter(text.replace(_MARK, "\ufffd"), place, macros)
    masked = re.sub(r"(?m)^<h([1-6])\b", lambda tag: f"{'#' * int(tag[1])} <h", lifter.masked())
    pieces: list[Piece] = []
    for previous, block in pairwise([None, *_parser().parse(masked)]):
        assert block is not None
        if block.type == "inline":
            found = list(lifter.restored(_MARKUP.sub(" ", block.content)))
            # A rule right under a display does not make a heading of it.
            has_display = any(isinstance(piece, Formula) and piece.displayed for piece in found)
            if previous and previous.type == "heading_open" and not (has_display and previous.markup == "-"):
                found = [
                    Heading(int(previous.tag[1])),
                    *(p for p in found if has_display or isinstance(p, Comment)),
                    *([] if has_display else case_in(found)),
                ]
            pieces += [*found, Break()]
        elif block.type in ("list_item_open", "hr", "fence", "code_block"):
            pieces.append(Break(hard=True))
            if block.type == "code_block":
                pieces += [piece for piece in lifter.restored(block.content) if not isinstance(piece, str)]
    return pieces + lifter.remarks


class _Lifter:
    def __init__(self, text: str, place: Place, macros: Macros) -> None:
        self.text, self.place, self.macros = text, place, macros
        self.starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text)]
        self.lifted: list[list[Piece]] = []
        self.remarks: list[Piece] = []
        self.closers: dict[str, int] = {}  # where each kind was last found

    def masked(self) -> str:
        """The text with a numbered mark in the place of each formula and comment."""
        blocks = [
            (self.starts[block.map[0]], self.starts[min(block.map[1], len(self.starts) - 1)], block)
            for block in _parser().parse(self.text)
            if block.map and block.type in ("fence", "code_block", "front_matter")
        ][::-1]
        parts, position = [], 0
        match = _START.search(self.text)
        while match or blocks:
            if blocks and (not match or blocks[-1][0] <= match.start()):
                start, end, block = blocks.pop()
                if start < position:
                    continue
                if block.type == "code_block" and "$$" in block.content:
                    message = "this indented block is code to Markdown, so its maths was not checked"
                    self.remarks.append(Remark(self._place(start), message))
                is_maths = block.info.strip() in ("math", "{math}")
                mark = self._mark([self._formula(block.content, start, "$$", 1)]) + "\n" if is_maths else None
            else:
                assert match
                start = match.start()
                end, mark = self._lift(match)
            parts += [self.text[position:start], self.text[start:end] if mark is None else mark]
            position = end
            if match and match.start() < position:
                match = _START.search(self.text, position)
        return "".join([*parts, self.text[position:]])

    def restored(self, prose: str) -> Iterator[Piece]:
        for index, part in enumerate(re.split(rf"{_MARK}(\d{{1,9}}){_MARK}", prose)):
            if index % 2 == 0:
                yield part
            elif int(part) < len(self.lifted):
                yield from self.lifted[int(part)]

    def _lift(self, match: re.Match[str]) -> tuple[int, str | None]:
        """Where the thing that starts here ends, and its mark if it has one."""
        start = match.start()
        if match["price"]:
            return start + 1, None
        if match["code"] or match["escape"]:
            return match.end(), None
        if match["macro"]:
            self.macros.learn(match["macro"], self._place(start))
            return match.end(), ""
        if inline := match["inline"] or match["round"] or match["quoted"]:
            return match.end(), self._mark([self._formula(inline, start, "")])
        closer = _CLOSERS.get(match[0]) or rf"\end{{{match['environment']}}}"
        if -1 < self.closers.get(closer, 0) < match.end():
            self.closers[closer] = self.text.find(closer, match.end())
        end = self.closers[closer]
        if end < 0 or (match[0] != "<!--" and _RUNS_ON.search(self.text, match.end(), end)):
            place = self._place(start)
            broken = Formula(unreadable(f"{match[0]} is not closed", place), place, "$$")
            return match.end(), self._mark([Break(hard=True), broken])
        inner = self.text[match.end() : end]
        if match[0] == "<!--":
            lifter = _Lifter(re.sub(r"(?m)^[ \t]+", "", inner), self._place(start), self.macros)
            pieces = list(lifter.restored(lifter.masked())) if "<!--" not in inner else []
            return end + len(closer), self._mark([Comment(pieces, self._place(start))])
        if match["environment"]:
            inner = match[0] + inner
        named = re.search(r"\\begin\{(gather|multline)", inner)
        return end + len(closer), self._mark([self._formula(inner, start, named[1] if named else "$$")])

    def _formula(self, source: str, start: int, environment: str, lines_down: int = 0) -> Formula:
        line = bisect_right(self.starts, start) - 1
        quotes = re.match(r"(?: {0,3}>){0,9}", self.text[self.starts[line] : self.starts[line] + 40])
        if quotes and quotes[0]:
            source = re.sub(rf"\n(?: {{0,3}}>){{1,{quotes[0].count('>')}}}", "\n", source)
        source = re.sub(r"&(lt|gt|amp);", lambda entity: html.unescape(entity[0]), source)
        place = self.place._replace(line=self.place.line + line + lines_down)
        return Formula(signs_of(self.macros.expand(tokenise(source, place))), place, environment)

    def _place(self, position: int) -> Place:
        return self.place._replace(line=self.place.line + bisect_right(self.starts, position) - 1)

    def _mark(self, pieces: list[Piece]) -> str:
        self.lifted.append(pieces)
        require_few_formulas(len(self.lifted))
        return f"{_MARK}{len(self.lifted) - 1}{_MARK}"
