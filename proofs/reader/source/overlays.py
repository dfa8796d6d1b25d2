"""Beamer's overlays. A formula is read as its last slide shows it."""

import re
from collections.abc import Sequence
from enum import Enum

from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Token
from proofs.reader.source.vocabulary import commands

_SHOWING = commands("only uncover visible onslide")
_STYLING = commands("alert structure action")
_ALSO_TAKE_ONE = commands("color textcolor textbf textit emph label")
OVERLAYS = {*_SHOWING, *_STYLING, *commands("pause alt temporal invisible")}
_SPECIFICATION = re.compile(r" ?<(?=[^>]*[\d+.@a-z])([-+\d,.()|:@ a-z]*)>")


class _Group(Enum):
    PLAIN = "plain"
    SHOWN = "shown"  # an overlay's argument, whose braces go
    FIRST_OF_TWO = "first of two"  # the same, and the argument after it is not shown


def take_specification(stream: Stream) -> str:
    """What stands in `<2->`, if that is next."""
    found = _SPECIFICATION.match("".join(token.text[:2] for token in stream.ahead(40)))
    if not found:
        return ""
    for _ in found[0]:
        stream.take()
    return found[1]


def on_last_slide(tokens: Sequence[Token]) -> list[Token]:
    written = "".join(token.text for token in tokens)
    if not any(token.text in OVERLAYS for token in tokens) and "color<" not in written:
        return list(tokens)
    specifications = " ".join(re.findall(r"\\[a-z]+ ?<([^<>]{1,40})>", written))
    last = max(map(int, re.findall(r"\d{1,4}", specifications)), default=0)
    kept: list[Token] = []
    groups: list[_Group] = []
    stream = Stream(tokens)
    while stream:
        token = stream.take()
        text = token.text
        specification = take_specification(stream) if text in OVERLAYS or text in _ALSO_TAKE_ONE else ""
        if text == r"\pause":
            continue
        if text in OVERLAYS:
            is_shown = text in _STYLING or _includes(specification, last) != (text == r"\invisible")
            has_another = text in (r"\alt", r"\temporal")
            if text == r"\temporal":
                stream.argument()
            if not is_shown:
                stream.group()
            if (is_shown or has_another) and stream.accept("{"):
                groups.append(_Group.FIRST_OF_TWO if is_shown and has_another else _Group.SHOWN)
        elif text == "}" and groups and groups[-1] is not _Group.PLAIN:
            if groups.pop() is _Group.FIRST_OF_TWO:
                stream.argument()
        else:
            if text == "{":
                groups.append(_Group.PLAIN)
            elif text == "}" and groups:
                groups.pop()
            kept.append(token)
    return kept


def _includes(specification: str, slide: int) -> bool:
    ranges = re.findall(
        r"(\d{0,4})(-?)(\d{0,4})", re.sub(r"\|.*|\(.*?\)", "", specification).replace(" ", "")
    )
    ends = [high if dash else low for low, dash, high in ranges if low or dash]
    return not ends or any(not end or int(end) >= slide for end in ends)
