"""Walking through a document: keeping its context, and reading each step in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from proofs.old_reader.context import Context, Doubt, Key
from proofs.old_reader.declarations import with_sentence
from proofs.old_reader.documents import document_pieces, document_text
from proofs.old_reader.limits import Unread
from proofs.old_reader.pieces import Comment, Formula, Heading, Remark
from proofs.old_reader.prose import Claim, Lead, claims_in, lead_after, may_give_context, words_of
from proofs.old_reader.retractions import changes_the_case, names_introduced, names_redefined
from proofs.old_reader.rows import Chain, chains_of
from proofs.old_reader.sentences import Sentence, context_in, directive, sentences
from proofs.old_reader.steps import Step, steps_of
from proofs.old_reader.tokens import Place


@dataclass(frozen=True)
class UnreadContext:
    place: Place
    text: str
    reason: str


@dataclass
class Reading:
    steps: list[Step] = field(default_factory=list)
    unread_context: list[UnreadContext] = field(default_factory=list)
    skipped: list[Place] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)


def read_file(
    path: str | PathLike[str], *, inline: bool = False, macros: Sequence[str | Path] = ()
) -> Reading:
    """Each step of a file as a statement, without deciding any. Raises DocumentError."""
    return read_text(document_text(Path(path)), str(path), inline=inline, macros=macros)


def read_text(
    text: str, name: str = "text.md", *, inline: bool = False, macros: Sequence[str | Path] = ()
) -> Reading:
    walker = _Walker(inline)
    for item in sentences(document_pieces(text, name, macros)):
        walker.visit(item)
    return walker.reading


class _Walker:
    def __init__(self, inline: bool) -> None:
        self.inline = inline
        self.reading = Reading()
        self.context = Context()
        self.sections: list[tuple[int, Context]] = []  # each open one's level, and the context before it
        self.above: Chain | None = None  # the end of the latest display, if a later one may go on from it
        self.before = Lead()
        self.annotated: set[Key] = set()  # declared by comments, for the prose down to the next step
        self.skipping = False
        self.count = 0

    def visit(self, item: Sentence | Heading | Remark) -> None:
        if isinstance(item, Remark):
            self.reading.remarks.append(item)
        elif isinstance(item, Heading):
            while self.sections and self.sections[-1][0] >= item.level:
                self.context = self.sections.pop()[1]
            self.sections.append((item.level, self.context))
            self.above, self.before, self.skipping = None, Lead(), False
        elif item.gives_context:
            for part in item.parts:
                if isinstance(part, Comment):
                    self._comment(part)
            displays = [formula for formula in item.formulas if formula.displayed]
            self._skip(displays[0]) if displays and self.skipping else self._learn(item)
            self.before = Lead()
        else:
            self._prose(item)

    def _prose(self, sentence: Sentence) -> None:
        informal = may_give_context(sentence, {key.stem for key in self.context.entities})
        if informal:
            self._retire(sentence)
        for claim in claims_in(sentence, self.before, inline=self.inline):
            if isinstance(claim, Comment):
                self._comment(claim)
            else:
                self._check(claim, "its sentence may give a definition or an assumption" * informal)
        if informal and sentence.formulas:
            self._unread(sentence, "it does not start with Let, Assume, Suppose or Define")
        elif informal:
            self.count += 1
            doubt = Doubt(f'it lies under "{sentence}"', "say that with a formula", self.count)
            self.context = self.context.doubting(doubt)
        self.before = lead_after(sentence, self.before)

    def _drop(self, names: list[Key]) -> None:
        """Forget the names, unless a comment has just said what they mean."""
        self.context = self.context.without(*set(names) - self.annotated)

    def _retire(self, sentence: Sentence) -> None:
        """Forget what an unread sentence may take back."""
        self._drop(names_introduced(sentence, self.context))
        if changes_the_case(sentence):
            self.context = self.context.without_latest_assumption() or self.context

    def _comment(self, comment: Comment) -> None:
        match directive(comment):
            case "skip":
                self.skipping = True
            case "forget":
                remaining = self.context.without_latest_assumption()
                if remaining is None:
                    self.reading.remarks.append(Remark(comment.place, "there is no assumption to forget"))
                self.context, self.above = remaining or self.context, None
            case _:
                for sentence in context_in(comment):
                    if comment.misplaced:
                        self._unread(sentence, "it stands inside a formula: move it above")
                    else:
                        known = self.context.entities
                        self._learn(sentence)
                        self.annotated |= {
                            k for k, e in self.context.entities.items() if known.get(k) is not e
                        }

    def _learn(self, sentence: Sentence) -> None:
        self.count += 1
        try:
            before, self.context = self.context, with_sentence(self.context, sentence, self.count)
            if any(self.context.entities.get(key) is not entity for key, entity in before.entities.items()):
                self.above = None
        except Unread as error:
            self._retire(sentence)
            self._unread(sentence, str(error))
        if any(formula.displayed for formula in sentence.formulas):
            self.above = None

    def _unread(self, sentence: Sentence, reason: str) -> None:
        self.count += 1
        place = sentence.formulas[0].place
        self.reading.unread_context.append(UnreadContext(place, str(sentence), reason))
        is_assumption = re.search(r"\b(assume|suppose)\b", words_of(sentence.parts), re.IGNORECASE)
        reason = f"it lies under the unread context of line {place.line}"
        advice = f"reword line {place.line} so that only connecting words stand between its formulas"
        self.context = self.context.doubting(Doubt(reason, advice, self.count if is_assumption else None))

    def _skip(self, display: Formula) -> None:
        self.reading.skipped.append(display.place)
        self.skipping, self.above = False, None

    def _check(self, claim: Claim, doubt: str) -> None:
        formula = claim.formula
        if formula.displayed and self.skipping:
            self._skip(formula)
            return
        above = self.above if formula.displayed and not claim.has_own_side else None
        chains = chains_of(formula, above.sides[-1] if above else None)
        if above and chains and formula.edges[0].kind == "RELATION":
            chains[0].doubt = chains[0].doubt or above.doubt
            chains[0].ranges = chains[0].ranges or list(above.ranges)
        for chain in chains:
            chain.ranges += claim.ranges
            chain.doubt = chain.doubt or claim.doubt or doubt
            self.reading.steps += steps_of(chain, self.context)
            self._drop(names_redefined(chain, self.context))
        self.annotated.clear()
        if formula.displayed:
            self.above = chains[-1] if chains else None
