"""A display's rows and columns. The page lays them out itself, so that a row can wrap and take a mark."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from latex2mathml.symbols_parser import convert_symbol

from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Token
from proofs.reader.source.vocabulary import LAYOUTS, environment_of
from proofs.reader.source.writing import is_row_gap

_BETWEEN_ROWS = (r"\intertext", r"\shortintertext")


@dataclass
class Row:
    cells: list[list[Token]] = field(default_factory=lambda: [[]])
    labels: list[str] = field(default_factory=list)
    tag: str = ""
    is_words: bool = False  # prose between two rows

    @property
    def tokens(self) -> list[Token]:
        return [token for cell in self.cells for token in cell]


def rows_of(tokens: Sequence[Token]) -> list[Row]:
    """A matrix, cases and anything else in brackets stay within their cell."""
    rows = [Row()]
    stream = Stream(tokens)
    is_an_array = _is_one_array(tokens)
    depth = 0
    while stream:
        token, row = stream.take(), rows[-1]
        text, name = token.text, environment_of(token.text)
        if text == r"\label":
            row.labels.append(stream.name())
        elif text == r"\tag":
            stream.accept("*")
            row.tag = "".join(map(_character, stream.argument()))
        elif depth > 0:
            depth += nesting(text)
            row.cells[-1].append(token)
        elif name in LAYOUTS or (name == "array" and is_an_array):
            if text.startswith(r"\begin") and (name == "array" or LAYOUTS[name]):
                stream.option()
                stream.group()
        elif text == "&":
            row.cells.append([])
        elif text in (r"\\", r"\newline", r"\cr"):
            skip_row_gap(stream)
            rows.append(Row())
        elif text in _BETWEEN_ROWS:
            words = [token._replace(text=r"\text"), token._replace(text="{"), *stream.argument()]
            rows += [Row([[*words, token._replace(text="}")]], is_words=True), Row()]
        elif text not in (r"\nonumber", r"\notag"):
            depth += max(nesting(text), 0)
            row.cells[-1].append(token)
    return _without_blank_rows(rows)


def skip_row_gap(stream: Stream) -> None:
    if is_row_gap(stream):
        stream.option()


def nesting(text: str) -> int:
    """1 if the token opens a group of any kind, and -1 if it closes one."""
    opens = text in ("{", r"\left") or text.startswith(r"\begin{")
    return opens - (text in ("}", r"\right") or text.startswith(r"\end{"))


def _character(token: Token) -> str:
    """For a tag, which is plain text: of its LaTeX, only the symbols are kept."""
    if token.text.startswith("\\"):
        code = convert_symbol(token.text)
        return chr(int(code, 16)) if code else ""
    return "" if token.text in "${}" else token.text


def _is_one_array(tokens: Sequence[Token]) -> bool:
    texts = [token.text for token in tokens]
    return texts[:1] == [r"\begin{array}"] and texts.count(r"\begin{array}") == 1 and r"\hline" not in texts


def _without_blank_rows(rows: list[Row]) -> list[Row]:
    kept: list[Row] = []
    for row in rows:
        if any(token.text != " " for token in row.tokens):
            kept.append(row)
        elif kept:
            kept[-1].labels += row.labels
            kept[-1].tag = kept[-1].tag or row.tag
    return kept
