"""TeX's tokens, each with the place where it was written."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int
    cell: int | None = None  # of a notebook, counted from 1

    def __str__(self) -> str:
        return (
            f"{self.file}:{self.line}" if self.cell is None else f"{self.file}:{self.line}: cell {self.cell}"
        )


class Token(NamedTuple):
    text: str
    place: Place
    depth: int = 0  # how many macros deep it was produced


SPACE, PARAGRAPH = " ", "\n\n"
_FAULT = "\0fault "
_TOKEN = re.compile(
    r"""(?P<verbatim>
          \\begin\{(?P<kind>[vV]erbatim\*?|lstlisting|minted|comment|filecontents\*?)\}.*?(?:\\end\{(?P=kind)\}|\Z)
        | \\(?:verb\*?|lstinline)(?P<mark>[^\sA-Za-z{\[])[^\n]{0,500}?(?P=mark)
        | \\(?:url|href)\{[^{}\n]{0,2000}\})
      | (?P<environment>\\(?:begin|end)[ ]?\{[\w*@ -]{1,60}\})
      | \\[A-Za-z@]+ | \\. | %[^\n]* | (?P<blank>\s+) | .""",
    re.VERBOSE | re.DOTALL,
)


def tokenise(text: str, place: Place) -> list[Token]:
    """A comment, `\\begin{name}` and a run of blanks are one token each. Verbatim text gives none."""
    tokens = []
    for match in _TOKEN.finditer(text):
        written = match[0]
        newlines = written.count("\n")
        if match["blank"]:
            tokens.append(Token(PARAGRAPH if newlines > 1 else SPACE, place))
        elif match["environment"]:
            tokens.append(Token(written.replace(" ", ""), place))
        elif not match["verbatim"]:
            tokens.append(Token("\\ " if newlines else written, place))
        if newlines:
            place = place._replace(line=place.line + newlines)
    return tokens


def fault(reason: str, place: Place) -> Token:
    """A token that stands where something could not be read."""
    return Token(_FAULT + reason, place)


def reason_of(token: Token) -> str:
    """Why a token is a fault; empty if it is none."""
    return token.text.removeprefix(_FAULT) if token.text.startswith(_FAULT) else ""


def is_blank(token: Token) -> bool:
    return token.text in (SPACE, PARAGRAPH) or token.text[0] == "%"


def text_of(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens if token.text[0] not in "%\0")


class Stream:
    """Tokens that are taken from the front, and can be put back."""

    def __init__(self, tokens: list[Token]) -> None:
        self._rest = tokens[::-1]

    def __bool__(self) -> bool:
        return bool(self._rest)

    def take(self) -> Token:
        return self._rest.pop()

    def put_back(self, tokens: list[Token]) -> None:
        self._rest.extend(reversed(tokens))

    def peek(self) -> str:
        return self._rest[-1].text if self._rest else ""

    def ahead(self, count: int) -> str:
        """The text of the next few tokens."""
        return "".join(token.text for token in self._rest[: -count - 1 : -1])

    def next_text(self) -> str:
        """The text of the next token that is not blank."""
        return next((token.text for token in reversed(self._rest) if not is_blank(token)), "")

    def accept(self, text: str) -> bool:
        """Take the next token that is not blank, if it has this text."""
        if self.next_text() != text:
            return False
        while self.take().text != text:
            pass
        return True

    def until(self, closer: str) -> list[Token]:
        """What comes before `closer`, outside braces. The closer is taken too."""
        taken, depth = [], 0
        while self._rest:
            token = self.take()
            if token.text == closer and depth <= 0:
                break
            depth += (token.text == "{") - (token.text == "}")
            taken.append(token)
        return taken

    def argument(self) -> list[Token]:
        """A group without its braces, or one token."""
        if self.accept("{"):
            return self.until("}")
        while self._rest and is_blank(self._rest[-1]):
            self.take()
        return [self.take()] if self._rest and self.peek() != "}" else []

    def option(self) -> list[Token] | None:
        return self.until("]") if self.accept("[") else None
