"""A LaTeX document as pieces."""

import re
from collections.abc import Iterator

from proofs.old_reader import vocabulary as words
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
from proofs.old_reader.signs import signs_of
from proofs.old_reader.tokens import PARAGRAPH, SPACE, Place, Stream, Token, fault, reason_of, text_of, tokenise

_CLOSERS = {
    "$": "$",
    r"\(": r"\)",
    r"\[": r"\]",
    **{rf"\begin{{{name}}}": rf"\end{{{name}}}" for name in (*words.DISPLAYS, "math")},
}
_LEFT_OUT = re.compile(
    r"\\(label|index|footnote|todo|sout|[vh]space|color|textcolor|title|author|date|documentclass)"
)
_STYLES = re.compile(r"[{}]|\\(text..|emph|underline|noindent|xspace|bf|it|em|[,;:!/@])")


def latex_pieces(text: str, place: Place, macros: Macros) -> list[Piece]:
    pieces, formulas = [], 0
    for piece in _pieces(Stream(macros.expand(tokenise(text, place)))):
        pieces.append(piece)
        require_few_formulas(formulas := formulas + isinstance(piece, Formula | Comment))
    return pieces


def _pieces(stream: Stream) -> Iterator[Piece]:
    while stream:
        token = stream.take()
        text = token.text
        if text in _CLOSERS:
            yield from _formula(token, stream)
        elif text == r"\ensuremath":
            yield Formula(signs_of(stream.argument()), token.place)
        elif text == "%{":
            yield _comment(token, stream)
        elif text == r"\end{document}":
            return
        elif reason := reason_of(token):
            yield Remark(token.place, reason)
        elif text in words.SECTIONS or _LEFT_OUT.fullmatch(text):
            stream.accept("*")
            stream.option()
            title = stream.argument()
            if text in words.SECTIONS:
                yield Heading(words.SECTIONS.index(text))
                yield from _case_in(title)
            elif text == r"\footnote" and re.search(r"\$\$|\\\[|\\begin\{", text_of(title)):
                yield Remark(token.place, "a display in a footnote is not checked")
        elif text in (PARAGRAPH, r"\par"):
            yield Break()
        elif re.fullmatch(r"\\(begin|end)\{(subequations|center|small)\}", text):
            continue
        elif text == r"\item" or text.startswith((r"\begin{", r"\end{")):
            label = stream.option() if stream.peek() == "[" else None
            yield Break(hard=True)
            if text == r"\item":
                yield from _case_in(label or [], is_label=True)
            elif named := re.fullmatch(r"\\begin\{(claim|assumption)\*?\}", text):
                yield f"{named[1].title()}. "
        elif text in ("~", r"\ ", r"\\", r"\newline", r"\quad", r"\qquad"):
            yield SPACE
        elif not _STYLES.fullmatch(text):
            yield text + SPACE * (len(text) > 1)


def _case_in(title: list[Token], *, is_label: bool = False) -> list[Piece]:
    flat = [
        token for token in title if token.text not in (*words.SECTIONS, r"\item")
    ]  # so titles do not nest
    return case_in(_pieces(Stream(flat)), is_label=is_label)


def _comment(opener: Token, stream: Stream, *, misplaced: bool = False) -> Comment:
    """A comment, with the comment lines below it that go on with its sentence."""
    inner: list[Token] = []
    while True:
        while stream and (token := stream.take()).text != "%}":
            inner.append(token._replace(text=token.text[1:-1]))
        taken = [stream.take() for expected in (SPACE, "%{") if stream.peek() == expected]
        start = stream.peek()[1:-1]
        last = text_of(inner[-3:]).strip()
        unfinished = not last.endswith(".") and any(token.text in _CLOSERS for token in inner[:200])
        is_next = len(taken) == 2 and taken[1].text == "%{" and start and not start.isupper()
        if not (
            is_next and unfinished and not stream.ahead(6).replace("%", "").startswith(("skip", "forget"))
        ):
            stream.put_back(taken)
            return Comment(list(_pieces(Stream(inner))), opener.place, misplaced)
        inner.append(taken[0])


def _formula(opener: Token, stream: Stream) -> Iterator[Piece]:
    closer = _CLOSERS[opener.text]
    environment = opener.text.removeprefix(r"\begin{").rstrip("*}")
    doubled = opener.text == "$" and stream.peek() == "$"
    if doubled:
        stream.take()
    elif opener.text in ("$", r"\(", r"\begin{math}"):
        environment = ""
    tokens = [opener] if environment.isalpha() else []
    depth = 0
    while True:
        ends_early = stream.peek() == PARAGRAPH and (not environment or depth > 0)
        if not stream or ends_early or stream.peek() in (*words.SECTIONS, r"\end{document}"):
            reason = f"the formula that starts on line {opener.place.line} is not closed"
            tokens.append(fault(reason, opener.place))
            yield Remark(opener.place, reason)
            break
        token = stream.take()
        if token.text == closer and (depth <= 0 or closer != "$"):
            if doubled and stream.peek() == "$":
                stream.take()
            break
        if token.text == "%{":
            yield _comment(token, stream, misplaced=True)
            continue
        depth += (token.text == "{") - (token.text == "}")
        tokens.append(token)
    yield Formula(signs_of(tokens), opener.place, environment)
