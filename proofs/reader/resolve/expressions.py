"""Each kind of node to its form."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from proofs.reader.limits import Unread
from proofs.reader.resolve import calculus, forms, matrices, shorthand
from proofs.reader.resolve.binders import big
from proofs.reader.resolve.calls import arguments_of, as_known_function, special_call
from proofs.reader.resolve.ellipses import with_ellipsis
from proofs.reader.resolve.endless import with_a_remainder, with_a_series
from proofs.reader.resolve.forms import Apply, Compare, Form, Joined, Member, Shaped, both, number, plain
from proofs.reader.resolve.functions import derivative, function, operand_of
from proofs.reader.resolve.gradients import is_a_listed_gradient
from proofs.reader.resolve.infinitesimals import SIGNS, differential
from proofs.reader.resolve.information import expectation
from proofs.reader.resolve.letters import CONSTANT_WORDS
from proofs.reader.resolve.marks import mark_of
from proofs.reader.resolve.names import Spelling, indices_in, is_a_size, spelling_of
from proofs.reader.resolve.opaque import opaque
from proofs.reader.resolve.optima import projection, with_optima_extended
from proofs.reader.resolve.products import factors_of, product
from proofs.reader.resolve.resolver import Ambiguity, Resolver
from proofs.reader.resolve.runs import as_defined
from proofs.reader.resolve.sets import domain_of
from proofs.reader.resolve.usage import TRANSPOSES
from proofs.reader.syntax import nodes, to_latex
from proofs.reader.syntax.nodes import DOTS, Addition, Call, Function, Group, Listing, Mark, Node, Script

DEFINITE = (r"\succ", r"\succeq", r"\prec", r"\preceq")
COMPARISONS = ("=", r"\ne", "<", r"\le", ">", r"\ge", *DEFINITE)
_NORMS = {"": "", "1": "1", "2": "2", r"\infty": "inf", "F": "F", r"\text{F}": "F", r"\text{op}": "2"}


class Expressions(Resolver):
    def value(self, node: Node) -> Form:
        if self.known.keys(mark_of(node)):
            return opaque(node, "notation that the text gives its own meaning", Shaped.ANYHOW, self)
        factors = factors_of(node, self)
        if len(factors) > 1:
            return product(node, factors, self)
        node = factors[0][1]
        if isinstance(node, Script) and (found := matrices.line(node, self)):
            return self._raised(found, node.above, node)
        if isinstance(node, Script) and (found := matrices.pseudo_inverse(node, self)):
            return found
        if spelling := spelling_of(node, self):
            return self._name(spelling, node)
        match node:
            case nodes.Number(text):
                return forms.Num(Fraction(text), len(text.partition(".")[2]))
            case Addition():
                return self._addition(node)
            case nodes.Quotient(top, bottom):
                return forms.Divide(self.value(top), self.value(bottom))
            case Group():
                return self._group(node, None)
            case Script():
                return self._scripted(node)
            case Call():
                return self._call(node)
            case Function():
                return function(node, self)
            case nodes.Big():
                return big(node, self)
            case nodes.Derivative():
                return derivative(node, self)
            case nodes.Cases():
                return self._cases(node)
            case nodes.Matrix():
                return matrices.grid(node, self)
            case nodes.Evaluated(body, below, above):
                return self._bracket(node, body, below, above) or opaque(
                    node, "values at a point", Shaped.LIKE_ITS_PART, self, like=body
                )
            case nodes.Foreign(command, (_,)) if command in SIGNS:
                return differential(node, self)
            case nodes.Foreign(command):
                return opaque(node, f"the command {command}", Shaped.ANYHOW, self)
        raise Unread(_why_no_value(node))

    def condition(self, node: Node) -> Form:
        match node:
            case nodes.Relation(sides, signs):
                links = zip(pairwise(sides), signs, strict=True)
                return both(*(self._link(left, sign, right) for (left, right), sign in links))
            case nodes.Logic(word, parts):
                return Joined(word, tuple(map(self.condition, parts)))
            case Listing(items):
                return both(*map(self.condition, items))
            case Group("()" | "{}" | "[]" | "", inner):
                return self.condition(inner)
            case Function("not"):
                return Joined("not", (self.condition(operand_of(node)),))
        return self._event(node)

    def _event(self, node: Node) -> Form:
        return Compare(">", opaque(node, "events and sets", Shaped.NUMBER, self), number(0))

    def _link(self, left: Node, sign: nodes.Sign, right: Node) -> Form:
        if isinstance(left, Listing) and DOTS not in left.items:
            return both(*(self._link(item, sign, right) for item in left.items))
        if sign.text in COMPARISONS:
            return Compare(sign.text, self.value(left), self.value(right))
        if sign.text == r"\notin":
            return Joined("not", (self._link(left, nodes.Sign(r"\in"), right),))
        if sign.text == r"\in" and (domain := domain_of(right, self)):
            return Member(self.value(left), domain)
        if (
            sign.text == r"\in"
            and isinstance(right, nodes.Name)
            and self.is_a_set_of_points(left, right.text)
        ):
            return forms.Within(self.value(left), plain(right.text))
        return self._event(nodes.Relation((left, right), (sign,)))

    def is_a_set_of_points(self, element: Node, name: str) -> bool:
        """As C is in x ∈ C. An index belongs to a set of indices, and ℂ holds no real vectors."""
        is_an_index = isinstance(element, nodes.Name) and self.is_index(element.text)
        return (
            not is_an_index and not name.startswith(r"\mathbb") and not isinstance(element, Listing | Group)
        )

    def _name(self, spelling: Spelling, node: Node) -> Form:
        if CONSTANT_WORDS.fullmatch(spelling.letter):
            return opaque(node, "unnamed constants", Shaped.ANYHOW, self, is_its_own=True)
        is_declared = self.known.keys(spelling.base + "'")
        if spelling.primes == 1 and self.usage.primes_transpose and not is_declared:
            return self._raised(forms.Transpose(replace(spelling, primes=0).ref(node)), spelling.power, node)
        return self._raised(spelling.ref(node), spelling.power, node)

    def _raised(self, base: Form, power: Node | None, node: Node) -> Form:
        match power:
            case None:
                return base
            case Mark(r"\top"):
                return forms.Transpose(base)
            case nodes.Name("T"):
                is_a_number = self.known.keys("T") or "T" in self.usage.limits or "T" in self.bare_nearby
                return forms.Transpose(base, plain("T") if is_a_number or _is_a_rate(base) else None)
            case Addition(("-",), (inner,)) if inner in TRANSPOSES and base != plain("e"):
                return forms.Transpose(forms.Power(base, forms.Neg(number(1)), node))
            case nodes.Product((Mark(r"\odot"), nodes.Number("2"))):
                return forms.Entrywise(base, base)
        if any(isinstance(part, Mark) for part in (power, *getattr(power, "factors", ()))):
            return opaque(node, "marks above an expression", Shaped.ANYHOW, self)
        return forms.Power(base, self.value(power), node)

    def _addition(self, node: Addition) -> Form:
        is_plain = {*node.signs} <= {"+", "-"}
        either = None if is_plain else shorthand.either_sign(node, self)
        if not (is_plain or either):
            return opaque(node, "±", Shaped.ANYHOW, self, is_its_own=True)
        terms: list[Form | None] = []
        for sign, term in with_optima_extended(_ungrouped(node, self), self):
            value = None if term == DOTS else self.value(term)
            value = forms.times(either, value) if either and value and sign in shorthand.EITHER else value
            terms.append(forms.Neg(value) if sign == "-" and value else value)
        values: list[Form] | None = [term for term in terms if term]
        if terms.count(None) == 1 and terms[-1] is None:
            values = with_a_series(values or [], node) or with_a_remainder(values or [], node)
        elif None in terms:
            values = with_ellipsis("sum", terms)
        if not values:
            return opaque(node, "ellipses", Shaped.ANYHOW, self)
        return values[0] if len(values) == 1 else forms.Add(tuple(values))

    def _group(self, node: Group, below: Node | None) -> Form:
        inner = node.inner
        if node.brackets == "⟨⟩" and isinstance(inner, Listing) and len(inner.items) == 2:
            return forms.Inner(*map(self.value, inner.items))
        if node.brackets in ("[]", "⟦⟧") and isinstance(inner, nodes.Relation | nodes.Logic):
            return Apply("indicator", (self.condition(inner),))
        if isinstance(inner, Listing) and is_a_listed_gradient(node, self) and DOTS not in inner.items:
            column = forms.Grid(tuple(map(self.value, inner.items)), 1)
            return column if node in self.around else forms.Transpose(column)
        if isinstance(inner, Listing) and shorthand.is_a_vector(node, self):
            return forms.Grid(tuple(map(self.value, inner.items)), 1)
        if isinstance(inner, Listing | nodes.Given) or node.brackets in ("⟨⟩", "⟦⟧", "(]", "[)"):
            return opaque(node, "tuples and sets", Shaped.ANYHOW, self)
        match node.brackets:
            case "||":
                return forms.Norm("bars", self.value(inner), node)
            case "‖‖":
                return forms.Norm(_NORMS[to_latex(below) if below else ""], self.value(inner), node)
            case "⌊⌋" | "⌈⌉":
                return Apply("floor" if node.brackets == "⌊⌋" else "ceil", (self.value(inner),), node)
            case "" if isinstance(inner, Addition) and len(inner.terms) > 1:
                self.met.add(Ambiguity.BRACES)
        return self.value(inner)

    def _scripted(self, node: Script) -> Form:
        base, below, above = node.base, None if is_a_size(node.below) else node.below, node.above
        if isinstance(base, Call):
            base = as_known_function(base, self) or base
        if (
            isinstance(base, Function)
            and above
            and not below
            and (inside := self._with_the_power_inside(base, above))
        ):
            return inside
        if isinstance(base, Group) and base.brackets in ("‖‖", "||") and below:
            if to_latex(below) not in _NORMS:
                norm = opaque(replace(node, above=None), "other norms", Shaped.NUMBER, self)
                return self._raised(norm, above, node)
            return self._raised(self._group(replace(base, brackets="‖‖"), below), above, node)
        if isinstance(base, Group) and base.brackets == "⟨⟩" and below and _NORMS.get(to_latex(below)) == "F":
            return self._raised(self.value(base), above, node)
        if isinstance(base, Group) and base.brackets in ("()", "[]") and above in TRANSPOSES and not below:
            vector = matrices.listed(base.inner.items, self) if isinstance(base.inner, Listing) else None
            if vector and not any(isinstance(part, forms.Transpose) for part in vector.parts):
                return vector
        averaged = base.inner if isinstance(base, Group) and base.brackets == "⟨⟩" else None
        if averaged and below and (mean := expectation(below, averaged, self)):
            return self._raised(mean, above, node)
        if node.primes and not (node.primes == 1 and self.usage.primes_transpose):
            slope = shorthand.primed(node, self)
            return slope or opaque(node, "primes on an expression", Shaped.ANYHOW, self)
        is_a_bracket = isinstance(base, Group) and base.brackets == "[]" and not node.primes
        if (
            is_a_bracket
            and above not in TRANSPOSES[:1]
            and _may_be_ends(below, above, self)
            and (found := self._bracket(node, base, below, above))
        ):
            return found
        value = forms.Transpose(self.value(base)) if node.primes else self.value(base)
        if below == Mark("+") and not above:
            return Apply("max", (value, number(0)), node)
        if below is None:
            return self._raised(value, above, node)
        is_evaluated = above is not None and isinstance(base, Group) and base.brackets == "[]"
        if is_evaluated or not (indices := indices_in(below, "", self)):
            return opaque(node, "values at a point", Shaped.ANYHOW, self)
        return self._raised(forms.Entry(value, indices), above, node)

    def _bracket(self, node: Node, body: Node, below: Node | None, above: Node | None) -> Form | None:
        with suppress(Unread):
            return calculus.bracket(node, body, below, above, self)
        return None

    def _with_the_power_inside(self, base: Function, above: Node) -> Form | None:
        r"""`\log(x)^2` and `E(X - m)^2` are each read in two ways."""
        if not isinstance(base.operand, Group) or above in TRANSPOSES:
            return None
        if base.name in ("log", "ln"):
            is_inside = not self.is_usual(Ambiguity.POWER_OF_A_LOG)
        else:
            is_ambiguous = base.name == "E" and isinstance(base.operand.inner, Addition)
            is_ambiguous &= not self._has_it_inside(base.operand.inner, above)
            is_inside = is_ambiguous and self.is_usual(Ambiguity.POWER_OF_A_MOMENT)
        raised = Group("()", Script(base.operand, None, above))
        return self.value(replace(base, operand=raised)) if is_inside else None

    def _has_it_inside(self, total: Node, above: Node) -> bool:
        """In E[(X + 2)²] − E[X + 2]², its author shows how a power inside is written."""
        raised = Script(Group("()", total), None, above)
        differences = (part for part in self.parts_nearby if isinstance(part, Addition))
        return any(
            raised in first.walk() and total in second.walk() and raised not in second.walk()
            for difference in differences
            for first, second in pairwise(difference.terms)
        )

    def _call(self, node: Call) -> Form:
        if known := as_known_function(node, self):
            return self.value(known)
        spelling = spelling_of(node.head, self)
        assert spelling is not None
        if special := projection(node, spelling, self) or matrices.extreme_value(node, spelling, self):
            return self._raised(special, spelling.power, node)
        if special := special_call(node, spelling, self):
            return special
        written, separators = arguments_of(node.argument.inner)
        is_inverse = isinstance(spelling.power, Addition)
        if is_inverse:
            return opaque(node, "inverse functions", Shaped.ANYHOW, self)
        if any(isinstance(argument, Mark) for argument in written):
            return as_defined(node, self) or opaque(node, "ellipses", Shaped.ANYHOW, self)
        ref = spelling.ref(node, tuple(map(self.value, written)), separators.strip(",") and separators)
        return self._raised(ref, spelling.power, node)

    def _cases(self, node: nodes.Cases) -> Form:
        conditions = [condition for condition in node.conditions if condition is not None]
        if None in node.conditions[:-1] or any(isinstance(value, nodes.Relation) for value in node.values):
            return opaque(node, "other cases", Shaped.ANYHOW, self)
        return forms.Choice(tuple(map(self.value, node.values)), tuple(map(self.condition, conditions)))


def _may_be_ends(below: Node | None, above: Node | None, resolver: Resolver) -> bool:
    """[Ax]ᵢ² is the square of an entry, and [xᵢ] from i = 1 to n is a list."""
    if isinstance(below, nodes.Relation):
        return not isinstance(name := below.sides[0], nodes.Name) or name.text not in {*"ijklmn"}
    return bool(resolver.integrated or calculus.infinity(above)) or isinstance(below, nodes.Number | Addition)


def _ungrouped(node: Addition, resolver: Resolver) -> list[tuple[str, Node]]:
    """The signed terms. A brace under several groups them only after a minus, and perhaps not there."""
    terms: list[tuple[str, Node]] = []
    for sign, term in zip(node.signs, node.terms, strict=True):
        inner = term.inner if isinstance(term, Group) and not term.brackets else None
        if not isinstance(inner, Addition) or not {*inner.signs} <= {"+", "-"}:
            terms.append((sign, term))
        elif sign in shorthand.EITHER:
            terms.append((sign, inner))
        elif sign == "+":
            terms += _ungrouped(inner, resolver)
        elif resolver.is_usual(Ambiguity.BRACES):
            terms.append((sign, inner))
        else:
            (first_sign, first), *rest = _ungrouped(inner, resolver)
            terms += [("+" if first_sign == "-" else "-", first), *rest]
    return terms


def _why_no_value(node: Node) -> str:
    match node:
        case nodes.Unparsed(reason):
            return reason
        case nodes.Missing():
            return "a side is missing"
        case nodes.Relation() | nodes.Logic():
            return "a relation stands inside brackets"
        case Listing():
            return "a side is a list"
        case nodes.Words():
            return "words stand in a side"
        case Mark(r"\infty"):
            return "infinity is no number"
    return f"{to_latex(node)} is no number"


def _is_a_rate(base: Form) -> bool:
    """As e and 1 − γ are, which T is a power of. The 1 − y of labels is transposed."""
    if not isinstance(base, forms.Add) or number(1) not in base.terms:
        return base == plain("e")
    return not any(ref.key.is_bold or ref.key.letter in (*"htuvwxyzY", r"\hat{y}") for ref in base.refs)
