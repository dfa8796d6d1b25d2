"""The functions and classes that may be the algorithm, the likeliest first."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from proofs.empirical.adapting.roles import Role, roles_of, snake_case
from proofs.empirical.adapting.scripts import Script
from proofs.empirical.adapting.statements import globals_read, nested

_RUNS = "fit train fit_predict fit_transform run learn cluster solve compute execute __call__".split()  # noqa: SIM905
_GENERIC = re.compile(
    r"(^|_)(fit|train|training|run|learn|cluster|clustering|solve|main|algorithm|model)(_|$)"
)
_HELPER = re.compile(
    r"(^|_)(plot|show|visual|draw|print|display|animat|init|assign|updat|predict|classify|dist|cost|loss"
    r"|error|accura|score|eval|test|elbow|load|read|generat|demo|experiment|compar|closest|nearest|label|move"
    r"|likelihood|pdf|density|stump|weak|[em]_?step|expectation$|maximi[sz]ation$|bound|sse|inertia|best_k)"
)
_HALF_STEPS = r"e_?step|(step_)?expectation(_step)?", r"m_?step|(step_)?maximi[sz]ation(_step)?"
_STEP = r"(\w+_)?(step|iteration|iterate|round|epoch)(_once)?"
_VARIANT = re.compile(
    r"sk_?learn|scikit|scipy|reference|lib|batch|fuzzy|soft|kernel|median|medoid|pocket|averag|voted|dual|multi"
    r"|regul|l[12]reg|margin|online|bisect|regress|torch"
)


class Tier(IntEnum):
    NAMED = 0
    GENERIC = 1  # such as `fit` or `train`
    VARIANT = 2  # such as `minibatch_kmeans`, or a whole K-means where its seeding is wanted
    OTHER = 3  # it counts only if it does the job


class Routine(NamedTuple):
    """A method by its name, or else the definition itself."""

    method: str
    function: Callable[..., Any]
    parameters: tuple[inspect.Parameter, ...]


@dataclass(frozen=True)
class Candidate:
    """`routines` are called in turn, and the `repeated` ones once for each iteration."""

    name: str
    routines: tuple[Routine, ...]
    repeated: tuple[Routine, ...] = ()
    tier: Tier = Tier.OTHER

    @cached_property
    def functions(self) -> list[Any]:
        """Its own, and those of the same file that they may call."""
        found = [inspect.unwrap(routine.function) for routine in (*self.routines, *self.repeated)]
        owners = [owner for owner in found if isinstance(owner, type)]
        found = [getattr(f, "__init__", None) if isinstance(f, type) else f for f in found]
        found = [f for f in found if inspect.isfunction(f)]
        for function in found:
            for name in (name for code in nested(function.__code__) for name in code.co_names):
                other = function.__globals__.get(name)
                owners += [other] if isinstance(other, type) and other not in owners else []
                for value in (other, *(getattr(owner, name, None) for owner in owners)):
                    is_own = inspect.isfunction(value) and value.__globals__ is function.__globals__
                    found += [value] if is_own and value not in found else []
        return found

    @cached_property
    def globals_read(self) -> frozenset[str]:
        return frozenset(name for function in self.functions for name in globals_read(function.__code__))

    @cached_property
    def source(self) -> str:
        return "\n".join(ast.unparse(tree) for tree in map(_tree, self.functions) if tree)

    @cached_property
    def returned_names(self) -> list[str]:
        """What the last `return` calls its parts."""
        tree = _tree((*self.routines, *self.repeated)[-1].function)
        returns = [n for n in ast.walk(tree) if isinstance(n, ast.Return) and n.value] if tree else []
        if not returns or (value := max(returns, key=lambda node: node.lineno).value) is None:
            return []
        return [
            _name_in(part) for part in (value.elts if isinstance(value, ast.Tuple | ast.List) else [value])
        ]


def _tree(function: Any) -> ast.AST | None:
    with suppress(OSError, TypeError, SyntaxError, ValueError):
        return ast.parse(textwrap.dedent(inspect.getsource(function)))
    return None


def _name_in(node: ast.expr) -> str:
    match node:
        case ast.Name(id=name) | ast.Attribute(value=ast.Name(id="self"), attr=name):
            return name
        case ast.Call(args=[inner, *_]) | ast.Call(func=inner) | ast.Attribute(inner) | ast.Subscript(inner):
            return _name_in(inner)
    return ""


def routine_of(method: str, function: Callable[..., Any], *, has_self: bool = False) -> Routine:
    parameters: list[inspect.Parameter] = []
    with suppress(TypeError, ValueError):
        parameters = list(inspect.signature(function).parameters.values())[has_self:]
    return Routine(
        method, function, tuple(p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    )


def methods_of(owner: type) -> dict[str, Routine]:
    found = {}
    for name in dir(owner):
        member = inspect.getattr_static(owner, name, None)
        if inspect.isfunction(member) or isinstance(member, staticmethod | classmethod):
            found[name] = routine_of(name, getattr(owner, name), has_self=inspect.isfunction(member))
    return found


def algorithms_in(script: Script, pattern: str) -> list[Candidate]:
    """`pattern` finds the algorithm's name in one that is in snake case."""
    ranked = []
    for position, (name, value) in enumerate(script.definitions.items()):
        plain = snake_case(name)
        for candidate in _ways(name, value, pattern):
            words = " ".join([plain, *(snake_case(routine.method) for routine in candidate.routines)])
            if (tier := _tier(plain, words, pattern, isinstance(value, type))) is not None:
                extra_words = len(re.sub(pattern, "", plain).replace("_", " ").split())
                ranked.append(((tier, extra_words, position), replace(candidate, tier=tier)))
    return [candidate for _, candidate in sorted(ranked, key=lambda entry: entry[0])]


