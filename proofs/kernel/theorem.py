"""Theorems, the eight rules that make them, and replay."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, NoReturn, final

from proofs.kernel.axioms import AXIOMS
from proofs.kernel.binding import Value, bind, instantiate
from proofs.kernel.build import And, Implies
from proofs.kernel.definedness import obligations
from proofs.kernel.errors import KernelError
from proofs.kernel.oracle import Mode, require_entailment
from proofs.kernel.sorts import BOOL
from proofs.kernel.terms import Term, make


@final
class Theorem:
    """The conclusion holds for all values of the free variables that meet the hypotheses."""

    __slots__ = ("conclusion", "hypotheses", "options", "premises", "rule")
    hypotheses: tuple[Term, ...]
    conclusion: Term
    rule: str
    premises: tuple[Theorem, ...]
    options: tuple[Any, ...]  # the rule's other arguments

    def _refuse(self, *_: object) -> NoReturn:
        raise KernelError("only the kernel's rules make a theorem, and it cannot be changed or copied")

    __new__ = __setattr__ = __delattr__ = __reduce_ex__ = _refuse  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"{', '.join(map(repr, self.hypotheses))} ⊢ {self.conclusion!r}".lstrip()

    _repr_latex_ = Term._repr_latex_


def assume(formula: Term) -> Theorem:
    """A ⊢ A."""
    return _derive("assume", (), (formula,), [formula], formula)


def axiom(name: str) -> Theorem:
    if name not in AXIOMS:
        raise KernelError(f"there is no axiom {name!r}")
    return _derive("axiom", (), (name,), [], AXIOMS[name])


def discharge(theorem: Theorem, hypothesis: Term) -> Theorem:
    """From Γ, A ⊢ B to Γ ⊢ A → B."""
    rest = [other for other in theorem.hypotheses if other is not hypothesis]
    return _derive("discharge", (theorem,), (hypothesis,), rest, Implies(hypothesis, theorem.conclusion))


def modus_ponens(implication: Theorem, premise: Theorem) -> Theorem:
    """From A → B and A to B. The oracle could do this, but far more slowly."""
    formula = implication.conclusion
    if formula.op != "implies" or formula.args[0] is not premise.conclusion:
        raise KernelError(f"{premise.conclusion!r} is not the premise of {formula!r}")
    hypotheses = implication.hypotheses + premise.hypotheses
    return _derive("modus_ponens", (implication, premise), (), hypotheses, formula.args[1])


def generalise(theorem: Theorem, variable: Term, name: str = "") -> Theorem:
    """From Γ ⊢ A to Γ ⊢ ∀x A, where x is not in Γ."""
    for hypothesis in theorem.hypotheses:
        if variable in hypothesis.free:
            raise KernelError(f"{variable!r} is not arbitrary: the proof assumes {hypothesis!r}")
    conclusion = bind("forall", variable, theorem.conclusion, name=name)
    return _derive("generalise", (theorem,), (variable, name), theorem.hypotheses, conclusion)


def specialise(theorem: Theorem, value: Value) -> Theorem:
    """From Γ ⊢ ∀x A to Γ ⊢ A at a term, or at a Lambda for a function variable."""
    if theorem.conclusion.op != "forall":
        raise KernelError(f"{theorem.conclusion!r} does not start with 'for all'")
    (conclusion,) = instantiate(theorem.conclusion, value)
    return _derive("specialise", (theorem,), (value,), theorem.hypotheses, conclusion)


def oracle(premises: Sequence[Theorem], goal: Term, mode: Mode = "linear", budget: int = 200_000) -> Theorem:
    """The goal, if it follows from the premises by the normal form and quantifier-free arithmetic."""
    premises = tuple(premises)
    _require_parts("oracle", premises, goal)
    require_entailment([premise.conclusion for premise in premises], goal, mode, budget)
    hypotheses = chain.from_iterable(premise.hypotheses for premise in premises)
    return _derive("oracle", premises, (goal, mode, budget), hypotheses, goal)


def differentiate(derivative: Term) -> Theorem:
    """Where a `derivative` term is defined, it is the slope. No axiom can say so: it is about a formula."""
    if type(derivative) is not Term or derivative.op != "derivative" or derivative.loose:
        raise KernelError(f"{derivative!r} is not a derivative")
    is_slope = make("slope", derivative.data, *derivative.args, derivative)
    return _derive(
        "differentiate", (), (derivative,), [], Implies(And(*obligations(derivative, {})), is_slope)
    )


def _require_parts(rule: str, premises: tuple[Theorem, ...], goal: Term) -> None:
    if any(type(premise) is not Theorem for premise in premises):
        raise KernelError(f"{rule} takes theorems")
    if type(goal) is not Term or goal.sort is not BOOL or goal.loose:
        raise KernelError(f"{goal!r} is not a formula")


def _derive(
    rule: str, premises: tuple[Theorem, ...], options: tuple[Any, ...], hypotheses: Iterable[Term], goal: Term
) -> Theorem:
    _require_parts(rule, premises, goal)
    theorem: Theorem = object.__new__(Theorem)
    values = (goal, tuple(dict.fromkeys(hypotheses)), options, premises, rule)
    for field, value in zip(Theorem.__slots__, values, strict=True):
        object.__setattr__(theorem, field, value)
    return theorem


_RULES: dict[str, Callable[..., Theorem]] = {
    rule.__name__: rule
    for rule in (assume, axiom, discharge, modus_ponens, generalise, specialise, oracle, differentiate)
}


def derivation(*theorems: Theorem) -> list[Theorem]:
    """Every step behind the theorems, premises first."""
    steps: dict[Theorem, None] = {}
    opened, pending = set(), [*theorems]
    while pending:
        if type(pending[-1]) is not Theorem:
            raise KernelError("a step of the derivation is not a theorem")
        if pending[-1] in opened:
            steps[pending.pop()] = None
        else:
            opened.add(pending[-1])
            pending += [premise for premise in pending[-1].premises if premise not in opened]
    return list(steps)


def axioms_used(theorem: Theorem) -> tuple[str, ...]:
    used = {step.options[0] for step in derivation(theorem) if step.rule == "axiom"}
    return tuple(name for name in AXIOMS if name in used)


def replay(*theorems: Theorem) -> None:
    """Apply every rule of the derivation again. A forged or altered theorem raises KernelError."""
    again: dict[Theorem, Theorem] = {}
    try:
        for step in derivation(*theorems):
            premises = [again[premise] for premise in step.premises]
            again[step] = redone = _RULES[step.rule](
                *([premises] if step.rule == "oracle" else premises), *step.options
            )
            # A premise could be slipped in among the options, where it would not be replayed.
            claimed = (step.conclusion, *step.hypotheses, *premises)
            if [*map(id, claimed)] != [*map(id, (redone.conclusion, *redone.hypotheses, *redone.premises))]:
                raise KernelError(f"{step.rule} does not give {step!r}")
    except (AttributeError, KeyError, TypeError) as error:
        raise KernelError("the theorem has no derivation that can be replayed") from error
