"""LaTeX as MathML that can break across lines, and that holds nothing but mathematics.

The LaTeX may be a stranger's, and latex2mathml passes markup and links through. So its tree is
written out here, with only the elements and attributes that lay a formula out.
"""

import html
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol
from markupsafe import Markup, escape

_ELEMENTS = re.compile(
    r"m(i|n|o|text|space|row|frac|sqrt|root|su[bp]|subsup|over|under|underover|table|t[rd]|style|phantom)"
)
_ATTRIBUTES = {
    "accent",
    "class",
    "displaystyle",
    "fence",
    "form",
    "linethickness",
    "lspace",
    "mathvariant",
    "maxsize",
    "minsize",
    "movablelimits",
    "rspace",
    "stretchy",
    "width",
}
_BREAKS = set("=≤<≥>≠⟹⟺∈+−")
_BARS = set("|‖∥")
_TIGHT = _BARS | set("∀∃¬∂∇⊤….∞/")
_INDICATOR = "𝟏"
_FUNCTION = re.compile(rf"{_INDICATOR}|[A-Za-z][A-Za-z\s]+")
_WITH_LIMITS = re.compile(r"[∑∏⋃⋂]|(arg\s?)?(max|min)|sup|inf|lim(\s?(sup|inf))?")
_OPENERS = set("([{")
_FENCES = _OPENERS | _BARS | set(")]}⟨⟩⌊⌋⌈⌉/")
_TALL = ("mfrac", "mtable", "msqrt", "mroot", "munder", "munderover")
_ARITIES = {
    **dict.fromkeys(["mfrac", "mroot", "msub", "msup", "mover", "munder"], 2),
    **dict.fromkeys(["msubsup", "munderover"], 3),
}
# What browsers do not draw is left to the style sheet, by these classes.
_ENCLOSURES = {"box": "boxed", "updiagonalstrike": "struck", "downdiagonalstrike": "struck"}
_RULES = {"mover": "overlined", "munder": "underlined"}
# A bracketed group with more symbols than this may be broken, and its brackets then get a fixed size.
_LONG_GROUP = 20


def mathml(latex: str, *, display: bool = True) -> Markup:
    """The formula typeset, or else as it is written."""
    return typeset(latex, display=display) or Markup("<code>{}</code>").format(latex)


def typeset(latex: str, *, display: bool = True, classes: Collection[str] = ()) -> Markup | None:
    r"""Browsers do not break a formula, so it comes as several, with a place to break between them.

    `\class{name}` is heeded for the names in `classes`. Gives None for LaTeX that cannot be typeset.
    """
    try:
        row = convert_to_element(latex)[0]
        for element in row.iter():
            if element.get("class") not in classes:
                element.attrib.pop("class", None)
        _mend(row)
        style = ' displaystyle="true"' * display
        parts = (f"<math{style}><mrow>{''.join(map(_written, part))}</mrow></math>" for part in _parts(row))
        return Markup("<wbr>".join(parts))
    except Exception:  # latex2mathml's errors have no common base, and bad LaTeX must not lose the page
        return None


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


def _mend(element: Element) -> None:
    """Put right what latex2mathml gives and a browser would draw wrongly, or not at all."""
    for child in element:
        _mend(child)
    text = _text(element)
    if element.tag in ("mi", "mo") and len(element):  # \mathop and its kin
        element.tag = "mrow"
    elif element.tag in ("mi", "mo") and len(text) > 1 and text.startswith("\\"):
        if code := convert_symbol(text):
            element.text = chr(int(code, 16))
        else:
            element.tag, element.attrib = "mtext", {"class": "unknown-command"}
    elif element.tag == "mi" and text == "~":  # \sim
        element.tag, element.text = "mo", "∼"
    elif element.tag == "menclose":
        element.set("class", _ENCLOSURES.get(element.get("notation", ""), ""))
    elif element.tag == "mtd" and element.get("columnalign") in ("left", "right"):
        element.set("class", element.attrib["columnalign"])
    elif element.tag == "mstyle" and "mathcolor" in element.attrib:
        element.tag = "mrow"
    if arity := _ARITIES.get(element.tag):
        _mend_arguments(element, arity)
    else:
        _mend_neighbours(list(element))


