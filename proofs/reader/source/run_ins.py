"""Titles that run into their paragraph, as in "**Case 2.** Here ...", and the signs that end a proof."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from proofs.reader.source.draft import EMPHASIS, Passage, Piece, Words, has_content
from proofs.reader.source.titles import WORDS
from proofs.reader.source.tokens import Place
from proofs.reader.source.tree import Formula, Kind, Reference


@dataclass(frozen=True)
class RunIn:
    """Run-ins of one kind and `series` follow each other. One of another series goes inside."""

    kind: Kind
    title: Passage
    place: Place
    series: str = ""


class EndOfProof:
    pass


# A paragraph is matched as a string, with one of these for each piece that is not words.
_SHORT, _LONG, _DISPLAY, _COMMENT, _QED, _REFERENCE = "\x10\x11\x12\x13∎\x14"
_SHORT_FORMULA = 8  # tokens; after "Base case", a longer one is the claim and not the condition
_E, _MATHS = EMPHASIS, f"[{_SHORT}{_LONG}]"
_QED_SIGNS = (r"\square", r"\blacksquare", r"\Box", r"\qed", r"\qedsymbol", "∎", "□", "■")
_SPACING = (" ", ".", "{", "}", r"\hfill", r"\quad", r"\qquad", r"\;", r"\,", r"\tag", "*", "$")

_WORD = "|".join(f"(?P<{kind.name}>{words})" for kind, words in WORDS.items()).replace(" ", "[ ]")
_NUMBER = r"(?:\#?\d{1,4}(?:[.-]\d{1,4}){0,3}[a-z]?|[A-Z](?:\.?\d{1,3})?|[IVX]{1,5}|[a-h]|[ivx]{1,4})(?!\w)"
_NAME = r"(?:\((?:[^()]|\([^()]{0,40}\)){1,120}\)|\[[^\[\]]{1,120}\])"
_HEAD = re.compile(
    rf"""(?P<emphasis>(?:{_E}+[ ]?)?) (?=[^a-z]) (?i:{_WORD}) (?![^\W\d])
         (?P<of>[ ](?:of|to)[ ](?:the[ ])?\w{{1,20}})? (?:\s?(?P<number>{_NUMBER}|{_REFERENCE}))?""",
    re.VERBOSE,
)
_TAIL = re.compile(
    rf"(?:[.:]?[{_E}\s]{{0,6}}{_NAME})?[{_E} ]{{0,6}}(?:[.:：](?!\d)|[-–—]{{1,3}}\s|\s*\Z){_E}*"
)
_EMPHASISED_TAIL = re.compile(
    rf"(?:\s?[.:(\[,–—{_SHORT}{_LONG}-][^{_E}]{{0,150}}|\s?){_E}+(?:\s?{_NAME})?[.:]?"
)
_LABEL = re.compile(
    rf"(?P<emphasis>(?:{_E}+ ?)?)(?:\((?P<label>[a-z]|[ivx]{{2,4}})\)|(?P<open>[a-h])\))[.:]?{_E}*(?=\s|\Z)"
)
# "(a) follows from Jensen's inequality" is about a step that was marked so.
_ABOUT_A_STEP = re.compile(r"\s*(?:follows|holds|is|uses|comes|by|since|because|and|implies|gives|,)\b")
_START = re.compile(
    rf"(?:\A|(?P<stop>[.!?:{_DISPLAY}]{_E}*\s|{_DISPLAY}|\.(?={_E}+[A-Z]))|\n)"
    rf"[\s{_COMMENT}]*+|(?P<qed>[∎□■◻]|\bQ\.?E\.?D\b\.?)"
)


def _condition(maths: str) -> re.Pattern[str]:
    joined = rf"{maths}(?:,?\s(?:and\s|or\s)?{maths}){{0,5}}"
    said = r"(?:\s(?:is|are)(?:\s[a-z-]{1,15}){1,3})?"
    return re.compile(
        rf"[{_E}\s]{{0,6}}\(?(?:(?:[Ii]f|[Ww]hen)\s)?{joined}{said}\)?{_E}*(?:[.:,]|\s*\Z|(?=\n)){_E}*"
    )


_CONDITION, _SHORT_CONDITION = _condition(_MATHS), _condition(_SHORT)
_BARE_CONDITION = re.compile(rf"\s{_MATHS}(?=[{_E}]*[.:])")


def split(passage: Passage) -> Iterator[Passage | RunIn | EndOfProof]:
    """The paragraph, cut at each run-in title and each end of a proof."""
    line = _Line(passage)
    done = 0
    for start in _START.finditer(line.text):
        if start.start() < done and start.end() != done:
            continue
        if start["qed"]:
            yield from line.paragraph(done, start.start())
            yield EndOfProof()
            done = start.end()
            continue
        position = start.end()
        is_first = position == done or (
            position - done < 20 and not line.text[done:position].strip(f" \n{_COMMENT}")
        )
        if found := _title_at(line.text, position, is_first, is_first or bool(start["stop"])):
            kind, end, series = found
            yield from line.paragraph(done, position)
            yield RunIn(kind, line.cut(position, end), line.cut(position, position + 1)[0].place, series)
            done = end
    yield from line.paragraph(done, len(line.text))
    if isinstance(last := line.last_maths, Formula) and last.is_displayed and _ends_in_qed(last):
        yield EndOfProof()


def _title_at(text: str, start: int, is_first: bool, starts_sentence: bool) -> tuple[Kind, int, str] | None:
    if label := _LABEL.match(text, start):
        is_label = label["emphasis"] or is_first or (text[start - 1] == "\n" and starts_sentence)
        is_label = is_label or (starts_sentence and text[label.end() : label.end() + 2].strip().isupper())
        if not is_label or _ABOUT_A_STEP.match(text, label.end()):
            return None
        return Kind.PART, label.end(), label["label"] or label["open"]
    head = _HEAD.match(text, start)
    if not head or not (starts_sentence or head["emphasis"]):
        return None
    kind = next(kind for kind in WORDS if head[kind.name])
    word, end = head[kind.name].lower(), head.end()
    if (head["of"] and kind is not Kind.PROOF) or (kind is Kind.ASIDE and word != "remark" and not is_first):
        return None
    if kind is Kind.CASE and (bare := _BARE_CONDITION.match(text, end)):
        end = bare.end()
    tail = (head["emphasis"] and _EMPHASISED_TAIL.match(text, end)) or _TAIL.match(text, end)
    if tail and head["emphasis"] and re.match(r"\s[a-z]", text[tail.end() : tail.end() + 2]):
        # "**Theorem 2** says" cites it.
        tail = tail if re.search(r"[.:]", tail[0]) else None
    if not tail or (kind is Kind.PART and not head["number"] and "(" not in tail[0]):
        is_new_problem = kind is Kind.PROBLEM and head["number"] and starts_sentence
        return (kind, start, "") if is_new_problem else None
    end = tail.end()
    if kind is Kind.CASE and not re.search(_MATHS, text[start:end]):
        condition = (_CONDITION if word.endswith("case") and " " not in word else _SHORT_CONDITION).match(
            text, end
        )
        end = condition.end() if condition else end
    return kind, end, _series(kind, word, head["number"] or "")


def _series(kind: Kind, word: str, number: str) -> str:
    if kind is Kind.CASE:
        is_inner = word != "case" or re.fullmatch(r"\d+[.a-z-].*", number)
        return "induction" if " " in word else "subcase" if is_inner else "case"
    if kind is Kind.THEOREM:
        return "claim" if word in ("claim", "fact") else "theorem"
    return "a" if kind is Kind.PART else ""


def _ends_in_qed(formula: Formula) -> bool:
    signs = [token.text for token in formula.tokens[-12:] if token.text not in _SPACING]
    return bool(signs) and signs[-1] in _QED_SIGNS


def _sign_for(piece: Piece) -> str:
    if isinstance(piece, Words):
        return piece.text
    if not isinstance(piece, Formula):
        return _REFERENCE if isinstance(piece, Reference) else _COMMENT
    signs = [token for token in piece.tokens if token.text not in _SPACING]
    if len(signs) == 1 and _ends_in_qed(piece):
        return _QED
    return _DISPLAY if piece.is_displayed else _SHORT if len(signs) <= _SHORT_FORMULA else _LONG


class _Line:
    """A paragraph as one string, from which pieces can be cut."""

    def __init__(self, passage: Passage) -> None:
        self._pieces = passage
        texts = [_sign_for(piece) for piece in passage]
        self._starts = [0, *accumulate(map(len, texts))]
        self.text = "".join(texts)
        self.last_maths = next((piece for piece in reversed(passage) if has_content([piece])), None)

    def cut(self, start: int, end: int) -> Passage:
        pieces: Passage = []
        index = bisect_right(self._starts, start) - 1
        while index < len(self._pieces) and self._starts[index] < end and start < end:
            piece, offset = self._pieces[index], self._starts[index]
            if isinstance(piece, Words):
                skipped = max(start - offset, 0)
                piece = piece._replace(text=piece.text[skipped : end - offset], start=piece.start + skipped)
            pieces.append(piece)
            index += 1
        return pieces

    def paragraph(self, start: int, end: int) -> Iterator[Passage]:
        if has_content(pieces := self.cut(start, end)):
            yield pieces
