"""Whether each clause of a context sentence declares, defines or assumes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from proofs.kernel.sorts import INT
from proofs.notation.statement import Declaration
from proofs.old_reader.additions import with_assumption, with_declaration, with_definition
from proofs.old_reader.clauses import Clause, clauses_of, is_name
from proofs.old_reader.context import Context, Doubt, Key
from proofs.old_reader.heads import Head, head_of, keys_replaced, without_namesakes
from proofs.old_reader.limits import MAX_FORMULA_SIGNS, Unread
from proofs.old_reader.ranges import ORDERS
from proofs.old_reader.restrictions import effect_of, require_no_hidden_condition
from proofs.old_reader.scope import resolve
from proofs.old_reader.sentences import Sentence
from proofs.old_reader.tree import NOTHING, Node, factors_of, names_in, scripts_of


def with_sentence(context: Context, sentence: Sentence, number: int) -> Context:
    """The context after a sentence, which is read whole or raises Unread. `number` counts from 1."""
    if sum(len(formula.signs) for formula in sentence.formulas) > MAX_FORMULA_SIGNS:
        raise Unread(f"a sentence has more than {MAX_FORMULA_SIGNS:,} signs")
    learner = _Learner(context, number, sentence.formulas[0].place.line)
    clauses, effects = clauses_of(sentence), {}
    for position in _order_of_need(clauses, context):
        before = learner.context
        learner.learn(clauses[position])
        effects[position] = effect_of(clauses[position], before, learner.context)
    require_no_hidden_condition([effects[position] for position in sorted(effects)])
    return learner.context


def _order_of_need(clauses: list[Clause], context: Context) -> list[int]:
    """In "Let x in R^d, where d in N" and "Define L = a^2, where a = 1", the later clause comes first."""
    introduces: dict[str, int] = {}
    for position, clause in enumerate(clauses):
        subject = clause.node.parts[0] if clause.node.kind in ("chain", "colon") else clause.node
        name = scripts_of(factors_of(subject)[0])[0].text
        if is_name(subject) and not (clause.restricting and Key(name) in context.entities):
            introduces.setdefault(name, position)
    ordered: list[int] = []

    def place(position: int, waiting: tuple[int, ...]) -> None:
        clause = clauses[position]
        ends = [value for quantifier in clause.quantifiers for value in quantifier.values]
        for needed in sorted(introduces.get(name, position) for name in names_in(clause.node, *ends)):
            if needed not in (*ordered, *waiting, position) and clauses[needed].keyword != "Assume":
                place(needed, (*waiting, position))
        if position not in ordered:
            ordered.append(position)

    for position in range(len(clauses)):
        place(position, ())
    return ordered


@dataclass
class _Learner:
    context: Context
    number: int
    line: int

    def __post_init__(self) -> None:
        self.new: set[Key] = set()  # declared by this sentence

    def learn(self, clause: Clause) -> None:
        node = clause.node
        if node.kind != "chain":
            if clause.keyword == "Define" or not is_name(node.parts[0] if node.kind == "colon" else node):
                raise Unread(f"{node} declares no name")
            self._declare(clause, node.parts[0] if node.kind == "colon" else node)
            return
        relations = [relation.text for relation in node.parts[1::2]]
        subject = node.parts[0]
        if relations[0] in ("=", ":=") and self._defines(clause):
            self._define(clause)
        elif clause.keyword == "Define" and not clause.restricting and not self._fixes_a_member(clause):
            raise Unread(f"{subject} is not a new name with plain indices; a recurrence is an assumption")
        elif relations == [r"\in"] and self._declares(clause, subject):
            self._declare(clause, subject)
        elif clause.keyword != "Assume" and not clause.restricting and self._fixes_a_member(clause):
            self._fix_members(clause)
        else:
            if clause.keyword == "Let" and relations == [r"\in"]:
                self._require_no_numbered_member(clause)
            if clause.keyword != "Assume" and set(relations) <= {*ORDERS, r"\ne"}:
                for name in self._bounded_names(clause):
                    self._doubt_a_lost_type(clause, name)
                    self._declare(clause, name)
            self._assume(clause)

    def _head(self, clause: Clause, subject: Node) -> Head | None:
        defining = clause.node.kind == "chain" and clause.node.parts[1].text in ("=", ":=")
        return (
            head_of(self.context, subject, clause.quantifiers, defining=defining)
            if is_name(subject)
            else None
        )

    def _is_known(self, head: Head) -> bool:
        entity = self.context.entities.get(head.key)
        return entity is not None and not entity.guess

    def _declares(self, clause: Clause, subject: Node) -> bool:
        """Whether a membership or a bound starts its subject afresh, rather than restricting it."""
        head = self._head(clause, subject)
        if head is None or head.key in self.new or head.is_part or head.free_arguments:
            return False
        if not self._is_known(head):
            return True
        bounds_an_array = self.context.entities[head.key].shape and clause.node.parts[1].text != r"\in"
        return clause.keyword == "Let" and not clause.restricting and not bounds_an_array

    def _defines(self, clause: Clause) -> bool:
        head = self._head(clause, clause.node.parts[0])
        if head is None or (clause.keyword == "Assume" and clause.node.parts[1].text == "="):
            return False
        if clause.keyword == "Define" and not clause.restricting:
            return not head.is_member
        if head.indices and self._fixes_a_member(clause):
            return False
        return (
            not head.is_part
            and head.key not in self.new
            and not (clause.restricting and self._is_known(head))
        )

    def _fixes_a_member(self, clause: Clause) -> bool:
        """Whether it is an equation for members of a family that Let declared, and so an assumption."""
        head = self._head(clause, clause.node.parts[0])
        entity = head and self.context.entities.get(head.key)
        is_declared = bool(entity and isinstance(entity.source, Declaration) and not entity.guess)
        return is_declared and clause.node.parts[1].text == "="

    def _bounded_names(self, clause: Clause) -> list[Node]:
        """The names that `Let $0 < x < y$` declares: its new ones or, if there are none, its subject."""
        sides = clause.node.parts[::2]
        heads = {side: self._head(clause, side) for side in sides if self._declares(clause, side)}
        constants = (Key("e"), Key(r"\pi"))
        subject = sides[len(sides) // 2] if len(sides) > 2 else sides[not is_name(sides[0])]
        new = [
            s
            for s, h in heads.items()
            if h and not self._is_known(h) and (h.key not in constants or s == subject)
        ]
        return new or [subject] * (subject in heads)

    def _doubt_a_lost_type(self, clause: Clause, subject: Node) -> None:
        """After `Let $n \\in \\mathbb{N}$`, a later `Let $n \\ge 2$` makes `n` real: seldom meant."""
        head = self._head(clause, subject)
        old = head and self.context.entities.get(head.key)
        if old and not old.parameters and not old.shape and old.entry().sort is INT:
            reason = f"line {self.line} declares {subject} afresh as a real number"
        elif old and (clause.node.parts[1].text == r"\ne" or names_in(clause.node) - names_in(subject)):
            # "Let $x \ne 1$" and "Let $x < y$" sound like more about the same `x`.
            if not any(old.key in fact.mentions for fact in self.context.facts):
                return
            reason = f"line {self.line} declares {subject} afresh, without its earlier bounds"
        else:
            return
        self.context = self.context.doubting(Doubt(reason, f"write Assume on line {self.line}"))

    def _require_no_numbered_member(self, clause: Clause) -> None:
        """After a family, `Let $x_1 \\in \\mathbb{R}$` says nothing unless it means a new name."""
        subject, _, among = clause.node.parts
        head = self._head(clause, subject)
        is_numbered = (
            head and head.is_member and head.key not in self.new and scripts_of(subject)[1].kind == "number"
        )
        if (
            is_numbered
            and not clause.restricting
            and scripts_of(among)[:2] == (Node("name", r"\mathbb{R}"), NOTHING)
        ):
            raise Unread(
                f"{subject} is declared already, as part of {scripts_of(subject)[0]}: use another name"
            )

    def _fix_members(self, clause: Clause) -> None:
        """An equation that gives the same members new values takes the place of the old one."""
        members = (clause.node.parts[0], *clause.quantifiers)
        kept = tuple(fact for fact in self.context.facts if fact.fixes != members)
        self.context = replace(self.context, facts=kept)
        self._assume(clause)
        *facts, equation = self.context.facts
        self.context = replace(self.context, facts=(*facts, replace(equation, fixes=members)))

    def _declare(self, clause: Clause, subject: Node) -> None:
        head = self._head(clause, subject)
        if head is None or head.is_member or head.free_arguments:
            raise Unread(f"{subject} is not a name with plain indices, each with a range")
        old = self.context.entities.get(head.key)
        if (
            old
            and old.is_random
            and clause.node.kind == "chain"
            and r"\mathbb{R}" not in names_in(clause.node)
        ):
            raise Unread(f"it would make the random variable {subject} a constant: write Assume to bound it")
        context = resolve(
            self.context.without(*keys_replaced(self.context, head)),
            partial(with_declaration, clause, head, self.context, self._forgettable(clause)),
        )
        self.context = without_namesakes(context, head, subject)
        self.new.add(head.key)

    def _define(self, clause: Clause) -> None:
        head = self._head(clause, clause.node.parts[0])
        assert head is not None
        if len(clause.node.parts) > 3:
            raise Unread("a definition has one equals sign: put the rest in a step of its own")
        context = self.context.without(*keys_replaced(self.context, head))
        lost = len(context.facts) < len(self.context.facts) or len(context.entities) + 1 < len(
            self.context.entities
        )
        if lost and clause.keyword == "Let":
            reason = (
                f"line {self.line} defines {head.key.base} afresh, though it may mean to assume its value"
            )
            context = context.doubting(Doubt(reason, f"write Assume or Define on line {self.line}"))
        context = resolve(context, partial(with_definition, clause, head))
        self.context = without_namesakes(context, head, clause.node.parts[0])
        self.new.add(head.key)

    def _assume(self, clause: Clause) -> None:
        parts = clause.node.parts
        for position in range(0, len(parts) - 1, 2):
            build = partial(
                with_assumption, parts[position : position + 3], clause.quantifiers, self._forgettable(clause)
            )
            self.context = resolve(self.context, build)

    def _forgettable(self, clause: Clause) -> int | None:
        return self.number if clause.keyword == "Assume" else None
