"""An author's maths as MathML, with the signs of its steps and the places of its slips marked."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import get_args

from latex2mathml.symbols_parser import convert_symbol
from markupsafe import Markup

from proofs.notation.mathml import typeset
from proofs.reader.limits import MAX_NESTING
from proofs.reader.results import StepVerdict
from proofs.reader.source import as_written
from proofs.reader.source.scanning import joined, text_of
from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Token
from proofs.reader.source.vocabulary import LAYOUTS, commands, environment_of
from proofs.report.derivation_page.rows import skip_row_gap
from proofs.report.excerpts import printable

FAULT = "fault"
_CLASSES = (*get_args(StepVerdict), "suspect", FAULT)

_TEXTS = commands("text textrm textnormal textup textsf texttt textsc mbox hbox textbf textit emph fbox")
_SIZES = re.compile(r"\\(?:left|right|middle|[bB]igg?[lrm]?)")
# What changes only the looks, with the number of arguments that go with it.
_DROPPED = {
    **dict.fromkeys(
        commands("nonumber notag hfill hline limits nolimits boldmath displaystyle centering"), 0
    ),
    **dict.fromkeys(commands("tiny scriptsize footnotesize small normalsize large Large pause"), 0),
    **dict.fromkeys(commands("mathclap mathllap mathrlap lefteqn smash shoveleft shoveright vcenter"), 0),
    **dict.fromkeys(commands("mathrel mathbin mathord mathopen mathclose mathop ensuremath"), 0),
    **dict.fromkeys(commands("color textcolor colorbox class style href cssId vspace require"), 1),
    **dict.fromkeys(commands("label tag vphantom cline scalebox raisebox"), 1),
}
_RESPELLED = {
    r"\arg": r"\operatorname{arg}",
    r"\lt": "<",
    r"\gt": ">",
    r"\nicefrac": r"\tfrac",
    r"\sfrac": r"\tfrac",
    r"\pmb": r"\boldsymbol",
    r"\bold": r"\mathbf",
    r"\cancelto": r"\overset",
    r"\intercal": r"\top",
    r"\iff": r"\Longleftrightarrow",
    r"\implies": r"\Longrightarrow",
    r"\qed": r"\square",
}
_ENVIRONMENTS = {"dcases": "cases", "rcases": "cases"}
_KNOWN_ENVIRONMENT = re.compile(r"[pbBvV]?matrix|smallmatrix|cases|array")
_DELIMITERS = {"<": r"\langle", ">": r"\rangle"}


class _CannotBeTypeset(Exception):
    pass


class Typesetter:
    """`mark` gives a token's class, or "". `numbers` has the number that each label stands for."""

    def __init__(self, mark: Callable[[Token], str], numbers: Mapping[str, str]) -> None:
        self._mark, self._numbers = mark, numbers

    def __call__(self, tokens: Sequence[Token], *, display: bool) -> Markup:
        """Maths that cannot be typeset is shown as its source."""
        try:
            latex = joined(self._maths(tokens, 0))
        except _CannotBeTypeset:
            return as_source(tokens)
        if not latex:
            return Markup()
        return typeset(printable(latex), display=display, classes=_CLASSES) or as_source(tokens)

    def _maths(self, tokens: Sequence[Token], depth: int) -> Iterator[str]:
        """The same in the LaTeX that latex2mathml knows."""
        if depth > MAX_NESTING:
            raise _CannotBeTypeset
        stream = Stream(tokens)
        while stream:
            token = stream.take()
            text = _RESPELLED.get(token.text, token.text)
            if text in _DROPPED:
                _skip_arguments(text, stream)
            elif text in _TEXTS:
                yield from ("{", *self._words(text, stream.argument(), depth), "}")
            elif text in (r"\eqref", r"\ref"):
                yield rf"\text{{{self._reference(stream)}}}"
            elif text == r"\operatorname":
                yield from self._operator(stream, depth)
            elif text == r"\hspace":
                stream.accept("*")
                yield r"\," if stream.name().startswith("-") else r"\quad"
            elif text.startswith((r"\begin{", r"\end{")):
                yield _environment(text, stream)
            elif _SIZES.fullmatch(text):
                delimiter = text_of(stream.argument())
                yield from (text, _DELIMITERS.get(delimiter, delimiter) or ".")
            elif text == r"\\":
                skip_row_gap(stream)
                yield text
            else:
                yield from self._symbol(token, text, stream)

    def _symbol(self, token: Token, text: str, stream: Stream) -> Iterator[str]:
        if text == ":" and stream.peek() == "=":
            text, token = r"\coloneqq", max(token, stream.take(), key=self._mark)
        elif text == r"\mid" and stream.accept(text):
            text = r"\,\|\,"
        elif text == r"\not" and stream.accept("="):
            text = r"\ne"
        is_a_symbol = (
            text not in " {}[]^_&'" if len(text) == 1 else convert_symbol(text) and stream.peek() != "{"
        )
        if (mark := self._mark(token)) and (is_a_symbol or mark != FAULT):
            yield rf"\class{{{mark}}}"
        yield text

    def _words(self, command: str, tokens: list[Token], depth: int) -> Iterator[str]:
        """latex2mathml takes neither maths nor braces within text."""
        command = command if command in (r"\textbf", r"\textit") else r"\text"
        stream = Stream(tokens)
        words = ""
        while stream:
            text = stream.take().text
            if text in ("$", r"\("):
                yield rf"{command}{{{words}}}" if words else " "
                yield from self._maths(stream.until("$" if text == "$" else r"\)"), depth + 1)
                words = ""
            elif text in (r"\eqref", r"\ref"):
                words += self._reference(stream)
            elif text in _DROPPED:
                _skip_arguments(text, stream)
            elif text in ("~", r"\,", r"\;", "\\ ", r"\quad", r"\qquad"):
                words += " "
            elif text not in ("{", "}", r"\{", r"\}", r"\rm", r"\bf", r"\it", *_TEXTS):
                words += text[1] if text[1:] in ("%", "&", "#", "_", "$") else text
        # It would take a leading % for a comment.
        yield rf"{command}{{{words.replace('%', '&#x25;')}}}" if words else " "

    def _reference(self, stream: Stream) -> str:
        label = re.sub("[{}]", "", stream.name())
        return f"({self._numbers.get(label, label)})"

    def _operator(self, stream: Stream, depth: int) -> Iterator[str]:
        star = "*" if stream.accept("*") else ""
        name = stream.argument()
        letters = re.sub(r"\\(?:[,;! ]|mathrm|text|rm)|[{}\s]", "", text_of(name))
        if re.fullmatch("[A-Za-z]+", letters):
            yield rf"\operatorname{star}{{{letters}}}"
        else:
            yield from (r"\mathrm", "{", *self._maths(name, depth + 1), "}")


def _skip_arguments(command: str, stream: Stream) -> None:
    for _ in range(_DROPPED[command]):
        stream.accept("*")
        stream.option()
        stream.argument()


def _environment(text: str, stream: Stream) -> str:
    side, name = text.partition("{")[0], environment_of(text)
    name = _ENVIRONMENTS.get(name, name)
    if name in LAYOUTS:
        if side == r"\begin" and LAYOUTS[name]:
            stream.group()
        return r"\begin{array}{rl}" if side == r"\begin" else r"\end{array}"
    if not _KNOWN_ENVIRONMENT.fullmatch(name):
        raise _CannotBeTypeset
    if (side, name) == (r"\begin", "array"):
        stream.option()
        return rf"\begin{{array}}{{{re.sub('[^lcr]', '', stream.name()) or 'c'}}}"
    return f"{side}{{{name}}}"


def as_source(tokens: Sequence[Token]) -> Markup:
    return Markup('<code class="source">{}</code>').format(printable(as_written(tokens) or text_of(tokens)))
