"""Refusing a sentence in which one clause may be a condition on the index of another.

"Assume $x_i = 0$ for all $i$ with $y_i > 0$" must not become two facts about every `i`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from proofs.notation.statement import Declaration
from proofs.old_reader.clauses import Clause
from proofs.old_reader.context import Context, Fact, Key
from proofs.old_reader.limits import Unread


@dataclass(frozen=True)
class Effect:
    """What one clause added to the context."""

    clause: Clause
    facts: list[Fact]
    introduced: set[Key]
    declared: set[Key]  # those of them that are neither defined nor guessed

    @property
    def only_assumes(self) -> bool:
        return bool(self.facts) and not self.declared

    @property
    def variables(self) -> set[str]:
        """The names that it was taken to hold for all values of."""
        if self.only_assumes:
            return {name for fact in self.facts for name in fact.variables}
        return {quantifier.name for quantifier in self.clause.quantifiers}


def effect_of(clause: Clause, before: Context, after: Context) -> Effect:
    known = {id(fact) for fact in before.facts}
    new = [entity for key, entity in after.entities.items() if before.entities.get(key) is not entity]
    declared = {e.key for e in new if isinstance(e.source, Declaration) and not e.guess}
    return Effect(clause, [f for f in after.facts if id(f) not in known], {e.key for e in new}, declared)


def require_no_hidden_condition(effects: Sequence[Effect]) -> None:
    """The effects are in the order in which their clauses are written."""
    declared = {key for effect in effects for key in effect.declared}
    for main, other in combinations(effects, 2):
        names = {name for name in main.variables if main.only_assumes and Key(name) in other.introduced}
        # "Let $p_i \in \mathbb{R}$ for ... with $p_i > 0$" says more about the new family.
        says_more = not main.only_assumes and any(fact.mentions & declared for fact in other.facts)
        if other.clause.qualifying and other.only_assumes and not (main.clause.qualifying or says_more):
            names |= main.variables & other.variables
        if names:
            raise Unread(
                f"${other.clause.node}$ may be a condition on {min(names)} or hold for every {min(names)}: "
                "put it in the range, or in a sentence of its own"
            )
