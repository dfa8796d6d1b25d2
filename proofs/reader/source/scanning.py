"""Text to TeX's tokens."""

import re
from collections.abc import Iterable

from proofs.reader.source.tokens import Source, Token, Tokens

# These never reach a formula. A comment's token spans its text.
PARAGRAPH, COMMENT, VERBATIM = "\n\n", "%", "\0verbatim"
BLANKS = (" ", PARAGRAPH, COMMENT)

_VERBATIM_ENVIRONMENTS = (
    r"[BL]?[vV]erbatim\*?|lstlisting|minted|comment|filecontents\*?|alltt|S(?:input|output|code)"
    r"|python|pycode|sageblock|Highlighting"
)
_TOKEN = re.compile(
    rf"""(?P<verbatim>
          \\begin\{{(?P<kind>{_VERBATIM_ENVIRONMENTS})\}}.*?(?:\\end\{{(?P=kind)\}}|\Z)
        | \\(?:verb\*?|lstinline)(?P<mark>[^\sA-Za-z{{\[])[^\n]{{0,500}}?(?P=mark)
        | \\(?:url|lstinline|Sexpr|mintinline\{{\w{{1,20}}\}})
          \{{[^{{}}\n\#]{{0,500}}(?:\#\D[^{{}}\n]{{0,200}})?\}}
        | ^[ \t]{{0,20}}<<[^\n]{{0,500}}>>=.*?(?:^[ \t]{{0,20}}@|\Z))
      | (?P<address>\\href\{{[^{{}}\n]{{0,500}}\}})
      | (?P<environment>\\(?:begin|end)[ ]?\{{[\w*@ -]{{1,60}}\}})
      | \\[A-Za-z@]+ | (?P<space>\\\s) | \\. | (?P<comment>%[^\n]*)
      | (?P<blank>\s*\n(?=[ \t]{{0,20}}<<)|\s+) | .""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_WORD_COMMAND = re.compile(r"\\[A-Za-z@]+")


def scan(source: Source, start: int = 0, end: int | None = None) -> list[Token]:
    """The tokens of a stretch of the source, with comments, paragraph breaks and verbatim text."""
    tokens = []
    for match in _TOKEN.finditer(source.text, start, len(source.text) if end is None else end):
        text, group = match[0], match.lastgroup
        if group == "blank":
            text = PARAGRAPH if text.count("\n") > 1 else " "
        elif group == "environment":
            text = text.replace(" ", "")
        elif group == "space":
            text = "\\ "
        elif group == "comment":
            text = COMMENT
        elif group == "verbatim":
            text = VERBATIM
        elif group == "address":
            continue
        tokens.append(Token(text, source, *match.span()))
    return tokens


def tokenize(latex: str) -> Tokens:
    """The tokens of a formula that stands in no document. No macro is expanded."""
    return tuple(plain(scan(Source("", latex))))


def plain(tokens: Iterable[Token]) -> list[Token]:
    """Without comments or verbatim text, and with one space for any run of blanks."""
    kept: list[Token] = []
    for token in tokens:
        if token.text in (" ", PARAGRAPH):
            if not kept or kept[-1].text != " ":
                kept.append(token._replace(text=" "))
        elif token.text not in (COMMENT, VERBATIM):
            kept.append(token)
    return kept


def joined(texts: Iterable[str]) -> str:
    """LaTeX on one line that scans as these tokens."""
    parts = [" "]
    for text in texts:
        if text in BLANKS:
            if not parts[-1].endswith(" "):
                parts.append(" ")
            continue
        if text[0].isalpha() and _WORD_COMMAND.fullmatch(parts[-1]):
            parts.append(" ")
        parts.append(text)
    if parts[-1] == " ":
        parts.pop()
    return "".join(parts[1:])


def text_of(tokens: Iterable[Token]) -> str:
    return joined(token.text for token in tokens)
