"""Tokens that are taken from the front, the way TeX takes arguments."""

from collections.abc import Iterator, Sequence
from itertools import islice

from proofs.reader.source.scanning import BLANKS, PARAGRAPH, text_of
from proofs.reader.source.tokens import Token

_LONGEST_OPTION = 500  # tokens; a bracket that is not closed by then is an ordinary bracket
_LONGEST_GAP = 100  # blanks and comments before an argument


class Stream:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._rest = list(reversed(tokens))
        self.log: list[Token] | None = None  # if a list, it gets every token that is taken

    def __bool__(self) -> bool:
        return bool(self._rest)

    def take(self) -> Token:
        token = self._rest.pop()
        if self.log is not None:
            self.log.append(token)
        return token

    def put_back(self, tokens: Sequence[Token]) -> None:
        self._rest.extend(reversed(tokens))

    def peek(self) -> str:
        return self._rest[-1].text if self._rest else ""

    def ahead(self, count: int) -> Iterator[Token]:
        return islice(reversed(self._rest), count)

    def next_text(self) -> str:
        """The text of the paragraph's next token that is not blank."""
        for token in self.ahead(_LONGEST_GAP):
            if token.text == PARAGRAPH or token.text not in BLANKS:
                return token.text
        return ""

    def skip_blanks(self) -> None:
        while self.peek() in BLANKS:
            self.take()

    def accept(self, text: str) -> bool:
        """Take the next token that is not blank, if it has this text."""
        if self.next_text() != text:
            return False
        self.skip_blanks()
        self.take()
        return True

    def until(self, closer: str, opener: str = "") -> list[Token]:
        """What comes before `closer`, outside braces and inner pairs. The closer is taken too."""
        taken: list[Token] = []
        braces = pairs = 0
        while self._rest:
            token = self.take()
            if braces <= 0:
                if token.text == closer and pairs == 0:
                    break
                pairs += (token.text == opener) - (token.text == closer)
            braces += (token.text == "{") - (token.text == "}")
            taken.append(token)
        return taken

    def argument(self) -> list[Token]:
        """A group without its braces, or one token."""
        self.skip_blanks()
        if self.accept("{"):
            return self.until("}")
        return [self.take()] if self._rest and self.peek() != "}" else []

    def name(self) -> str:
        return text_of(self.argument())

    def group(self) -> list[Token] | None:
        return self.until("}") if self.accept("{") else None

    def option(self, opener: str = "[", closer: str = "]") -> list[Token] | None:
        if self.next_text() != opener or all(t.text != closer for t in self.ahead(_LONGEST_OPTION)):
            return None
        self.accept(opener)
        return self.until(closer)
