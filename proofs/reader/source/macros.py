"""The macros in force, and what a call of one gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import assert_never

from proofs.reader.limits import MAX_EXPANSION, MAX_MACRO_DEPTH, DocumentError
from proofs.reader.source.scanning import COMMENT, scan, tokenize
from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Call, Source, Token
from proofs.reader.source.vocabulary import STANDARD, STRUCTURE

BUILT_IN = -1  # the depth of a token that keeps LaTeX's own meaning, whatever has been defined since
FAULT = "\0fault "  # with the reason after it, the text of a token that stands for a call that failed
NO_VALUE, TRUE, FALSE = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"


class Takes(Enum):
    ARGUMENT = "argument"  # a group or one token
    OPTION = "option"  # what stands between `opener` and `closer`, if they are there
    FLAG = "flag"  # whether `opener` is there
    UNTIL = "until"  # all up to `closer`
    SCRIPT = "script"  # the argument after `opener`, if that is there


@dataclass(frozen=True)
class Parameter:
    takes: Takes = Takes.ARGUMENT
    opener: str = "["
    closer: str = "]"
    default: Sequence[Token] = tokenize(NO_VALUE)


@dataclass(frozen=True)
class Macro:
    body: Sequence[Token]
    parameters: Sequence[Parameter] = ()
    prefix: Sequence[str] = ()  # what must follow the name, as the bracket in `\def\f(#1)`
    is_fallback: bool = False  # ours, for a command that the author has not defined


def latex(text: str) -> list[Token]:
    return scan(Source("", text))


class Macros:
    def __init__(self) -> None:
        self._table: dict[str, Macro] = {}
        self._replaced: list[dict[str, Macro | None]] = []  # for each open group
        self._produced = 0

    def get(self, name: str) -> Macro | None:
        return self._table.get(name)

    def meaning(self, token: Token) -> Macro | None:
        return None if token.depth == BUILT_IN else self._table.get(token.text)

    def is_defined(self, name: str) -> bool:
        macro = self._table.get(name)
        return name in STANDARD or (macro is not None and not macro.is_fallback)

    def define(self, name: str, macro: Macro, *, is_global: bool = False, is_renewal: bool = False) -> None:
        """A new name outlives its group, as the braces may be those of a command that we do not know."""
        if name in STRUCTURE or not name.startswith("\\"):
            return
        if self._replaced and not is_global and (is_renewal or name in self._table or name in STANDARD):
            self._replaced[-1].setdefault(name, self._table.get(name))
        self._table[name] = macro

    def forget(self, name: str) -> None:
        self._table.pop(name, None)

    def open_group(self) -> None:
        self._replaced.append({})

    def close_group(self) -> None:
        for name, macro in (self._replaced.pop() if self._replaced else {}).items():
            if macro is None:
                self._table.pop(name, None)
            else:
                self._table[name] = macro

    def start_document(self) -> None:
        """What was read so far, to find macros, leaves no group open and does not count to the limit."""
        self._replaced.clear()
        self._produced = 0

    def call(self, token: Token, macro: Macro, stream: Stream) -> list[Token]:
        """Take the macro's arguments from the stream, and give its body with them in place."""
        if token.depth >= MAX_MACRO_DEPTH:
            reason = f"the macro {token.text} is nested more than {MAX_MACRO_DEPTH} deep"
            return [token._replace(text=FAULT + reason)]
        taken: list[Token] = []
        stream.log = taken
        fits = all(stream.accept(text) for text in macro.prefix)
        arguments = [_argument(parameter, stream) for parameter in macro.parameters]
        stream.log = None
        self.spend(len(macro.body) + 1, token)
        if not fits:
            return [token._replace(text=f"{FAULT}the use of {token.text} does not match its definition")]
        origin = _origin(token, taken)
        values = [
            _placed(parameter.default, origin)
            if argument is None
            else [t._replace(call=origin.call) if _is_outside(t, origin.call) else t for t in argument]
            for parameter, argument in zip(macro.parameters, arguments, strict=True)
        ]
        result: list[Token] = []
        body = iter(_placed(macro.body, origin))
        for part in body:
            if part.text == "#":
                part = next(body, part)
                if part.text in tuple("123456789"[: len(values)]):
                    given = values[int(part.text) - 1]
                    self.spend(len(given), token)
                    result += given
                    continue
            result.append(part)
        return result

    def spend(self, count: int, token: Token) -> None:
        self._produced += count
        if self._produced > MAX_EXPANSION:
            raise DocumentError(
                f"line {token.place.line}: the macro {token.text} takes the document past the limit of "
                f"{MAX_EXPANSION:,} expanded tokens"
            )


def _argument(parameter: Parameter, stream: Stream) -> list[Token] | None:
    match parameter.takes:
        case Takes.ARGUMENT:
            return stream.argument()
        case Takes.OPTION:
            if parameter.opener == "{":
                return stream.group()
            if parameter.opener == "[":
                return stream.option()
            return (
                stream.until(parameter.closer, parameter.opener) if stream.accept(parameter.opener) else None
            )
        case Takes.FLAG:
            return latex(TRUE if stream.accept(parameter.opener) else FALSE)
        case Takes.SCRIPT:
            return stream.argument() if stream.accept(parameter.opener) else None
        case Takes.UNTIL:
            return stream.until(parameter.closer)
        case _:
            assert_never(parameter.takes)


def _is_outside(token: Token, call: Call | None) -> bool:
    return call is not None and token.call is call.outer


def _origin(token: Token, taken: list[Token]) -> Token:
    """The token with the span and the call that its macro's body gets."""
    call = token.call
    if call is None or not token.is_expanded:
        call = Call([token.text], token.call)
    # A macro at the end of another's body takes its arguments from the author's text.
    written = [part for part in taken if _is_outside(part, call)]
    call.written += [part.text for part in written if part.text != COMMENT]
    end = written[-1].end if written and written[-1].source is token.source else token.end
    return token._replace(end=max(end, token.end), call=call)


def _placed(tokens: Sequence[Token], origin: Token) -> list[Token]:
    _, source, start, end, _, call, depth = origin
    return [
        Token(token.text, source, start, end, True, call, BUILT_IN if token.depth == BUILT_IN else depth + 1)
        for token in tokens
        if token.text != COMMENT
    ]
