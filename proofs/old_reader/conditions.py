"""The "for ..." beside a step: a range for its indices, or else a condition."""

import re
from collections.abc import Sequence
from dataclasses import replace

from proofs.kernel.build import TRUE, And, Or
from proofs.old_reader.context import Context, Doubt, Fact, Key
from proofs.old_reader.expressions import Reader
from proofs.old_reader.limits import Unread
from proofs.old_reader.outline import Sign, shown
from proofs.old_reader.quantifiers import introduce
from proofs.old_reader.ranges import Quantifier, quantifiers_of, run_of
from proofs.old_reader.scope import Scope, resolve
from proofs.old_reader.tree import CURLY, Node


def under_ranges(
    ranges: Sequence[list[Sign]], context: Context
) -> tuple[list[Quantifier], Context, Doubt | None]:
    """Anything that is no range, or is one for a declared name, is a condition and raises a doubt."""
    try:
        quantifiers = [q for signs in ranges for q in quantifiers_of(run_of(signs))]
        ranged = [q for q in quantifiers if q.values or q.among or q.guard]
        given = context
        for quantifier in quantifiers:
            context = (_widened if quantifier in ranged else _unassumed)(context, quantifier)
        resolve(context, lambda scope: introduce(Reader(scope), ranged))
        if context is given and not any(q.guard or Key(q.name) in context.entities for q in ranged):
            return ranged, context, None
    except Unread:
        pass
    condition = re.sub(r"^\((.*)\)$", r"\1", ", ".join(map(shown, ranges)))
    return (
        [],
        context,
        Doubt(f"it carries the condition ${condition}$", f'write "Assume ${condition}$." above it'),
    )


def _widened(context: Context, quantifier: Quantifier) -> Context:
    """A step "for all real x" must hold there too, not only where the facts about a declared `x` do."""
    key = Key(quantifier.name)
    about = [f for f in context.facts if (f.mentions == {key} if quantifier.guard else key in f.mentions)]
    if not about:
        return context
    among = quantifier.among or Node("bracket", CURLY, (Node("list", "", quantifier.values),))
    node = quantifier.guard or Node("chain", "", (Node("name", key.base), Node("relation", r"\in"), among))
    others = tuple(fact for fact in context.facts if fact not in about)

    def either(scope: Scope) -> Context:
        known, stated = And(*[fact.formula for fact in about]), Reader(scope).condition(node)
        if scope.context is not context or scope.free_indices or stated is known:
            return context
        mentions = frozenset(scope.used).union(*(fact.mentions for fact in about))
        return replace(
            context, facts=others if stated is TRUE else (*others, Fact(Or(known, stated), mentions))
        )

    return resolve(context, either)


def _unassumed(context: Context, quantifier: Quantifier) -> Context:
    """A step "for all n" may not use what was assumed about one `n`, such as an induction hypothesis."""
    kept = tuple(f for f in context.facts if not (f.assumption and Key(quantifier.name) in f.mentions))
    return context if len(kept) == len(context.facts) else replace(context, facts=kept)
