"""LaTeX as MathML that can break across lines, and that holds nothing but mathematics.

The LaTeX may be a stranger's, and latex2mathml passes markup and links through. So its tree is
written out here, with only the elements and attributes that lay a formula out.
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

_ELEMENTS = re.compile(
    r"m(i|n|o|text|space|row|frac|sqrt|root|su[bp]|subsup|over|under|underover|table|t[rd])"
)
_ATTRIBUTES = {
    "accent",
    "fence",
    "form",
    "linethickness",
    "lspace",
    "mathvariant",
    "maxsize",
    "minsize",
    "rspace",
    "stretchy",
    "width",
}
_BREAKS = set("=≤<≥>≠⟹⟺∈+−")
_BARS = set("|‖∥")
_TIGHT = _BARS | set("∀∃¬∂∇⊤…")
_INDICATOR = "𝟏"
_FUNCTIONS = {_INDICATOR, "log", "ln", "exp", "max", "min", "sign", "tr", "sinh", "cosh", "tanh", "arctan"}
# A bracketed group with more symbols than this may be broken, and its brackets then get a fixed size.
_LONG_GROUP = 20


def mathml(latex: str, *, display: bool = True) -> Markup:
    """Browsers do not break a formula, so it comes as several, with a place to break between them."""
    try:
        row = convert_to_element(latex)[0]
        style = ' displaystyle="true"' * display
        parts = (f"<math{style}><mrow>{''.join(map(_written, part))}</mrow></math>" for part in _parts(row))
        return Markup("<wbr>".join(parts))
    except Exception:  # latex2mathml's errors have no common base, and bad LaTeX must not lose the page
        return Markup("<code>{}</code>").format(latex)


def prose(text: str) -> Markup:
    """Plain text with inline `$LaTeX$`. Outside it, a one-letter subscript may be written Z_t."""
    pieces = re.split(r"\$([^$]+)\$", text)
    return Markup().join(
        mathml(piece, display=False) if k % 2 else _words(piece) for k, piece in enumerate(pieces)
    )


def _words(text: str) -> Markup:
    return Markup(re.sub(r"\b(\w)_(\w)\b", r"\1<sub>\2</sub>", str(escape(text))))


def _text(element: Element) -> str:
    return re.sub(r"&#x[0-9A-Fa-f]+;", lambda code: html.unescape(code[0]), element.text or "")


def _flattened(row: Element) -> Iterator[Element]:
    for element in row:
        is_long = sum(len(part) == 0 for part in element.iter()) > _LONG_GROUP
        if element.tag != "mrow" or not is_long:
            yield element
            continue
        for fence in element.findall("mo[@fence='true']"):
            fence.attrib |= {"minsize": "2.2em", "maxsize": "2.2em"}
        yield from _flattened(element)


def _parts(row: Element) -> Iterator[list[Element]]:
    part: list[Element] = []
    in_phrase = in_norm = False
    brackets = 0
    for element in _flattened(row):
        text = _text(element)
        after_operand = bool(part) and (part[-1].tag != "mo" or _text(part[-1]) in {*")]}⟩⌋⌉…", *_BARS})
        is_sign = element.tag in ("mi", "mo") and text in _BREAKS and (after_operand or text not in "+−")
        is_big = element.tag in ("munderover", "munder", "msubsup", "msub") and _text(element[0]) in (
            "∑",
            "∏",
        )
        if text in ("+", "−") and not is_sign:
            element.set("form", "prefix")
        if is_sign:
            element.attrib |= {"form": "infix", "lspace": "0.25em", "rspace": "0.25em"}
        # A phrase such as "for i = 1, ..., n" starts at its wide space, and is kept in one piece.
        is_phrase = element.tag == "mspace" and element.get("width") == "1em"
        is_word = element.tag == "mtext" and bool(text.strip()) and not (part and part[-1].tag == "mspace")
        in_phrase = is_phrase or (in_phrase and text not in {*")⟹⟺"})
        brackets += (text == "[") - (text == "]")
        in_norm ^= "‖" in (text, _text(element[0]) if element.tag == "msup" else "")
        is_held = in_phrase or in_norm or (brackets > 0 and text not in "+−")
        if part and (is_phrase or is_word or text in {*"∀∃"} or ((is_sign or is_big) and not is_held)):
            yield part
            part = []
        part.append(element)
    yield part


def _styled(character: str, variant: str) -> str:
    """Browsers ignore `mathvariant`, so a bold letter has to be a character of its own."""
    plain = re.sub(r"^(LATIN|GREEK) | LETTER", "", unicodedata.name(character, ""))
    try:
        return unicodedata.lookup(f"MATHEMATICAL {variant.upper().replace('BOLD-', 'BOLD ')} {plain}")
    except KeyError:
        return character


def _written(element: Element, *, in_script: bool = False) -> str:
    tag, text = element.tag if _ELEMENTS.fullmatch(element.tag) else "mrow", _text(element)
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    if variant := attributes.get("mathvariant"):
        text = "".join(_styled(character, variant) for character in text)
        tag = "mi" if text == _INDICATOR else tag
    if tag == "mi" and "Α" <= text <= "Ω":
        attributes.setdefault("mathvariant", "normal")
    if tag in ("msup", "msubsup") and _text(element[-1]) == "′":  # its glyph is already small and raised
        primed = f"<mrow>{_written(element[0])}<mi>′</mi></mrow>"
        return primed if tag == "msup" else f"<msub>{primed}{_written(element[1], in_script=True)}</msub>"
    if tag in ("mi", "mo"):
        gaps = ("0.12em", "0") if text in _FUNCTIONS else ("0.25em",) * 2 if text in {*":⟹⟺"} else None
        if text in _TIGHT or (in_script and tag == "mo" and not gaps):
            gaps = ("0", "0")
        if gaps:
            tag, attributes = "mo", attributes | {"lspace": gaps[0], "rspace": gaps[1]}
    # Limits go above and below a big operator; in running text the browser moves them aside again.
    if tag in ("msub", "msubsup") and _text(element[0]) in ("∑", "∏", "max", "min"):
        tag = "munder" if tag == "msub" else "munderover"
    has_scripts = tag.startswith(("msu", "munder"))
    inside = (
        _written(part, in_script=in_script or (has_scripts and k > 0)) for k, part in enumerate(element)
    )
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{escape(text)}{''.join(inside)}</{tag}>"