def _mend_arguments(element: Element, arity: int) -> None:
    if len(element) < arity:
        raise ValueError(f"{element.tag} lacks an argument")
    if len(element) > arity:  # a matrix or a binomial comes with its brackets beside it
        base = Element("mrow")
        base.extend(element[: 1 - arity])
        element[: 1 - arity] = [base]
    elif _text(element[0]) in _FENCES:
        element[0].attrib.setdefault("stretchy", str("minsize" in element[0].attrib).lower())
    if element.tag in _RULES and _text(element[1]) == "―":
        element.tag, element.attrib = "mrow", {"class": _RULES[element.tag]}
        del element[1]
    elif element.tag == "mover" and element[1].tag == "mo" and _text(element[1]) in {*"^~¯→˙¨ˇ˘"}:
        element.set("accent", "true")


def _is_tall(element: Element) -> bool:
    return any(part.tag in _TALL or _text(part) in {*"∑∏∫⋃⋂"} for part in element.iter())


def _mend_neighbours(row: list[Element]) -> None:
    is_tall = any(map(_is_tall, row))
    for position, element in enumerate(row):
        if _text(element) in ("+", "−") and position and _text(row[position - 1]) in {*_OPENERS, *",="}:
            element.attrib |= {"form": "prefix", "lspace": "0", "rspace": "0"}
        is_by_a_table = any(other.tag == "mtable" for other in row[max(position - 1, 0) : position + 2])
        if _text(element) in _FENCES and not is_by_a_table:
            # A browser leaves room for the widest form of any bracket that may stretch.
            is_sized = "minsize" in element.attrib or (is_tall and element.get("stretchy") == "true")
            element.set("stretchy", str(is_sized).lower())
        name = element[0] if element.tag in ("msub", "msup", "msubsup", "munder") else element
        if name.tag in ("mi", "mo") and _FUNCTION.fullmatch(_text(name)):
            following = [_text(leaf) for other in row[position + 1 : position + 2] for leaf in other.iter()]
            is_close = next(filter(None, following), "(") in _OPENERS
            name.tag = "mo"
            is_first = not position or _text(row[position - 1]) in _OPENERS
            name.attrib |= {"lspace": "0" if is_first else "0.12em", "rspace": "0" if is_close else "0.17em"}


def _flattened(row: Element) -> Iterator[Element]:
    for element in row:
        is_long = sum(len(part) == 0 for part in element.iter()) > _LONG_GROUP
        if element.tag != "mrow" or not is_long or _is_held_together(element):
            yield element
            continue
        for fence in element.findall("mo[@fence='true'][@stretchy='true']"):
            fence.attrib |= {"minsize": "2.2em", "maxsize": "2.2em"}
        yield from _flattened(element)


def _is_held_together(group: Element) -> bool:
    return "class" in group.attrib or group.find(".//mtable") is not None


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
    name = f"{variant.upper().replace('BOLD-', 'BOLD ')} {plain}"
    for candidate in (f"MATHEMATICAL {name}", name):  # ℝ and ℒ are older than the rest
        with suppress(KeyError):
            return unicodedata.lookup(candidate)
    return character


def _written(element: Element, *, in_script: bool = False) -> str:
    tag, text = element.tag if _ELEMENTS.fullmatch(element.tag) else "mrow", _text(element)
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    if variant := attributes.get("mathvariant"):
        text = "".join(_styled(character, variant) for character in text)
    if tag == "mi" and "Α" <= text <= "Ω":
        attributes.setdefault("mathvariant", "normal")
    if tag in ("msup", "msubsup") and _text(element[-1]) == "′":  # its glyph is already small and raised
        primed = f"<mrow>{_written(element[0])}<mi>′</mi></mrow>"
        return primed if tag == "msup" else f"<msub>{primed}{_written(element[1], in_script=True)}</msub>"
    if tag in ("mi", "mo"):
        gaps = ("0.25em",) * 2 if text in {*":⟹⟺"} else None
        if text in _TIGHT or (in_script and tag == "mo" and not gaps and not _FUNCTION.fullmatch(text)):
            gaps = ("0", "0")
        if gaps:
            tag, attributes = "mo", attributes | {"lspace": gaps[0], "rspace": gaps[1]}
    # Limits go above and below a big operator; in running text the browser moves them aside again.
    if tag in ("msub", "msubsup") and _WITH_LIMITS.fullmatch(_text(element[0])):
        element[0].set("movablelimits", "true")
        tag = "munder" if tag == "msub" else "munderover"
    has_scripts = tag.startswith(("msu", "munder"))
    inside = (
        _written(part, in_script=in_script or (has_scripts and k > 0)) for k, part in enumerate(element)
    )
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>{escape(text)}{''.join(inside)}</{tag}>"
