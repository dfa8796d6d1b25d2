"""Maths in Markdown, where the page's own escapes and markers stand among the LaTeX."""

import html
import re
from dataclasses import replace

from proofs.reader.source.expansion import Expander
from proofs.reader.source.formulas import formula_of
from proofs.reader.source.macros import latex
from proofs.reader.source.scanning import scan
from proofs.reader.source.tokens import Source, Token
from proofs.reader.source.tree import Formula

_LIQUID = r"\{%-?\s*(?:end)?raw\s*-?%\}"
_NOT_LATEX = re.compile(
    rf"""(?P<entity>&(?:lt|gt|amp|nbsp|le|ge|ne|minus|times|\#\d{{1,6}}|\#x[\da-fA-F]{{1,5}});)
       | (?P<label>\(\\\#(?P<name>[\w:-]{{1,100}})\)) | {_LIQUID} | <br\s?/?>""",
    re.VERBOSE,
)
_TEXT_COMMAND = re.compile(r"\\(?:text[a-z]*|mathrm|mathtt|mathit|mathsf|operatorname|mbox|label)")
_DOUBLED_COMMAND = re.compile(r"(?<!\\)\\\\[A-Za-z]{2}")
_COMMAND = re.compile(r"(?<!\\)\\[A-Za-z]")

_DOUBLE_DOLLARS = re.compile(r"\$\$([^$]{1,2000}+)\$\$")
_SINGLE_DOLLARS = re.compile(r"\$[^$\s][^$\n]{0,200}+\$")
_BARE_NAME = re.compile(r"[^=<>+\n]{1,40}")
_RELATION = re.compile(r"\\(?:le|ge|ne|in|sim|approx|to)")


def is_kramdown(text: str) -> bool:
    """Whether `$$x$$` is how this text writes inline maths: for bare names, and more often than `$x$`."""
    names = within = 0
    for found in _DOUBLE_DOLLARS.finditer(text):
        if is_within_a_line(text, found.start(), found.end()):
            within += 1
            names += bool(_BARE_NAME.fullmatch(found[1])) and not _RELATION.search(found[1])
    singles = len(_SINGLE_DOLLARS.findall(_DOUBLE_DOLLARS.sub(" ", text)))
    return names > 0 and (singles == 0 or (names >= 3 and within > singles))


def is_within_a_line(text: str, start: int, end: int) -> bool:
    """Whether words share a line with this stretch."""
    before = text[max(start - 80, 0) : start].rpartition("\n")[2].rpartition("$$")[2]
    after = text[end : end + 80].partition("\n")[0].partition("$$")[0]
    return bool(
        re.search(r"[^\W\d]|\|", re.sub(r"<[^<>]*>|\{[#%][^{}]*\}|\([\w:-]+\) *$", "", before + " " + after))
    )


def maths_in(
    source: Source,
    span: tuple[int, int],
    expander: Expander,
    *,
    opener: int,
    is_displayed: bool,
    quotes: int = 0,
) -> Formula:
    """The formula in a span whose later lines start with so many `>`. Its delimiter is at `opener`."""
    tokens = _unescaped(_tokens(source, span, quotes), source.text[span[0] : span[1]])
    if len(tokens) > 2 and tokens[0].text == tokens[-1].text == "`":  # as GitHub's $$`x`$$ has them
        tokens = tokens[1:-1]
    return formula_of(expander.expand(tokens), source.place(opener), is_displayed=is_displayed)


def labelled(formula: Formula, label: str) -> Formula:
    if not label or not formula.tokens:
        return formula
    last = formula.tokens[-1]
    added = (Token(token.text, last.source, last.end, last.end) for token in latex(rf"\label{{{label}}}"))
    return replace(formula, tokens=(*formula.tokens, *added))


def _tokens(source: Source, span: tuple[int, int], quotes: int) -> list[Token]:
    pattern = _NOT_LATEX
    if quotes:
        pattern = re.compile(rf"{pattern.pattern} | (?<=\n)(?:[ \t]*>){{1,{quotes}}}", re.VERBOSE)
    position, end = span
    tokens: list[Token] = []
    for found in pattern.finditer(source.text, position, end):
        tokens += scan(source, position, found.start())
        meant = html.unescape(found[0]) if found["entity"] else ""
        meant = rf"\label{{{found['name']}}}" if found["label"] else meant
        tokens += [Token(token.text, source, *found.span()) for token in latex(meant)]
        position = found.end()
    return tokens + scan(source, position, end)


def _unescaped(tokens: list[Token], written: str) -> list[Token]:
    r"""Where Markdown runs before the maths is drawn, authors write `x\_i`, `\\{` and even `\\alpha`."""
    is_doubled = bool(_DOUBLED_COMMAND.search(written)) and not _COMMAND.search(written)
    has_doubled_braces = r"\\{" in written and r"\\}" in written
    kept: list[Token] = []
    depth_in_text = 0
    for token in tokens:
        text = token.text
        previous = kept[-1] if kept else token
        if (
            kept
            and previous.end == token.start
            and _joins(previous.text, text, is_doubled, has_doubled_braces)
        ):
            head = "\\" if previous.text == r"\\" else previous.text
            kept[-1] = previous._replace(text=head + text, end=token.end)
            continue
        if text == "{" and (depth_in_text or _TEXT_COMMAND.fullmatch(previous.text)):
            depth_in_text += 1
        elif text == "}" and depth_in_text:
            depth_in_text -= 1
        is_escape = text == r"\*" or (text == r"\_" and not depth_in_text)
        kept.append(token._replace(text=text[1]) if is_escape else token)
    return kept


def _joins(previous: str, text: str, is_doubled: bool, has_doubled_braces: bool) -> bool:
    if previous == r"\\" and text in ("{", "}", "|", ",", ";"):
        return is_doubled or has_doubled_braces
    is_letter = len(text) == 1 and text.isalpha()
    return (
        is_doubled and is_letter and (previous == r"\\" or (previous[0] == "\\" and previous[1:].isalpha()))
    )
