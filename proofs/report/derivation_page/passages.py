"""A paragraph or a title as parts of the page: its words, its maths and its marks."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from pathlib import Path
from typing import assert_never

from proofs.reader.source.projects import LATEX_SUFFIXES
from proofs.reader.source.tree import Block, Comment, Formula, Inline, Look, Reference, Text
from proofs.report.derivation_page.parts import Aside, Display, Line, Link, Listing, Maths, Notes, Part, Words
from proofs.report.derivation_page.placing import Passage, Placing, formulas_in, passages_in
from proofs.report.derivation_page.rows import rows_of
from proofs.report.derivation_page.typesetting import Typesetter, as_source
from proofs.report.finding_words import counted

_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LONGEST_LISTING = 15  # lines that are shown unfolded


class Passages:
    """`prefix` starts the ids, which must differ from those of the page's other documents."""

    def __init__(self, blocks: Sequence[Block], placing: Placing, prefix: str) -> None:
        self._placing = placing
        self._numbers = _numbers(list(passages_in(blocks)))
        self._ids = {label: f"{prefix}-equation-{n}" for n, label in enumerate(self._numbers, 1)}
        self._undrawn = set(self._numbers)
        self._typeset = Typesetter(placing.class_of, self._numbers)

    def parts(self, passage: Passage) -> list[Part]:
        parts = [part for inline in passage for part in self._inline(inline)]
        for before, part in pairwise(parts):
            if isinstance(part, Link) and isinstance(before, Words) and before.text.endswith("("):
                part.text = part.text[1:-1]  # "(\ref{a})" brings its own brackets
        if parts and isinstance(last := parts[-1], Words):
            last.text = last.text.rstrip()
        notes = self._placing.at(passage)
        return [*parts, Notes(notes)] if notes else parts

    def _inline(self, inline: Inline) -> Iterator[Part]:
        match inline:
            case Text():
                yield from _words(inline)
            case Reference(label) if label in self._numbers:
                yield Link(f"({self._numbers[label]})", self._ids[label])
            case Reference(label):
                yield Words(label, "citation")
            case Comment(content):
                # The author meant it to be hidden, so it is shown only for a finding's sake.
                if any(self._placing.at(formula, *formula.tokens) for formula in formulas_in(content)):
                    yield Aside([part for inner in content for part in self._inline(inner)])
            case Formula():
                yield self._formula(inline)
            case _:
                assert_never(inline)

    def _formula(self, formula: Formula) -> Part:
        marks = self._placing.at(formula, *formula.tokens)
        rows = rows_of(formula.tokens) if formula.is_displayed and not formula.fault else []
        if not rows:
            tokens = formula.tokens
            return Maths(as_source(tokens) if formula.fault else self._typeset(tokens, display=False), marks)
        lines = []
        for row in rows:
            line = Line([self._typeset(cell, display=True) for cell in row.cells], [], row.tag)
            line.marks, line.is_words = self._placing.at(*row.tokens), row.is_words
            for label in sorted(self._undrawn.intersection(row.labels)):
                line.number = self._numbers[label]
                line.ids.append(self._ids[label])
            self._undrawn.difference_update(row.labels)
            lines.append(line)
        in_rows = {mark.id for line in lines for mark in line.marks}
        lines[0].marks[:0] = [mark for mark in marks if mark.id not in in_rows]
        return Display(lines, "eqnarray" in formula.environment)


def _numbers(passages: list[Passage]) -> dict[str, str]:
    """A row's number is its tag. One without a tag is numbered only if something refers to it."""
    formulas = [formula for passage in passages for formula in formulas_in(passage)]
    shown = [inline for passage in passages for inline in passage]
    cited = {inline.label for inline in shown if isinstance(inline, Reference)}
    for formula in formulas:
        cited.update(re.findall(r"\\(?:eq)?ref\{([^{}]*)\}", "".join(token.text for token in formula.tokens)))
    displays = (f for f in shown if isinstance(f, Formula) and f.is_displayed and not f.fault)
    rows = [row for formula in displays for row in rows_of(formula.tokens)]
    tags = {row.tag for row in rows}
    free = (number for number in map(str, count(1)) if number not in tags)
    numbers: dict[str, str] = {}
    for row in rows:
        if labels := [label for label in row.labels if label in cited and label not in numbers]:
            numbers |= dict.fromkeys(labels, row.tag or next(free))
    return numbers


def _words(text: Text) -> Iterator[Part]:
    is_latex = Path(text.place.file).suffix.lower() in LATEX_SUFFIXES
    for words, look in text.spans:
        if look is Look.LISTING:
            yield listing(words)
            continue
        if is_latex and look is not Look.CODE:
            words = re.sub("|".join(_LIGATURES), lambda found: _LIGATURES[found[0]], words)
        yield Words(words, " ".join(str(one.name).lower() for one in look))


def listing(code: str, name: str = "") -> Listing:
    """Code that is long, or that has a name, is folded."""
    code = code.strip("\n")
    lines = code.count("\n") + 1
    is_folded = name or lines > _LONGEST_LISTING
    return Listing(code, f"{name or 'code'}, {counted(lines, 'line')}" if is_folded else "")
