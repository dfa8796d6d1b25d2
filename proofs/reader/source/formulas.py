"""The expanded tokens between two delimiters, as a formula."""

from collections.abc import Sequence

from proofs.reader.limits import MAX_DISPLAY_TOKENS
from proofs.reader.source.macros import FAULT
from proofs.reader.source.overlays import on_last_slide
from proofs.reader.source.scanning import plain
from proofs.reader.source.stream import Stream
from proofs.reader.source.tokens import Place, Token
from proofs.reader.source.tree import Formula
from proofs.reader.source.vocabulary import DISPLAYS, environment_of

_DROPPED = (r"\relax", r"\qedhere", r"\displaybreak", r"\allowbreak")
_BOXES = (r"\mbox", r"\hbox", r"\text")
_DROPPED_WITH_ARGUMENT = (r"\footnote", r"\index", r"\todo")


def formula_of(
    tokens: Sequence[Token],
    place: Place,
    *,
    is_displayed: bool,
    fault: str = "",
    outside: Sequence[Token] = (),
) -> Formula:
    """`outside` has the delimiters: a macro call that gave one of them cannot stand for its maths."""
    if len(tokens) > MAX_DISPLAY_TOKENS:
        fault = f"the formula has more than {MAX_DISPLAY_TOKENS:,} characters"
        return Formula(tuple(plain(tokens[:100])), is_displayed, place, fault=fault)
    faults = [token.text.removeprefix(FAULT) for token in tokens if token.text.startswith(FAULT)]
    kept = _trimmed(plain(_without_asides(on_last_slide(plain(tokens)))))
    environment = ""
    if _is_one_display(kept):
        environment = environment_of(kept[0].text)
        outside = [*outside, kept[0], kept[-1]]
        stream = Stream(kept[1:-1])
        if DISPLAYS[environment]:
            stream.option()
            inner = stream.name()
            environment = inner.rstrip("*") if environment == "empheq" else environment
        kept = _trimmed(list(stream.ahead(len(kept))))
        is_displayed = environment != "math"
    straddling = {call for token in outside for call in token.calls}
    for token in kept:
        for call in token.calls:
            if token.text != " " and call not in straddling:
                call.meaning.append(token.text)
    return Formula(tuple(kept), is_displayed, place, environment, fault or (faults[0] if faults else ""))


def _without_asides(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    groups: list[bool] = []  # for each open brace, whether its partner is kept
    stream = Stream(tokens)
    while stream:
        token = stream.take()
        text = token.text
        if text in _DROPPED_WITH_ARGUMENT:
            stream.argument()
        elif text in _BOXES and (bold := _bold_maths(token, stream)):
            kept += bold
        elif _ends_display(text) and environment_of(stream.next_text()) in DISPLAYS:
            kept += [token, token._replace(text=r"\\")]  # two displays within one pair of `$$`
        elif text == r"\ensuremath":
            is_script = bool(kept) and kept[-1].text in ("^", "_")
            if not is_script and stream.accept("{"):
                groups.append(False)
        elif text == "{":
            groups.append(True)
            kept.append(token)
        elif text == "}" and groups and not groups.pop():
            continue
        elif text not in _DROPPED and not text.startswith(FAULT):
            kept.append(token)
    return kept


def _ends_display(text: str) -> bool:
    return text.startswith(r"\end{") and environment_of(text) in DISPLAYS


def _bold_maths(box: Token, stream: Stream) -> list[Token]:
    r"""`\mbox{\boldmath $x$}` is the older way to write `\boldsymbol{x}`."""
    if [token.text for token in stream.ahead(5) if token.text != " "][:3] != ["{", r"\boldmath", "$"]:
        return []
    inside = [token for token in stream.argument() if token.text not in (r"\boldmath", "$", r"\displaystyle")]
    inside = _trimmed(plain(inside))
    if inside and inside[0].text == r"\boldsymbol":
        return inside
    return [box._replace(text=r"\boldsymbol"), box._replace(text="{"), *inside, box._replace(text="}")]


def _trimmed(tokens: list[Token]) -> list[Token]:
    start = 1 if tokens and tokens[0].text == " " else 0
    return tokens[start:-1] if tokens and tokens[-1].text == " " else tokens[start:]


def _is_one_display(tokens: list[Token]) -> bool:
    if len(tokens) < 2 or not tokens[0].text.startswith(r"\begin{"):
        return False
    closer = tokens[0].text.replace(r"\begin", r"\end")
    closers = [position for position, token in enumerate(tokens) if token.text == closer]
    return environment_of(closer) in DISPLAYS and closers == [len(tokens) - 1]
