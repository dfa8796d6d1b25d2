"""A proof's steps as the lines that a reader is shown, in the terminal or on a page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofs.kernel.build import FALSE, TRUE
from proofs.kernel.sorts import BOOL
from proofs.kernel.terms import Term
from proofs.notation import Statement
from proofs.notation.formulas import Printer
from proofs.notation.names import as_unicode
from proofs.notation.patterns import between
from proofs.notation.sentences import definitions_used, notions_used
from proofs.notation.vocabulary import Vocabulary
from proofs.tactics.rules import body_at
from proofs.tactics.steps import Step

_REVERSED = {r"\le": r"\ge", "<": ">"}
_WORDS = {"fix": "Take any", "assume": "Suppose", "obtain": "Choose", "conclude": "So"}


@dataclass(frozen=True)
class Line:
    """`words` come before the LaTeX. A line that `continues` starts with a relation's sign."""

    depth: int
    words: str
    latex: str
    reason: str = ""
    continues: bool = False
    cites: tuple[str, ...] = ()

    def as_text(self, remark: str) -> str:
        margin = "  " * (self.depth + self.continues)
        return margin + f"{self.words} {as_unicode(self.latex)}".strip() + f"    [{remark}]" * bool(remark)


def proof_lines(statement: Statement, steps: Sequence[Step], *, stacked: bool) -> list[Line]:
    """What the statement has not defined is defined before the first step or block that uses it."""
    writer = _Writer(statement, stacked)
    for position, step in enumerate(steps):
        later = steps[position + 1 :]
        is_the_end = not later and (step.formula is statement.conclusion or step.formula.op == "forall")
        if step.kind != "conclude" or step.reason or is_the_end:  # or else it only repeats the block above it
            writer.add(step, later)
    return _with_ranges_joined(writer.lines)


class _Writer:
    def __init__(self, statement: Statement, stacked: bool) -> None:
        self.statement, self.stacked = statement, stacked
        self.lines: list[Line] = []
        self._variables: list[tuple[Term, ...]] = []  # that each line brings in
        stated = Printer(
            Vocabulary(statement, [*statement.hypotheses, statement.conclusion]), stacked=stacked
        )
        for formula in (*statement.hypotheses, statement.conclusion):
            stated.show(formula)
        self._defined: set[object] = {*definitions_used(stated), *notions_used(stated)}

    def add(self, step: Step, later: Sequence[Step]) -> None:
        printer = self._printer(step)
        line = _line(step, printer, later)
        apart = self._for_definitions(printer.vocabulary)
        definitions, notions = definitions_used(apart), notions_used(apart)
        for notion, latex in notions.items():
            self._define(
                notion, "Below," if notion.value.sort is BOOL else "Define", latex, frozenset(), line
            )
        for name, latex in definitions.items():
            self._define(name, "Define", latex, printer.vocabulary.definitions[name].value.free, line)
        self.lines.append(line)
        self._variables.append(step.variables)

    def _printer(self, step: Step) -> Printer:
        """A step such as 0 x = 0 is about the very arithmetic that tidying would do."""
        vocabulary = Vocabulary(self.statement, [step.formula, *step.variables])
        sides = Printer(vocabulary, stacked=self.stacked, tidy=True).sides(step.formula)
        tidy = step.is_a_base_case or not sides or sides[0] != sides[2]
        return Printer(vocabulary, stacked=self.stacked, tidy=tidy)

    def _for_definitions(self, used: Vocabulary) -> Printer:
        """A definition is free to use the letters of the step's own indices, unless it depends on them."""
        definitions = (d for d in self.statement.definitions if d.name not in self._defined)
        mentioned = [symbol for d in definitions for symbol in d.value.free.difference(d.parameters)]
        vocabulary = Vocabulary(self.statement, mentioned)
        vocabulary.abbreviations, vocabulary.notions_used = used.abbreviations, used.notions_used
        return Printer(vocabulary, stacked=self.stacked, tidy=True)

    def _define(self, what: object, words: str, latex: str, variables: frozenset[Term], user: Line) -> None:
        """Ahead of the chain that uses it, and of each block around that which it does not depend on."""
        if what in self._defined:
            return
        self._defined.add(what)
        place, depth, continues = len(self.lines), user.depth, user.continues
        for position in reversed(range(len(self.lines))):
            line = self.lines[position]
            if not variables.isdisjoint(self._variables[position]):
                break
            if continues or line.depth < depth:
                place, depth, continues = position, line.depth, line.continues
        self.lines.insert(place, Line(depth, words, latex))
        self._variables.insert(place, ())


def _line(step: Step, printer: Printer, later: Sequence[Step]) -> Line:
    line = Line(step.depth, _WORDS.get(step.kind, ""), "", step.reason, step.kind == "continue", step.cites)
    if step.formula is FALSE:
        return replace(line, words="A contradiction")
    # A chain is read downwards, so each of its relations keeps the direction that it was written in.
    is_a_link = line.continues or step.is_descending or (bool(later) and later[0].kind == "continue")
    if is_a_link and (sides := printer.sides(step.formula)):
        left, sign, right = sides
        if step.is_descending:
            left, sign, right = right, _REVERSED[sign], left
        return replace(line, latex=f"{sign} {right}" if line.continues else f"{left} {sign} {right}")
    if not step.variables:
        return replace(line, latex=printer.show(step.formula).latex)
    names = ", ".join(printer.show(variable).latex for variable in step.variables)
    if step.kind == "fix" and (limits := between(step.variables[0], step.formula)):
        return replace(line, words="For", latex=f"{names} = {printer.span(*limits)}")
    if step.formula is not TRUE:
        return replace(line, latex=rf"{names} \text{{ such that }} {printer.show(step.formula)}")
    shown = next((s.formula for s in later if s.depth == step.depth and s.formula.op == "forall"), None)
    (variable,) = step.variables
    return replace(line, latex=names if shown is None else printer.typed(variable, body_at(shown, variable)))


def _with_ranges_joined(lines: Sequence[Line]) -> list[Line]:
    """A loop that is all of another loop's body is written on the same line."""
    joined = list(lines)
    for position in reversed(range(len(joined) - 1)):
        outer, inner = joined[position : position + 2]
        if (outer.words, inner.words) != ("For", "For") or inner.depth <= outer.depth:
            continue
        end = next(
            (k for k in range(position + 2, len(joined)) if joined[k].depth <= inner.depth), len(joined)
        )
        if end == len(joined) or joined[end].depth <= outer.depth:
            both = replace(outer, latex=rf"{outer.latex} \text{{ and }} {inner.latex}")
            body = [replace(line, depth=line.depth - 1) for line in joined[position + 2 : end]]
            joined[position:end] = [both, *body]
    return joined
