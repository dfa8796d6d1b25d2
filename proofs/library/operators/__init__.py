"""Defined operators, one record each. The kernel sees only their bodies. Lemmas are proved on first use."""

from proofs.library.operators.record import Kind, Operator, Signature
from proofs.library.operators.registry import OPERATORS, operator_facts

__all__ = ["OPERATORS", "Kind", "Operator", "Signature", "operator_facts"]
