"""From a chain of relations to the statement of each step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from proofs.notation.statement import Statement
from proofs.old_reader.clauses import is_name
from proofs.old_reader.conditions import under_ranges
from proofs.old_reader.context import Context, Doubt, Guessed
from proofs.old_reader.expressions import Reader
from proofs.old_reader.limits import Unread
from proofs.old_reader.outline import Sign, shown
from proofs.old_reader.quantifiers import for_all
from proofs.old_reader.ranges import Quantifier
from proofs.old_reader.rows import Chain
from proofs.old_reader.scope import Scope, resolve
from proofs.old_reader.syntax import parse
from proofs.old_reader.tokens import Place
from proofs.old_reader.tree import Node, names_in
from proofs.old_reader.vocabulary import STEP_RELATIONS
from proofs.old_reader.wording import concerns_an_equation

_NOT_STEPS = (r"\in", r"\notin", r"\to", r"\mapsto", r"\sim", r"\subset", r"\subseteq")
_STATE_IT = "state its condition in a sentence that starts with Assume, or put a `skip` comment before it"


@dataclass(frozen=True)
class Step:
    """One relation between its neighbours: its `statement`, or else why it is `unread`.

    `guesses` are the guessed types behind it. With a `doubt`, values that break it do not refute it,
    and `advice` says what would settle it.
    """

    place: Place
    text: str
    statement: Statement | None = None
    unread: str = ""
    guesses: tuple[str, ...] = ()
    doubt: str = ""
    advice: str = ""
    is_reversed: bool = False  # the statement has its sides the other way round, as for `\\ge`

    @property
    def line(self) -> int:
        return self.place.line


def steps_of(chain: Chain, context: Context) -> Iterator[Step]:
    quantifiers, context, condition = under_ranges(chain.ranges, context)
    for left, relation, right in zip(chain.sides, chain.relations, chain.sides[1:], strict=False):
        if relation.text in _NOT_STEPS:
            continue
        # An inequality that goes on from a solved equation is a claim like any other.
        is_a_bound = relation.text != "=" == chain.relations[0].text and concerns_an_equation(chain.doubt)
        doubt = Doubt(chain.doubt, _STATE_IT) if chain.doubt and not is_a_bound else condition
        text = f"{shown(left)} {relation.shown.strip()} {shown(right)}".strip()
        step = Step(relation.place, text, is_reversed=relation.text in (r"\ge", ">"))
        try:
            link = _link(left, relation, right)
            yield resolve(context, partial(_read, step, link, quantifiers, doubt))
        except Unread as error:
            yield replace(step, unread=str(error))


def _link(left: list[Sign], relation: Sign, right: list[Sign]) -> tuple[Node, Node, Node]:
    if relation.text in (":=", r"\leftarrow", r"\equiv"):
        raise Unread(f"{relation.text} gives a definition or an update: say it with Define or Assume")
    if relation.text not in STEP_RELATIONS:
        raise Unread(f"{relation.text} is not a relation that is checked")
    return parse(left), Node("relation", relation.text), parse(right)


def _read(
    step: Step, link: tuple[Node, Node, Node], ranges: Sequence[Quantifier], doubt: Doubt | None, scope: Scope
) -> Step:
    reader, (left, relation, right) = Reader(scope), link
    formula = for_all(reader, ranges, lambda: reader.link(*link, sides=True), unranged=False)
    context = scope.context
    guesses = context.guesses_behind(scope.used)
    is_new = is_name(left) and not any(
        key.base in names_in(left) and not e.guess for key, e in context.entities.items()
    )
    may_define = (
        relation.text == "=" and is_new and not names_in(left) & names_in(right) - {*scope.free_indices}
    )
    definition = f'write "Define ${step.text}$."'
    doubts = [doubt, *context.doubts[-1:], scope.doubt]
    if may_define and left.text in ("e", r"\pi") and names_in(right):
        doubts.append(Doubt(f"it may define {left.text}", definition))
    if unknown := [guess.name for guess in guesses if not guess.declaration]:
        reason = f"the values need not be those of the gradient of {unknown[0]}"
        doubts.insert(0, Doubt(reason, f"give {unknown[0]} with Define"))
    if sentences := " ".join(f"Let {guess.declaration}." for guess in guesses if guess.declaration):
        advice = (
            f"{definition} if it is a definition, or else " * may_define + f'write "{sentences}" above it'
        )
        doubts.insert(0, Doubt("the types of its names are guesses", advice))
    first = next(filter(None, doubts), Doubt("", ""))
    statement = context.statement(formula, scope.used)
    return replace(
        step, statement=statement, guesses=_in_words(guesses), doubt=first.reason, advice=first.advice
    )


def _in_words(guesses: Sequence[Guessed]) -> tuple[str, ...]:
    """Such as "A and B are real numbers"."""
    phrases = []
    for kind in dict.fromkeys(guess.kind for guess in guesses):
        *others, last = (guess.name for guess in guesses if guess.kind == kind)
        noun, of, rest = kind.partition(" of ")
        plural = f"{noun}s".replace("matrixs", "matrices") + of + rest
        phrases.append(f"{', '.join(others)} and {last} are {plural}" if others else f"{last} is a {kind}")
    return tuple(phrases)
