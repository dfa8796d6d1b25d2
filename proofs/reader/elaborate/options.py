"""The ways in which one claim may be read, and what each takes for granted."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from proofs.reader.elaborate.translator import Trace
from proofs.reader.infer.design import activation_by_custom, mean_by_custom, name_of, rows_by_custom
from proofs.reader.infer.glossary import Glossary, Unfolding
from proofs.reader.infer.inference import Typing
from proofs.reader.resolve.forms import Form
from proofs.reader.resolve.resolver import Ambiguity
from proofs.reader.scope.entries import Definition, Fact
from proofs.reader.source.tokens import Place


class Means(Enum):
    """How an expectation is read."""

    ABSTRACT = auto()
    BY_LAW = auto()
    WRITTEN_OUT = auto()  # with the density that the step has


@dataclass(frozen=True)
class Options:
    """`defines` says whether an earlier step is to be taken for a definition."""

    flipped: frozenset[Ambiguity] = frozenset()
    unfolding: Unfolding = Unfolding.ALL
    forgets_old_types: bool = False
    means: Means = Means.ABSTRACT
    compares_objectives: bool = False
    restates: Fact | None = None  # an equation whose right side stands for its left under a derivative
    densities_from: tuple[Fact, ...] | None = None  # the facts that may give densities their formulas
    puts_in: tuple[Fact, ...] = ()  # equations whose right sides stand for their left
    narrows: int = 0  # by so many levels, to the place where its sides differ
    drops_an_order: bool = False  # the O(h) that both sides have
    has_an_activation: bool = False  # σ is logistic by custom, and f is the ReLU if it is called so
    pulls_back: bool = False  # the density of Y = g(X) is compared with that of X
    has_one_model: bool = False  # its densities all have the parameters of the one with the most
    has_a_mean: bool = False  # X̄ is the mean of the Xᵢ
    has_rows: bool = False  # the xᵢ are the rows of X
    defines: Callable[[Fact], bool] = field(default=lambda _: False, compare=False)

    def definition_by_custom(self, step: Form, glossary: Glossary, place: Place) -> Definition | None:
        if self.has_rows:
            return rows_by_custom(step, glossary, place)
        if self.has_an_activation:
            return activation_by_custom(step, glossary, place)
        return mean_by_custom(step, glossary, place) if self.has_a_mean else None

    def note_its_custom(self, custom: Definition, trace: Trace, typing: Typing) -> None:
        name = custom.head.key.base
        if self.has_rows:
            trace.readings[f"the {name} with an index are the rows of X"] = None
            trace.doubts["they may be its columns"] = False
            typing.doubtful.update(ref.key for ref in custom.value.refs)
        elif self.has_an_activation:
            trace.readings[f"{name} is the {name_of(custom)} function"] = None
            trace.doubts["it may be another activation"] = False
        else:
            trace.readings[f"{name} is the mean"] = None
            trace.doubts["it may be the mean of others"] = False

    def note_in(self, trace: Trace) -> None:
        if self.restates:
            trace.leans[self.restates] = None
            trace.doubts["an equation need not hold near the point of a derivative"] = False
        if self.pulls_back:
            trace.readings["its left side is the density of a function of one variable, on its support"] = (
                None
            )
            trace.doubts["a density may have other values at single points"] = False
        if self.has_one_model:
            trace.readings[
                "its densities are of one model, and leave out parameters that they do not need"
            ] = None
            trace.doubts["its densities may be of several models"] = False
        if self.narrows or self.drops_an_order:
            trace.readings["the parts that its sides share have values"] = None
            trace.doubts["only the place where its sides differ was compared"] = False
        for fact in self.puts_in:
            trace.leans[fact] = None
            trace.doubts["an earlier equation need not hold here"] = False
        if self.means is Means.WRITTEN_OUT:
            trace.readings["its means are under the density that it has"] = None
            trace.doubts["its density need not be that of its variable"] = False
