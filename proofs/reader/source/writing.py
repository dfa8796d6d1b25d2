"""Tokens back to LaTeX, for showing a step or its repair."""

from collections.abc import Sequence

from proofs.reader.source.scanning import joined, text_of
from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Call, Token
from proofs.reader.source.vocabulary import LAYOUTS, environment_of

_NUMBERING = (r"\nonumber", r"\notag")


def as_written(tokens: Sequence[Token]) -> str:
    """The author's own LaTeX on one line. A macro call is shown as such if all that it gave is there."""
    shown = _balanced(_without_layout(tokens))
    solid = [position for position, token in enumerate(shown) if token.text != " "]
    solid_texts = [shown[position].text for position in solid]
    texts: list[str] = []
    index = 0
    while index < len(solid):
        position = solid[index]
        if position and shown[position - 1].text == " ":
            texts.append(" ")
        call = _whole_call(shown[position], solid_texts, index)
        texts += call.written if call else [solid_texts[index]]
        index += len(call.meaning) if call else 1
    return joined(texts)


def as_expanded(tokens: Sequence[Token]) -> str:
    """The same without the author's macros, for a renderer that does not know them."""
    return text_of(_balanced(_without_layout(tokens)))


def _whole_call(token: Token, texts: list[str], index: int) -> Call | None:
    for call in reversed(token.calls):
        meaning = call.meaning
        if meaning[:1] == [token.text] and texts[index : index + len(meaning)] == meaning:
            return call
    return None


def _without_layout(tokens: Sequence[Token]) -> list[Token]:
    """Rows and columns stay in a matrix, in cases and under a sum, where they mean something."""
    partners = _partners(tokens)
    kept: list[Token] = []
    stream = Stream(tokens)
    taken: list[Token] = []
    stream.log = taken
    grid_ends = 0
    while stream:
        position = len(taken)
        token = stream.take()
        text = token.text
        is_environment = text.startswith((r"\begin{", r"\end{"))
        if text in (r"\label", r"\tag"):
            stream.accept("*")
            stream.argument()
        elif text in _NUMBERING:
            continue
        elif position < grid_ends:
            kept.append(token)
        elif is_environment and (environment_of(text) in LAYOUTS or position not in partners):
            if text.startswith(r"\begin{") and (LAYOUTS.get(environment_of(text)) or "array" in text):
                stream.group()
        elif text in ("&", r"\\"):
            if text == r"\\" and is_row_gap(stream):
                stream.option()
            kept.append(token._replace(text=" "))
        else:
            if is_environment or (text == "{" and kept and kept[-1].text == r"\substack"):
                grid_ends = partners.get(position, position) + 1
            kept.append(token)
    return kept


def is_row_gap(stream: Stream) -> bool:
    written = "".join(token.text for token in stream.ahead(12)).partition("]")[0]
    return written.startswith("[") and written.endswith(("pt", "em", "ex", "mm", "cm", "in"))


def _partners(tokens: Sequence[Token]) -> dict[int, int]:
    r"""Both ways, the positions of braces, environments, `\left` and `\right` that belong together."""
    partners: dict[int, int] = {}
    groups: list[int] = []
    environments: list[int] = []
    lefts: list[list[int]] = [[]]  # for each open group, as a pair cannot straddle a brace
    for position, token in enumerate(tokens):
        opened = None
        if token.text == "{":
            groups.append(position)
            lefts.append([])
        elif token.text == r"\left":
            lefts[-1].append(position)
        elif token.text.startswith(r"\begin{"):
            environments.append(position)
        elif token.text == "}" and groups:
            opened = groups.pop()
            lefts.pop()
        elif token.text == r"\right" and lefts[-1]:
            opened = lefts[-1].pop()
        elif token.text.startswith(r"\end{") and environments:
            opened = environments.pop()
        if opened is not None:
            partners[opened], partners[position] = position, opened
    return partners


def _balanced(tokens: list[Token]) -> list[Token]:
    r"""A group that is cut gets its other brace, and a lone `\left` or `\right` is dropped."""
    partners = _partners(tokens)
    before: list[Token] = []
    kept: list[Token] = []
    after: list[Token] = []
    is_size_dropped = False
    for position, token in enumerate(tokens):
        is_alone = position not in partners
        if is_alone and token.text in (r"\left", r"\right"):
            is_size_dropped = True
            continue
        if is_alone and token.text == "{":
            after.append(token._replace(text="}", call=None))
        elif is_alone and token.text == "}":
            before.append(token._replace(text="{", call=None))
        if not (is_size_dropped and token.text == "."):
            kept.append(token)
        is_size_dropped = is_size_dropped and token.text == " "
    return [*before, *kept, *after]