def _tier(name: str, words: str, pattern: str, is_a_class: bool) -> Tier | None:
    if _HELPER.search(re.sub(rf"{pattern}|_(with|using)_.*", "", name)) and not is_a_class:
        return None
    if re.search(pattern, words.replace(" ", "_")):
        return Tier.VARIANT if _VARIANT.search(name) or is_one_step(name) else Tier.NAMED
    if _HELPER.search(name):
        return None
    return Tier.GENERIC if _GENERIC.search(name) else Tier.OTHER


def is_one_step(name: str) -> bool:
    return re.fullmatch(_STEP, snake_case(name)) is not None


def _ways(name: str, value: Any, pattern: str) -> Iterator[Candidate]:
    made = routine_of("", value)
    if not isinstance(value, type):
        yield Candidate(name, (made,))
        return
    methods = methods_of(value)
    others = [
        method
        for method in methods
        if method not in _RUNS and not method.startswith("_")
        if re.search(pattern, plain := snake_case(method)) or _GENERIC.search(plain)
        if not _HELPER.search(re.sub(pattern, "", plain)) and not is_one_step(method)
    ]
    called = _called(methods)
    setups = tuple(m for n, m in methods.items() if re.match(r"init|set_?up", n) and n not in called)[:1]
    for method in [*(method for method in _RUNS if method in methods), *others][:3]:
        yield Candidate(name, (made, methods[method]))
        if setups:
            yield Candidate(name, (made, *setups, methods[method]))
    if not others and not methods.keys() & set(_RUNS):
        for patterns in _HALF_STEPS, (_STEP,):
            steps = [[m for n, m in methods.items() if re.fullmatch(p, snake_case(n))] for p in patterns]
            if all(steps):
                yield Candidate(name, (made, *setups), tuple(step[0] for step in steps))
                return
        for method, routine in methods.items():
            takes_data = any(roles_of(p.name) == (Role.X,) for p in routine.parameters)
            if (
                takes_data
                and method not in called
                and not re.search(f"^_|{_HELPER.pattern}", snake_case(method))
            ):
                yield Candidate(name, (made, routine))
        yield Candidate(name, (made,))


def is_called_by_another(owner: Any, method: str) -> bool:
    return isinstance(owner, type) and method in _called(methods_of(owner))


def _called(methods: Mapping[str, Routine]) -> set[str]:
    return {
        name
        for method in methods.values()
        for code in nested(_code(method.function))
        for name in code.co_names
    }


def _code(function: Any) -> Any:
    return getattr(inspect.unwrap(function), "__code__", _code.__code__)


def parts_in(script: Script, pattern: str, fallback: str) -> list[Candidate]:
    """For what is usually a function or method of a larger program. `fallback` finds less telling names."""
    found = []
    for name, value in script.definitions.items():
        made = routine_of("", value)
        methods = methods_of(value).values() if isinstance(value, type) else []
        ways: list[tuple[str, tuple[Routine, ...]]]
        ways = [(m.method, (made, m)) for m in methods if not m.method.endswith("__")] or [(name, (made,))]
        for own, routines in ways:
            plain = snake_case(own)
            is_telling = re.search(pattern, plain) or re.search(pattern, snake_case(name))
            is_for_show = re.search(r"plot|show|visual|test|compar", plain)
            if (re.search(pattern, plain) or re.search(fallback, plain)) and not is_for_show:
                tier = Tier.NAMED if is_telling else Tier.GENERIC
                iterates = any(roles_of(p.name) == (Role.ITERATIONS,) for p in routines[-1].parameters)
                found.append(Candidate(name, routines, tier=Tier.VARIANT if iterates else tier))
            elif not isinstance(value, type) and not is_for_show:
                found.append(Candidate(name, routines))
    return sorted(found, key=lambda candidate: candidate.tier)
