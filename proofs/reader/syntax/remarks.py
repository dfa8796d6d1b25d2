"""Whether words or a bracket are part of the maths, or a remark or label beside it."""

from proofs.reader.syntax import words
from proofs.reader.syntax.structures import is_label
from proofs.reader.syntax.symbols import (
    Kind,
    Symbol,
    has,
    solid,
)


def may_be_called(text: str) -> bool:
    return len(text.split()) == 1 and not text.rstrip().endswith(("ing", "ly"))


def reads_as_prose(text: str) -> bool:
    return words.is_linking(text) or not words.is_name(text) or " " in text


def label_in(bracket: Symbol) -> str:
    inner = bracket.parts[0]
    if len(inner) > 6 or any(symbol.parts or symbol.kind is Kind.PLUS for symbol in inner):
        return ""
    text = "".join("*" if symbol.written == "*" else symbol.written or symbol.text for symbol in inner)
    is_product = len(inner) > 1 and inner[0].kind is Kind.NUMBER and inner[-1].text > "h"
    return text if is_label(text) and not is_product else ""


def is_aside(bracket: Symbol) -> bool:
    inner = solid(bracket.parts[0])
    if has(inner, Kind.RELATION) or has(inner, Kind.PROSE):
        return True
    texts = [symbol.text for symbol in inner if symbol.kind is Kind.TEXT]
    if len(texts) == len(inner) == 1 or any(map(reads_as_prose, texts)):
        return True
    return len(texts) > 1 and not has(inner, Kind.PLUS)
