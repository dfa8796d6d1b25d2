"""One claim as statements: its conclusion, what is stated, and what a proof may lean on besides."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from proofs.kernel.binding import fresh
from proofs.kernel.build import TRUE, And, Implies
from proofs.kernel.errors import KernelError
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.notation.arrays import ShapeError
from proofs.notation.statement import Statement
from proofs.reader.elaborate import closing
from proofs.reader.elaborate.algebra import undoing
from proofs.reader.elaborate.closing import Binding
from proofs.reader.elaborate.customs import customs_in, signs_for_logs
from proofs.reader.elaborate.densities import varying_in
from proofs.reader.elaborate.dimensions import usual_dimension
from proofs.reader.elaborate.expansions import by_orders, by_slopes
from proofs.reader.elaborate.expressions import Expressions
from proofs.reader.elaborate.independence import independence
from proofs.reader.elaborate.objectives import by_objectives
from proofs.reader.elaborate.optima import attains
from proofs.reader.elaborate.options import Means, Options
from proofs.reader.elaborate.proportions import at_two_values, twin, variables_of
from proofs.reader.elaborate.translator import Env, Trace
from proofs.reader.elaborate.values import NoProduct, Value, compared
from proofs.reader.infer.constraints import slots_of
from proofs.reader.infer.glossary import Glossary, Unfolding, has_hidden_dependence
from proofs.reader.infer.inference import Typing, infer
from proofs.reader.infer.likelihoods import Formula, formulas_for
from proofs.reader.infer.masses import as_a_law
from proofs.reader.infer.observations import observed_in
from proofs.reader.limits import Misfit, Unread
from proofs.reader.prose.cues import ITERATES
from proofs.reader.resolve import expressions
from proofs.reader.resolve.calculus import growing, infinity
from proofs.reader.resolve.constants import PROPORTIONAL, with_constants
from proofs.reader.resolve.densities import values_of, with_all_parameters
from proofs.reader.resolve.dynamics import with_moves_written_out
from proofs.reader.resolve.escapes import with_sums_extended
from proofs.reader.resolve.expressions import COMPARISONS
from proofs.reader.resolve.forms import (
    Compare,
    Density,
    Differential,
    Distributed,
    Form,
    Grid,
    Independent,
    Joined,
    Moment,
    Over,
    Ref,
    Taking,
    both,
    free_indices,
    is_a_recurrence,
    number,
    plain,
)
from proofs.reader.resolve.letters import core_of
from proofs.reader.resolve.marks import SCALES, TWO_PROCESSES
from proofs.reader.resolve.means import with_biases_written_out, with_means_written_out
from proofs.reader.resolve.narrowing import narrowed, without_a_shared_order
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.resolve.restating import with_body_restated, with_values_put_in
from proofs.reader.scope.entries import Basis, Declaration, Definition, Doubt, Fact, Worry
from proofs.reader.scope.outline import Claim, Outline
from proofs.reader.scope.transforms import pulled_back, transform_in
from proofs.reader.scope.views import ranked
from proofs.reader.syntax.nodes import Node

_AS_EQUATIONS = (r"\approx", r"\equiv")
_FRESH = 20  # sentences, after which a letter may be reused without a word
_FAILURES = (Unread, KernelError, ShapeError, RecursionError)


@dataclass(frozen=True)
class Sides:
    """A step as it is written, or with a small edit."""

    left: Node
    sign: str
    right: Node

    @property
    def are_equated(self) -> bool:
        return self.sign in ("=", PROPORTIONAL)


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """A fact as formulas, or none if it was not read. One that `is_widened` is said of every index."""

    fact: Fact
    formulas: tuple[Term, ...]
    trace: Trace
    is_widened: bool = False
    is_read: bool = True
    is_a_custom: bool = False


@dataclass
class _Setting:
    """The indices and conditions around a step. An edit leaves them, and one of its `sides`, as they were."""

    bindings: list[Binding]
    env: Env
    guards: list[Term]
    sides: dict[Form, Value] = field(default_factory=dict)


class Problem:
    """Raises Unread if the claim has no meaning here."""

    def __init__(self, claim: Claim, outline: Outline, options: Options, sides: Sides | None = None) -> None:
        self.claim, self.outline, self.options = claim, outline, options
        self.sides = sides or Sides(claim.left, claim.sign.text, claim.right)
        self.ambiguities: set[Ambiguity] = set()
        self.guards: list[Term] = []
        self._settings: dict[tuple[str, ...], _Setting] = {}
        self._hypotheses: dict[tuple[Fact, bool], Hypothesis] = {}
        try:
            self._read()
        except (KernelError, ShapeError) as error:
            raise Unread(str(error)) from None
        except RecursionError:
            raise Unread("it is nested too deeply") from None

    def _read(self) -> None:
        claim, view = self.claim, self.claim.view
        written = self.resolved(self.sides)
        since = claim.sentence - _FRESH if self.options.forgets_old_types else 0
        self.glossary = Glossary(view, written, self.options.unfolding, self.options.defines, since)
        custom = self.options.definition_by_custom(written, self.glossary, claim.place)
        if custom:
            self.glossary.suppose(custom)
        whole = self.glossary.in_full(self._as_written(self.sides, self._resolver()))
        self.glossary.hold(observed_in(whole, self.glossary))
        if self.options.restates:  # the variable's own formula would only add to the work
            slopes = (part for part in written.walk() if isinstance(part, Differential))
            self.glossary.hold(
                s.variable.key.base for s in slopes if self.glossary.stands_alone(s.variable, written)
            )
        self.form = self.glossary.in_full(written)
        chain = self._chain()
        evidence = self.outline.evidence_near(
            claim, self.glossary.names_behind(self.form) | {r.key.base for r in written.refs}
        )
        evidence = [near for near in evidence if near.sentence >= since]
        facts = [*view.facts, *self.offered]
        step = [self.form, *claim.frame.guards, *([claim.equivalent] if claim.equivalent else [])]
        if self.options.narrows or self.options.puts_in:  # what is left out still shows the types
            step.append(whole)
        formulas = self.density_formulas(self.options.densities_from)
        step += [formula.value for formula in formulas.values()]
        try:
            typing = infer(step, chain, facts, evidence, self.glossary, spoken_of=claim.speaks_of)
        except Misfit as misfit:
            raise self._more_exact(misfit) from None
        typing.wholes.update(ref.key for span in claim.frame.ranges.values() for ref in span.refs)
        typing.wholes.update(
            ref.key for fact in facts for span in fact.frame.ranges.values() for ref in span.refs
        )
        self._join_ranges(typing)
        self.translator = t = Expressions(self.glossary, typing, self.options.flipped)
        laws = {part.law for part in self.form.walk() if isinstance(part, Moment)}
        t.law = laws.pop() if len(laws) == 1 else ""
        t.nearby = [self.form, *chain, *(near.form for near in evidence[:12])]
        t.is_told_of_dependence = any(
            doubt.worry is Worry.DEPENDENT and not doubt.names and claim.sentence - doubt.sentence <= 2
            for doubt in view.doubts
        )
        t.laws = self.laws() if self.options.means is Means.BY_LAW else {}
        t.formulas = formulas
        t.complemented = self.outline.usage.complemented
        given = [fact for fact in (*view.facts, *view.offers, *view.hearsay) if fact.basis is not Basis.STEP]
        t.equations = [
            (fact.formula, fact.basis is Basis.STATED or _is_just_said(fact, claim))
            for fact in given
            if not (fact.solved and fact.solved.head.key.base in self.glossary.held)
        ]
        t.equations += [(guard, True) for guard in claim.frame.guards]
        t.differentiated = self._differentiated([self.form, *chain, *(fact.formula for fact in facts)])
        t.varying = varying_in(t, [self.form, *(fact.formula for fact in (*facts, *self.everything_said()))])
        t.is_about_zeros = written.sign in ("<", ">", r"\ne")
        parts = self.glossary.parts_behind(self.form)
        t.is_of_values = any(isinstance(p, Density) for p in parts) and not any(
            isinstance(p, Moment) for p in parts
        )
        try:
            self.conclusion, self.trace = self._conclusion(self.form)
        except Misfit as misfit:
            raise self._graded(misfit) from None
        self.ambiguities |= t.met
        if custom:
            self.options.note_its_custom(custom, self.trace, typing)
        self.options.note_in(self.trace)
        if self.options.means is Means.WRITTEN_OUT and with_moves_written_out(whole) != whole:
            self.trace.readings["its process is Markov, and is the same at all times"] = None
        for name in sorted(self.glossary.held):
            self.trace.readings[f"{name} is taken as it is, and not by its formula"] = None
        if t.marginals and any(isinstance(part, Moment) for part in self.form.walk()):
            self.trace.doubts["its means are not tied to its densities"] = False

    def _join_ranges(self, typing: Typing) -> None:
        """The families of one free index have one range, unless the text gives them two."""
        keys = (part.key for part in self.glossary.parts_behind(self.form) if isinstance(part, Ref))
        definitions = map(self.glossary.definition, dict.fromkeys(keys))
        for form in (self.form, *(Compare("=", d.head, d.value) for d in definitions if d)):
            for slots in (slots_of(letter, form) for letter in sorted(free_indices(form))):
                for slot in slots:
                    typing.extents.join(slots[0], slot)

    def laws(self) -> dict[str, Fact]:
        """Those of the step's random names, where only one law is in force."""
        view, found = self.claim.view, defaultdict(list)
        names = self.glossary.names_behind(self.form)
        names = names.union(*(map(core_of, ref.key.labels) for ref in self.form.refs if ref.arguments))
        unsure = ("gamma",) if SCALES in self.outline.marks else ()
        said = [*view.facts, *view.offers, *view.hearsay]
        if not any(isinstance(fact.formula, Distributed) for fact in said):
            said = [*filter(None, (as_a_law(f) for f in (*view.facts, *view.offers) if f not in view.lapsed))]
        for fact in said:
            if isinstance(fact.formula, Distributed) and fact.formula.law in unsure:
                return {}
            if isinstance(fact.formula, Distributed) and fact.formula.variable.key.base in names:
                found[fact.formula.variable.key.base].append(fact)
        return {
            name: facts[0]
            for name, facts in found.items()
            if len(facts) == 1 and facts[0] not in (*view.lapsed, *view.hearsay) and _is_plain(facts[0])
        }

    def density_formulas(self, facts: Sequence[Fact] | None) -> dict[Form, Formula]:
        return (
            {} if facts is None else formulas_for(self.glossary.parts_behind(self.form), facts, self.glossary)
        )

    def _is_said_by_a_law(self, fact: Fact) -> bool:
        """Its mean and variance would be equations between integrals, which the search cannot meet."""
        named = (law for law in self.translator.laws.values() if getattr(law.formula, "law", ""))
        has_a_mean = any(isinstance(part, Moment) for part in fact.formula.walk())
        return has_a_mean and any(law.sentence == fact.sentence and not fact.is_a_step for law in named)

    def _differentiated(self, forms: Sequence[Form]) -> set[str]:
        """A convex function that is taken at an average has subgradients, which serve as well."""
        meanings = self.claim.view.meanings
        entries = [meaning for base in meanings.by_base for meaning in meanings.of(base)]
        said = [*forms, *(entry.value for entry in entries if isinstance(entry, Definition))]
        parts = [part for form in said if not getattr(form, "needs", "") for part in form.walk()]
        calls = [part for part in parts if isinstance(part, Ref) and part.arguments]
        found = {
            call.key.base for call in calls if call.primes or any(isinstance(p, Over) for p in call.walk())
        }
        # Jensen's inequality has it inside a mean and outside, where the mean may go by another name.
        means = [part for part in self.form.walk() if isinstance(part, Moment)]
        averaged = [part for mean in means for part in mean.walk() if isinstance(part, Ref)]
        own = (part for part in self.form.walk() if isinstance(part, Ref) and part in calls)
        found |= {call.key.base for call in own if call not in averaged} & {ref.key.base for ref in averaged}
        found.update(name for part in parts if isinstance(part, Differential) for name in part.body.names)
        return found | {
            e.key.base for e in entries if isinstance(e, Declaration) and e.type.is_differentiable
        }

    def _more_exact(self, misfit: Misfit) -> Misfit:
        """With the declared shapes alone, the arithmetic can say which two do not fit."""
        with suppress(Misfit):
            translator = Expressions(self.glossary, infer([], [], [], [], self.glossary), frozenset())
            translator.nearby = [self.form]
            translator.typing.wholes |= {plain(letter).key for letter in free_indices(self.form)}
            try:
                translator.formula(self.form, Env())
            except Misfit as exact:
                return self._graded(exact) if self._has_stated_shapes() else misfit
            except _FAILURES:
                return misfit
        return misfit

    def _has_stated_shapes(self) -> bool:
        indices = {name for ref in self.form.refs for index in ref.indices for name in index.names}
        keys = [ref.key for ref in self.form.refs if ref.key.base not in indices]
        return all(self.glossary.is_stated(key) or self.glossary.definition(key) for key in keys)

    def _graded(self, misfit: Misfit) -> Misfit:
        """A number that is added to an array may be meant for each entry, so only products are slips."""
        declarations = filter(None, (self.glossary.declaration(ref.key) for ref in self.form.refs))
        is_fresh = all(d.is_comment or self.claim.sentence - d.sentence <= _FRESH for d in declarations)
        definitions = filter(None, (self.glossary.definition(ref.key) for ref in self.form.refs))
        examples = (definition for definition in definitions if isinstance(definition.value, Grid))
        is_fresh &= all(self.claim.sentence - example.sentence <= _FRESH for example in examples)
        misfit.is_certain = isinstance(misfit, NoProduct) and self._has_stated_shapes() and is_fresh
        return misfit

    def resolved(self, sides: Sides) -> Compare:
        if sides.sign not in (*COMPARISONS, *_AS_EQUATIONS, PROPORTIONAL):
            raise Unread(f"{sides.sign} is not a relation that is checked")
        resolver = self._resolver()
        form: Form = self._as_written(sides, resolver)
        if self.options.restates and isinstance(equation := self.options.restates.formula, Compare):
            form = with_body_restated(form, equation)
        if self.options.means is Means.WRITTEN_OUT:
            form = self.with_means_as_sums(form)
        if self.options.has_one_model:
            form = with_all_parameters(form)
        assert isinstance(form, Compare)
        if self.options.pulls_back and (transform := transform_in(form, self.claim.view.meanings)):
            form = pulled_back(form, *transform)
        form = with_values_put_in(form, [equation_of(fact, form) for fact in self.options.puts_in])[0]
        form = without_a_shared_order(form) if self.options.drops_an_order else form
        form = narrowed(form, self.options.narrows)
        form = with_constants(form, self.claim.varying, self.claim.serial, resolver)
        self.ambiguities |= resolver.met if sides is self.sides else set()
        if form.sign == PROPORTIONAL:
            raise Unread("it is not clear in which variable its sides are proportional")
        return form

    def with_means_as_sums(self, step: Form) -> Form:
        is_one_process = not self.claim.view.meanings.of(TWO_PROCESSES)
        return with_means_written_out(with_moves_written_out(step) if is_one_process else step)

    def _as_written(self, sides: Sides, resolver: expressions.Expressions) -> Form:
        with resolver.binding(self.claim.frame.ranges):
            sign = "=" if sides.sign in _AS_EQUATIONS else sides.sign
            left, towards = resolver.value(sides.left), infinity(sides.right)
            if sign == "=" and towards and (vanishing := growing(left, towards)):
                return Compare(sign, vanishing, number(0))
            step = with_sums_extended(Compare(sign, left, resolver.value(sides.right)), resolver)
            return with_biases_written_out(step, self.claim.view.meanings.keys)

    def _resolver(self) -> expressions.Expressions:
        claim = self.claim
        return expressions.Expressions(
            self.outline.usage, claim.view.meanings, claim.around, self.options.flipped
        )

    def _chain(self) -> list[Form]:
        """The sides next to its own."""
        around = self.claim.around
        place = next((position for position, side in enumerate(around) if side is self.claim.left), 0)
        found = []
        for side in (*around[max(0, place - 2) : place], *around[place + 2 : place + 4]):
            with suppress(Unread):
                found.append(self.value_of(side))
        return found

    def value_of(self, side: Node) -> Form:
        return self._resolver().value(side)

    def _conclusion(self, form: Form) -> tuple[Term, Trace]:
        t = self.translator
        t.trace = trace = Trace()
        if self.claim.equivalent:
            form = Joined("iff", (self.glossary.in_full(self.claim.equivalent), form))
        letters = tuple(closing.free_letters(t, form, self.claim.frame))
        is_an_edit = bool(self._settings)
        if letters not in self._settings:
            self._settings[letters] = self._setting(form, letters)
        setting = self._settings[letters]
        if not isinstance(form, Compare):
            whole: Term | None = t.formula(form, setting.env)
        elif self.options.compares_objectives:
            whole = by_objectives(t, form, setting.env)
        else:
            whole = _as_a_whole(t, form, setting.env)
        if whole is not None:
            body = whole
        else:
            assert isinstance(form, Compare)
            for side in (side for side in form.parts if side not in setting.sides):
                setting.sides[side] = t.value(side, setting.env)
            body = compared(form.sign, setting.sides[form.left], setting.sides[form.right])
        if not is_an_edit:
            said = (guard for guard in self.claim.frame.guards if isinstance(guard, Independent))
            self.guards += [law for guard in said for law in independence(t, guard, body)]
        guarded = Implies(And(*setting.guards), body) if setting.guards else body
        return closing.closed(guarded, setting.bindings), trace

    def _setting(self, form: Form, letters: Sequence[str]) -> _Setting:
        t, frame, view = self.translator, self.claim.frame, self.claim.view
        whole = both(form, *frame.guards)
        bindings, env = closing.ranged(t, frame, Env())
        singled = view.singled.union(*(fact.singled for fact in view.facts)) - frame.indices
        for letter in letters:
            index = fresh(INT)
            guard = None if letter in singled else closing.in_declared_ranges(t, letter, whole, index)
            if guard is None:
                index = closing.index_symbol(t, letter, whole, letters)
            else:
                bindings.insert(0, Binding(index, letter, guard))
            env = env.binding({plain(letter): index}, is_local=False)
        guards = [t.formula(guard, env) for guard in frame.guards if not isinstance(guard, Independent)]
        variables = {binding.variable for binding in bindings}
        inside = [guard for guard in guards if guard.free & variables]
        self.guards = self.guards or [closing.closed(guard, []) for guard in guards if guard not in inside]
        return _Setting(bindings, env, inside)

    def reread(self, sides: Sides) -> tuple[Compare, Term] | None:
        """The form and the conclusion of an edited step, under the same types."""
        try:
            form = self.glossary.in_full(self.resolved(sides))
            assert isinstance(form, Compare)
            return form, self._conclusion(form)[0]
        except _FAILURES:
            return None

    def hypothesis(self, fact: Fact, *, at_every_index: bool = False) -> Hypothesis:
        if self._is_said_by_a_law(fact):
            return Hypothesis(fact, (), Trace())
        if self.glossary.unfolding < Unfolding.ALL and has_hidden_dependence(fact.formula):
            return self._without_definitions(fact, at_every_index)
        return self._read_as_a_hypothesis(fact, at_every_index)

    def _without_definitions(self, fact: Fact, at_every_index: bool) -> Hypothesis:
        """Under a derivative or a mean, a name that is not written out would pass for a constant."""
        if any(self.glossary.any_definition(ref.key) for ref in fact.formula.refs):
            return Hypothesis(fact, (), Trace(), is_read=False)
        return self._read_as_a_hypothesis(fact, at_every_index)

    def _read_as_a_hypothesis(self, fact: Fact, at_every_index: bool) -> Hypothesis:
        if (fact, at_every_index) not in self._hypotheses:
            t = self.translator
            t.trace = trace = Trace()
            try:
                formulas = [
                    formula
                    for said in (fact, *self._at_summed_values(fact))
                    for formula in closing.fact_formulas(
                        t, said, self.conclusion, at_every_index=at_every_index
                    )
                ]
                if (names := variables_of(self.form)) and not fact.is_special and not fact.solved:
                    formulas = [
                        *dict.fromkeys([*formulas, *(twin(t, formula, names) for formula in formulas)])
                    ]
                found = Hypothesis(fact, tuple(f for f in formulas if f is not TRUE), trace, at_every_index)
            except _FAILURES:
                found = Hypothesis(fact, (), trace, is_read=False)
            self._hypotheses[fact, at_every_index] = found
        return self._hypotheses[fact, at_every_index]

    def _at_summed_values(self, fact: Fact) -> list[Fact]:
        """What is said of p(x | z) is said of each z that the step sums over."""
        takings = [part for part in fact.formula.walk() if isinstance(part, Taking) and not part.value]
        sums = {
            part.over.key.base: part
            for part in self.glossary.parts_behind(self.form)
            if isinstance(part, Over) and isinstance(part.over, Ref) and part.name == "sum"
        }
        formula = fact.formula
        if fact.frame.variables or not all(side.names for side in formula.parts):
            return []
        for variable in dict.fromkeys(taking.variable for taking in takings):
            where = values_of(variable.key.letter)
            if where.key.base in sums and variable.key.base in formula.names:
                formula = Over("all", variable, where, formula)
        return [] if formula is fact.formula else [replace(fact, formula=formula)]

    @cached_property
    def offered(self) -> list[Fact]:
        claim = self.claim
        if not claim.proof and not self.options.narrows:
            return list(claim.view.offers)
        return ranked([*claim.view.offers, *claim.proof], self.form, set(self.form.names), [])

    @cached_property
    def stated(self) -> list[Hypothesis]:
        facts = dict.fromkeys([*self.claim.view.facts, *self.translator.laws.values()])
        return [self.hypothesis(fact) for fact in facts if fact not in self.held_back]

    @cached_property
    def is_declared(self) -> bool:
        """Whether nothing in the step itself is inferred. Such a step is worth a long search."""
        origins = self.translator.symbols.behind([self.conclusion])
        return not self.trace.readings and not any(origin.guess for origin in origins)

    @cached_property
    def held_back(self) -> list[Fact]:
        """A fact about all values blinds the search, so a step that is not declared only has it on offer."""
        return [] if self.is_declared else [fact for fact in self.claim.view.facts if fact.frame.variables]

    def customs(self, *, for_logs: bool = False) -> list[Hypothesis]:
        """What its undeclared names mean by custom, each with a reading that says so."""
        t, found = self.translator, []
        usual = customs_in(self.form, t.nearby, self.glossary)
        for words, formula in signs_for_logs(self.form, self.glossary) if for_logs else usual:
            fact = Fact(
                place=self.claim.place, text="", names=formula.names, formula=formula, basis=Basis.STATED
            )
            custom = self.hypothesis(fact)
            custom.trace.readings[words] = None
            found += [replace(custom, is_a_custom=True)] if custom.formulas else []
        return found if for_logs else [*found, *self._usual_dimension()]

    def _usual_dimension(self) -> list[Hypothesis]:
        if (found := usual_dimension(self.translator, self.form, self.conclusion)) is None:
            return []
        fact = Fact(place=self.claim.place, text="", names=frozenset(), formula=self.form, basis=Basis.STATED)
        return [Hypothesis(fact, (found[1],), Trace(readings={found[0]: None}), is_a_custom=True)]

    def widened(self) -> list[Hypothesis]:
        """The stated facts about one index, as they would be if they were about all."""
        return [self.hypothesis(fact, at_every_index=True) for fact in self.claim.view.facts if fact.singled]

    def iterated(self, fact: Fact) -> Hypothesis:
        """An earlier step from k to k + 1 is for every k, if the sentence says that it is applied in turn."""
        said = (doubt.text for doubt in self.doubts() if doubt.sentence == self.claim.sentence)
        is_iterated = fact.is_a_step and any(map(ITERATES.search, said)) and is_a_recurrence(fact.formula)
        is_general = not any(assumption.singled for assumption in fact.under)
        return self.hypothesis(fact, at_every_index=bool(fact.singled) and is_iterated and is_general)

    def everything_said(self) -> list[Fact]:
        """What a counterexample must meet besides the stated facts."""
        later = [said for said in self.claim.afterthoughts if isinstance(said, Fact)]
        return [*self.offered, *self.claim.view.hearsay, *later]

    def doubts(self) -> list[Doubt]:
        return [
            *self.claim.view.doubts,
            *(said for said in self.claim.afterthoughts if isinstance(said, Doubt)),
        ]

    def statement(self, more: Iterable[Hypothesis] = (), conclusion: Term | None = None) -> Statement:
        hypotheses: Sequence[Hypothesis] = [*self.stated, *more]
        formulas = [*(formula for hypothesis in hypotheses for formula in hypothesis.formulas), *self.guards]
        return self.translator.symbols.statement(
            formulas, self.conclusion if conclusion is None else conclusion
        )


def _is_plain(fact: Fact) -> bool:
    """A law that is given something, or differs from member to member, gives only densities."""
    law = fact.formula
    assert isinstance(law, Distributed)
    return not (fact.frame.guards or law.is_conditional or any(map(free_indices, law.parameters)))


def equation_of(fact: Fact, step: Compare) -> Compare:
    """With the side first that the step has too."""
    assert isinstance(fact.formula, Compare)
    left, right = fact.formula.parts
    return Compare("=", right, left) if right in step.parts and left not in step.walk() else fact.formula


def _as_a_whole(t: Expressions, form: Compare, env: Env) -> Term | None:
    """The claims that are not about two values."""
    found = (reading(t, form, env) for reading in (at_two_values, attains, undoing, by_slopes, by_orders))
    return next((formula for formula in found if formula is not None), None)


def _is_just_said(fact: Fact, claim: Claim) -> bool:
    return not fact.is_displayed and claim.sentence - fact.sentence <= 1
