"""A derivative of what an earlier equation has worked out, as a derivative of that equation's right side."""

from dataclasses import replace

from proofs.reader.resolve.forms import Apply, Compare, Differential, Form, Ref


def with_body_restated(form: Form, equation: Compare) -> Form:
    left, right = equation.parts
    if isinstance(form, Differential) and _is_the_same(form.body, left):
        return replace(form, body=right) if form.variable.key.base in right.names else form
    if isinstance(form, Ref) and form.primes and replace(form, primes=0) == left and len(form.arguments) == 1:
        (variable,) = form.arguments
        if isinstance(variable, Ref) and variable.key.is_plain and variable.key.base in right.names:
            style = getattr(form.node, "style", "d")
            for _ in range(form.primes):
                right = Differential(right, variable, style, form.node)
            return right
    return form.with_parts(lambda part: with_body_restated(part, equation)) if form.parts else form


def _is_the_same(body: Form, left: Form) -> bool:
    """The L of dL/dw is L(w), also under a log."""
    if isinstance(body, Apply) and isinstance(left, Apply) and {body.name, left.name} <= {"log", "ln"}:
        return _is_the_same(body.parts[0], left.parts[0])
    if isinstance(body, Ref) and isinstance(left, Ref) and not (body.arguments and left.arguments):
        return (body.key.base, body.indices, body.primes) == (left.key.base, left.indices, left.primes)
    return body == left
