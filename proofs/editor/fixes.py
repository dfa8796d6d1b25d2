"""Quick fixes: a step's repair as the least edit of its source, and the comments that settle it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from proofs.editor.messages import PlacedStep, Point

_LEXEME = re.compile(r"\\[A-Za-z]+|\\.|\S")
_IN_THE_SOURCE = re.compile(rf"(?P<aside>%[^\n]*|\\(?:label|tag\*?)\{{[^{{}}]*\}})|{_LEXEME.pattern}")
_ADVISED = re.compile(r'say so in a comment: "(?P<comment>.+)"$|^it holds if (?P<assumption>.+)$')
_SETS = {"real number": r"\mathbb{R}", "size": r"\mathbb{N}"}
_A_NAME = re.compile(r"(?P<family>.+)_(?:[a-z]|\{[a-z, ]+\})")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Fix(NamedTuple):
    title: str
    edits: list[Edit]
    is_a_repair: bool = False


def fixes_for(step: PlacedStep, source: str, *, is_latex: bool) -> Iterator[Fix]:
    result = step.result
    if result.offered_repair and (edits := _repairing(step, source)):
        yield Fix(f"Repair: {result.offered_repair}", edits, is_a_repair=True)
    if step.formula:
        for title, words in _comments(step):
            if "-->" not in words:
                yield Fix(title, [_commenting(words, step.formula, source, is_latex)])


def _comments(step: PlacedStep) -> Iterator[tuple[str, str]]:
    result = step.result
    if advised := _ADVISED.search(result.advice):
        words = advised["comment"] or f"Assume {advised['assumption']}."
        yield f"State in a comment: {words}", words
    if words := _declaration(step):
        yield f"State in a comment: {words}", words
    if step.is_displayed and result.verdict not in ("proved", "conditional"):
        if result.verdict != "unread":
            yield "Take this display as given", "given"
        yield "Skip this display", "skip"


def _declaration(step: PlacedStep) -> str:
    """Of the names taken for numbers. A vector's size or a family's range is the author's to say."""
    by_set: dict[str, dict[str, None]] = {}
    for name, kind in step.guesses:
        if kind in _SETS and not _A_NAME.fullmatch(name.strip()):
            by_set.setdefault(_SETS[kind], {})[name.strip()] = None
    members = [rf"${', '.join(names)} \in {where}$" for where, names in by_set.items()]
    return f"Let {' and '.join(members)}." if members else ""


def _offset(point: Point, source: str) -> int:
    line, column = point
    return sum(len(text) + 1 for text in source.split("\n")[: line - 1]) + column - 1


def _commenting(words: str, formula: Point, source: str, is_latex: bool) -> Edit:
    start, at = _offset((formula[0], 1), source), _offset(formula, source)
    comment, before = f"% {words}" if is_latex else f"<!-- {words} -->", source[start:at]
    if not before.strip(" \t" if is_latex else " \t>"):
        return Edit(at, at, f"{comment}\n{before}")
    return Edit(at, at, f"{comment}\n" if is_latex else f"{comment} ")


def _repairing(step: PlacedStep, source: str) -> list[Edit]:
    """The source has line breaks, `&` and labels that the step's text lacks, and they all stay.

    There are no edits if the source does not spell the step out, as when a macro holds the slip.
    """
    repair = step.result.offered_repair
    written = [
        lexeme
        for start, end in step.parts
        for lexeme in _IN_THE_SOURCE.finditer(source, _offset(start, source), _offset(end, source))
        if not lexeme["aside"]
    ]
    old, new = _LEXEME.findall(step.result.text), list(_LEXEME.finditer(repair))
    blocks = SequenceMatcher(None, old, [found[0] for found in written], autojunk=False).get_matching_blocks()
    places = [written[start + k] for _, start, size in blocks for k in range(size)]
    if len(places) < len(old) or any(a.end() > b.start() for a, b in pairwise(places)):
        return []
    changes = SequenceMatcher(None, old, [found[0] for found in new], autojunk=False).get_opcodes()
    edits: list[Edit] = []
    for _, first, last, start, end in (change for change in changes if change[0] != "equal"):
        text = repair[new[start].start() : new[end - 1].end()] if start < end else ""
        runs = _runs(places[first:last], source) or [_gap(places, first)]
        left, right = runs[0]
        # The repair's own spacing, wherever the source has nothing but spaces.
        if first and not source[places[first - 1].end() : left].strip(" "):
            left = places[first - 1].end()
            text = repair[new[start - 1].end() : new[start].start() if start < end else 0] + text
        if len(runs) == 1 and last < len(places) and not source[right : places[last].start()].strip(" "):
            right = places[last].start()
            text += repair[new[end - 1].end() if end else 0 : new[end].start()]
        if (text or source[right:])[:1].isalpha() and re.search(
            r"\\[A-Za-z]+\Z", source[max(left - 40, 0) : left]
        ):
            text = f" {text}"
        if source[right : right + 1].isalpha() and re.search(r"\\[A-Za-z]+\Z", text):
            text += " "
        edits += [Edit(left, right, text), *(Edit(*run, "") for run in runs[1:])]
    return edits


def _runs(lexemes: list[re.Match[str]], source: str) -> list[tuple[int, int]]:
    """The stretches that they fill, with only spaces between them."""
    runs: list[tuple[int, int]] = []
    for lexeme in lexemes:
        if runs and not source[runs[-1][1] : lexeme.start()].strip(" "):
            runs[-1] = runs[-1][0], lexeme.end()
        else:
            runs.append(lexeme.span())
    return runs


def _gap(places: list[re.Match[str]], following: int) -> tuple[int, int]:
    at = places[following - 1].end() if following else places[0].start()
    return at, at
